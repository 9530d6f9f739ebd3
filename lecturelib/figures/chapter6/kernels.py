"""Feature spaces and kernels."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations, product
from typing import Any

import numpy as np
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from scipy.linalg import null_space

from lecturelib._typing import ArrayLike, Floats, Ints
from lecturelib.datasets import make_moons, make_rings
from lecturelib.figures import Choice, Panels, Slider, explorer, plot_classes, style
from lecturelib.figures.chapter6._common import (
    NEGATIVE,
    POSITIVE,
    bands,
    machine,
    shade_margin,
    style_3d,
)
from lecturelib.models.svm.svc import SVC


def lifted_line(x: Floats, t: Floats, height: float) -> Panels:
    figure = Panels(
        2,
        alt="Left: points on a line, with one class between two groups of the other. "
        "Right: the points lifted on to a parabola, where a horizontal line separates "
        "the classes.",
        height=2.6,
    )
    left, right = figure.axes
    cut, grid = np.sqrt(height), np.linspace(-3.3, 3.3, 100)
    left.axhline(0, color=style.FAINT)
    plot_classes(left, np.column_stack([x, 0 * x]), t, size=45)
    left.vlines([-cut, cut], -0.3, 0.3, color=style.INK)
    left.set(xlabel="$x$", ylabel="", yticks=[], ylim=(-1, 1), title="Input space")
    left.spines["left"].set_visible(False)
    right.plot(grid, grid**2, color=style.FAINT)
    plot_classes(right, np.column_stack([x, x**2]), t, size=45)
    right.axhline(height, color=style.INK)
    right.set(xlabel=r"$\phi_1 = x$", ylabel=r"$\phi_2 = x^2$", title="Feature space")
    return figure


@cache
def _lifted_rings(lift: float) -> tuple[Floats, Ints, Floats, SVC]:
    X, y = make_rings(70, random_state=0)
    lifted = np.column_stack([X, lift * (X**2).sum(axis=1)])
    return X, y, lifted, SVC(kernel="linear", C=1).fit(lifted, y)


def _section(w: Floats, b: float) -> Floats:
    """Return, in order, the corners of the polygon in which a plane cuts the box."""
    corners = np.array(list(product([-2.0, 2.0], [-2.0, 2.0], [0.0, 4.0])))
    f = corners @ w + b
    cuts = np.array(
        [
            (f[j] * corners[i] - f[i] * corners[j]) / (f[j] - f[i])
            for i, j in combinations(range(8), 2)
            if f[i] * f[j] < 0 and np.count_nonzero(corners[i] - corners[j]) == 1
        ]
    )
    across, along = null_space(w[None]).T @ (cuts - cuts.mean(axis=0)).T
    return cuts[np.arctan2(across, along).argsort()]


@explorer(
    lift=Slider("Lift h", np.linspace(0, 1, 21) ** 2, default=1.0, stops=6),
    view=Choice("View", ["at a slant", "from the side"]),
)
def lift_explorer(lift: float, view: str) -> Panels:
    """Two rings rise on to a bowl, until a plane can pass between them."""
    X, y, lifted, model = _lifted_rings(lift)
    errors = np.sum(model.predict(lifted) != y)
    figure = Panels(
        2,
        three_d=[0],
        height=3.2,
        alt=f"Two rings lifted to {lift:.2f} times their squared radius, seen {view}, "
        f"and the plane that best separates them, with {errors} wrong. Beside "
        "it, the boundary that the plane makes in the original two dimensions.",
    )
    space: Any = figure.axes[0]
    flat, w, b = figure.axes[1], model.coef_[0], model.intercept_[0]
    for k, colour in enumerate([NEGATIVE, POSITIVE]):
        look = {"color": colour, "marker": style.CLASS_MARKERS[k], "depthshade": False}
        space.scatter(*lifted[y == k].T, s=12, **look)
    plane = Poly3DCollection([_section(w, b)], linewidths=0.8, edgecolors=style.INK)
    plane.set_facecolor((0.4, 0.4, 0.4, 0.2))
    space.add_collection3d(plane)
    space.set(xlim=(-2, 2), ylim=(-2, 2), zlim=(0, 4), title="Feature space")
    space.set(xticks=[-1, 1], yticks=[-1, 1], zticks=[1, 3])
    elevation = {"at a slant": 20, "from the side": 2}[view]
    style_3d(space, ["$x_1$", "$x_2$", r"$h\,\|\mathbf{x}\|^2$"], elevation, -55)

    def f(Z: Floats) -> Floats:
        return Z @ w[:2] + w[2] * lift * (Z**2).sum(axis=1) + b

    plot_classes(flat, X, y)
    flat.set(xlim=(-2.2, 2.2), ylim=(-2.2, 2.2), aspect="equal")
    shade_margin(flat, f)
    flat.set_title(f"Input space: {errors} of {len(y)} wrong")
    return figure


def intrinsic_dimension(dimensions: ArrayLike, errors: Mapping[str, Any]) -> Panels:
    figure = Panels(
        2,
        three_d=[0],
        height=3.4,
        alt="Left: a grid from the plane, mapped to three quadratic features, covers "
        "part of a cone. Right: test error against the number of inputs. It is "
        "constant for rotated data, rises a little with small noise in the extra "
        "inputs, and rises steeply with large noise.",
    )
    space: Any = figure.axes[0]
    radius, angle = np.meshgrid(np.linspace(0, 1, 7), np.linspace(0, np.pi, 37))
    x1, x2 = radius * np.cos(angle), radius * np.sin(angle)
    surface = (x1**2, x2**2, np.sqrt(2) * x1 * x2)
    look = {"color": style.tint(style.GREEN, 0.4), "edgecolor": style.GREY}
    space.plot_surface(*surface, linewidth=0.3, alpha=0.8, **look)
    space.set(xticks=[0, 1], yticks=[0, 1], zticks=[0])
    space.set_title("Three features, two dimensions")
    style_3d(space, ["$x_1^2$", "$x_2^2$", r"$\sqrt{2}\,x_1 x_2$"], 18, -20)
    right = figure.axes[1]
    bands(right, dimensions, errors)
    right.set(xscale="log", xlabel="Number of inputs $d$", ylabel="Test error")
    right.set_ylim(bottom=0)
    style.legend_below(right)
    return figure


KERNELS: dict[str, dict[str, Any]] = {
    "degree 1": {"kernel": "poly", "degree": 1, "coef0": 1},
    "degree 2": {"kernel": "poly", "degree": 2, "coef0": 1},
    "degree 3": {"kernel": "poly", "degree": 3, "coef0": 1},
    "Gaussian": {"kernel": "rbf"},
}


@explorer(
    kernel=Choice("Kernel", KERNELS, default="Gaussian"),
    gamma=Slider("γ", np.logspace(-2, 2, 25), default=1.0, stops=7),
)
def kernel_explorer(kernel: str, gamma: float) -> Panels:
    """The boundary on two moons, by kernel and γ."""
    X, y = make_moons(100, noise=0.25, random_state=0)
    model = SVC(C=3, gamma=gamma, **KERNELS[kernel]).fit(X, y)
    train = 1 - model.score(X, y)
    test = 1 - model.score(*make_moons(2000, noise=0.25, random_state=1))
    summary = (
        f"{len(model.support_)} support vectors\n"
        f"training error {train:.0%}, test error {test:.0%}"
    )
    figure = Panels(
        alt=f"Two moons and the boundary of the {kernel} kernel with γ = {gamma:.3g}: "
        + summary.replace("\n", ", "),
        height=3.5,
    )
    machine(figure.axes[0], model, X, y, size=14)
    figure.axes[0].set_title(summary)
    return figure


def smallest_eigenvalues(spacings: ArrayLike, curves: Mapping[str, Any]) -> Panels:
    figure = Panels(
        alt="The smallest eigenvalue of the Gram matrix against the spacing of the "
        "points. The Gaussian kernel's is never negative. The window function's is "
        "zero or one at the two ends of the range, and negative in between.",
        height=3.3,
    )
    (ax,) = figure.axes
    ax.axhline(0, color=style.FAINT, zorder=0)
    for index, (name, values) in enumerate(curves.items()):
        ax.plot(spacings, values, label=name, **style.series(index))
    ax.set(xscale="log", xlabel="Spacing of the points", ylabel="Smallest eigenvalue")
    style.legend_below(ax)
    return figure


def error_grid(Cs: Floats, gammas: Floats, errors: Floats) -> Panels:
    figure = Panels(
        alt="A table of cross-validated error by C and γ. It is low along a diagonal "
        "band from large C with small γ to moderate values of both, and high where "
        "C is small or γ is large.",
    )
    (ax,) = figure.axes
    ax.imshow(np.log(errors), cmap=style.MAGNITUDE, origin="lower", aspect="auto")
    for (row, column), error in np.ndenumerate(errors):
        weight = "bold" if error == errors.min() else "normal"
        text = f"{100 * error:.1f}"
        ax.text(column, row, text, ha="center", va="center", size=9, weight=weight)
    for axis, values in [(ax.xaxis, gammas), (ax.yaxis, Cs)]:
        axis.set_ticks(
            range(len(values)), [f"$10^{{{p:.0f}}}$" for p in np.log10(values)]
        )
    ax.set(xlabel=r"$\gamma$", ylabel="$C$", title="Cross-validated error (%)")
    return figure
