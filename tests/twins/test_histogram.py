"""Two-class trees grown on bins, against the plain tree and the exact one."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturelib.models.ensembles._members import Trainer
from lecturelib.models.trees.classifier import DecisionTreeClassifier
from lecturelib.models.trees.compiled_growing import CRITERIA
from tests.twins.nodes import CLASSES, as_node, check_every_split, fit_binned, problem


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("seed", range(2))
def test_every_node_is_split_as_well_as_the_plain_search_would(criterion, seed):
    X, y, w = problem(seed, N=200)
    tree = fit_binned(X, y, w, seed, criterion=criterion)[0].tree_
    assert tree.node_count > 40
    check_every_split(as_node(tree), X, y, w, criterion, atol=1e-5)


def merit(tree, node, criterion):
    """Return the gain of a node's split, or its gain ratio."""
    nodes = [node, tree.children_left[node], tree.children_right[node]]
    shares = tree.weighted_n_node_samples[nodes] / tree.weighted_n_node_samples[node]
    gain = (shares * tree.impurity[nodes]) @ [1, -1, -1]
    return gain / -(shares @ np.log2(shares)) if criterion == "gain_ratio" else gain


@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_least_leaf_size_gives_the_splits_of_the_exact_search(criterion):
    leaf = 4
    X, y, w = problem(leaf)
    settings = {"criterion": criterion, "min_samples_leaf": leaf}
    tree = fit_binned(X, y, w, **settings)[0].tree_
    assert tree.node_count > 60
    reach = {0: w > 0}
    for node, child in enumerate(tree.children_left):
        rows = reach[node]
        assert_array_equal(tree.counts[node], np.bincount(y[rows], w[rows], 2))
        assert rows.sum() >= leaf
        if tree.counts[node].min() == 0:
            assert child < 0
            continue
        exact = DecisionTreeClassifier(max_depth=1, random_state=0, **settings)
        stump = exact.fit(X[rows], y[rows], w[rows]).tree_
        assert (child >= 0) == (stump.node_count == 3)
        if child >= 0:
            ours, best = merit(tree, node, criterion), merit(stump, 0, criterion)
            assert_allclose(ours, best, atol=1e-5)
            right = X[:, tree.feature[node]] > tree.threshold[node]
            reach[child], reach[child + 1] = rows & ~right, rows & right


@pytest.mark.parametrize("criterion", ["gini", "entropy", "kearns_mansour"])
@pytest.mark.parametrize(
    "limit",
    [
        {"max_depth": 3},
        {"min_samples_split": 80},
        {"min_weight_fraction_leaf": 0.03},
        {"ccp_alpha": 0.012, "smoothing": "bayes"},
        {"pruning": "pessimistic", "max_depth": 4, "smoothing": "laplace"},
    ],
    ids=str,
)
def test_limits_and_pruning_give_the_exact_tree(criterion, limit):
    X, y, w = problem(0)
    binned = fit_binned(X, y, w, criterion=criterion, **limit)[0]
    exact = DecisionTreeClassifier(criterion=criterion, random_state=0, **limit)
    exact.fit(X, y, w)
    assert_allclose(binned.predict_proba(X[w > 0]), exact.predict_proba(X[w > 0]))


def test_a_cut_falls_in_the_middle_of_the_gap_between_the_rows_in_use():
    X = np.array([0.0, 1, 2, 3, 9, 10])[:, None]
    y, w = np.array([0, 0, 0, 0, 1, 1]), np.array([1.0, 0, 0, 0, 0, 1])
    assert fit_binned(X, y, w)[0].tree_.threshold[0] == 6


@pytest.mark.parametrize("max_features", [1, None])
def test_equally_good_inputs_are_chosen_equally_often(max_features):
    X, y = np.tile([[0.0], [1.0]], 4), CLASSES
    template = DecisionTreeClassifier(max_features=max_features)
    trainer = Trainer(template, X, y, CLASSES, np.ones(2), 2, 256)
    seeds = np.random.default_rng(0).integers(2**31, size=800).tolist()
    roots = [trainer.fit_weighted(np.ones(2), seed).tree_.feature[0] for seed in seeds]
    assert_allclose(np.bincount(roots), [200] * 4, atol=45)
