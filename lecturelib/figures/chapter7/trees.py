"""Decision trees: the partition, the impurities, and pruning."""

from functools import cache

import numpy as np

from lecturelib._typing import Floats, Ints
from lecturelib.figures import style
from lecturelib.figures.chapter7._common import (
    error_curves,
    log_axis,
    moon_errors,
    moon_plane,
    pump_plane,
    training_moons,
)
from lecturelib.figures.controls import Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_classes, shade_regions
from lecturelib.figures.tree import plot_tree
from lecturelib.models.trees.classifier import DecisionTreeClassifier
from lecturelib.plain import impurity

PRICES = [0.002, 0.004, 0.006, 0.012, 0.016, 0.03, 0.1]


def pump_tree(tree: DecisionTreeClassifier, X: Floats, y: Ints) -> Panels:
    """Draw a tree for the pumps beside the boxes into which it cuts the plane."""
    figure = Panels(
        2,
        alt="A tree of three tests: age at most 7.5, vibration at most 6, and age at "
        "most 2.5. Beside it, the four boxes that they cut, each with one class.",
    )
    left, right = figure.axes
    names = {"feature_names": ["age", "vibration"], "class_names": ["sound", "failed"]}
    plot_tree(left, tree, max_depth=3, **names)
    left.set_xlim(-0.6, 3.6)
    pump_plane(right)
    plot_classes(right, X, y, size=50)
    shade_regions(right, tree.predict, 300)
    nodes, pending = tree.tree_, [(0, np.array([[0.0, 0.0], [11.0, 11.0]]))]
    while pending:
        node, corners = pending.pop()
        if (child := nodes.children_left[node]) < 0:
            continue
        j, cut, low, high = nodes.feature[node], *np.tile(corners, (3, 1, 1))
        cut[:, j] = low[1, j] = high[0, j] = nodes.threshold[node]
        right.plot(*cut.T, color=style.INK, linewidth=1.5)
        pending += [(child, low), (child + 1, high)]
    return figure


def impurities(left: Floats, right: Floats) -> Panels:
    """Draw the four impurities, and the gain of a split into the given class counts."""
    figure = Panels(
        2,
        alt="Four impurities, each zero at both ends and greatest at one half; only "
        "the error is made of straight lines. Beside them, a chord under the Gini "
        "curve: the gain is the gap between curve and chord.",
        height=3.3,
    )
    curves, chord = figure.axes
    p = np.linspace(0, 1, 401)
    measures = {
        "Gini": impurity.gini,
        "error": impurity.error,
        "entropy": impurity.entropy,
        "Kearns–Mansour": impurity.kearns_mansour,
    }
    counts = np.column_stack([1 - p, p])
    heights = {name: measure(counts) for name, measure in measures.items()}
    for index, (name, height) in enumerate(heights.items()):
        curves.plot(p, height / height.max(), label=name, **style.series(index))
    curves.set(ylabel="impurity / its greatest value")
    style.legend_below(curves)

    ends = [counts[1] / counts.sum() for counts in (left, right)]
    parent = (left + right)[1] / (left + right).sum()
    at_ends, top = (np.interp(q, p, heights["Gini"]) for q in (ends, parent))
    foot = np.interp(parent, ends, at_ends)
    chord.plot(p, heights["Gini"], **style.series(0))
    chord.plot(ends, at_ends, "o-", color=style.GREY, linewidth=1.2)
    chord.plot([parent, parent], [foot, top], color=style.GREEN, linewidth=3)
    chord.plot(parent, top, "o", color=style.INK)
    for text, at, offset, side in [
        ("parent", (parent, top), (0, 7), "center"),
        ("left", (ends[0], at_ends[0]), (-7, 3), "right"),
        ("right", (ends[1], at_ends[1]), (-14, -3), "right"),
        ("gain", (parent, (foot + top) / 2), (5, -3), "left"),
    ]:
        chord.annotate(text, at, offset, textcoords="offset points", ha=side)
    chord.set(ylabel="Gini index", ylim=(-0.03, 0.58))
    for ax in figure.axes:
        ax.set_xlabel("share of class 1, $p$")
    return figure


@cache
def pruned_tree(alpha: float) -> DecisionTreeClassifier:
    tree = DecisionTreeClassifier(ccp_alpha=alpha, random_state=0)
    return tree.fit(*training_moons())


@cache
def errors_by_price() -> Floats:
    return np.array([moon_errors(pruned_tree(alpha)) for alpha in PRICES])


@explorer(alpha=Slider("Penalty per leaf α", PRICES))
def pruning_explorer(alpha: float) -> Panels:
    """A tree on two noisy moons, made smaller by cost-complexity pruning."""
    tree = pruned_tree(alpha)
    training, test = moon_errors(tree)
    leaves = tree.get_n_leaves()
    figure = Panels(
        2,
        alt=f"The boxes of a tree with {leaves} leaves on two noisy moons, beside the "
        f"errors at every penalty. Training error is {training:.3f} and test error "
        f"{test:.3f}.",
    )
    plane, curves = figure.axes
    moon_plane(plane, tree, *training_moons(), f"{leaves} leaves")
    error_curves(curves, PRICES, errors_by_price(), alpha)
    log_axis(curves, [0.003, 0.01, 0.03, 0.1], r"penalty per leaf $\alpha$")
    curves.set_title(f"Training {training:.3f}, test {test:.3f}")
    return figure
