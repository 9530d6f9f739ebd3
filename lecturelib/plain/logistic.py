"""What logistic regression minimises, for two classes and for more (chapter 5).

X has a first column of ones. Give the functions that are returned here to one of the
`optimisers`; the fitted probabilities are then `sigmoid(X @ w)` or `softmax(X @ W)`.
"""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.activations import sigmoid, softmax
from lecturelib.plain.optimisers import l1_slope, proximal_descent, until_converged


def penalties(X: NDArray, lam: float) -> NDArray:
    """Return the penalty on each weight: 0 for the bias, and λ for the others."""
    return np.append(0, np.full(X.shape[1] - 1, lam))


def logistic_objective(
    X: ArrayLike, y: ArrayLike, lam: float = 0.0
) -> tuple[Callable, Callable, Callable]:
    """Return three functions of w: the objective J, its gradient and its Hessian."""
    X = np.asarray(X)
    lams = penalties(X, lam)

    def J(w: NDArray) -> float:
        z = X @ w  # logaddexp(0, z) is ln(1 + exp(z)), without overflow
        return np.sum(np.logaddexp(0, z) - y * z) + lams @ np.square(w) / 2

    def g(w: NDArray) -> NDArray:
        return X.T @ (sigmoid(X @ w) - y) + lams * w

    def H(w: NDArray) -> NDArray:
        f = sigmoid(X @ w)
        return (X.T * f * (1 - f)) @ X + np.diag(lams)

    return J, g, H


def softmax_objective(
    X: ArrayLike, Y: ArrayLike, lam: float = 0.0
) -> tuple[Callable, Callable]:
    """Return J and its gradient, for one-hot labels Y. W has a column a class."""
    X = np.asarray(X)
    lams = penalties(X, lam)[:, None]

    def J(W: NDArray) -> float:
        z = X @ W
        losses = np.logaddexp.reduce(z, axis=1) - np.sum(Y * z, axis=1)
        return losses.sum() + np.sum(lams * np.square(W)) / 2

    def g(W: NDArray) -> NDArray:
        return X.T @ (softmax(X @ W) - Y) + lams * W

    return J, g


def lasso(X: ArrayLike, y: ArrayLike, lam: float, start: ArrayLike = 0.0) -> NDArray:
    """Return the weights that minimise the cross-entropy plus λ Σⱼ |wⱼ|.

    Examples
    --------
    >>> lasso([[1, -1, 0.1], [1, 1, -0.1]], [0, 1], lam=0.5).round(3)[1:]
    array([1.099, 0.   ])
    """
    X = np.asarray(X)
    _, g, _ = logistic_objective(X, y)  # the gradient of the cross-entropy alone
    lams = penalties(X, lam)
    eta = 4 / np.linalg.norm(X, 2) ** 2  # 1 / the greatest curvature that J can have
    steps = proximal_descent(g, np.full(X.shape[1], start, float), eta, lams)
    *_, w = until_converged(steps, lambda w: l1_slope(g(w), w, lams))  # the last w
    return w


def lasso_path(X: ArrayLike, y: ArrayLike, lams: Iterable[float]) -> Iterator[NDArray]:
    """Yield the weights for each λ, from large to small. Each starts from the last."""
    w = np.zeros(np.shape(X)[1])
    for lam in lams:
        w = lasso(X, y, lam, start=w)
        yield w
