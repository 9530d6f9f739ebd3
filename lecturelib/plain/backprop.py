"""The forward pass, the backward pass and the gradient (chapter 4).

`z[k]`, `x[k]` and `delta[k]` have a row for each example and a column for each unit of
layer k. Y has a column for each output unit; for one unit, it may be a list of labels.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.network import ACTIVATION, LOSS, SLOPE, Layers, Network


def forward(net: Network, X: ArrayLike) -> tuple[Layers, Layers]:
    """Return every layer's weighted sums z and outputs x, from the inputs up.

    Examples
    --------
    >>> z, x = forward(Network({1: [[1, -1]]}, {1: [0]}), [[2, 2]])
    >>> z[1], x[1]
    (array([[0.]]), array([[0.5]]))
    """
    z, x = {}, {0: np.asarray(X)}  # layer 0 is the inputs
    for k in range(1, net.L + 1):
        g = ACTIVATION[net.hidden if k < net.L else net.output]
        z[k] = x[k - 1] @ net.W[k].T + net.b[k]  # shape (examples, units)
        x[k] = g(z[k])
    return z, x


def backward(net: Network, x: Layers, Y: ArrayLike) -> Layers:
    """Return every layer's δ = ∂J_n/∂z, from the output down."""
    f = x[net.L]
    delta = {net.L: f - np.reshape(Y, f.shape)}  # the output layer: f − y
    for k in range(net.L - 1, 0, -1):
        # The weighted sum of the δs above, times the slope of each unit.
        delta[k] = (delta[k + 1] @ net.W[k + 1]) * SLOPE[net.hidden](x[k])
    return delta


def gradient(
    net: Network, X: ArrayLike, Y: ArrayLike, decay: float = 0.0
) -> tuple[Layers, Layers]:
    """Return the derivatives of the mean loss, plus weight decay, by W and by b."""
    _, x = forward(net, X)
    delta = backward(net, x, Y)
    size = len(x[0])  # |B|, the number of examples
    # The mean over the examples of δ times x, plus the derivative of the penalty.
    dW = {k: delta[k].T @ x[k - 1] / size + decay * net.W[k] for k in net.W}
    db = {k: delta[k].mean(axis=0) for k in net.b}
    return dW, db


def objective(net: Network, X: ArrayLike, Y: ArrayLike, decay: float = 0.0) -> float:
    """Return the examples' mean loss, plus decay / 2 times the squared weights."""
    z = forward(net, X)[0][net.L]
    losses = LOSS[net.output](z, np.reshape(Y, z.shape))
    penalty = decay / 2 * sum(np.sum(W**2) for W in net.W.values())
    return float(losses.sum() / len(z) + penalty)


def predict(net: Network, X: ArrayLike) -> NDArray:
    """Return the outputs f of the last layer, with a row for each example."""
    return forward(net, X)[1][net.L]
