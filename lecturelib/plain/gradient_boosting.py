"""Gradient boosting: Newton's method, with a regression tree for each step (chapter 7).

A loss is given by its derivatives with respect to the score F. It returns r, which is
minus the first derivative, and h, which is the second.

Examples
--------
>>> X, y = [[1], [2], [3], [4], [5]], [0, 0, 1, 0, 0]
>>> F_0, trees = boost(X, y, logistic, M=20)
>>> score(F_0, trees, X) > 0
array([False, False,  True, False, False])
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.activations import sigmoid
from lecturelib.plain.regression_trees import fit_tree, predict
from lecturelib.plain.trees import Node

Loss = Callable[[NDArray, NDArray], tuple[NDArray, NDArray]]


def squared(y: NDArray, F: NDArray) -> tuple[NDArray, NDArray]:
    """Return r and h for the loss (y − F)² / 2."""
    return y - F, np.ones(len(y))


def logistic(y: NDArray, F: NDArray) -> tuple[NDArray, NDArray]:
    """Return r and h for the cross-entropy of p = σ(F), with labels 0 and 1."""
    p = sigmoid(F)
    return y - p, p * (1 - p)


def best_constant(y: NDArray, loss: Loss) -> float:
    """Return F₀, the one score for all examples that has the least loss."""
    F_0 = 0.0
    for _ in range(30):  # Newton's method
        r, h = loss(y, np.full(len(y), F_0))
        F_0 += r.sum() / h.sum()
    return F_0


def boost(
    X: ArrayLike,
    y: ArrayLike,
    loss: Loss,
    M: int,
    eta: float = 0.1,
    fit: Callable[..., Node] = fit_tree,
) -> tuple[float, list[Node]]:
    """Return F₀ and M trees, each fitted to the derivatives that the others leave."""
    y = np.asarray(y)
    F_0, trees = best_constant(y, loss), []
    F = np.full(len(y), F_0)  # the present score of each example
    for _ in range(M):
        r, h = loss(y, F)
        trees.append(fit(X, r, h))  # a tree with Newton leaves
        F += eta * predict(trees[-1], X)
    return F_0, trees


def score(F_0: float, trees: list[Node], X: ArrayLike, eta: float = 0.1) -> NDArray:
    """Return F(x) = F₀ + η Σ Tₘ(x) for each row x of X, with the η of the boosting."""
    return F_0 + eta * np.sum([predict(tree, X) for tree in trees], axis=0)
