"""The rule that leaves a problem and metric out of the means."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.special import expit, logit

from lecturelib.study import compare
from lecturelib.study.noise import paired_noise

QUIETLY = {"learners": ["LR", "NB"], "jobs": 1, "progress": False}


@pytest.fixture(scope="module")
def weak():
    """Rare positives, and true probabilities that say little about them."""
    rng = np.random.default_rng(0)
    p = expit(logit(0.06) + 0.5 * rng.standard_normal(4000))
    return rng.random(len(p)) < p, p


def test_the_noise_is_that_of_the_differences_case_by_case(weak):
    y, p = weak
    rate, rows = y.mean(), np.arange(len(y))
    model, baseline = (-np.log(np.where(y, q, 1 - q)) for q in (p, rate))
    paired, unpaired = (x.std() / np.sqrt(len(y)) for x in (model - baseline, baseline))
    assert paired_noise("MXE", y, p, rate, rows) == pytest.approx(paired, rel=0.25)
    assert paired < unpaired / 3
    changed = ((p >= 0.2) == y).astype(int) - ~y
    assert paired_noise("ACC", y, (p >= 0.2) * 1.0, rate, rows) == pytest.approx(
        changed.std() / np.sqrt(len(y)), rel=0.25
    )


@pytest.mark.parametrize("metric", ["ACC", "LFT", "ROC", "APR", "BEP", "RMS", "MXE"])
def test_the_baseline_has_no_noise_against_itself(weak, metric):
    y = weak[0][:300]
    assert paired_noise(metric, y, np.full(300, 0.06), 0.06, np.arange(300)) == 0


def test_copies_of_a_row_count_once_if_they_are_a_group(weak):
    y, p = (each[:500].repeat(9) for each in weak)
    rows = np.arange(len(y))
    by_row, by_group = (paired_noise("MXE", y, p, 0.06, u) for u in (rows, rows // 9))
    assert by_group / by_row == pytest.approx(3, rel=0.3)


def test_a_weak_signal_in_a_rare_class_counts_except_for_accuracy(blobs):
    """In theory the squared error gains 6 paired standard errors, and 1.4 unpaired."""
    data = blobs(rows=13_000, gap=0.55, positives=0.06)
    options = {**QUIETLY, "learners": ["LR"], "preset": "standard", "trials": 1}
    results = compare(problems=[data], **options)
    assert {"ACC"} <= set(results.left_out()["blobs"]) <= {"ACC", "FSC"}


@pytest.mark.parametrize("rows", [300, 2000])
def test_nothing_counts_on_random_labels(blobs, rows):
    data = blobs(rows=rows)
    shuffled = replace(data, y=np.random.default_rng(0).permutation(data.y))
    assert len(compare(problems=[shuffled], **QUIETLY).left_out()["blobs"]) == 8
