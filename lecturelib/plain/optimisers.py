"""Five ways to minimise a convex function (chapter 5).

J is the function, g its gradient and H its Hessian. Each optimiser yields the weights
w at the start and after each step, without end. `until_converged` stops it.

>>> from lecturelib.plain.logistic import logistic_objective
>>> J, g, H = logistic_objective([[1, -1], [1, 1]], [0, 1], lam=1)
>>> *_, w = until_converged(newton(J, g, H, [0, 0]), g)
>>> print(f"{w[1]:.5f}")
0.67483
"""

from collections.abc import Callable, Iterator
from itertools import islice

import numpy as np
from numpy.typing import ArrayLike, NDArray

Steps = Iterator[NDArray]


def until_converged(
    steps: Steps, g: Callable, tol: float = 1e-6, max_iter: int = 10_000
) -> Steps:
    """Yield the weights until no entry of g exceeds tol, or for max_iter steps."""
    for w in islice(steps, max_iter + 1):
        yield w
        if np.abs(g(w)).max() <= tol:
            return


def gradient_descent(g: Callable, w: NDArray, eta: float) -> Steps:
    """Step against the gradient, at a fixed learning rate."""
    w = np.asarray(w)
    while True:
        yield w
        w = w - eta * g(w)


def newton(J: Callable, g: Callable, H: Callable, w: ArrayLike) -> Steps:
    """Jump to the minimum of the local quadratic; halve any step that goes uphill.

    H must have an inverse. With redundant inputs, that takes a penalty.
    """
    w = np.asarray(w)
    while True:
        yield w
        delta = np.linalg.solve(H(w), -g(w))
        ceiling = J(w) + 1e-12 * abs(J(w))  # allow for rounding
        while J(w + delta) > ceiling:
            delta = delta / 2
        w = w + delta


def line_search(g: Callable, w: NDArray, v: NDArray) -> NDArray:
    """Return the step along v to the lowest point, where the slope vᵀg changes sign."""
    low, high = 0.0, 1.0
    while np.vdot(v, g(w + high * v)) < 0:  # still downhill, so look further
        low, high = high, 2 * high
    while high - low > 1e-4 * high:  # the lowest point is between low and high
        middle = (low + high) / 2
        if np.vdot(v, g(w + middle * v)) < 0:
            low = middle
        else:
            high = middle
    return high * v


def conjugate_gradient(g: Callable, w: ArrayLike) -> Steps:
    """Search along the gradient mixed with the last direction (Polak and Ribière)."""
    w = np.asarray(w)
    g_old = g(w)
    v = -g_old  # the first direction is the steepest one
    while True:
        yield w
        w = w + line_search(g, w, v)
        g_new = g(w)
        beta = np.vdot(g_new - g_old, g_new) / np.vdot(g_old, g_old)
        v, g_old = -g_new + beta * v, g_new  # conjugate to the last direction


def lbfgs(g: Callable, w: ArrayLike, memory: int = 10) -> Steps:
    """Search along Newton's direction, with H⁻¹ estimated from the last few steps."""
    w = np.asarray(w)
    pairs: list[tuple[NDArray, NDArray]] = []
    while True:
        yield w
        s = line_search(g, w, -inverse_hessian_times(g(w), pairs))
        u = g(w + s) - g(w)  # the change in the gradient over the step s
        w, pairs = w + s, [*pairs, (s, u)][-memory:]  # keep only the newest pairs


def inverse_hessian_times(v: NDArray, pairs: list[tuple[NDArray, NDArray]]) -> NDArray:
    """Multiply v by the identity, corrected by each pair in turn to map u to s."""
    if not pairs:
        return v
    *earlier, (s, u) = pairs
    a = np.vdot(s, v) / np.vdot(s, u)  # v is a u, which maps to a s, plus a remainder
    r = inverse_hessian_times(v - a * u, earlier)
    return a * s + r - np.vdot(u, r) / np.vdot(s, u) * s


def soft_threshold(w: ArrayLike, t: ArrayLike) -> NDArray:
    """Move each weight towards 0 by t, and stop at 0.

    The result v minimises ½ (v − w)² + t |v|.

    Examples
    --------
    >>> soft_threshold([-3, -0.5, 0.5, 3], 1)
    array([-2.,  0.,  0.,  2.])
    """
    w, t = np.asarray(w), np.asarray(t)
    return w - np.clip(w, -t, t)  # between −t and t, this is w − w = 0


def proximal_descent(g: Callable, w: ArrayLike, eta: float, lams: ArrayLike) -> Steps:
    """Minimise J + Σⱼ λⱼ |wⱼ|: step against J's gradient, then soft-threshold."""
    w = np.asarray(w)
    while True:
        yield w
        w = soft_threshold(w - eta * g(w), eta * np.asarray(lams))


def l1_slope(gradient: NDArray, w: NDArray, lams: ArrayLike) -> NDArray:
    """Return the slope of J + Σⱼ λⱼ |wⱼ|, given J's gradient. It is 0 at the minimum.

    At wⱼ = 0 the penalty has a corner, which cancels any gradient up to λⱼ.
    """
    at_corner = soft_threshold(gradient, lams)
    return np.where(w == 0, at_corner, gradient + lams * np.sign(w))
