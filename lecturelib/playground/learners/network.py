"""The multilayer perceptron, epoch by epoch."""

from collections.abc import Iterator
from itertools import islice
from math import ceil

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain.backprop import forward, objective, predict
from lecturelib.plain.network import Network
from lecturelib.plain.training import adam_steps, descent_steps
from lecturelib.plain.units import minibatches
from lecturelib.playground.controls import Control
from lecturelib.playground.data import MOST_POINTS
from lecturelib.playground.learner import (
    SEED,
    Learner,
    Line,
    Score,
    Stage,
    Working,
    signed,
)


def fit(
    X: NDArray,
    y: NDArray,
    *,
    layers: int,
    units: int,
    activation: str,
    optimiser: str,
    rate: float,
    batch: int,
    epochs: int,
    decay: float,
    seed: int,
) -> Iterator[Stage]:
    rng = np.random.RandomState(seed)
    start = Network.random([2, *[units] * layers, 1], activation, random_state=rng)
    batches = minibatches(X, y, batch, rng, epochs)
    if optimiser == "adam":
        nets = adam_steps(start, batches, rate, decay)
    else:
        mu = 0.9 if optimiser == "momentum" else 0
        nets = descent_steps(start, batches, rate, mu, decay)

    def stage(epoch: int, net: Network) -> Stage:
        return Stage(epoch, lambda Z: predict(net, Z)[:, 0], lambda: working(net, X, y))

    for epoch, net in enumerate(islice(nets, 0, None, ceil(len(X) / batch))):
        yield stage(epoch, net)


def working(net: Network, X: NDArray, y: NDArray) -> Working:
    def output_of(i: int) -> Score:
        def scaled(Z: NDArray) -> NDArray:
            x = forward(net, Z)[1][net.L - 1][:, i]
            return x / max(1, np.abs(x).max())

        return scaled

    note = (
        f"The mean cross-entropy is {objective(net, X, y):.3f}. On each purple line, "
        "a unit of the first layer has z = 0. The small pictures show the outputs of "
        "the last hidden layer, with their weights into the output unit."
    )
    lines = [zero_line(w, b) for w, b in zip(net.W[1], net.b[1], strict=True)]
    parts = [(signed(w, 1), output_of(i)) for i, w in enumerate(net.W[net.L][0])]
    return Working(note, [line for line in lines if line], parts=parts)


def zero_line(w: NDArray, b: float) -> Line | None:
    """Return the line wᵀx + b = 0, unless it passes far outside the plot."""
    length = np.linalg.norm(w)
    if not abs(b) < 5 * length:
        return None
    nearest, along = -b * w / length**2, np.array([-w[1], w[0]]) / length
    return Line("cut", [nearest - 5 * along, nearest + 5 * along])


ACTIVATIONS = {
    "tanh": "tanh",
    "logistic": "Logistic",
    "relu": "ReLU",
    "identity": "Linear",
}
OPTIMISERS = {"adam": "Adam", "sgd": "SGD", "momentum": "SGD with momentum 0.9"}
NETWORK = Learner(
    "Multilayer perceptron",
    fit,
    {
        "units": Control("Hidden units", [1, 2, 3, 4, 6, 8, 12, 16], 6),
        "layers": Control("Hidden layers", [1, 2, 3], 1),
        "activation": Control("Activation", ACTIVATIONS, "tanh"),
        "optimiser": Control("Optimiser", OPTIMISERS, "adam"),
        "rate": Control(
            "Learning rate η", [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3], 0.1
        ),
        "batch": Control("Batch size", [1, 5, 10, 20, 50, 100, MOST_POINTS], 100),
        "epochs": Control("Epochs", [10, 30, 100, 200, 500, 1000, 3000], 200),
        "decay": Control("Weight decay", [0, 0.0001, 0.001, 0.01, 0.1], 0),
        "seed": SEED,
    },
    ["backprop", "training", "network", "activations", "units"],
    "backward",
    step="Epoch",
)
