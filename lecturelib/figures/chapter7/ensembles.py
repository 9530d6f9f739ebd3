"""Bagging, forests and boosting."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib._typing import ArrayLike, Floats, Ints
from lecturelib.figures import style
from lecturelib.figures.chapter7._common import (
    Curves,
    band,
    log_axis,
    moon_errors,
    moon_plane,
    pump_plane,
    training_moons,
)
from lecturelib.figures.controls import Choice, Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import shade_regions
from lecturelib.models.ensembles.bagging import BaggingClassifier
from lecturelib.models.ensembles.boosting import AdaBoostClassifier
from lecturelib.models.trees.classifier import DecisionTreeClassifier


def jury(sizes: Ints, right: Mapping[float, Floats]) -> Panels:
    """Draw how often a majority is right, for each share c of cases with copying."""
    figure = Panels(
        alt="The probability that the majority is right, against the number of jurors. "
        "For independent jurors it rises to 1. The more often the jurors copy one "
        "vote, the lower is the level at which it stops rising.",
        height=3.3,
    )
    (ax,) = figure.axes
    for index, (c, probability) in enumerate(right.items()):
        ax.plot(sizes, probability, label=f"$c$ = {c:g}", **style.series(index))
    log_axis(ax, [1, 3, 11, 31, 101], "jurors $M$")
    ax.set(ylabel="probability that the majority is right")
    style.legend(ax, loc="upper left")
    return figure


def bagged_trees(bagged: BaggingClassifier, X: Floats, y: Ints) -> Panels:
    """Draw the first two members of a bagged ensemble, and the mean of them all."""
    figure = Panels(
        3,
        alt="Two trees fitted to bootstrap samples of the moons have different "
        "thin boxes. The mean of many has graded shades and a more regular boundary.",
    )
    models = [*bagged.estimators_[:2], bagged]
    titles = ["First tree", "Second tree", f"Mean of {len(bagged.estimators_)}"]
    for ax, model, title in zip(figure.axes, models, titles, strict=True):
        moon_plane(ax, model, X, y, title)
    return figure


def bags(copies: NDArray[np.integer]) -> Panels:
    """Draw how many copies of each example (column) each sample (row) holds."""
    figure = Panels(
        alt="A grid of bootstrap samples by pumps. Each cell holds the number of "
        "copies drawn, and about a third of the cells are empty.",
        height=2.6,
    )
    (ax,) = figure.axes
    M, N = copies.shape
    edges = np.arange(N + 1) + 0.5, np.arange(M + 1) + 0.5
    ax.pcolormesh(*edges, copies, cmap=style.MAGNITUDE, edgecolors=style.FAINT, lw=0.5)
    for (m, n), count in np.ndenumerate(copies):
        text, colour = (str(count), style.INK) if count else ("out", style.GREY)
        ax.text(n + 1, m + 1, text, color=colour, size=9, ha="center", va="center")
    ax.set(xticks=range(1, N + 1), yticks=range(1, M + 1), ylim=(M + 0.5, 0.5))
    ax.set(xlabel="pump $n$", ylabel="sample $m$")
    return figure


def forest_variance(
    sizes: Sequence[int], outputs: Mapping[int, Floats], y: Ints
) -> Panels:
    """Draw variance and error from outputs of shape (training sets, sizes, queries)."""
    figure = Panels(
        2,
        alt="The variance of a forest's output falls with the number of trees towards "
        "a limit, which is lower when nodes try fewer inputs. Test error falls too, "
        "and is lowest for a medium number of inputs.",
    )
    left, right = figure.axes
    M = np.geomspace(sizes[0], sizes[-1], 60)
    for index, (tried, f) in enumerate(outputs.items()):
        V, look = f.var(axis=0, ddof=1).mean(axis=1), style.series(index)
        floor = (sizes[-1] * V[-1] - V[0]) / (sizes[-1] - 1)
        name = f"$d'$ = {tried}"
        left.plot(M, floor + (V[0] - floor) / M, label=name, **look)
        left.plot(sizes, V, "o", color=look["color"], markersize=4)
        band(right, sizes, ((f > 0.5) != y).mean(axis=2), index, name)
    left.set(ylabel="variance of the output", yscale="log")
    left.set_yticks([0.003, 0.01, 0.03, 0.1], ["0.003", "0.01", "0.03", "0.1"])
    right.set(ylabel="test error")
    for ax in figure.axes:
        log_axis(ax, list(sizes), "trees $M$")
        style.legend(ax, loc="upper right")
    return figure


def boosting_rounds(
    model: AdaBoostClassifier, weights: Sequence[Floats], X: Floats, y: Ints
) -> Panels:
    """Draw three stumps over the weights that each saw, and then their vote."""
    figure = Panels(
        4,
        alt="Three stumps on the ten pumps. The pumps that one stump gets wrong are "
        "larger in the next panel. The vote of the three is a staircase that gets "
        "every pump right.",
        height=2.8,
    )
    titles = [
        rf"Round {m + 1}: $\epsilon$ = {error:.3f}, $\alpha$ = {alpha:.2f}"
        for m, (error, alpha) in enumerate(
            zip(model.estimator_errors_, model.estimator_weights_, strict=True)
        )
    ]
    for ax, member, w, title in zip(
        figure.axes,
        [*model.estimators_, model],
        [*weights, weights[0]],
        [*titles, "The weighted vote"],
        strict=True,
    ):
        pump_plane(ax, title)
        shade_regions(ax, member.predict, 200)
        for k in (0, 1):
            colour, marker = style.CLASS_COLOURS[k], style.CLASS_MARKERS[k]
            ax.scatter(
                X[y == k, 0], X[y == k, 1], 500 * w[y == k], color=colour, marker=marker
            )
        wrong = member.predict(X) != y
        ax.scatter(
            X[wrong, 0], X[wrong, 1], 260, facecolors="none", edgecolors=style.INK
        )
    return figure


def bound_and_errors(rounds: ArrayLike, panels: Mapping[str, Curves]) -> Panels:
    """Draw boosting's two errors and its bound, in a panel for each kind of member."""
    alt = (
        "Errors against rounds of boosting. The training error stays under its bound "
        "and reaches zero, much sooner for trees than for stumps. The test error goes "
        "on falling afterwards."
    )
    return _by_round(rounds, panels, alt, "error", 0.9)


