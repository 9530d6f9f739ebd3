"""Marks that several of the chapter's figures share."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import ArrayLike, Floats
from lecturelib.figures import style
from lecturelib.figures.plane import evaluate_on_plane, plot_classes

NEGATIVE, POSITIVE = style.CLASS_COLOURS[:2]
CLASS_NAMES = ["$t = -1$", "$t = +1$"]


def ring(ax: Axes, points: Floats, size: float = 70, **options: Any) -> None:
    """Circle some examples."""
    look = {"facecolors": "none", "edgecolors": style.INK, "linewidths": 0.8}
    ax.scatter(points[:, 0], points[:, 1], s=size, zorder=4, **{**look, **options})


def shade_margin(ax: Axes, f: Callable[[Floats], Floats]) -> None:
    """Tint each side, paler inside the margin; draw f = 0 solid and f = ±1 dashed."""
    x1, x2, values = evaluate_on_plane(ax, f, 110)
    tints = [(NEGATIVE, 0.22), (NEGATIVE, 0.08), (POSITIVE, 0.08), (POSITIVE, 0.22)]
    colours = [style.tint(*tint) for tint in tints]
    ax.contourf(x1, x2, values, [-1e9, -1, 0, 1, 1e9], colors=colours, zorder=0)
    ax.contour(
        x1,
        x2,
        values,
        [-1, 0, 1],
        colors=[style.GREY, style.INK, style.GREY],
        linestyles=["--", "-", "--"],
        linewidths=[0.9, 1.6, 0.9],
    )


def machine(ax: Axes, model: Any, X: Floats, t: ArrayLike, size: float = 18) -> None:
    """Draw a fitted two-class SVC on its data, with the support vectors circled."""
    plot_classes(ax, X, t, size=size)
    (left, bottom), (right, top) = X.min(axis=0) - 0.5, X.max(axis=0) + 0.5
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    shade_margin(ax, model.decision_function)
    ring(ax, X[model.support_], 3.6 * size, linewidths=0.6 if size < 15 else 0.8)


def bands(ax: Axes, x: ArrayLike, curves: Mapping[str, ArrayLike]) -> None:
    """Plot each mean over seeds, and shade its range. A table has a row for each x."""
    for index, (name, table) in enumerate(curves.items()):
        runs, look = np.asarray(table), style.series(index)
        ax.plot(x, runs.mean(axis=1), label=name, **look)
        low, high = runs.min(axis=1), runs.max(axis=1)
        ax.fill_between(x, low, high, color=look["color"], alpha=0.15, linewidth=0)


def style_3d(ax: Any, labels: list[str], elevation: float, azimuth: float) -> None:
    """Set the view of three-dimensional axes, and label them."""
    ax.view_init(elevation, azimuth)
    ax.set_box_aspect((1, 1, 0.85), zoom=0.84)
    for axis, label in zip([ax.xaxis, ax.yaxis, ax.zaxis], labels, strict=True):
        axis.set_label_text(label)
        axis.labelpad = -5
        axis.set_tick_params(pad=-2)
