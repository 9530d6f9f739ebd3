"""Several classes from two-class machines (chapter 6).

The labels y are 0, 1, …, K − 1. Train a machine on each problem, and put their outputs
in the columns of f. Predict the column that is largest: of f itself for one-vs-rest,
and of `count_votes(f, K)` for one-vs-one.
"""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray


def one_vs_rest(y: ArrayLike, K: int) -> Iterator[tuple[NDArray, NDArray]]:
    """Yield, for each class, all the rows and their labels t: +1 for that class."""
    y = np.asarray(y)
    for k in range(K):
        yield np.arange(len(y)), np.where(y == k, 1.0, -1.0)


def one_vs_one(y: ArrayLike, K: int) -> Iterator[tuple[NDArray, NDArray]]:
    """Yield, for each pair of classes, their rows and labels t: +1 for the first."""
    y = np.asarray(y)
    for first, second in combinations(range(K), 2):
        rows = np.flatnonzero((y == first) | (y == second))
        yield rows, np.where(y[rows] == first, 1.0, -1.0)


def count_votes(f: ArrayLike, K: int) -> NDArray:
    """Return each class's votes, plus less than a third of a vote to break ties."""
    f = np.asarray(f)
    votes, total = np.zeros((2, len(f), K))
    for pair, (first, second) in enumerate(combinations(range(K), 2)):
        votes[:, first] += f[:, pair] >= 0  # the sign decides the vote
        votes[:, second] += f[:, pair] < 0
        total[:, first] += f[:, pair]  # the size goes into the totals
        total[:, second] -= f[:, pair]
    return votes + total / (3 * (np.abs(total) + 1))  # the fraction is in (−1/3, 1/3)
