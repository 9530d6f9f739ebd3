"""Lagrangian duality, and SMO's progress."""

import numpy as np

from lecturelib._typing import ArrayLike
from lecturelib.figures import Panels, diagram, style

FEASIBLE = style.tint(style.GREEN, 0.15)


def active_constraint() -> Panels:
    figure = Panels(
        2,
        alt="Circular contours of an objective, and a straight constraint. Left: the "
        "centre is not feasible, and the minimum is where a contour touches the edge "
        "of the feasible region. There the downhill direction and the push of the "
        "constraint are opposite. Right: the centre is feasible, and is the minimum.",
        height=3.3,
    )
    edge, angle = np.array([-3.0, 3.0]), np.linspace(0, 2 * np.pi, 200)
    for ax, bound, name in zip(
        figure.axes, [2, -2], ["Active", "Inactive"], strict=True
    ):
        ax.fill_between(edge, bound - edge, 6, color=FEASIBLE, linewidth=0)
        ax.plot(edge, bound - edge, color=style.INK)
        for radius in np.sqrt(2) * np.array([0.4, 1, 1.6, 2.2]):
            circle = radius * np.cos(angle), radius * np.sin(angle)
            ax.plot(*circle, color=style.GREY, linewidth=0.6)
        best = max(bound / 2, 0)
        ax.plot(best, best, "o", color=style.INK, zorder=5)
        ax.set(xlim=(-2.2, 3), ylim=(-2.2, 3), aspect="equal")
        ax.set(xlabel="$v_1$", ylabel="$v_2$")
        ax.set_title(rf"{name}: $v_1 + v_2 \geq {bound}$")
        diagram.box(ax, (1.9, 2.6), "feasible", fontsize=9)
    left = figure.axes[0]
    diagram.arrow(left, (1, 1), (0, 0), linewidth=1.8)
    diagram.arrow(left, (1, 1), (2, 2), linewidth=1.8)
    diagram.label(left, (0.05, 0.8), r"$-\nabla J$")
    diagram.label(left, (2.3, 1.45), r"$a\,\nabla c$")
    return figure


def lower_bounds() -> Panels:
    figure = Panels(
        2,
        alt="Left: the parabola w squared over 2, feasible only from w = 1 on, and the "
        "Lagrangian for three multipliers, never above it where w is feasible. Right: "
        "the lowest value of the Lagrangian against the multiplier, which touches the "
        "constrained minimum, one half, at a = 1.",
    )
    left, right = figure.axes
    w, a = np.linspace(-0.5, 2.5, 200), np.linspace(0, 2.2, 200)
    left.axvspan(-0.5, 1, color=style.FAINT, alpha=0.5, linewidth=0)
    diagram.label(left, (0.25, -0.3), "not feasible", fontsize=9)
    right.plot(a, a - a**2 / 2, color=style.GREY)
    for index, value in enumerate([0, 1, 1.8]):
        look, least = style.series(index), value - value**2 / 2
        left.plot(w, w**2 / 2 - value * (w - 1), **look)
        left.plot(value, least, "o", color=look["color"], zorder=4)
        right.plot(value, least, "o", color=look["color"], zorder=4)
    for at, text in [((1.45, 1.7), "$a = 0$"), ((2.2, 0.85), "$a = 1$")]:
        diagram.label(left, at, text, fontsize=9)
    diagram.label(left, (1.9, -0.05), "$a = 1.8$", fontsize=9)
    left.set(xlabel="$w$", ylabel="$L(w, a)$", xlim=(-0.5, 2.5), ylim=(-0.5, 2))
    left.set_title("Each multiplier tilts the objective")
    right.axhline(0.5, color=style.INK, linestyle=":", linewidth=1.2)
    diagram.label(right, (1.1, 0.57), "constrained minimum", fontsize=9)
    right.set(xlabel="$a$", ylabel="$D(a)$", ylim=(-0.25, 0.7))
    right.set_title("Each multiplier gives a lower bound")
    return figure


def smo_step() -> Panels:
    figure = Panels(
        2,
        alt="Left: two multipliers lie in a square, and may move only along a diagonal "
        "of it. The maximum on that diagonal is outside the square, so the step stops "
        "at the bound. Right: the same move as a parabola that is cut off before its "
        "maximum.",
    )
    left, right = figure.axes
    left.fill([0, 1, 1, 0], [-1, -1, 0, 0], color=FEASIBLE)
    left.plot([0.2, 1.4], [0.15, -1.05], color=style.GREY, linestyle=":")
    diagram.arrow(left, (0.5, -0.15), (1, -0.65), linewidth=1.8)
    left.plot(0.5, -0.15, "o", color=style.INK)
    left.plot(1.25, -0.9, "*", color=style.INK, markersize=10)
    diagram.label(left, (0.36, -0.22), "now", fontsize=9)
    diagram.label(left, (1.25, -1.05), "maximum", fontsize=9, ha="right")
    left.set(xlabel=r"$\beta_i$, with $t_i = +1$", ylabel=r"$\beta_j$, with $t_j = -1$")
    left.set(xlim=(-0.15, 1.45), ylim=(-1.2, 0.2), aspect="equal")
    left.set_xticks([0, 1], ["0", "$C$"])
    left.set_yticks([-1, 0], ["$-C$", "0"])
    left.set_title("The pair keeps its sum")
    s = np.linspace(0, 1, 101)
    gain = 1.5 * s - s**2
    right.axvspan(0, 0.5, color=FEASIBLE, linewidth=0)
    right.plot(s, gain, color=style.GREY, linestyle=":")
    right.plot(s[:51], gain[:51], color=style.INK, linewidth=1.8)
    right.plot(0, 0, "o", color=style.INK)
    right.plot(0.75, gain.max(), "*", color=style.INK, markersize=10)
    right.set_xticks([0, 0.5, 0.75], ["0", "bound", "maximum"])
    right.set(xlabel="Step $s$", ylabel="Gain in $D$", yticks=[0])
    right.set_title("Along the line, $D$ is a parabola")
    return figure


def closing_gap(primal: ArrayLike, dual: ArrayLike) -> Panels:
    figure = Panels(
        2,
        alt="Left: over the steps of SMO the dual objective rises steadily, and the "
        "primal objective falls unevenly to meet it. Right: the gap between them, on a "
        "logarithmic scale, shrinks by many powers of ten.",
    )
    left, right = figure.axes
    left.plot(np.asarray(primal)[:41], label="primal $J$", **style.series(0))
    left.plot(np.asarray(dual)[:41], label="dual $D$", **style.series(1))
    left.set(xlabel="SMO step", ylabel="Objective", title="The first 40 steps")
    style.legend(left)
    right.semilogy(np.subtract(primal, dual), color=style.INK)
    right.set(xlabel="SMO step", ylabel="Duality gap $J - D$", title="All the steps")
    return figure
