"""The Gaussian kernel as a map from points to functions, and sums of bumps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from lecturelib._typing import Floats
from lecturelib.figures import Panels, plot_classes, style
from lecturelib.figures.chapter6._common import (
    NEGATIVE,
    POSITIVE,
    machine,
    ring,
    style_3d,
)
from lecturelib.figures.plane import evaluate_on_plane
from lecturelib.models.svm.kernels import rbf_kernel


def points_as_functions(u: Floats, bump: Callable[[float], Floats]) -> Panels:
    """Draw the functions of two near points and two far ones, sampled at u."""
    figure = Panels(
        2,
        alt="Two points on a line, each with a bell-shaped function centred on it. "
        "The area under the product of the two functions is shaded. It is large when "
        "the points are 1 apart (left), and small when they are 2.5 apart (right).",
        height=3.2,
    )
    for ax, half in zip(figure.axes, [0.5, 1.25], strict=True):
        for index, (point, name) in enumerate([(-half, "x"), (half, "z")]):
            look = style.series(index)
            ax.plot(u, bump(point), label=rf"$\phi_{name}(u)$", **look)
            ax.vlines(point, 0, bump(point).max(), color=style.FAINT)
            ax.plot(point, 0, "o", color=look["color"], clip_on=False, zorder=5)
        product = bump(-half) * bump(half)
        ax.fill_between(u, product, color=style.PURPLE, alpha=0.6, label="product")
        area = product.sum() * (u[1] - u[0])
        ax.set(xlabel="$u$", ylabel="Value of the function", xlim=(-3.5, 3.5))
        ax.set_ylim(bottom=0)
        ax.set_title(f"$x$ and $z$ are {2 * half:g} apart: area {area:.3f}")
        style.legend_below(ax, 3)
    return figure


def bumps(X: Floats, t: Floats, model: Any) -> Panels:
    figure = Panels(
        alt="Seven points on a line. Each support vector has a Gaussian bump, up "
        "for the positive class and down for the negative. Their sum plus the bias "
        "passes through plus or minus one at the support vectors.",
        height=3.4,
    )
    (ax,) = figure.axes
    grid = np.linspace(-6, 6, 300)[:, None]
    parts = rbf_kernel(grid, model.support_vectors_, model.gamma) * model.dual_coef_
    for part, n in zip(parts.T, model.support_, strict=True):
        colour, dashes = (POSITIVE, "-") if t[n] > 0 else (NEGATIVE, "--")
        ax.plot(grid, part, color=colour, linestyle=dashes, linewidth=0.9)
    ax.plot(grid, model.decision_function(grid), label="$f(x)$", **style.series(0))
    ax.axhline(model.intercept_[0], color=style.GREY, linestyle=":", label="bias $b$")
    ax.axhline(0, color=style.FAINT, zorder=0)
    points = np.column_stack([X, t])
    plot_classes(ax, points, t, size=35)
    ring(ax, points[model.support_], 120)
    ax.set(xlabel="$x$", ylabel="Output")
    style.legend_below(ax)
    return figure


def bump_surface(X: Floats, t: Floats, model: Any) -> Panels:
    figure = Panels(
        2,
        three_d=[0],
        height=3.3,
        alt="Left: the output of a Gaussian machine as a surface over the plane, high "
        "near the positive support vectors and low near the negative ones. Right: the "
        "same plane from above, with the curve on which the surface has height zero.",
    )
    space: Any = figure.axes[0]
    flat = figure.axes[1]
    machine(flat, model, X, t, size=25)
    flat.set_title("The decision boundary, $f = 0$")
    x1, x2, f = evaluate_on_plane(flat, model.decision_function, 40)
    top = abs(f).max()
    look = {"cmap": style.PROBABILITY, "edgecolor": style.GREY, "linewidth": 0.1}
    space.computed_zorder = False  # draw the zero line on top of the surface
    space.plot_surface(x1, x2, f, vmin=-top, vmax=top, **look)
    space.contour(x1, x2, f, [0], colors=style.INK, linewidths=1.6)
    space.set(xticks=[], yticks=[], zticks=[-1, 1], title="The sum of the bumps")
    style_3d(space, ["$x_1$", "$x_2$", "$f$"], 50, -112)
    space.set_box_aspect((1, 0.7, 0.27), zoom=0.9)  # so the hills hide no hollow
    return figure
