"""What the playground needs to know about a learner."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.playground.controls import Control

Score = Callable[[NDArray], NDArray]


class Line(NamedTuple):
    """A line through points of the plane. Its kind is a class in the page's styles."""

    kind: str
    points: ArrayLike


class Working(NamedTuple):
    """What to show of a model, besides its boundary."""

    note: str
    lines: Sequence[Line] = ()
    rings: ArrayLike = ()  # for each training point, whether it has a ring
    sizes: ArrayLike = ()  # for each training point; 1 is the usual area
    levels: Sequence[float] = ()  # scores whose contours are dashed
    parts: Sequence[tuple[str, Score]] = ()  # named outputs, from −1 to 1


class Stage(NamedTuple):
    """A model after some steps of training. Nothing is computed until it is shown."""

    step: int
    score: Score
    working: Callable[[], Working]
    explain: Callable[[NDArray], Working] | None = None  # the output at one place
    remark: Callable[[], str] | None = None  # more for the note, but slow to compute
    square: bool = False  # whether the boundary is made of cuts along the axes


class Scale(NamedTuple):
    """A kind of output: its thresholds, and how to stretch it to about log-odds."""

    name: str
    threshold: Control
    stretch: Callable[[NDArray], NDArray]


def log_odds(p: NDArray) -> NDArray:
    p = np.clip(p, 1e-15, 1 - 1e-15)
    return np.log(p / (1 - p))


def thresholds(low: float, high: float, count: int) -> Control:
    values = np.linspace(low, high, count).round(2).tolist()
    return Control("Threshold θ", values, values[count // 2])


PROBABILITY = Scale("probability of positive", thresholds(0.05, 0.95, 19), log_odds)
LINEAR = Scale("output", thresholds(0.05, 0.95, 19), lambda f: 4 * f)
MARGIN = Scale("output", thresholds(-2, 2, 21), lambda f: 1.5 * f)
VOTE = Scale("weighted vote", thresholds(-0.5, 0.5, 21), lambda f: 5 * f)
SEED = Control("Random start", range(1, 11), 1)


class Learner(NamedTuple):
    title: str
    fit: Callable[..., Iterator[Stage]]  # takes X, y and each hyperparameter by name
    hyperparameters: Mapping[str, Control]
    files: Sequence[str]  # the modules of `plain` that it runs, the main one first
    function: str  # the function in the main one at which the editor opens
    step: str = ""  # the name of a step of training, if there is more than one
    scale: Scale = PROBABILITY
    grid: int = 48  # the places along each side of a first, quick picture
    fine: int = 96  # and of the last picture
    rows: int = 6000  # how many places it can score without keeping the reader waiting

    @property
    def controls(self) -> dict[str, Control]:
        return {**self.hyperparameters, "threshold": self.scale.threshold}


class CannotFit(Exception):
    """These points and settings give no model. The message is for the reader."""


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def signed(number: float, digits: int = 2) -> str:
    return f"{number:z.{digits}f}".replace("-", "−")