def stumps_and_trees(rounds: ArrayLike, panels: Mapping[str, Curves]) -> Panels:
    """Draw the test errors of boosted stumps and trees, in a panel for each problem."""
    alt = (
        "Test error against rounds of boosting. On rings, stumps end as low as trees. "
        "On XOR, trees reach a low error and stumps stay at one half."
    )
    return _by_round(rounds, panels, alt, "test error", 0.56)


def _by_round(
    rounds: ArrayLike, panels: Mapping[str, Curves], alt: str, ylabel: str, top: float
) -> Panels:
    """Draw errors against rounds: a panel for each title, and a band for each name."""
    figure = Panels(len(panels), alt=alt, height=3.3)
    for ax, (title, curves) in zip(figure.axes, panels.items(), strict=True):
        for index, (name, runs) in enumerate(curves.items()):
            band(ax, rounds, runs, index, name)
        log_axis(ax, [1, 4, 16, 64, 256], "rounds $M$")
        ax.set(title=title, ylabel=ylabel, ylim=(-0.02 * top, top))
        style.legend_below(ax, 3)
    return figure


@cache
def _ensemble(method: str, depth: int, size: int) -> Any:
    kind = BaggingClassifier if method == "bagging" else AdaBoostClassifier
    tree = DecisionTreeClassifier(max_depth=depth)
    return kind(tree, n_estimators=size, random_state=0).fit(*training_moons())


@explorer(
    method=Choice("Method", ["bagging", "boosting"], default="boosting"),
    depth=Slider("Depth", [1, 2, 3, 4, 5, 6], default=1, stops=3),
    size=Slider("Trees", [1, 3, 5, 10, 20, 30, 50, 100, 150, 300], default=50, stops=4),
)
def ensemble_explorer(method: str, depth: int, size: int) -> Panels:
    """Bagged or boosted trees on two noisy moons."""
    model = _ensemble(method, depth, size)
    training, test = moon_errors(model)
    figure = Panels(
        alt=f"The boundary on two noisy moons from {method} with {size} trees of "
        f"depth {depth}. Training error is {training:.3f} and test error {test:.3f}."
    )
    title = f"Training error {training:.3f}, test error {test:.3f}"
    moon_plane(figure.axes[0], model, *training_moons(), title)
    return figure


def vote_shares(truth: Floats, outputs: Mapping[str, Floats]) -> Panels:
    """Draw each of some outputs against the true posterior of the same cases."""
    figure = Panels(
        len(outputs),
        alt="Outputs of boosted stumps against the true posterior. The vote share "
        "rises with it but stays near one half. The sigmoid of the score is pushed "
        "out to 0 and 1. After Platt scaling the points follow the diagonal.",
    )
    for ax, (title, p) in zip(figure.axes, outputs.items(), strict=True):
        ax.plot([0, 1], [0, 1], color=style.GREY, linewidth=1)
        ax.scatter(truth, p, s=4, color=style.GREEN, alpha=0.4, linewidths=0)
        ax.set(title=title, xlabel="true posterior", ylabel="output")
        ax.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
    return figure
