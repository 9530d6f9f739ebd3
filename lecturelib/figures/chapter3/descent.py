"""Least squares and gradient descent, in the space of the data and of the weights."""

from collections.abc import Mapping

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import Floats
from lecturelib.figures import style
from lecturelib.figures.controls import Choice, Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.plain.units import update

# The chapter's three patients, with a column of ones, and their least-squares weights.
PATIENTS = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]])
RELIEF = np.array([1.0, 3.0, 2.0])
BEST = np.array([1.5, 0.5])
DOSES = np.array([-0.4, 2.4])


def _line(ax: Axes, w: Floats) -> None:
    """Draw the patients, the line of weights w, and its residuals."""
    x = PATIENTS[:, 1]
    ax.vlines(x, RELIEF, PATIENTS @ w, color=style.PURPLE, linewidth=2)
    ax.plot(DOSES, w[0] + w[1] * DOSES, color=style.INK, linewidth=1.8)
    ax.scatter(x, RELIEF, s=36, color=style.INK, zorder=3)
    ax.set(xlim=tuple(DOSES), ylim=(-1, 5), xticks=[0, 1, 2])
    ax.set(xlabel="Dose $x$", ylabel="Hours of relief $y$")


def _contours(ax: Axes) -> None:
    """Draw J over the plane of the weights, with a star at its minimum."""
    w0, w1 = np.meshgrid(np.linspace(-1, 3.5, 70), np.linspace(-1.5, 2.7, 70))
    J = np.sum((np.stack([w0, w1], axis=-1) @ PATIENTS.T - RELIEF) ** 2, axis=-1) / 2
    levels = [0.85, 1.25, 2, 4, 7, 12, 20]
    lines = ax.contour(w0, w1, J, levels, colors=style.GREY, linewidths=0.6)
    ax.clabel(lines, levels[2:], fmt="%g", fontsize=9)
    ax.plot(*BEST, "*", color=style.GREEN, markersize=13, zorder=3)
    ax.set(xlabel="Bias $w_0$", ylabel="Slope $w_1$", xlim=(-1, 3.5), ylim=(-1.5, 2.7))
    ax.set_aspect("equal")


def fit_and_contours(w: Floats) -> Panels:
    """Draw one choice of weights twice: as a line, and as a point on the map of J."""
    figure = Panels(
        2,
        alt="Three points, a line, and the residuals between them. Beside it, "
        "elliptical contours of J over the two weights, with the line as one point.",
    )
    data, weights = figure.axes
    _line(data, w)
    _contours(weights)
    weights.plot(*w, "o", color=style.INK)
    data.set_title("The space of the data")
    weights.set_title("The space of the weights")
    return figure


@explorer(
    steps=Slider("Updates made", [0, 1, 2, 3, 10, 30], default=10),
    eta=Slider("Learning rate η", [0.1, 0.35, 0.75, 0.9], default=0.35),
    kind=Choice("Descent", ["batch", "online"]),
)
def descent_explorer(steps: int, eta: float, kind: str) -> Panels:
    """Follow batch or online descent on the three patients."""
    path = [np.zeros(2)]
    for step in range(steps):
        rows = [step % 3] if kind == "online" else [0, 1, 2]
        path.append(update(path[-1], PATIENTS[rows], RELIEF[rows], lambda z: z, eta))
    w = path[-1]
    J = np.sum((RELIEF - PATIENTS @ w) ** 2) / 2
    figure = Panels(
        2,
        alt=f"The line, and the path of the weights over the contours of J, after "
        f"{steps} {kind} updates at rate {eta}. J is {J:.2f}; its minimum is 0.75.",
    )
    data, weights = figure.axes
    data.plot(DOSES, BEST[0] + BEST[1] * DOSES, label="best line", **style.series(1))
    _line(data, w)
    if kind == "online" and steps:
        used = PATIENTS[rows, 1], RELIEF[rows]
        data.plot(*used, "o", markersize=14, fillstyle="none", color=style.INK)
    style.legend(data, loc="upper center")
    _contours(weights)
    weights.plot(*np.transpose(path), ".-", color=style.PURPLE, linewidth=1.2, zorder=4)
    weights.plot(*w, "o", color=style.INK, markersize=5, zorder=5)
    data.set_title(f"$f(x) = {w[0]:.2f} {w[1]:+.2f}x$")
    weights.set_title(f"{kind.capitalize()}, $\\eta = {eta}$: $J = {J:.2f}$")
    return figure


def learning_curves(
    curves: Mapping[str, Floats], *, alt: str, log_epochs: bool = False
) -> Panels:
    """Draw J's excess by epoch: the median and the range of each set of runs."""
    figure = Panels(alt=alt, height=3.3)
    (ax,) = figure.axes
    first = int(log_epochs)
    for index, (name, curve) in enumerate(curves.items()):
        runs, look = np.atleast_2d(curve)[:, first:], style.series(index)
        epochs = first + np.arange(runs.shape[1])
        ax.plot(epochs, np.median(runs, axis=0), label=name, **look)
        band = runs.min(axis=0), runs.max(axis=0)
        ax.fill_between(epochs, *band, color=look["color"], alpha=0.18, linewidth=0)
    ax.set(xlabel="Epochs", ylabel=r"$J / J_{\min} - 1$", yscale="log")
    if log_epochs:
        ax.set_xscale("log")
    else:
        ax.locator_params(axis="x", integer=True, nbins=5)
    style.legend(ax, loc="lower left" if log_epochs else "upper right")
    return figure
