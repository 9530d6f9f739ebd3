"""Isotonic regression step by step, and both calibrators at work on real scores."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from sklearn.base import clone
from sklearn.preprocessing import StandardScaler

from lecturelib import models
from lecturelib._typing import Array, Floats
from lecturelib.calibration import IsotonicRegression, PlattScaling
from lecturelib.datasets import load_indian_pines
from lecturelib.evaluation import cross_entropy, rms_error, roc_auc, roc_curve
from lecturelib.figures import style
from lecturelib.figures.chapter7.metrics import mark_cases
from lecturelib.figures.controls import Choice
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.reliability import plot_reliability

HELD_OUT, TEST = slice(1000, 2000), slice(2000, None)
CALIBRATORS: dict[str, Any] = {"Platt": PlattScaling, "isotonic": IsotonicRegression}
LEARNERS = {
    "boosted trees": models.AdaBoostClassifier(
        models.DecisionTreeClassifier(max_depth=5), n_estimators=100, random_state=0
    ),
    "SVM": models.SVC(C=10),
    "naive Bayes": models.GaussianNB(),
    "forest": models.RandomForestClassifier(100, random_state=0),
    "logistic": models.LogisticRegression(),
}


def pooling_steps(y: Array, stages: Sequence[Floats]) -> Panels:
    """Draw the blocks that have been formed from the first few labels."""
    figure = Panels(
        len(stages),
        height=2.2,
        alt="Twelve labels of 0 and 1. From left to right, runs of them are replaced "
        "by their means, until the means form a rising staircase.",
    )
    cases = np.arange(1, len(y) + 1)
    for ax, fitted in zip(figure.axes, stages, strict=True):
        k = len(fitted)
        ax.axvspan(0.5, k + 0.5, color=style.tint(style.GREY, 0.1), linewidth=0)
        ax.vlines(cases[:k], fitted, y[:k], color=style.GREY, linewidth=0.8)
        ax.hlines(fitted, cases[:k] - 0.5, cases[:k] + 0.5, style.INK, linewidth=2.2)
        mark_cases(ax, cases, y, y)
        ax.set(title=f"after {k} customers", xlim=(0.4, len(y) + 0.6), xticks=cases)
        ax.set(xlabel="customer", ylabel="label, and fit $m$")
    return figure


def string_and_hull(y: Array, p: Floats, fitted: Floats) -> Panels:
    """Draw the fit under the cumulative sum of the labels, and over the ROC curve."""
    figure = Panels(
        2,
        alt="Left: the cumulative sum of the labels, and a convex line that touches it "
        "from below. Right: the stepped ROC curve, and its convex hull above it.",
    )
    left, right = figure.axes
    ways = {"labels": (y, p, "raw"), "fit": (fitted, fitted, "isotonic")}
    for index, (name, (values, scores, scores_name)) in enumerate(ways.items()):
        look = style.series(2 * index)
        left.plot(np.cumsum(np.r_[0, values]), label=name, **look)
        fpr, tpr, _ = roc_curve(y, scores)
        right.plot(fpr, tpr, label=scores_name, **look)
    left.set(xlabel="customers so far", ylabel="cumulative sum")
    left.set(xticks=range(0, len(y) + 1, 2))
    right.set(xlabel="false positive rate", ylabel="true positive rate")
    style.legend(left, loc="upper left")
    style.legend(right, loc="lower right")
    return figure


def raw_reliability(y: Array, outputs: Mapping[str, Floats]) -> Panels:
    """Draw a reliability diagram for each learner."""
    figure = Panels(
        len(outputs),
        alt="Reliability diagrams. Boosted trees and the SVM give steep S-shaped "
        "curves that use only the middle of the axis. Naive Bayes puts nearly every "
        "case at one end or the other, and its curve is too flat.",
    )
    for ax, (name, p) in zip(figure.axes, outputs.items(), strict=True):
        plot_reliability(ax, y, p)
        _compact(ax)
        ax.set_title(name)
    return figure


def _compact(ax: Axes) -> None:
    """Leave the key to the caption, so that a diagram keeps its size."""
    if legend := ax.get_legend():
        legend.remove()
    ax.set_ylabel("share positive")


@cache
def _pixels() -> tuple[Floats, Array]:
    pines = load_indian_pines()
    rows = np.random.default_rng(0).permutation(len(pines.y))[:6000]
    X = pines.X[rows, ::4]
    return StandardScaler().fit(X[:1000]).transform(X), pines.y[rows]


@cache
def first_split(learner: str) -> tuple[Array, Floats]:
    """Return the labels and a learner's raw outputs, on the chapter's first split."""
    X, y = _pixels()
    model = clone(LEARNERS[learner]).fit(X[:1000], y[:1000])
    if hasattr(model, "predict_proba"):
        return y, model.predict_proba(X)[:, 1]
    f = model.decision_function(X)
    return y, np.clip(0.5 + f / (2 * abs(f[HELD_OUT]).max()), 0, 1)


@explorer(
    learner=Choice("Learner", LEARNERS),
    calibration=Choice("Calibration", ["raw", *CALIBRATORS], default="isotonic"),
)
def calibration_explorer(learner: str, calibration: str) -> Panels:
    """Draw a calibrator's map, and the reliability of what it gives on test pixels."""
    y, s = first_split(learner)
    grid = np.linspace(0, 1, 501)
    curve, p = grid, s[TEST]
    if calibration != "raw":
        calibrator = CALIBRATORS[calibration]().fit(s[HELD_OUT], y[HELD_OUT])
        curve, p = calibrator.predict(grid), calibrator.predict(p)
    rms, loss = rms_error(y[TEST], p), cross_entropy(y[TEST], p, eps=1e-6)
    figure = Panels(
        2,
        alt=f"The {calibration} map for the {learner} model, over a histogram of its "
        f"outputs, and the reliability diagram. The RMS error is {rms:.3f}.",
    )
    left, right = figure.axes
    counts, edges = np.histogram(s[TEST], 40, (0, 1))
    left.stairs(0.6 * counts / counts.max(), edges, fill=True, color=style.FAINT)
    left.plot(grid, curve, **style.series(0))
    left.set(xlim=(-0.04, 1.04), ylim=(-0.04, 1.04), xlabel="raw output $s$")
    left.set(ylabel="probability $m(s)$", title=f"ROC area {roc_auc(y[TEST], p):.3f}")
    plot_reliability(right, y[TEST], p)
    _compact(right)
    right.set_title(f"RMS {rms:.3f}, MXE {loss:.3f}")
    return figure


def calibration_sizes(
    sizes: Sequence[int], changes: Mapping[str, Mapping[str, Floats]]
) -> Panels:
    """Draw each learner's changes in RMS error, given in shape (sizes, splits)."""
    figure = Panels(
        len(changes),
        height=2.6,
        alt="The change in RMS error against the number of held-out cases. Boosted "
        "trees and naive Bayes gain at every size. Logistic regression loses when the "
        "cases are few, most with isotonic regression.",
    )
    for ax, (name, curves) in zip(figure.axes, changes.items(), strict=True):
        ax.axhline(0, color=style.GREY, linewidth=1)
        for index, (method, values) in enumerate(curves.items(), start=1):
            look = style.series(index)
            ax.plot(sizes, values.mean(axis=1), label=method, **look)
            band = values.min(axis=1), values.max(axis=1)
            ax.fill_between(sizes, *band, color=look["color"], alpha=0.18, linewidth=0)
        ax.set(title=name, xscale="log", xlabel="held-out cases")
        ax.set(ylabel="change in RMS error")
        ax.set_xticks([30, 100, 300, 1000], ["30", "100", "300", "1,000"])
        ax.minorticks_off()
        style.legend(ax, loc="upper right", borderaxespad=1)
    return figure
