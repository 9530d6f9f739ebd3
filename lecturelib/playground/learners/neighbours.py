"""Nearest neighbours, and the points that vote at one place."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import neighbours
from lecturelib.playground.controls import Control
from lecturelib.playground.learner import CannotFit, Learner, Line, Stage, Working


def fit(X: NDArray, y: NDArray, votes: str, k: int, width: float) -> Iterator[Stage]:
    if votes != "gaussian" and k > len(X):
        raise CannotFit(
            f"k is {k}, but there are only {len(X)} points to train on. "
            "Lower k, or add points."
        )
    rules: dict[str, Callable[..., NDArray]] = {
        "uniform": neighbours.uniform_votes,
        "distance": neighbours.distance_votes,
        "gaussian": neighbours.gaussian_votes,
    }
    rule, size = rules[votes], width if votes == "gaussian" else k

    def score(Z: NDArray) -> NDArray:
        return neighbours.predict_proba(X, y, Z, size, rule)[:, 1]

    def explain(x: NDArray) -> Working:
        cast = rule(neighbours.squared_distances(X, x), size)
        voters = cast > (0.05 * cast.max() if votes == "gaussian" else 0)
        negative, positive = np.bincount(y[voters], minlength=2)
        who = "Main voters" if votes == "gaussian" else "Voters"
        note = f"{who}: {positive} positive and {negative} negative."
        return Working(note, [Line("vote", [x, point]) for point in X[voters]])

    note = (
        "The learner only stores the points. Point at a place, or use Inspect, "
        "to see which of them vote there."
    )
    yield Stage(0, score, lambda: Working(note), explain)


VOTES = {"uniform": "Equal", "distance": "1 / distance", "gaussian": "Gaussian"}
KS = [1, 3, 5, 7, 9, 15, 25, 45, 75]
NEIGHBOURS = Learner(
    "Nearest neighbours",
    fit,
    {
        "votes": Control("Votes", VOTES, "uniform"),
        "k": Control("Neighbours k", KS, 5, ("votes", ["uniform", "distance"])),
        "width": Control(
            "Width", [0.05, 0.1, 0.2, 0.3, 0.5, 1, 2], 0.3, ("votes", ["gaussian"])
        ),
    },
    ["neighbours"],
    "uniform_votes",
    grid=32,
    fine=72,
    rows=512,
)
