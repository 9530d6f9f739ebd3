"""Overfitting, probabilities, several classes, and cost."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from lecturelib._typing import Array, ArrayLike, Floats, Ints
from lecturelib.figures import Panels, plot_classes, style
from lecturelib.figures.chapter6._common import (
    CLASS_NAMES,
    NEGATIVE,
    POSITIVE,
    bands,
    machine,
)
from lecturelib.figures.plane import shade_regions
from lecturelib.figures.reliability import plot_reliability


def boundaries(X: Floats, y: Ints, models: Mapping[str, Any]) -> Panels:
    figure = Panels(
        len(models),
        alt="Four boundaries on two noisy moons: a nearly straight one, a smooth "
        "curve, a twisted one that gets every training point right, and one that "
        "makes small closed curves round single points.",
        height=3.0,
    )
    for ax, (title, model) in zip(figure.axes, models.items(), strict=True):
        machine(ax, model, X, y, size=12)
        ax.set_title(title)
    return figure


def overfitting(gammas: ArrayLike, curves: Mapping[str, Any]) -> Panels:
    figure = Panels(
        alt="Against γ, training error falls to zero, test error falls and then rises, "
        "and the share of support vectors lies above both and rises to one.",
        height=3.4,
    )
    (ax,) = figure.axes
    bands(ax, gammas, curves)
    ax.set(xscale="log", xlabel=r"$\gamma$", ylabel="Share of examples")
    style.legend_below(ax, 3)
    return figure


def platt(
    scores: Floats, y: Ints, scaling: Any, probabilities: Mapping[str, Floats]
) -> Panels:
    figure = Panels(
        2,
        alt="Left: histograms of the SVM's scores for the two classes, and the fitted "
        "sigmoid. Right: a reliability diagram, in which the sigmoid of the raw score "
        "is far from the diagonal, and Platt's is close to it.",
        height=3.5,
    )
    left, right = figure.axes
    edges = np.linspace(scores.min(), scores.max(), 31)
    counts = np.array([np.histogram(scores[y == k], edges)[0] for k in (0, 1)])
    for heights, colour, name in zip(
        0.6 * counts / counts.max(), [NEGATIVE, POSITIVE], CLASS_NAMES, strict=True
    ):
        left.stairs(heights, edges, fill=True, color=colour, alpha=0.45, label=name)
    grid = np.linspace(edges[0], edges[-1], 200)
    left.plot(grid, scaling.predict(grid), label="Platt", **style.series(1))
    left.plot(grid, 1 / (1 + np.exp(-grid)), label=r"$\sigma(f)$", **style.series(0))
    left.set(xlabel=r"Score $f(\mathbf{x})$", ylabel="Probability of $t = +1$")
    style.legend_below(left)
    plot_reliability(right, y, probabilities)
    return figure


def regions(
    X: Floats, y: Ints, rules: Mapping[str, Callable[[Floats], Array]]
) -> Panels:
    """Shade each rule's decisions; the one after the last class means "undecided"."""
    figure = Panels(
        len(rules),
        alt="Three classes under four rules. One-vs-rest leaves large grey regions, "
        "where no output or two outputs are positive. One-vs-one has tied votes only "
        "in a central triangle. Using the sizes of the outputs removes the grey.",
        height=2.8,
    )
    colours = [*style.CLASS_COLOURS[: y.max() + 1], "black"]
    for ax, (title, rule) in zip(figure.axes, rules.items(), strict=True):
        plot_classes(ax, X, y, size=12)
        shade_regions(ax, rule, 300, colours)
        ax.set_title(title)
    return figure


def cost(sizes: ArrayLike, counts: Mapping[str, Mapping[str, Any]]) -> Panels:
    figure = Panels(
        len(counts),
        alt="Support vectors and kernel evaluations against the number of examples, on "
        "logarithmic axes. Both rise far more steeply for overlapping classes than for "
        "separate ones.",
        height=3.3,
    )
    for ax, (name, curves) in zip(figure.axes, counts.items(), strict=True):
        bands(ax, sizes, curves)
        ax.set(xscale="log", yscale="log", xlabel="Examples $N$", ylabel=name)
        ticks = np.asarray(sizes)
        ax.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
        ax.set_xticks([], minor=True)
        style.legend_below(ax)
    return figure
