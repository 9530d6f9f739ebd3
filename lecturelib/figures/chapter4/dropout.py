"""The networks that dropout trains, and its effect on overfitting."""

from functools import cache, partial
from itertools import product

import numpy as np

from lecturelib._typing import ArrayLike, Floats, Ints
from lecturelib.datasets.toy import make_moons
from lecturelib.figures import Panels, Slider, explorer, plot_classes, style
from lecturelib.figures.diagram import arrow, blank, node
from lecturelib.figures.plane import evaluate_on_plane, shade_probability
from lecturelib.plain import autodiff as ad
from lecturelib.plain.backprop import objective, predict
from lecturelib.plain.dropout import dropout
from lecturelib.plain.network import Network
from lecturelib.plain.training import Adam

UNITS, ETA, MASKS = 50, 0.03, 8
STEPS = [10, 30, 60, 100, 200, 400, 600]


def dropout_masks() -> Panels:
    """Draw a network with two random masks on its hidden layer, and with none."""
    figure = Panels(
        3,
        alt="A network with six hidden units, three times. For each of two training "
        "examples, different units are removed and the others are multiplied by 2. For "
        "prediction all six are used, multiplied by 1.",
    )
    rng = np.random.default_rng(0)
    uses = {"A training example": 0.5, "Another example": 0.5, "Prediction": 0}
    inputs, output = [(0.0, -1.0), (0.0, 1.0)], (4.4, 0.0)
    for ax, (title, p) in zip(figure.axes, uses.items(), strict=True):
        blank(ax, (-0.6, 5), (-3.1, 3.1))
        ax.set_title(title)
        for at in [*inputs, output]:
            node(ax, at, "", radius=0.3)
        for i, factor in enumerate(dropout(np.ones(6), p, rng)):
            at, fill = (2.2, 2.5 - i), style.tint(style.GREEN) if factor else "white"
            node(ax, at, f"×{factor:g}", radius=0.43, fill=fill, fontsize=8.5)
            if factor:
                for start, end in [*product(inputs, [at]), (at, output)]:
                    arrow(ax, start, end, gaps=(0.4, 0.45), colour=style.GREY)
    return figure


def dropout_curves(steps: ArrayLike, losses: dict[str, Floats]) -> Panels:
    """Draw losses of shape (training sets, steps, training or test), a panel each."""
    figure = Panels(
        len(losses),
        alt="Without dropout the training loss keeps falling, while the test loss "
        "rises after about fifty steps. With dropout the training loss stays higher, "
        "and the test loss rises less.",
    )
    for ax, (title, runs) in zip(figure.axes, losses.items(), strict=True):
        for part, name in enumerate(["Training", "Test"]):
            look, curves = style.series(part), runs[:, :, part]
            ax.plot(steps, np.median(curves, axis=0), label=name, **look)
            low, high = curves.min(axis=0), curves.max(axis=0)
            ax.fill_between(steps, low, high, color=look["color"], alpha=0.15, lw=0)
        ax.set(xscale="log", xlabel="Steps", ylabel="Mean cross-entropy", title=title)
        ax.set_ylim(0, 1.7)
        style.legend(ax, loc="upper left")
    return figure


@explorer(
    p=Slider("Dropout rate p", [0, 0.1, 0.2, 0.3, 0.5, 0.7, 0.8], default=0.5, stops=4),
    steps=Slider("Steps", STEPS, default=600, stops=3),
)
def dropout_explorer(p: float, steps: int) -> Panels:
    """A network trained with dropout, whole and under some random masks."""
    net = _trained(p)[steps]
    (X, y), fresh = _moons(100, 0), _moons(2000, 99)
    fit, test = (objective(net, P, np.eye(2)[labels]) for P, labels in [(X, y), fresh])
    figure = Panels(
        2,
        alt=f"The boundary on two noisy moons after {steps} steps with dropout rate "
        f"{p}, and the boundaries under {MASKS} random masks. The training loss is "
        f"{fit:.2f} and the test loss is {test:.2f}.",
    )
    whole, masked = figure.axes
    for ax in figure.axes:
        plot_classes(ax, X, y, size=12)
    shade_probability(whole, partial(_probability, net), resolution=80)
    whole.set_title(f"All the units\nLoss: training {fit:.2f}, test {test:.2f}")
    for factors in dropout(np.ones((MASKS, UNITS)), p, np.random.default_rng(0)):
        W = {1: net.W[1], 2: net.W[2] * factors}
        thinned = Network(W, net.b, "relu", "softmax")
        x1, x2, f = evaluate_on_plane(masked, partial(_probability, thinned), 80)
        masked.contour(x1, x2, f, [0.5], colors=style.GREY, linewidths=0.8)
    masked.set_title(f"{MASKS} random masks\nThe boundary under each")
    return figure


def _moons(N: int, seed: int) -> tuple[Floats, Ints]:
    return make_moons(N, noise=0.35, random_state=seed)


def _probability(net: Network, X: Floats) -> Floats:
    return predict(net, X)[:, 1]


@cache
def _trained(p: float) -> dict[int, Network]:
    """Repeat the chapter's run on its first training set, and keep some networks."""
    X, y = _moons(100, 0)
    masks = np.random.default_rng([0, 1])

    def loss(weights: list[ad.Variable]) -> ad.Operand:
        W_1, b_1, W_2, b_2 = weights
        z = dropout(ad.relu(X @ W_1.T + b_1), p, masks) @ W_2.T + b_2
        return (ad.total(ad.log_sum_exp(z)) - ad.total(np.eye(2)[y] * z)) / len(y)

    start = Network.random([2, UNITS, 2], "relu", random_state=0)
    weights = [start.W[1], start.b[1], start.W[2], start.b[2]]
    optimisers, kept = [Adam(ETA) for _ in weights], {}
    for step in range(1, max(STEPS) + 1):
        triples = zip(weights, optimisers, ad.gradient(loss, weights), strict=True)
        weights = [w + adam.step(g) for w, adam, g in triples]
        if step in STEPS:
            W, b = (dict(enumerate(weights[first::2], start=1)) for first in (0, 1))
            kept[step] = Network(W, b, "relu", "softmax")
    return kept
