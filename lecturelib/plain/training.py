"""Training a network: descent with momentum, Adam, and early stopping (chapter 4)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.backprop import gradient, objective
from lecturelib.plain.network import Network
from lecturelib.plain.units import Batch


def descent_steps(
    net: Network, batches: Iterable[Batch], eta: float, mu: float = 0, decay: float = 0
) -> Iterator[Network]:
    """Yield the network at the start, and after a step on each batch (X, Y).

    Examples
    --------
    >>> start = Network({1: [[0]]}, {1: [0]})
    >>> *_, net = descent_steps(start, [([[2]], [1])], eta=0.1)
    >>> net.W, net.b
    ({1: array([[0.1]])}, {1: array([0.05])})
    """
    vW = {k: np.zeros_like(net.W[k]) for k in net.W}  # the velocities
    vb = {k: np.zeros_like(net.b[k]) for k in net.b}
    yield net
    for X, Y in batches:
        dW, db = gradient(net, X, Y, decay)  # before any weight moves
        W, b = {}, {}
        for k in net.W:
            vW[k] = mu * vW[k] - eta * dW[k]  # keep the fraction μ of the last step
            vb[k] = mu * vb[k] - eta * db[k]
            W[k], b[k] = net.W[k] + vW[k], net.b[k] + vb[k]
        net = Network(W, b, net.hidden, net.output)
        yield net


@dataclass
class Adam:
    """Adam's memory of one array of weights (Kingma and Ba, 2015).

    m and v are running means of the gradient and of its square. Dividing m by √v gives
    every weight a step of about η, whatever the size of its gradient.

    Examples
    --------
    >>> Adam(eta=0.1).step(np.array([1000.0, -0.01])).round(3)
    array([-0.1,  0.1])
    """

    eta: float = 0.001
    beta1: float = 0.9
    beta2: float = 0.999
    epsilon: float = 1e-8
    m: NDArray | float = 0.0
    v: NDArray | float = 0.0
    t: int = 0

    def step(self, g: NDArray) -> NDArray:
        """Take in the gradient g, and return the change to the weights."""
        self.t += 1
        self.m = self.beta1 * self.m + (1 - self.beta1) * g
        self.v = self.beta2 * self.v + (1 - self.beta2) * g**2
        # m and v start at 0, so at first they are too small by the factors 1 − βᵗ.
        correction = np.sqrt(1 - self.beta2**self.t) / (1 - self.beta1**self.t)
        return -self.eta * correction * self.m / (np.sqrt(self.v) + self.epsilon)


def adam_steps(
    net: Network, batches: Iterable[Batch], eta: float = 0.001, decay: float = 0
) -> Iterator[Network]:
    """Yield the network at the start, and after a step of Adam on each batch (X, Y)."""
    adam_W = {k: Adam(eta) for k in net.W}
    adam_b = {k: Adam(eta) for k in net.b}
    yield net
    for X, Y in batches:
        dW, db = gradient(net, X, Y, decay)
        W = {k: net.W[k] + adam_W[k].step(dW[k]) for k in net.W}
        b = {k: net.b[k] + adam_b[k].step(db[k]) for k in net.b}
        net = Network(W, b, net.hidden, net.output)
        yield net


def stop_early(
    nets: Iterable[Network], X: ArrayLike, Y: ArrayLike, patience: int = 10
) -> Network:
    """Return the network of least loss on the validation set (X, Y).

    Stop when more than `patience` networks in a row have failed to improve on it.
    """
    least, waited = np.inf, 0  # the best loss so far, and the epochs since then
    for net in nets:
        loss = objective(net, X, Y)
        if loss < least:
            best, least, waited = net, loss, 0
        else:
            waited += 1
        if waited > patience:
            break
    return best
