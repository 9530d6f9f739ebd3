"""ROC and precision–recall curves of labelled scores."""

from collections.abc import Mapping

import numpy as np
from matplotlib.colors import ListedColormap

from lecturelib._typing import Array, Floats
from lecturelib.evaluation import (
    average_precision,
    precision_recall_curve,
    roc_auc,
    roc_curve,
)
from lecturelib.figures import Panels, diagram, style
from lecturelib.figures.chapter1.parts import (
    BENIGN,
    MALIGNANT,
    precision_axes,
    roc_axes,
    tag,
)


def empirical_roc(y: Array, scores: Floats) -> Panels:
    """Show a few scores on a line, and their ROC curve with each threshold marked."""
    figure = Panels(
        2,
        alt="The scores of malignant and benign cases on a line, and their ROC curve: "
        "a staircase with a diagonal step where the two classes share a score.",
    )
    left, right = figure.axes
    for k in (0, 1):
        colour, marker = style.CLASS_COLOURS[k], style.CLASS_MARKERS[k]
        left.plot(y[y == k], scores[y == k], marker, color=colour, markersize=8)
    left.set(xlim=(-0.7, 1.7), yticks=np.unique(scores), ylabel="score f")
    left.set(xticks=[0, 1], xticklabels=["benign", "malignant"], xlabel="true class")
    left.grid(axis="y", color=style.FAINT)

    fpr, tpr, thresholds = roc_curve(y, scores)
    roc_axes(right)
    right.plot(fpr, tpr, "o-", markersize=4)
    for point, cut in zip(zip(fpr, tpr, strict=True), thresholds, strict=True):
        offset = (12, 6) if point[0] == 0 and point[1] < 0.5 else (8, -8)
        tag(right, f"{cut:g}" if cut < np.inf else "∞", point, offset)
    right.set_xlim(-0.03, 1.1)
    return figure


def pair_grid(y: Array, scores: Floats) -> Panels:
    """Show each positive–negative pair as a cell, with the ROC curve on top."""
    figure = Panels(
        alt="A grid with a row for each malignant case and a column for each benign "
        "one. The ROC curve divides the pairs in the right order from the others, and "
        "cuts a tied pair in half."
    )
    (ax,) = figure.axes
    rows, columns = (np.sort(scores[y == k])[::-1] for k in (1, 0))
    credit = (1 + np.sign(rows[:, None] - columns)) / 2
    fpr, tpr, _ = roc_curve(y, scores)
    curve = (fpr * len(columns), tpr * len(rows))
    ax.fill_between(*curve, color=style.tint(style.GREEN, 0.3), lw=0)
    clear = ListedColormap(["none"])
    ax.pcolormesh(credit, cmap=clear, edgecolors=style.GREY, linewidth=0.5)
    ax.plot(*curve, linewidth=2.5, clip_on=False)
    for (row, column), value in np.ndenumerate(credit):
        aside = 0.2 * (value == 0.5)
        text = {0.0: "0", 0.5: "½", 1.0: "1"}[value]
        diagram.label(ax, (column + 0.5 + aside, row + 0.5 - aside), text)
    ax.set_xticks(np.arange(len(columns)) + 0.5, [f"{s:g}" for s in columns])
    ax.set_yticks(np.arange(len(rows)) + 0.5, [f"{s:g}" for s in rows])
    ax.set_xlabel("score of the benign case", color=BENIGN)
    ax.set_ylabel("score of the malignant case", color=MALIGNANT)
    ax.set(xlim=(0, len(columns)), ylim=(0, len(rows)))
    ax.tick_params(length=0)
    return figure


def precision_steps(y: Array, scores: Floats) -> Panels:
    """Show the points of a precision–recall curve and the rectangles under them."""
    figure = Panels(
        alt="Precision against recall: a rectangle for each rise in recall, as high "
        "as the precision reached, and a dotted line at the prevalence."
    )
    (ax,) = figure.axes
    precision, recall, _ = precision_recall_curve(y, scores)
    fill = style.tint(style.GREEN, 0.3)
    gains = -np.diff(recall)
    ax.bar(recall[1:], precision[:-1], gains, align="edge", color=fill, edgecolor="w")
    ax.step(recall, precision, where="post")
    ax.plot(recall[:-1], precision[:-1], "o", color=style.INK, markersize=4)
    ax.axhline(y.mean(), color=style.GREY, linestyle=":")
    tag(ax, "prevalence", (0.125, y.mean()), (0, 7))
    precision_axes(ax)
    ax.set(xticks=np.unique(recall), yticks=np.linspace(0, 1, 6))
    return figure


def roc_and_precision(cases: Mapping[str, tuple[Array, Floats]]) -> Panels:
    """Compare named pairs of labels and scores by both kinds of curve."""
    summary = " ".join(
        f"For {name}, the AUC is {roc_auc(*case):.2f} and the average precision is "
        f"{average_precision(*case):.2f}."
        for name, case in cases.items()
    )
    figure = Panels(2, alt=f"ROC curves beside precision–recall curves. {summary}")
    left, right = figure.axes
    roc_axes(left)
    precision_axes(right)
    for k, (name, (y, scores)) in enumerate(cases.items()):
        left.plot(*roc_curve(y, scores)[:2], label=name, **style.series(k))
        precision, recall, _ = precision_recall_curve(y, scores)
        precision[-1] = precision[-2]  # the point at recall 0 has no threshold
        right.step(recall, precision, where="post", **style.series(k))
    style.legend(left, loc="lower right")
    return figure
