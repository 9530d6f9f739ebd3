"""Choosing the test x_j ≤ θ for one node of a tree (chapter 7).

X holds the node's examples. Y has a row for each, with the example's weight in the
column of its class, so that the sum of some rows gives their class counts.

Examples
--------
>>> split = best_split([[7, 1], [7, 2], [8, 4]], as_counts([0, 0, 1]))
>>> split.j, split.theta, split.children.tolist()
(0, 7.5, [[2.0, 0.0], [0.0, 1.0]])
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.impurity import Impurity, entropy, gain, gain_ratio, gini


class Split(NamedTuple):
    """The test x_j ≤ θ, the class counts of the two children, and the gain G."""

    j: int
    theta: float
    children: NDArray
    G: float


def as_counts(y: ArrayLike, w: ArrayLike = 1.0) -> NDArray:
    """Return Y for labels 0, 1, …: row n has the weight wₙ in column yₙ, and zeros."""
    y = np.asarray(y, int)
    K = len(np.bincount(y))
    return np.eye(K)[y] * np.reshape(w, (-1, 1))


def useful_inputs(X: ArrayLike) -> list[int]:
    """Return the inputs that take more than one value."""
    return np.flatnonzero(np.ptp(np.asarray(X, float), axis=0)).tolist()


def split_on(X: ArrayLike, Y: ArrayLike, j: int, impurity: Impurity = gini) -> Split:
    """Try every threshold on input j, and return the test with the largest gain."""
    x = np.asarray(X, float)[:, j]
    x, Y = np.sort(x), np.asarray(Y)[x.argsort()]  # sort the examples by input j
    left = Y.cumsum(axis=0)[:-1]  # row n: the counts up to example n
    right = Y[::-1].cumsum(axis=0)[::-1][1:]  # row n: the counts after it
    children = np.stack([left, right], axis=1)
    G = gain(children, impurity)  # one gain for each threshold
    n = np.where(x[:-1] < x[1:], G, -np.inf).argmax()  # never between equal values
    middle = (x[n] + x[n + 1]) / 2
    theta = middle if middle < x[n + 1] else x[n]  # the middle can round up
    return Split(j, float(theta), children[n], float(G[n]))


def best_split(X: ArrayLike, Y: ArrayLike, impurity: Impurity = gini) -> Split:
    """Find the best test on each input, and return the one with the largest gain."""
    tests = [split_on(X, Y, j, impurity) for j in useful_inputs(X)]
    return max(tests, key=lambda test: test.G)


def best_ratio_split(X: ArrayLike, Y: ArrayLike) -> Split:
    """Among the inputs' best tests with at least average gain, choose by gain ratio."""
    tests = [split_on(X, Y, j, entropy) for j in useful_inputs(X)]
    average = np.mean([test.G for test in tests])
    good = [test for test in tests if average - 1e-13 < test.G]  # for rounding
    return max(good, key=lambda test: float(gain_ratio(test.children)))
