"""Cutting a real input into intervals, by minimum description length (chapter 5).

The method is Fayyad and Irani's (1993). Naive Bayes then treats each interval as a
category.
"""

from collections.abc import Sequence
from math import log2

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.naive_bayes import count_table


def entropy(counts: ArrayLike) -> NDArray:
    """Return the entropy in bits of the class counts, or of each column of them."""
    counts = np.asarray(counts)
    q = counts / counts.sum(axis=0)
    return -np.sum(q * np.log(np.where(q > 0, q, 1)), axis=0) / np.log(2)  # 0 ln 0 = 0


def best_cut(counts: ArrayLike) -> int | None:
    """Return how many values lie left of the best cut, or None if it does not pay.

    `counts[k, v]` is the number of examples of class k at the v-th smallest value.
    """
    counts = np.asarray(counts)
    total, N = counts.sum(axis=1), counts.sum()
    if counts.shape[1] < 2 or np.count_nonzero(total) < 2 or N < 2:
        return None  # there is nothing to separate
    left = counts.cumsum(axis=1)[:, :-1]  # a column of class counts for each gap
    right = counts[:, ::-1].cumsum(axis=1)[:, -2::-1]
    # The mean entropy after a cut at each gap. The best cut has the least.
    after = (left.sum(axis=0) * entropy(left) + right.sum(axis=0) * entropy(right)) / N
    gap = int(after.argmin())

    parts = total, left[:, gap], right[:, gap]
    H, H1, H2 = (entropy(part) for part in parts)
    K, K1, K2 = (int(np.count_nonzero(part)) for part in parts)
    saving = N * (H - after[gap])
    cost = log2(N - 1) + log2(3**K - 2) - (K * H - K1 * H1 - K2 * H2)
    return gap + 1 if saving > cost else None


def mdl_cuts(x: ArrayLike, y: ArrayLike, weights: ArrayLike | None = None) -> NDArray:
    """Cut one input again and again, while a cut saves more bits than it costs.

    Examples
    --------
    >>> mdl_cuts(range(60), [0] * 20 + [1] * 20 + [0] * 20)
    array([19.5, 39.5])
    """
    values, rank = np.unique(x, return_inverse=True)
    counts = count_table(rank, y, np.asarray(y).max() + 1, len(values), weights)
    cuts, pending = [], [(0, len(values))]
    while pending:
        start, stop = pending.pop()
        if size := best_cut(counts[:, start:stop]):
            below, above = values[start + size - 1], values[start + size]
            middle = below / 2 + above / 2
            cuts.append(middle if middle < above else below)  # the middle can round up
            pending += [(start, start + size), (start + size, stop)]
    return np.sort(cuts)


def intervals(X: ArrayLike, cuts: Sequence[NDArray]) -> NDArray:
    """Replace each value by the number of its interval, given each input's cuts."""
    columns = zip(np.transpose(X), cuts, strict=True)
    return np.transpose([np.searchsorted(cuts_j, x) for x, cuts_j in columns])
