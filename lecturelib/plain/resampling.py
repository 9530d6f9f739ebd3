"""Hold-out splits, the folds of cross-validation, and the bootstrap (chapter 1).

`rng` is a source of random numbers, such as `np.random.default_rng(0)`.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

Random = np.random.Generator | np.random.RandomState


def shuffle_by_class(y: ArrayLike, rng: Random) -> NDArray:
    """Return the rows of one class after another, in random order within each."""
    y = np.asarray(y)
    order = rng.permutation(len(y))
    # A stable sort by class keeps the random order within each class.
    return order[np.argsort(y[order], kind="stable")]


def holdout(y: ArrayLike, N_test: int, rng: Random) -> tuple[NDArray, NDArray]:
    """Return the training rows and the test rows of a stratified split."""
    order = shuffle_by_class(y, rng)
    # Evenly spaced places in this order take each class in proportion.
    places = (2 * np.arange(N_test) + 1) * len(order) // (2 * N_test)
    return rng.permutation(np.delete(order, places)), rng.permutation(order[places])


def folds(y: ArrayLike, k: int, rng: Random) -> list[tuple[NDArray, NDArray]]:
    """Return the training rows and the test rows of each of k stratified folds."""
    order = shuffle_by_class(y, rng)
    fold = np.empty_like(order)
    fold[order] = np.arange(len(order)) % k  # 0, 1, …, k − 1, 0, 1, …
    # Round i tests on the rows of fold i, and trains on all the other rows.
    return [(np.flatnonzero(fold != i), np.flatnonzero(fold == i)) for i in range(k)]


def resample(y: ArrayLike, f: ArrayLike, rng: Random) -> tuple[NDArray, NDArray]:
    """Draw N of the N labels y, with replacement, together with their scores f."""
    y, f = np.asarray(y), np.asarray(f)
    rows = rng.choice(len(y), size=len(y), replace=True)
    return y[rows], f[rows]


def percentile_interval(values: ArrayLike, level: float = 0.95) -> tuple[float, float]:
    """Return the interval that holds the middle share `level` of the values."""
    tail = (1 - level) / 2
    low, high = np.quantile(np.asarray(values), [tail, 1 - tail])
    return float(low), float(high)
