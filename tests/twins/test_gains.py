"""The compiled scores of candidate splits, against the plain gain."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib.models.trees.compiled_gains import _log, best_candidate, score
from lecturelib.models.trees.compiled_growing import CRITERIA
from lecturelib.plain import impurity

PARENT = np.array([900, 600])
RIGHTS = np.random.default_rng(0).integers(1, PARENT, (50, 2))


def pair(counts):
    return counts[..., 0] + (counts[..., 1] << 32)


def test_the_fast_logarithm():
    x = np.geomspace(1e-10, 1, 500, dtype=np.float32)
    assert_allclose([_log(each) for each in x], np.log(x.astype(float)), rtol=4e-7)


@pytest.mark.parametrize("name", ["gini", "entropy", "kearns_mansour", "error"])
def test_scores_are_in_proportion_to_the_plain_gain(name):
    scores = np.empty(len(RIGHTS), np.float32)
    score(pair(RIGHTS), pair(PARENT), list(CRITERIA).index(name), scores)
    children = np.stack([PARENT - RIGHTS, RIGHTS], axis=1)
    gains = impurity.gain(children, getattr(impurity, name))
    assert_allclose(scores / scores.max(), gains / gains.max(), atol=1e-5)


@pytest.mark.parametrize("low, high", [(0, 1500), (600, 900), (1501, 2000)])
def test_the_best_candidate_has_a_weight_within_the_limits(low, high):
    gains = np.random.default_rng(1).random(len(RIGHTS), np.float32)
    allowed = (low <= RIGHTS.sum(axis=1)) & (RIGHTS.sum(axis=1) <= high)
    expected = (gains * allowed).argmax() if allowed.any() else -1
    assert best_candidate(pair(RIGHTS), gains, 0, 50, low, high, 12345) == expected
