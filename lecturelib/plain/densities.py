"""Kernel density estimates, and naive Bayes with one for each input (chapter 5)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.naive_bayes import by_class


def kernel_log_density(
    x: ArrayLike, centres: ArrayLike, shares: ArrayLike, h: float
) -> NDArray:
    """Return ln Σₙ shareₙ N(x | centreₙ, h²) at each x. The shares sum to 1.

    Examples
    --------
    >>> np.exp(kernel_log_density([0], [-1, 1], [0.5, 0.5], h=1)).round(3)
    array([0.242])
    """
    u = np.subtract.outer(x, centres) / h  # distances, measured in bandwidths
    log_bumps = -(u**2) / 2 - np.log(h * np.sqrt(2 * np.pi))
    return np.logaddexp.reduce(np.log(shares) + log_bumps, axis=-1)  # log-sum-exp


def silverman_bandwidth(centres: ArrayLike, counts: ArrayLike) -> float:
    """Return 0.9 min(σ, IQR / 1.34) N^(−1/5), for sorted values and their counts.

    If the quartiles are equal, σ stands alone.
    """
    centres, counts = np.asarray(centres), np.asarray(counts)
    N = counts.sum()
    sigma = np.sqrt(counts @ (centres - counts @ centres / N) ** 2 / N)
    lower, upper = centres[counts.cumsum().searchsorted([N / 4, 3 * N / 4])]
    spread = min(sigma, (upper - lower) / 1.34) if upper > lower else sigma
    return 0.9 * spread * N**-0.2


def kernel_log_likelihood(
    X: ArrayLike, X_train: ArrayLike, y: ArrayLike, h: float | None = None
) -> NDArray:
    """Return Σⱼ ln p(xⱼ | y = k) for each row of X and each class k.

    Without h, each input in each class gets Silverman's bandwidth, and must vary.
    """
    X, classes = np.asarray(X), by_class(X_train, y)
    total = np.zeros((len(X), len(classes)))
    for k, X_k in enumerate(classes):
        for j in range(X.shape[1]):
            centres, counts = np.unique(X_k[:, j], return_counts=True)
            shares, width = counts / len(X_k), h or silverman_bandwidth(centres, counts)
            total[:, k] += kernel_log_density(X[:, j], centres, shares, width)
    return total
