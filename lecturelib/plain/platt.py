"""Platt scaling: the probability σ(A s + B) for a score s (chapters 6, 7)."""

from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.logistic import logistic_objective
from lecturelib.plain.optimisers import newton
from lecturelib.plain.units import with_ones


def smoothed_targets(y: ArrayLike) -> NDArray:
    """Move the labels a little towards 1/2, so that the best slope is finite."""
    positive = np.equal(y, 1)
    N_pos, N_neg = np.count_nonzero(positive), np.count_nonzero(~positive)
    return np.where(positive, (N_pos + 1) / (N_pos + 2), 1 / (N_neg + 2))


def platt_scaling(s: ArrayLike, y: ArrayLike) -> tuple[float, float]:
    """Return A and B, by logistic regression of the smoothed labels on the scores.

    Examples
    --------
    >>> A, B = platt_scaling([-1, -1, 1, 1], [0, 0, 1, 1])
    >>> print(f"{1 / (1 + np.exp(-A - B)):.3f}")
    0.750
    """
    # The cross-entropy, its gradient and its Hessian, for the inputs (1, s).
    J, g, H = logistic_objective(with_ones(s), smoothed_targets(y))
    *_, (B, A) = islice(newton(J, g, H, [0, 0]), 30)  # more steps than it needs
    return float(A), float(B)
