"""Checking a network's gradient by finite differences (chapter 4)."""

from copy import deepcopy

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.backprop import objective
from lecturelib.plain.network import Layers, Network


def numerical_gradient(
    net: Network, X: ArrayLike, Y: ArrayLike, decay: float = 0.0, h: float = 1e-5
) -> tuple[Layers, Layers]:
    """Estimate the gradient by moving each weight in turn up and down by h."""
    net = deepcopy(net)  # so that the caller's network does not change

    def slopes(weights: NDArray) -> NDArray:
        result = np.empty_like(weights)
        for index, w in np.ndenumerate(weights):
            weights[index] = w + h
            above = objective(net, X, Y, decay)
            weights[index] = w - h
            below = objective(net, X, Y, decay)
            weights[index] = w  # restore this weight before trying the next
            result[index] = (above - below) / (2 * h)
        return result

    return {k: slopes(net.W[k]) for k in net.W}, {k: slopes(net.b[k]) for k in net.b}


def relative_error(one: tuple[Layers, Layers], other: tuple[Layers, Layers]) -> float:
    """Return ‖a − n‖ / (‖a‖ + ‖n‖), where a and n are two gradients as vectors."""
    a, n = (
        np.concatenate([np.append(dW[k], db[k]) for k in sorted(dW)])
        for dW, db in (one, other)
    )
    size = np.linalg.norm(a) + np.linalg.norm(n)
    return float(np.linalg.norm(a - n) / size) if size else 0.0
