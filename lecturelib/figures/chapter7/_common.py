"""What the drawings of neighbours, trees and ensembles share."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import ArrayLike, Floats, Ints
from lecturelib.datasets import make_moons
from lecturelib.figures import style
from lecturelib.figures.plane import plot_boundary, plot_classes

Curves = Mapping[str, ArrayLike]


@cache
def training_moons() -> tuple[Floats, Ints]:
    """Return the first of the notebooks' twenty training sets."""
    return make_moons(200, noise=0.35, random_state=0)


@cache
def fresh_moons() -> tuple[Floats, Ints]:
    """Return the notebooks' test set."""
    return make_moons(2000, noise=0.35, random_state=100)


def moon_errors(model: Any) -> tuple[float, float]:
    """Return a fitted model's training error and test error."""
    return 1 - model.score(*training_moons()), 1 - model.score(*fresh_moons())


def moon_plane(ax: Axes, model: Any, X: Floats, y: Ints, title: str) -> None:
    """Draw examples of the moons over a model's probabilities."""
    ax.set(xlim=(-2.5, 2.5), ylim=(-1.8, 1.8), yticks=[-1, 0, 1], title=title)
    plot_classes(ax, X, y, size=16)
    plot_boundary(ax, model, resolution=120)


def pump_plane(ax: Axes, title: str = "") -> None:
    """Set up the axes of the ten pumps."""
    ax.set(xlim=(0, 11), ylim=(0, 11), xticks=range(0, 11, 2), yticks=range(0, 11, 2))
    ax.set(xlabel="age (years)", ylabel="vibration (mm/s)", title=title)


def band(ax: Axes, x: ArrayLike, runs: ArrayLike, index: int, label: str) -> None:
    """Draw the mean of some runs, one a row, and one standard deviation each side."""
    table, look = np.asarray(runs), style.series(index)
    mean, sd = table.mean(axis=0), table.std(axis=0)
    ax.plot(x, mean, label=label, **look)
    ax.fill_between(x, mean - sd, mean + sd, color=look["color"], alpha=0.15, lw=0)


def error_curves(ax: Axes, x: ArrayLike, errors: Floats, marked: float) -> None:
    """Draw training and test error against a hyperparameter, and mark its value."""
    ax.plot(x, errors[:, 0], label="training", **style.series(0))
    ax.plot(x, errors[:, 1], label="test", **style.series(1))
    ax.axvline(marked, color=style.FAINT, linewidth=4, zorder=0)
    ax.set(ylabel="error", ylim=(-0.01, 0.36))
    style.legend(ax, loc="upper center", ncols=2, framealpha=1)


def log_axis(ax: Axes, ticks: list[float], label: str) -> None:
    """Make the horizontal axis logarithmic, with plain numbers at the ticks."""
    ax.set(xscale="log", xlabel=label)
    ax.set_xticks(ticks, [f"{tick:,g}" for tick in ticks])
    ax.minorticks_off()
