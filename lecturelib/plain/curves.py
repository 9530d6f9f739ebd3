"""The ROC and precision–recall curves, and four metrics of a ranking (chapters 1, 7).

`threshold_counts` turns the labels y and the scores f into the counts TP and FP at
each threshold. The other functions start from those counts.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def threshold_counts(y: ArrayLike, f: ArrayLike) -> tuple[NDArray, NDArray, NDArray]:
    """Return θ, TP and FP as the threshold θ falls from infinity through the scores.

    The last threshold flags every example, so TP[-1] is N₊ and FP[-1] is N₋.

    Examples
    --------
    >>> threshold_counts([0, 1, 1], [0.5, 0.9, 0.5])
    (array([inf, 0.9, 0.5]), array([0, 1, 2]), array([0, 0, 1]))
    """
    order = np.argsort(f)[::-1]  # the highest score first
    y, f = np.asarray(y)[order], np.asarray(f)[order]
    TP, FP = np.cumsum(y == 1), np.cumsum(y != 1)  # running totals
    last = np.append(f[:-1] != f[1:], True)  # of tied examples, keep only the last
    # Begin with an infinite threshold, which flags nothing.
    return np.append(np.inf, f[last]), np.append(0, TP[last]), np.append(0, FP[last])


def roc_points(TP: NDArray, FP: NDArray) -> tuple[NDArray, NDArray]:
    """Return the false positive rate and the true positive rate at each threshold."""
    return np.divide(FP, FP[-1]), np.divide(TP, TP[-1])


def roc_area(TP: NDArray, FP: NDArray) -> float:
    """Add up the trapezoids under the ROC curve."""
    widths = np.diff(FP)  # the negatives that each step adds
    both_heights = np.add(TP[:-1], TP[1:])  # TP before the step, plus TP after it
    # Dividing by N₊ = TP[-1] and N₋ = FP[-1] turns the counts into rates.
    return float(widths @ both_heights / (2 * TP[-1] * FP[-1]))


def precision(TP: NDArray, FP: NDArray) -> NDArray:
    """Return the precision at each threshold but the first, which flags nothing."""
    return TP[1:] / np.add(TP[1:], FP[1:])


def average_precision(TP: NDArray, FP: NDArray) -> float:
    """Weight the precision at each threshold by the recall that the threshold adds."""
    return float(np.sum(np.diff(TP) * precision(TP, FP)) / TP[-1])


def precision_of_top(TP: NDArray, FP: NDArray, M: float) -> float:
    """Return the precision when the M highest scores are flagged."""
    flagged = np.add(TP, FP)
    # If M falls between two thresholds, the examples there count in proportion.
    return float(np.interp(M, flagged, TP) / M)


def lift(TP: NDArray, FP: NDArray, share: float = 0.25) -> float:
    """Divide the precision of the top share of the examples by the prevalence."""
    N = TP[-1] + FP[-1]
    return float(precision_of_top(TP, FP, M=share * N) * N / TP[-1])


def break_even_point(TP: NDArray, FP: NDArray) -> float:
    """Return the precision when as many examples are flagged as are positive."""
    return precision_of_top(TP, FP, M=TP[-1])
