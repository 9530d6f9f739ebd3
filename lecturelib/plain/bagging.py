"""Bagging and random forests: the mean of trees on bootstrap samples (chapter 7).

Examples
--------
>>> X, y = [[1], [2], [3], [7], [8], [9]], [0, 0, 0, 1, 1, 1]
>>> copies = bootstrap_copies(N=6, M=25, rng=np.random.default_rng(0))
>>> mean_proba(bag(X, y, copies), [[0], [10]]).argmax(axis=1)
array([0, 1])
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.splits import Split, split_on, useful_inputs
from lecturelib.plain.trees import Node, fit_tree, predict_proba


def bootstrap_copies(N: int, M: int, rng: Generator) -> NDArray:
    """Draw M bootstrap samples. Row m counts each example's copies in sample m."""
    samples = rng.integers(N, size=(M, N))  # each row: N draws with replacement
    return np.array([np.bincount(rows, minlength=N) for rows in samples])


def bag(
    X: ArrayLike, y: ArrayLike, copies: NDArray, fit: Callable[..., Node] = fit_tree
) -> list[Node]:
    """Fit a tree to each sample. An example's weight is its number of copies."""
    return [fit(X, y, w) for w in copies]


def mean_proba(trees: list[Node], X: ArrayLike) -> NDArray:
    """Return the mean of the trees' probabilities, for each row of X."""
    return np.mean([predict_proba(tree, X) for tree in trees], axis=0)


def out_of_bag_proba(trees: list[Node], X: ArrayLike, copies: ArrayLike) -> NDArray:
    """For each training example, average only the trees that never saw it.

    An example that is in every sample has no such tree, and gets NaN.
    """
    f = np.array([predict_proba(tree, X) for tree in trees])  # shape (M, N, classes)
    unseen = np.asarray(copies)[:, :, None] == 0  # true where n is out of bag for m
    return (unseen * f).sum(axis=0) / unseen.sum(axis=0)


def random_split(X: ArrayLike, Y: ArrayLike, tried: int, rng: Generator) -> Split:
    """Draw `tried` of the useful inputs, and return the best test on one of those."""
    drawn = rng.permutation(useful_inputs(X))[:tried]
    tests = [split_on(X, Y, j) for j in drawn.tolist()]
    return max(tests, key=lambda test: test.G)


def fit_forest(
    X: ArrayLike, y: ArrayLike, copies: NDArray, tried: int, rng: Generator
) -> list[Node]:
    """Bag trees in which each node may try only a few inputs, drawn at random."""
    choose = partial(random_split, tried=tried, rng=rng)
    return bag(X, y, copies, partial(fit_tree, choose=choose))
