"""Naive Bayes, with three ways to estimate the density of an input."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import naive_bayes as nb
from lecturelib.plain.densities import kernel_log_likelihood
from lecturelib.plain.discretisation import intervals, mdl_cuts
from lecturelib.playground.controls import Control
from lecturelib.playground.data import EDGE
from lecturelib.playground.learner import Learner, Line, Stage, Working, counted

LEAST_VARIANCE = 0.01  # one point, or points in a row, would give a variance of 0
CLASSES = ["negative", "positive"]


class Densities(NamedTuple):
    log_likelihood: Callable[[NDArray], NDArray]
    note: str
    lines: list[Line]


def gaussian(X: NDArray, y: NDArray, variances: str) -> Densities:
    mu, var = nb.fit_gaussian(X, y)
    if variances == "shared":
        var = nb.share_variances(var, np.exp(nb.log_priors(y)))
    note = "The ellipses lie one and two standard deviations from each mean."
    if var.min() < LEAST_VARIANCE:
        note += f" A variance was almost 0, and has been raised to {LEAST_VARIANCE}."
    var = np.maximum(var, LEAST_VARIANCE)
    angle = np.linspace(0, 2 * np.pi, 61)
    circle = np.column_stack([np.cos(angle), np.sin(angle)])
    ellipses = [
        Line(name, mu[k] + radius * np.sqrt(var[k]) * circle)
        for k, name in enumerate(CLASSES)
        for radius in (1, 2)
    ]
    return Densities(lambda Z: nb.gaussian_log_likelihood(Z, mu, var), note, ellipses)


def kernel(X: NDArray, y: NDArray, h: float) -> Densities:
    note = f"Each is a sum of normal curves of width {h}, one for each point."
    return Densities(lambda Z: kernel_log_likelihood(Z, X, y, h), note, [])


def discretised(X: NDArray, y: NDArray, alpha: float) -> Densities:
    cuts = [mdl_cuts(x, y) for x in X.T]
    tables = nb.fit_categorical(intervals(X, cuts), y, alpha)

    def log_likelihood(Z: NDArray) -> NDArray:
        """Divide by the intervals' widths, to give densities. No posterior changes."""
        codes = intervals(Z, cuts)
        widths = [
            np.diff([-EDGE, *c, EDGE])[v] for c, v in zip(cuts, codes.T, strict=True)
        ]
        log_area = np.log(widths).sum(axis=0)[:, None]
        return nb.categorical_log_likelihood(codes, tables) - log_area

    lines = [
        Line("cut", np.roll([[cut, -EDGE], [cut, EDGE]], j, axis=1))
        for j, cuts_j in enumerate(cuts)
        for cut in cuts_j
    ]
    note = (
        "Each is constant within an interval. Minimum description length chose "
        f"{counted(len(lines), 'cut')}."
    )
    return Densities(log_likelihood, note, lines)


def fit(
    X: NDArray, y: NDArray, density: str, variances: str, bandwidth: float, alpha: float
) -> Iterator[Stage]:
    def estimate(inputs: NDArray) -> Densities:
        if density == "gaussian":
            return gaussian(inputs, y, variances)
        if density == "kernel":
            return kernel(inputs, y, bandwidth)
        return discretised(inputs, y, alpha)

    both = estimate(X)

    def score(Z: NDArray) -> NDArray:
        log_joint = nb.log_priors(y) + both.log_likelihood(Z)
        return np.exp(nb.log_posterior(log_joint))[:, 1]

    def working() -> Working:
        lines, x = list(both.lines), np.linspace(-EDGE, EDGE, 200)
        p = np.exp([estimate(X[:, [j]]).log_likelihood(x[:, None]).T for j in range(2)])
        for j, heights in enumerate(0.8 * p / p.max() - EDGE):
            for name, height in zip(CLASSES, heights, strict=True):
                area = [[-EDGE, -EDGE], *zip(x, height, strict=True), [EDGE, -EDGE]]
                lines.append(Line(f"{name} density", np.roll(area, j, axis=1)))
        note = "The curves along the axes show each input’s density in each class."
        return Working(f"{note} {both.note}", lines)

    yield Stage(0, score, working, square=density == "discretised")


DENSITIES = {"gaussian": "Gaussian", "kernel": "Kernel", "discretised": "Discretised"}
VARIANCES = {"own": "Separate", "shared": "Shared"}
NAIVE_BAYES = Learner(
    "Naive Bayes",
    fit,
    {
        "density": Control("Densities", DENSITIES, "gaussian"),
        "variances": Control("Variances", VARIANCES, "own", ("density", ["gaussian"])),
        "bandwidth": Control(
            "Bandwidth h",
            [0.05, 0.1, 0.2, 0.3, 0.5, 1, 2],
            0.3,
            ("density", ["kernel"]),
        ),
        "alpha": Control(
            "Smoothing α", [0.01, 0.1, 1, 10, 100], 1, ("density", ["discretised"])
        ),
    },
    ["naive_bayes", "densities", "discretisation"],
    "fit_gaussian",
    grid=40,
    rows=1600,
)
