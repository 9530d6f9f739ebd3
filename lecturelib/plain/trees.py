"""Growing a decision tree, and predicting with it (chapter 7).

Examples
--------
>>> tree = fit_tree([[1], [2], [3], [4]], [0, 0, 0, 1])
>>> tree.theta, predict(tree, [[0], [9]])
(3.5, array([0, 1]))
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.impurity import shares
from lecturelib.plain.splits import Split, as_counts, best_split, useful_inputs

Chooser = Callable[[NDArray, NDArray], Split]


class Node(NamedTuple):
    """A node and all that is below it. A leaf has only its class counts."""

    counts: NDArray
    j: int = -1
    theta: float = np.nan
    children: tuple["Node", ...] = ()  # left, for x_j ≤ θ, and right


def grow(X: NDArray, Y: NDArray, choose: Chooser, max_depth: float) -> Node:
    """Choose a test, divide the examples by it, and grow a tree on each part."""
    counts = Y.sum(axis=0)
    pure = np.count_nonzero(counts) == 1
    if pure or max_depth == 0 or not useful_inputs(X):
        return Node(counts)  # a leaf
    split = choose(X, Y)
    passes = X[:, split.j] <= split.theta  # true for the examples that go left
    left = grow(X[passes], Y[passes], choose, max_depth - 1)
    right = grow(X[~passes], Y[~passes], choose, max_depth - 1)
    return Node(counts, split.j, split.theta, (left, right))


def fit_tree(
    X: ArrayLike,
    y: ArrayLike,
    w: ArrayLike = 1.0,
    choose: Chooser = best_split,
    max_depth: float = np.inf,
) -> Node:
    """Grow a tree on the examples of weight w > 0, whose labels y are 0, 1, …"""
    X, Y = np.asarray(X), as_counts(y, w)
    used = Y.any(axis=1)  # leave out the examples of weight 0
    return grow(X[used], Y[used], choose, max_depth)


def leaf_counts(u: Node, X: ArrayLike) -> NDArray:
    """Send each row of X down from node u, and return the class counts of its leaf."""
    X = np.asarray(X)
    counts = np.tile(u.counts, (len(X), 1))  # the answer if u is a leaf
    if u.children:
        left, right = u.children
        passes = X[:, u.j] <= u.theta
        counts[passes] = leaf_counts(left, X[passes])
        counts[~passes] = leaf_counts(right, X[~passes])
    return counts


def predict_proba(tree: Node, X: ArrayLike) -> NDArray:
    """Return the class shares in the leaf that each row reaches."""
    return shares(leaf_counts(tree, X))


def predict(tree: Node, X: ArrayLike) -> NDArray:
    """Return the most common class in the leaf that each row reaches."""
    return leaf_counts(tree, X).argmax(axis=1)


def leaves(u: Node) -> list[Node]:
    """Return the leaves from node u downwards, from left to right."""
    return [leaf for child in u.children for leaf in leaves(child)] or [u]
