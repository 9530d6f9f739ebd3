"""Support vector machines, for two classes and for regression (chapter 6).

Examples
--------
>>> from lecturelib.plain.kernels import linear_kernel
>>> machine = fit_classifier([[0], [2], [5]], [-1, 1, 1], linear_kernel, C=10)
>>> machine.vectors.tolist(), output(machine, [[1], [3]])
([[0], [2]], array([0., 2.]))
"""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.smo import smo_steps

Kernel = Callable[[ArrayLike, ArrayLike], NDArray]


class Machine(NamedTuple):
    """A trained machine: its support vectors, their β, the bias and the kernel."""

    vectors: NDArray
    beta: NDArray
    b: float
    kernel: Kernel


def output(machine: Machine, X: ArrayLike) -> NDArray:
    """Return f(x) = Σ βₙ k(xₙ, x) + b for each row x of X."""
    return machine.kernel(X, machine.vectors) @ machine.beta + machine.b


def fit_classifier(X: ArrayLike, t: ArrayLike, kernel: Kernel, C: float) -> Machine:
    """Find the soft margin for labels t = ±1, and keep the examples with a > 0."""
    X, t = np.asarray(X), np.asarray(t)
    steps = smo_steps(kernel(X, X), t, C)  # SMO needs only the Gram matrix
    a, b = deque(steps, maxlen=1).pop()  # the last step
    return Machine(X[a > 0], (a * t)[a > 0], b, kernel)


def fit_regression(
    X: ArrayLike, y: ArrayLike, kernel: Kernel, C: float, epsilon: float
) -> Machine:
    """Fit a tube that reaches ε above and below f, by listing each example twice."""
    X, y = np.asarray(X), np.asarray(y)
    K = np.tile(kernel(X, X), (2, 2))  # the Gram matrix of the doubled list
    t = np.repeat([1, -1], len(y))  # a pulls f up, and â pulls it down
    steps = smo_steps(K, t, C, p=np.concatenate([y - epsilon, y + epsilon]))
    multipliers, b = deque(steps, maxlen=1).pop()  # the last step
    a, a_hat = np.split(multipliers, 2)
    beta = a - a_hat  # zero for a target strictly inside the tube
    return Machine(X[beta != 0], beta[beta != 0], b, kernel)
