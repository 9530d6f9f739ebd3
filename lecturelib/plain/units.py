"""The linear unit and the logistic unit, and how they learn (chapter 3).

X has an example in each row, and a first column of ones. The unit's outputs are
f = output(X @ w), where `output` is `identity` or `sigmoid`.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.resampling import Random

Batch = tuple[NDArray, NDArray]


def with_ones(X: ArrayLike) -> NDArray:
    """Put the constant input x₀ = 1 before the others."""
    X = np.asarray(X)
    return np.column_stack([np.ones(len(X)), X])


def standardise(X: ArrayLike, like: ArrayLike) -> NDArray:
    """Subtract the mean of each column of `like`; divide by its standard deviation."""
    like = np.asarray(like)
    return (X - like.mean(axis=0)) / like.std(axis=0)


def least_squares(X: ArrayLike, y: ArrayLike) -> NDArray:
    """Solve the normal equations for the best weights of a linear unit."""
    X = np.asarray(X)
    return np.linalg.solve(X.T @ X, X.T @ y)


def update(
    w: ArrayLike, X: ArrayLike, y: ArrayLike, output: Callable, eta: float
) -> NDArray:
    """Take one step: w ← w + η (y − f(x)) x, averaged over the rows of X.

    Examples
    --------
    >>> update([0, 0], [[1, 2]], [3], lambda z: z, eta=0.1)
    array([0.3, 0.6])
    """
    X = np.asarray(X)
    f = output(X @ w)  # one output for each example
    # X.T @ (y - f) is the sum of residual times input, over the examples.
    return w + eta * X.T @ (y - f) / len(X)


def minibatches(
    X: ArrayLike, y: ArrayLike, size: int, rng: Random, epochs: int = 1
) -> Iterator[Batch]:
    """In each epoch, shuffle the examples and yield them, `size` at a time."""
    X, y = np.asarray(X), np.asarray(y)
    for _ in range(epochs):
        order = rng.permutation(len(X))
        for start in range(0, len(X), size):
            B = order[start : start + size]  # the last batch may be smaller
            yield X[B], y[B]


def descend(
    w: ArrayLike, batches: Iterable[Batch], output: Callable, eta: float
) -> NDArray:
    """Return the weights after one update on each batch."""
    for X, y in batches:
        w = update(w, X, y, output, eta)
    return np.asarray(w)
