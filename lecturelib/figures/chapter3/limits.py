"""Problems that one unit on the raw inputs cannot solve."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from lecturelib._typing import Array, Floats
from lecturelib.datasets.toy import make_parity
from lecturelib.figures import style
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_boundary, plot_classes


def plane_and_bowl(X: Floats, y: Floats, f: Floats) -> Panels:
    """Draw targets y and fitted values f over a square grid X, and their difference."""
    figure = Panels(
        2,
        alt="A level plane cuts through a bowl. The residuals form rings, negative in "
        "the middle and positive towards the corners.",
        three_d=[0],
    )
    space: Any = figure.axes[0]
    side = round(len(X) ** 0.5)
    x1, x2, bowl, plane = (a.reshape(side, side) for a in (*X.T, y, f))
    space.plot_surface(x1, x2, plane, color=style.GREEN, alpha=0.35, shade=False)
    space.plot_wireframe(x1, x2, bowl, color=style.INK, lw=0.5, rstride=2, cstride=2)
    space.set(xlabel="$x_1$", ylabel="$x_2$", zlabel="$y$", title="Bowl and best plane")
    space.set(xticks=[-1, 0, 1], yticks=[-1, 0, 1], zticks=[0, 1, 2])
    space.view_init(elev=18, azim=-58)
    space.set_box_aspect(None, zoom=0.88)
    ax = figure.axes[1]
    lines = ax.contour(x1, x2, bowl - plane, [-0.6, -0.3, 0, 0.5], colors=style.INK)
    ax.clabel(lines, fontsize=9)
    ax.set(xlabel="$x_1$", ylabel="$x_2$", title=r"The residual $y - f(\mathbf{x})$")
    ax.set(aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1])
    return figure


def boundaries(fits: Mapping[str, tuple[Any, Floats, Array]], *, alt: str) -> Panels:
    """Draw a titled panel for each fitted model with its training set."""
    figure = Panels(len(fits), alt=alt)
    for ax, (title, (model, X, y)) in zip(figure.axes, fits.items(), strict=True):
        plot_classes(ax, X, y, size=14)
        plot_boundary(ax, model, resolution=100)
        ax.set_title(title)
    return figure


def xor_square() -> Panels:
    """Draw AND and OR with separating lines, and XOR with its crossing diagonals."""
    figure = Panels(
        3,
        alt="The corners of the unit square. A line separates the classes of AND, and "
        "of OR. For XOR, the segments joining the corners of each class cross.",
    )
    X, odd = make_parity(2)
    ends = np.array([-0.4, 1.4])
    for ax, name, cut in zip(figure.axes[:2], ["AND", "OR"], [1.5, 0.5], strict=True):
        plot_classes(ax, X, X.sum(axis=1) > cut, size=90)
        ax.plot(ends, cut - ends, color=style.INK)
        ax.set_title(name)
    ax = figure.axes[2]
    plot_classes(ax, X, odd, size=90)
    for k in (0, 1):
        ax.plot(*X[odd == k].T, "--", color=style.CLASS_COLOURS[k])
    ax.plot(0.5, 0.5, "o", color=style.INK, markersize=4)
    ax.set_title("XOR")
    for ax in figure.axes:
        ax.set(xlim=ends, ylim=ends, xticks=[0, 1], yticks=[0, 1], aspect="equal")
    return figure
