"""Curves: what networks compute, and how they learn."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from lecturelib._typing import ArrayLike, Floats
from lecturelib.figures import Panels, style
from lecturelib.plain.backprop import forward
from lecturelib.plain.network import ACTIVATION, SLOPE, Network


def sum_of_sigmoids(net: Network, X: Floats, y: Floats) -> Panels:
    """Draw each hidden unit's term in a regression network, and their sum."""
    figure = Panels(
        2,
        alt="One smooth step for each hidden unit, with its own place and height, and "
        "their sum, which follows the points of a sine wave.",
        height=2.6,
    )
    parts, whole = figure.axes
    grid = np.linspace(X.min(), X.max(), 400)[:, None]
    _, x = forward(net, grid)
    for i, term in enumerate((x[1] * net.W[2]).T):
        parts.plot(grid, term, **style.series(i + 1))
    parts.set(
        xlabel="$x$", ylabel="$w_{1j}(2)\\, x_j(1)$", title="Each hidden unit's term"
    )
    whole.scatter(X, y, s=10, color=style.GREY, linewidths=0)
    whole.plot(grid, x[2], **style.series(0))
    whole.set(xlabel="$x$", ylabel="$y$ and $f(x)$", title="Their sum, with the bias")
    return figure


def descent_curves(
    epochs: ArrayLike, losses: dict[str, Floats], steps_per_epoch: dict[str, int]
) -> Panels:
    """Draw training losses, one row a seed, against epochs and against steps."""
    figure = Panels(
        2,
        alt="All methods pause at a loss near 0.3; plain batch descent stays there. "
        "Online descent needs the fewest epochs, and batch descent with momentum "
        "the fewest steps.",
    )
    for ax, unit in zip(figure.axes, ["Epochs", "Steps"], strict=True):
        for index, (name, runs) in enumerate(losses.items()):
            scale = steps_per_epoch[name] if unit == "Steps" else 1
            _band(ax, scale * np.asarray(epochs), runs, index, name)
        ax.set(xscale="log", ylim=(0, 0.7), xlabel=unit, ylabel="Mean cross-entropy")
        style.legend(ax, loc="upper right")
    return figure


def xor_losses(losses: dict[str, Floats]) -> Panels:
    """Draw every seed's loss curve, with a panel for each network."""
    figure = Panels(
        len(losses),
        alt="With no hidden units every run stays high. With two, some runs fall to "
        "zero and the rest stall part of the way. With ten, all fall to zero.",
    )
    for ax, (name, runs) in zip(figure.axes, losses.items(), strict=True):
        epochs = np.arange(1, runs.shape[1] + 1)
        ax.plot(epochs, runs.T, color=style.INK, linewidth=0.6, alpha=0.3)
        ax.set(xscale="log", ylim=(-0.02, 1), title=name)
        ax.set(xlabel="Epoch", ylabel="Mean cross-entropy")
    return figure


def overfitting(epochs: ArrayLike, losses: dict[str, Floats]) -> Panels:
    """Draw training and test losses; each array has shape (seeds, epochs, 2)."""
    figure = Panels(
        len(losses),
        alt="Without weight decay the training loss keeps falling while the test loss "
        "turns and rises. With it, both level off.",
        height=2.7,
    )
    for ax, (name, runs) in zip(figure.axes, losses.items(), strict=True):
        for index, part in enumerate(["Training set", "Test set"]):
            _band(ax, epochs, runs[:, :, index], index, part)
        ax.set(xscale="log", ylim=(0, 1), title=name)
        ax.set(xlabel="Epoch", ylabel="Mean cross-entropy")
        style.legend(ax, loc="upper left")
    return figure


def activations() -> Panels:
    """Draw the three activation functions, and their slopes."""
    figure = Panels(
        2,
        alt="The sigmoid's slope peaks at a quarter and that of tanh at 1, and both "
        "die away on each side. The ReLU's slope is 0 for negative z and 1 for "
        "positive z.",
        height=2.6,
    )
    values, slopes = figure.axes
    z = np.linspace(-4, 4, 400)
    names = {"logistic": "sigmoid", "tanh": "tanh", "relu": "ReLU"}
    for index, (kind, name) in enumerate(names.items()):
        x = ACTIVATION[kind](z)
        values.plot(z, x, label=name, **style.series(index))
        slopes.plot(z, SLOPE[kind](x), label=name, **style.series(index))
    values.set(xlabel="$z$", ylabel="$g(z)$", ylim=(-1.2, 2))
    slopes.set(xlabel="$z$", ylabel="$g'(z)$")
    for ax in figure.axes:
        style.legend(ax, loc="upper left")
    return figure


def delta_sizes(sizes: dict[str, Floats]) -> Panels:
    """Draw the typical size of δ in each layer, one row a seed."""
    figure = Panels(
        alt="With sigmoid units, delta shrinks by nearly eight powers of ten between "
        "the output and the first of ten layers. With the alternatives it shrinks "
        "by two at most.",
    )
    (ax,) = figure.axes
    for index, (name, runs) in enumerate(sizes.items()):
        layers = np.arange(1, runs.shape[1] + 1)
        _band(ax, layers, runs, index, name)
    ax.set(yscale="log", xticks=layers, xlabel="Layer $k$")
    ax.set_ylabel("Root mean square of $\\delta_i(k)$")
    style.legend(ax, loc="lower right")
    return figure


def digit_curves(accuracies: dict[str, Floats]) -> Panels:
    """Draw held-out accuracy after each epoch: all of it, and the top enlarged."""
    figure = Panels(
        2,
        alt="Logistic regression levels off below 90%, and most of the networks near "
        "94%. The deep sigmoid network with small initial weights stays at chance "
        "for its first epochs.",
    )
    for ax, limits in zip(figure.axes, [(0, 1), (0.85, 0.97)], strict=True):
        for index, (name, runs) in enumerate(accuracies.items()):
            _band(ax, np.arange(1, runs.shape[1] + 1), runs, index, name)
        ax.set(ylim=limits, xticks=[1, 5, 10, 15])
        ax.set(xlabel="Epoch", ylabel="Test accuracy")
        ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    style.legend(figure.axes[0], loc="lower right", handlelength=1.6)
    return figure


def _band(ax: Axes, x: ArrayLike, runs: Floats, index: int, name: str) -> None:
    """Draw the median of the rows, and shade from the least to the greatest."""
    look = style.series(index)
    ax.plot(x, np.median(runs, axis=0), label=name, **look)
    low, high = runs.min(axis=0), runs.max(axis=0)
    ax.fill_between(
        np.asarray(x), low, high, color=look["color"], alpha=0.15, linewidth=0
    )
