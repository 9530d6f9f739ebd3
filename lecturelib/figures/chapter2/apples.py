"""Three classes and three actions: sorting apples."""

import numpy as np
from matplotlib.axes import Axes
from scipy.special import softmax

from lecturelib._typing import ArrayLike, Floats
from lecturelib.decision import conditional_risk
from lecturelib.figures import diagram, style
from lecturelib.figures.controls import Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels

CLASSES = ("sound", "bruised", "rotten")
ACTIONS = ("sell", "juice", "discard")
CORNERS = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]])
MEANS = np.array([[0, 0], [2.4, 0], [1.4, 2.2]])
PRIORS = np.array([169, 78, 106]) / 353


def loss_tables(counts: ArrayLike, loss: ArrayLike) -> Panels:
    """Draw the counts, the losses, and their product cell by cell."""
    paid = np.multiply(counts, loss)
    figure = Panels(
        3,
        alt="Three tables, with actions as rows and true classes as columns: counts, "
        "losses, and their products. The largest product is for rotten apples sold.",
    )
    tables = {
        "count $C_{ij}$": np.asarray(counts),
        r"loss $\lambda_{ij}$": np.asarray(loss),
        f"product (total {paid.sum()})": paid,
    }
    for ax, (title, table) in zip(figure.axes, tables.items(), strict=True):
        ax.imshow(table, cmap=style.MAGNITUDE, vmin=0, aspect="auto")
        for (i, j), value in np.ndenumerate(table):
            diagram.label(ax, (j, i), str(value), fontsize=11)
        ax.set_xticks(range(3), CLASSES)
        ax.set_yticks(range(3), ACTIONS, rotation=90, va="center")
        ax.set(title=title, xlabel="true class $j$", ylabel="action $i$")
        ax.spines[:].set_visible(False)
        ax.tick_params(length=0)
    return figure


def probability_triangles(loss: ArrayLike, posterior: ArrayLike) -> Panels:
    """Draw the best action for every posterior, under zero-one loss and `loss`."""
    figure = Panels(
        2,
        alt="Two triangles of posteriors, each cut into three regions. The marked "
        "apple is in the region 'sell' under zero-one loss, and 'discard' under the "
        "packer's loss.",
    )
    losses = {"zero-one loss": 1 - np.eye(3), "the packer's loss": np.asarray(loss)}
    for ax, (title, table) in zip(figure.axes, losses.items(), strict=True):
        _triangle(ax, table)
        x, y = np.asarray(posterior) @ CORNERS
        ax.plot(x, y, "o", color=style.INK, markersize=3)
        diagram.label(ax, (0.4, -0.07), "our apple", fontsize=9)
        diagram.arrow(ax, (0.4, -0.03), (x, y), gaps=(0, 0.02), colour=style.GREY)
        ax.set_title(title)
    return figure


@explorer(
    sold=Slider(
        "Cost of selling a rotten apple",
        [1, 1.5, 2, 3, 5, 7, 15, 25, 50],
        default=5,
        stops=5,
    ),
    wasted=Slider(
        "Cost of wasting a sound apple",
        [0.3, 0.5, 1, 2, 3, 5, 10],
        default=3,
        stops=4,
    ),
)
def regions_explorer(sold: float, wasted: float) -> Panels:
    """Draw the Bayes rule among the inputs, and among the posteriors."""
    loss = np.array([[0, 1, sold], [wasted, 0, 2], [wasted, 1, 0]])
    figure = Panels(
        2,
        alt="The regions in which apples are sold, juiced and discarded, when selling "
        f"a rotten one costs {sold:g} and not selling a sound one costs {wasted:g}.",
    )
    plane, triangle = figure.axes
    x1, x2 = np.meshgrid(np.linspace(-3, 5.4, 140), np.linspace(-2.8, 4.6, 120))
    distances = ((np.stack([x1, x2], -1).reshape(-1, 1, 2) - MEANS) ** 2).sum(axis=2)
    posteriors = softmax(np.log(PRIORS) - distances / 2, axis=1)
    risk = conditional_risk(posteriors, loss).T.reshape(3, *x1.shape)
    angle = np.linspace(0, 2 * np.pi, 60)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    backing = {"boxstyle": "round,pad=0.1", "facecolor": "white", "edgecolor": "none"}
    for i, colour in enumerate(style.CLASS_COLOURS[:3]):
        lead = np.delete(risk, i, axis=0).min(axis=0) - risk[i]
        plane.contourf(x1, x2, lead, [0, np.inf], colors=[style.tint(colour)])
        plane.contour(x1, x2, lead, [0], colors=style.INK, linewidths=1)
        plane.plot(*(MEANS[i] + circle).T, color=colour, linewidth=1.2)
        plane.plot(*MEANS[i], style.CLASS_MARKERS[i], color=colour)
        diagram.label(plane, MEANS[i] - [0, 0.55], CLASSES[i], fontsize=9, bbox=backing)
    for name, at in zip(ACTIONS, [(-2.3, -2.3), (4.6, -2.3), (1.6, 4.2)], strict=True):
        diagram.label(plane, at, name, style="italic")
    plane.set(xlabel="brownness $x_1$", ylabel="softness $x_2$", aspect="equal")
    plane.set_title("in the space of inputs")
    _triangle(triangle, loss)
    triangle.set_title("in the space of posteriors")
    return figure


def _triangle(ax: Axes, loss: Floats) -> None:
    diagram.blank(ax, (-0.1, 1.1), (-0.1, 0.97))
    for i, action in enumerate(ACTIONS):
        region = np.eye(3)
        for other in np.delete(loss, i, axis=0):
            region = _clip(region, loss[i] - other)
        x, y = (region @ CORNERS).T
        tint = style.tint(style.CLASS_COLOURS[i])
        ax.fill(x, y, facecolor=tint, edgecolor=style.INK, linewidth=1)
        cross = x * np.roll(y, -1) - np.roll(x, -1) * y
        area = cross.sum() / 2
        perimeter = np.hypot(x - np.roll(x, -1), y - np.roll(y, -1)).sum()
        if area > 0.035 * perimeter:  # wide enough for its name, at its centre of mass
            at_x, at_y = ((v + np.roll(v, -1)) @ cross / (6 * area) for v in (x, y))
            diagram.label(ax, (at_x, at_y), action, style="italic")
    for name, (x, y) in zip(CLASSES, CORNERS, strict=True):
        diagram.label(ax, (x, y + (0.05 if y else -0.06)), name, fontsize=9)


def _clip(polygon: Floats, normal: Floats) -> Floats:
    """Return the part of a convex polygon where p · normal ≤ 0."""
    kept = []
    for p, q in zip(polygon, np.roll(polygon, -1, axis=0), strict=True):
        here, there = p @ normal, q @ normal
        if here <= 0:
            kept.append(p)
        if here * there < 0:
            kept.append(p + (q - p) * here / (here - there))
    return np.reshape(kept, (-1, 3))
