"""What the eight metrics look at, and what they reward."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import Array, Floats
from lecturelib.evaluation import (
    average_precision,
    precision_recall_curve,
    roc_auc,
    roc_curve,
)
from lecturelib.figures import style
from lecturelib.figures.panels import Panels


def mark_cases(ax: Axes, x: Array, heights: Array, y: Array) -> None:
    """Draw each case with the colour and the marker of its class."""
    for k, name in enumerate(["negative", "positive"]):
        ax.scatter(
            x[y == k],
            heights[y == k],
            color=style.CLASS_COLOURS[k],
            marker=style.CLASS_MARKERS[k],
            s=30,
            label=name,
            zorder=3,
        )


def three_cuts(y: Array, p: Floats) -> Panels:
    """Draw a few cases, given in order of score, and where the metrics cut them."""
    figure = Panels(
        height=3.2,
        alt="The cases in order of predicted probability. A horizontal line at one "
        "half is the threshold of accuracy and F1. Two vertical lines mark the top "
        "quarter, for lift, and the top five, for the break-even point.",
    )
    (ax,) = figure.axes
    n = len(y)
    cases = np.arange(1, n + 1)
    ax.vlines(cases, p, y, color=style.FAINT, linewidth=3)
    mark_cases(ax, cases, p, y)
    ax.axhline(0.5, **{**style.series(0), "linewidth": 1})
    ax.text(3.3, 0.52, "accuracy, F1", size=9)
    cuts = {"break-even": n - y.sum(), "lift": 0.75 * n}
    for index, (name, below) in enumerate(cuts.items(), start=1):
        ax.vlines(below + 0.5, -0.03, 1.05, **style.series(index))
        ax.text(below + 0.5, 1.07, name, size=9, ha="center")
    ax.set(xticks=cases, xlabel="customer", ylabel="predicted probability $p$")
    ax.set(ylim=(-0.03, 1.13))
    style.legend(ax, loc="lower center", bbox_to_anchor=(0.3, 1.0), ncols=2)
    return figure


def two_rankings(y: Array, scores: Mapping[str, Floats]) -> Panels:
    """Draw the ROC and precision-recall curves of rival scores for the same cases."""
    figure = Panels(
        2,
        alt="Two ROC curves that cross, and two precision-recall curves. The model "
        "with the smaller ROC area has the greater average precision.",
    )
    left, right = figure.axes
    for index, (name, f) in enumerate(scores.items()):
        fpr, tpr, _ = roc_curve(y, f)
        left.plot(fpr, tpr, label=f"{name}, {roc_auc(y, f):.3f}", **style.series(index))
        precision, recall, _ = precision_recall_curve(y, f)
        right.step(
            recall,
            precision,
            where="post",
            label=f"{name}, {average_precision(y, f):.3f}",
            **style.series(index),
        )
    left.set(xlabel="false positive rate", ylabel="true positive rate")
    right.set(xlabel="recall", ylabel="precision", ylim=(-0.05, 1.05))
    style.legend(left, loc="lower right", title="ROC area")
    style.legend(right, loc="lower left", title="average precision")
    return figure


def expected_losses(
    losses: Mapping[str, Callable[[Floats, int], Floats]], q: float
) -> Panels:
    """Draw each loss's expectation against the report p, if the probability is q."""
    figure = Panels(
        len(losses),
        alt="Expected loss against the reported probability. Squared error and "
        f"cross-entropy are least at the true probability, {q}. Absolute error is "
        "least at a report of certainty.",
    )
    p = np.linspace(0.005, 0.995, 199)
    for ax, (name, loss) in zip(figure.axes, losses.items(), strict=True):
        expected = q * loss(p, 1) + (1 - q) * loss(p, 0)
        ax.axvline(q, color=style.GREY, linewidth=1, linestyle=":")
        ax.plot(p, expected, **style.series(0))
        ax.plot(p[expected.argmin()], expected.min(), "o", color=style.GREEN)
        ax.set(title=name, xlabel="report $p$", ylabel="expected loss")
        ax.set(ylim=(0, min(2, 1.1 * expected.max())))
        ax.set_xticks([0, q, 1], ["0", f"$q$ = {q}", "1"])
    return figure
