"""Sequential minimal optimisation, on a whole Gram matrix (chapter 6).

It maximises D = pᵀβ − ½ βᵀKβ, with Σβ = 0 and each a = tβ between 0 and C. For a
classifier p is t. The last step meets the KKT conditions to within `tol`, unless
`max_iter` steps were too few.

Examples
--------
>>> *_, (a, b) = smo_steps(K=[[0, 0], [0, 1]], t=[-1, 1], C=10)
>>> a, b
(array([2., 2.]), -1.0)
"""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray


def smo_steps(
    K: ArrayLike,
    t: ArrayLike,
    C: float,
    tol: float = 1e-3,
    max_iter: int = 100_000,
    p: ArrayLike | None = None,
) -> Iterator[tuple[NDArray, float]]:
    """Yield the multipliers a and the bias b, at the start and after each step."""
    K, t = np.asarray(K), np.asarray(t)  # the Gram matrix, and the labels ±1
    lower, upper = np.where(t > 0, 0.0, -C), np.where(t > 0, C, 0.0)
    beta = np.zeros(len(t))  # β = t a
    g = np.array(t if p is None else p, float)  # the gradient, t − Kβ or p − Kβ
    for _ in range(max_iter + 1):
        i = np.where(beta < upper, g, -np.inf).argmax()  # the largest g that can rise
        lowest = g[beta > lower].min()  # the smallest g that can fall
        yield t * beta, float(g[i] + lowest) / 2
        if g[i] - lowest < tol:  # the KKT conditions hold
            return
        # Find the slope and the curvature of D for every possible partner j.
        slope = np.where(beta > lower, g[i] - g, 0).clip(min=0)
        curvature = (K[i, i] + K.diagonal() - 2 * K[i]).clip(min=1e-12)  # never 0
        j = (slope**2 / curvature).argmax()  # the partner with the largest gain
        # Go to the maximum of the parabola, or to the first bound on the way.
        step = min(slope[j] / curvature[j], upper[i] - beta[i], beta[j] - lower[j])
        beta[i] += step
        beta[j] -= step
        g -= step * (K[i] - K[j])  # this needs only two rows of K
