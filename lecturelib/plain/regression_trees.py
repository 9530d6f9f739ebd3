"""A tree whose leaves hold numbers (chapter 7).

Each example has a target r and a weight h, and R and H are their sums over a node. With
h = 1 and λ = 0 this is the tree of least squares. Gradient boosting uses the rest.

Examples
--------
>>> tree = fit_tree([[1], [2], [3], [4]], [1, 3, 8, 10], max_depth=1)
>>> tree.theta, predict(tree, [[0], [9]])
(2.5, array([2., 9.]))
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.splits import useful_inputs
from lecturelib.plain.trees import Node, leaf_counts


def best_cut(x: NDArray, r: NDArray, h: NDArray, lam: float) -> tuple[float, float]:
    """Try every threshold on one input, and return the largest gain G and its θ."""
    order = x.argsort()
    x, R, H = x[order], r.sum(), h.sum()
    # The sums to the left and to the right of each of the N − 1 thresholds.
    R_L, H_L = r[order].cumsum()[:-1], h[order].cumsum()[:-1]
    R_R, H_R = R - R_L, H - H_L
    G = R_L**2 / (H_L + lam) + R_R**2 / (H_R + lam) - R**2 / (H + lam)
    n = np.where(x[:-1] < x[1:], G, -np.inf).argmax()  # never between equal values
    middle = (x[n] + x[n + 1]) / 2
    return float(G[n]), float(middle if middle < x[n + 1] else x[n])  # it can round up


def fit_tree(
    X: ArrayLike, r: ArrayLike, h: ArrayLike = 1.0, max_depth: int = 3, lam: float = 0.0
) -> Node:
    """Split while a test gains something. Each node keeps its value, R / (H + λ)."""
    X, r = np.asarray(X, float), np.asarray(r, float)
    h = np.broadcast_to(h, r.shape)
    value = r.sum() / (h.sum() + lam)
    if max_depth == 0 or not useful_inputs(X):
        return Node(value)
    cuts = {j: best_cut(X[:, j], r, h, lam) for j in useful_inputs(X)}
    j = max(cuts, key=lambda j: cuts[j][0])  # the input with the largest gain
    G, theta = cuts[j]
    if 1e-12 * value * r.sum() >= G:  # no gain, apart from rounding
        return Node(value)
    sides = X[:, j] <= theta, X[:, j] > theta
    children = [fit_tree(X[s], r[s], h[s], max_depth - 1, lam) for s in sides]
    return Node(value, j, theta, tuple(children))


def predict(tree: Node, X: ArrayLike) -> NDArray:
    """Return the value of the leaf that each row of X reaches."""
    return leaf_counts(tree, X)[:, 0]  # the value is where the class counts would be
