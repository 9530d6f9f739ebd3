"""Nearest neighbours: a vote, the choice of k, the limit, and many dimensions."""

from functools import cache

import numpy as np
from matplotlib.patches import Ellipse

from lecturelib._typing import ArrayLike, Floats, Ints
from lecturelib.figures import style
from lecturelib.figures.chapter7._common import (
    Curves,
    band,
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
from lecturelib.figures.plane import plot_classes
from lecturelib.models import KNeighborsClassifier

KS = [1, 3, 5, 7, 9, 15, 31, 63, 95, 127, 199]


def pump_neighbours(X: Floats, y: Ints, query: Floats) -> Panels:
    """Ring a query's 1, 2 and 4 nearest pumps, with age in years and in months."""
    figure = Panels(
        2,
        alt="Ten pumps by age and vibration, with rings round a query. With age in "
        "years the rings are circles and the nearest pump is sound. With age in "
        "months they are tall, thin ellipses and the nearest pump failed.",
        height=3.8,
    )
    for ax, unit, scale in zip(figure.axes, ["years", "months"], [1, 12], strict=True):
        pump_plane(ax, f"Distance with age in {unit}")
        plot_classes(ax, X, y, names=["sound", "failed"], size=50)
        ax.plot(*query, "*", markersize=11, color=style.INK, label="query")
        radii = np.sort(np.hypot(*((X - query) * [scale, 1]).T))
        for index, k in enumerate([1, 2, 4]):
            size = 2 * radii[k - 1]
            look = {**style.series(index), "linewidth": 1.2, "label": f"$k$ = {k}"}
            ax.add_patch(Ellipse(tuple(query), size / scale, size, fill=False, **look))
        ax.set_aspect("equal")
        style.legend_below(ax, 3)
    return figure


@cache
def errors_by_k() -> Floats:
    models = (KNeighborsClassifier(k).fit(*training_moons()) for k in KS)
    return np.array([moon_errors(model) for model in models])


@explorer(k=Slider("Neighbours k", KS, default=1, stops=6))
def neighbours_explorer(k: int) -> Panels:
    """The vote of k neighbours on two noisy moons."""
    model = KNeighborsClassifier(k).fit(*training_moons())
    training, test = moon_errors(model)
    figure = Panels(
        2,
        alt=f"The boundary of {k} nearest neighbours on two noisy moons, beside the "
        f"errors at every k. Training error is {training:.3f} and test error "
        f"{test:.3f}.",
    )
    plane, curves = figure.axes
    moon_plane(plane, model, *training_moons(), f"$k$ = {k}")
    error_curves(curves, KS, errors_by_k(), k)
    log_axis(curves, [1, 3, 10, 30, 100], "neighbours $k$")
    curves.set_title(f"Training {training:.3f}, test {test:.3f}")
    return figure


def cover_hart(bayes: Floats, errors: Floats) -> Panels:
    """Draw measured errors, one run a row, between the two limits of Cover and Hart."""
    figure = Panels(
        alt="The error of the nearest neighbour against the Bayes error. The measured "
        "points lie between the diagonal and the curve 2R(1 − R)."
    )
    (ax,) = figure.axes
    R = np.linspace(0, 0.5, 100)
    ax.fill_between(R, R, 2 * R * (1 - R), color=style.FAINT, alpha=0.5, lw=0)
    ax.plot(R, 2 * R * (1 - R), label="$2R^*(1 - R^*)$", **style.series(1))
    ax.plot(R, R, label="$R^*$", **style.series(2))
    mean, sd = errors.mean(axis=0), errors.std(axis=0)
    ax.errorbar(bayes, mean, sd, fmt="o", ms=4, color=style.INK, label="measured")
    ax.set(xlabel="Bayes error $R^*$", ylabel="error of the nearest neighbour")
    style.legend(ax, loc="lower right")
    return figure


def curse(d: ArrayLike, ratios: ArrayLike, errors: Curves) -> Panels:
    """Draw how distances and errors change as useless inputs are added."""
    means = {name: np.asarray(runs).mean(axis=0) for name, runs in errors.items()}
    changes = (
        f"With {name}, the error goes from {mean[0]:.2f} to {mean[-1]:.2f}."
        for name, mean in means.items()
    )
    figure = Panels(
        2,
        alt="As useless inputs are added, the nearest example becomes almost as far "
        f"away as the average one. {' '.join(changes)}",
    )
    left, right = figure.axes
    band(left, d, ratios, 0, "")
    left.set(ylabel="nearest distance / mean distance", ylim=(0, 1))
    for index, (name, runs) in enumerate(errors.items()):
        band(right, d, runs, index, name)
    right.set(ylabel="test error", ylim=(0, 0.45))
    style.legend(right, loc="upper left")
    for ax in figure.axes:
        log_axis(ax, np.asarray(d).tolist(), "inputs $d$, of which 2 are useful")
    return figure
