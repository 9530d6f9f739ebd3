"""Isotonic regression, by pooling adjacent violators (chapter 7)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def pool_adjacent_violators(totals: ArrayLike, counts: ArrayLike) -> NDArray:
    """Return the non-decreasing sequence nearest to the means `totals / counts`.

    Examples
    --------
    >>> pool_adjacent_violators([0, 1, 0, 1], [1, 1, 1, 1])
    array([0. , 0.5, 0.5, 1. ])
    """
    blocks: list[tuple] = []  # each block's total, its count, and the items in it
    for total, N in np.column_stack([totals, counts]):
        items = 1  # start a new block, and pool it while the mean before it is higher
        while blocks and blocks[-1][0] / blocks[-1][1] > total / N:  # a violation
            total_before, N_before, items_before = blocks.pop()
            total, N, items = total + total_before, N + N_before, items + items_before
        blocks.append((total, N, items))
    # Every item gets the mean of its block.
    return np.array([total / N for total, N, items in blocks for _ in range(items)])


def pool_ties(s: ArrayLike, y: ArrayLike) -> tuple[NDArray, NDArray, NDArray]:
    """Return the distinct scores in order, with each one's total of y and count."""
    scores, group = np.unique(s, return_inverse=True)
    return scores, np.bincount(group, weights=y), np.bincount(group)


def isotonic_regression(s: ArrayLike, y: ArrayLike, s_new: ArrayLike) -> NDArray:
    """Fit a non-decreasing map from the scores s to the labels y; apply it to s_new."""
    scores, totals, counts = pool_ties(s, y)
    m = pool_adjacent_violators(totals, counts)
    return np.interp(np.asarray(s_new), scores, m)  # straight lines, level at the ends
