"""Separating lines, margins and slack."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import Floats
from lecturelib.datasets import make_gaussians
from lecturelib.figures import Panels, Slider, diagram, explorer, plot_classes, style
from lecturelib.figures.chapter6._common import (
    CLASS_NAMES,
    NEGATIVE,
    POSITIVE,
    machine,
    ring,
    shade_margin,
)
from lecturelib.models.svm.svc import SVC


def _sheet(ax: Axes, X: Floats, t: Floats) -> None:
    plot_classes(ax, X, t, size=45)
    ax.set(xlim=(-1, 5), ylim=(-1, 4), aspect="equal")


def _write(ax: Axes, point: Floats, text: str, side: float) -> None:
    """Label an example on its own side of the boundary."""
    ax.annotate(
        text,
        (point[0], point[1]),
        (6 * side, 6 * side),
        textcoords="offset points",
        ha="left" if side > 0 else "right",
        va="bottom" if side > 0 else "top",
        fontsize=9,
    )


def separating_lines(
    X: Floats, t: Floats, lines: Mapping[str, tuple[Floats, float]]
) -> Panels:
    figure = Panels(
        alt="Six numbered points in two classes, and three lines that each "
        "separate the classes. Lines A and C pass close to some of the points.",
        height=3.7,
    )
    (ax,) = figure.axes
    _sheet(ax, X, t)
    for dots, name in zip(ax.collections, CLASS_NAMES, strict=True):
        dots.set_label(name)
    for n, (point, side) in enumerate(zip(X, t, strict=True), start=1):
        _write(ax, point, str(n), side)
    x1 = np.array([-1.0, 5.0])
    for index, (name, (w, b)) in enumerate(lines.items()):
        ax.plot(x1, -(w[0] * x1 + b) / w[1], label=name, **style.series(index))
    style.legend_below(ax, 5)
    return figure


def distance_to_hyperplane() -> Panels:
    figure = Panels(
        alt="A line on which f is zero, with the vector w at right angles to it. "
        "A point x is at the distance r from the line, in the direction of w.",
        height=2.8,
    )
    (ax,) = figure.axes
    diagram.blank(ax, (-2.9, 3.9), (-1.9, 2.4))
    along, normal = np.array([0.92, -0.39]), np.array([0.39, 0.92])
    x1, x2 = np.outer(along, [-3.2, 4.3])
    ax.fill_between(x1, x2, 2.4, color=style.tint(POSITIVE, 0.12), linewidth=0)
    ax.fill_between(x1, x2, -1.9, color=style.tint(NEGATIVE, 0.12), linewidth=0)
    ax.plot(x1, x2, color=style.INK)
    tail, foot = -1.7 * along, 0.7 * along
    point = foot + 2 * normal
    diagram.arrow(ax, tuple(tail), tuple(tail + 1.1 * normal), linewidth=1.6)
    ax.plot(*np.transpose([foot, point]), color=style.INK, linestyle=":")
    for base in (tail, foot):
        corner = base + 0.2 * np.array([along, along + normal, normal])
        ax.plot(*corner.T, color=style.GREY, linewidth=0.8)
    ax.scatter(foot[0], foot[1], color=style.INK, s=18, zorder=3)
    ax.scatter(point[0], point[1], color=POSITIVE, marker="^", s=60, zorder=3)
    for at, text in [
        (tail + 1.3 * normal, r"$\mathbf{w}$"),
        (point + 0.3 * normal, r"$\mathbf{x}$"),
        (foot - 0.3 * normal, r"$\mathbf{x}_\perp$"),
        ((2.3, 0.6), r"$r = f(\mathbf{x})\,/\,\|\mathbf{w}\|$"),
        ((3.2, 2.0), "$f > 0$"),
        ((-2.1, -1.4), "$f < 0$"),
        ((3.3, -0.95), "$f = 0$"),
    ]:
        diagram.label(ax, (at[0], at[1]), text, fontsize=11)
    return figure


def hard_margin(X: Floats, t: Floats, a: Floats, w: Floats, b: float) -> Panels:
    figure = Panels(
        2,
        alt="Left: the widest margin, with three circled points on its edges, whose "
        "multipliers are not zero. Right: each class fills a triangle, and the "
        "boundary bisects the shortest segment between the triangles.",
    )
    left, right = figure.axes
    _sheet(left, X, t)
    shade_margin(left, lambda Z: Z @ w + b)
    ring(left, X[a > 1e-6], 150)
    for point, side, multiplier in zip(X, t, a, strict=True):
        _write(left, point, f"{abs(multiplier):.2g}", side)
    left.set_title("The widest margin, and each $a_n$")

    _sheet(right, X, t)
    for side, colour in [(-1, NEGATIVE), (1, POSITIVE)]:
        right.fill(*X[t == side].T, color=style.tint(colour, 0.3), zorder=0)
    nearest = [np.average(X[t == side], 0, a[t == side]) for side in (-1, 1)]
    right.plot(*np.transpose(nearest), "o:", color=style.INK, markersize=3, zorder=5)
    _write(right, nearest[0], r"$\mathbf{c}_-$", -0.6)
    _write(right, nearest[1] + [-0.55, 0.05], r"$\mathbf{c}_+$", 0.6)
    x1 = np.array([-1.0, 5.0])
    right.plot(x1, -(w[0] * x1 + b) / w[1], color=style.INK)
    right.set_title("The closest points of the hulls")
    return figure


def slack(X: Floats, t: Floats, models: Mapping[str, Any]) -> Panels:
    figure = Panels(
        len(models),
        alt="The six points and a seventh, close to the other class. The hard margin "
        "is thin. The soft margin is wide, and an arrow shows the distance from the "
        "seventh point to its edge of the margin.",
    )
    for ax, (title, model) in zip(figure.axes, models.items(), strict=True):
        _sheet(ax, X, t)
        shade_margin(ax, model.decision_function)
        w, xi = model.coef_[0], 1 - t * model.decision_function(X)
        for n in np.flatnonzero(xi > 0.01):
            end = X[n] + t[n] * xi[n] * w / (w @ w)
            diagram.arrow(ax, tuple(X[n]), tuple(end), zorder=5)
            _write(ax, end, rf"$\xi = {xi[n]:.3g}$", 0.6 * t[n])
        ax.set_title(title)
    return figure


def losses() -> Panels:
    figure = Panels(
        alt="Three losses against t f(x). The zero-one loss steps down at 0. The hinge "
        "loss falls in a straight line to zero at 1. The logistic loss falls smoothly "
        "and never reaches zero."
    )
    (ax,) = figure.axes
    z = np.linspace(-2, 3, 501)
    ax.plot(z, np.maximum(0, 1 - z), label="hinge", **style.series(0))
    ax.plot(z, np.log2(1 + np.exp(-z)), label="logistic / ln 2", **style.series(1))
    ax.plot([-2, 0, 0, 3], [1, 1, 0, 0], label="zero-one", **style.series(2))
    ax.set(xlabel=r"$t\,f(\mathbf{x})$", ylabel="Loss")
    style.legend(ax)
    return figure


@cache
def _overlapping(C: float) -> tuple[Floats, Floats, SVC]:
    X, y = make_gaussians(50, [[-1, -0.8], [1, 0.8]], random_state=0)
    t = 2.0 * y - 1
    return X, t, SVC(kernel="linear", C=C, tol=1e-8).fit(X, t)


@explorer(C=Slider("C", np.logspace(-2.5, 0.5, 25), default=0.1, stops=7))
def c_explorer(C: float) -> Panels:
    """The margin, the support vectors and their multipliers as C changes."""
    X, t, model = _overlapping(C)
    share = np.zeros(len(t))
    share[model.support_] = np.abs(model.dual_coef_[0]) / C
    bounded, free = np.sum(share == 1), np.sum((share > 0) & (share < 1))
    margin = 1 / np.linalg.norm(model.coef_)
    figure = Panels(
        2,
        alt=f"Two overlapping classes at C = {C:.3g}. The margin is {margin:.2f}, with "
        f"{bounded} bounded and {free} free support vectors. Multipliers are C where "
        "t f(x) is below 1, and zero where it is above 1.",
    )
    left, right = figure.axes
    machine(left, model, X, t)
    left.set_title(f"$C$ = {C:.3g}: margin {margin:.2f}")
    right.plot([-3.5, 1, 1, 6], [1, 1, 0, 0], color=style.FAINT, linewidth=5, zorder=0)
    points = np.column_stack([t * model.decision_function(X), share])
    plot_classes(right, points, t, size=30)
    right.set(xlabel=r"$t_n f(\mathbf{x}_n)$", ylabel="$a_n / C$", xlim=(-3.5, 6))
    right.set_title(f"{bounded} bounded, {free} free")
    return figure
