"""Train a learner a little at a time, so that the page can interrupt it."""

from bisect import bisect_left
from collections.abc import Generator, Mapping
from time import perf_counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain.resampling import folds
from lecturelib.playground.learner import CannotFit, Learner, Stage

SLICE = 0.07  # seconds of training before there is a picture, or a chance to stop
EVERY_STEP = 200  # after this many steps, only about one in each 1% more is kept
FOLDS = 5

Slowly = Generator[None, None, NDArray]  # yields now and then, and returns an array


def check_points(X: NDArray, y: NDArray) -> None:
    if len(y) == 0:
        raise CannotFit("There are no points yet. Add at least one of each class.")
    if len(set(y)) == 1:
        has, lacks = ("positive", "negative") if y[0] else ("negative", "positive")
        raise CannotFit(f"Every point is {has}. Add at least one {lacks} point.")
    if not np.ptp(X, axis=0).any():
        raise CannotFit("All the points are in the same place. Move one of them.")


class Fit:
    """One learner on one training set: the stages so far, and the means to go on."""

    def __init__(
        self, learner: Learner, settings: Mapping[str, Any], X: NDArray, y: NDArray
    ) -> None:
        check_points(X, y)
        self.learner, self.settings, self.X, self.y = learner, settings, X, y
        self.coming = learner.fit(X.copy(), y.copy(), **settings)
        self.stages: list[Stage] = []
        self.done = False
        self.known: dict[tuple[int, Any], NDArray] = {}
        self.held_out: NDArray | None = None

    def advance(self, share: float = 1) -> None:
        """Train for about this share of one slice of time."""
        until = perf_counter() + share * SLICE
        for stage in self.coming:
            self.keep(stage)
            if perf_counter() > until:
                return
        self.done = True
        if not self.stages:
            raise CannotFit("The learner’s code finished without making a model.")

    def keep(self, stage: Stage) -> None:
        if len(self.stages) > EVERY_STEP:
            before, last = self.stages[-2:]
            if last.step < 1.01 * before.step:
                self.stages.pop()
        self.stages.append(stage)

    def at(self, step: int | None) -> Stage:
        """Return the first stage that has reached this step, or else the last."""
        if step is None or step > self.stages[-1].step:
            return self.stages[-1]
        return self.stages[bisect_left(self.stages, step, key=lambda each: each.step)]

    def scores(self, stage: Stage, X: NDArray, name: Any = None) -> Slowly:
        """Score the rows of X. With a name for them, remember the result for a time."""
        if (stage.step, name) in self.known:
            return self.known[stage.step, name]
        pieces = []
        for start in range(0, len(X), self.learner.rows):
            if start:
                yield
            pieces.append(checked(stage, X[start : start + self.learner.rows]))
        f = np.concatenate(pieces)
        if name is not None:
            self.known[stage.step, name] = f
            if len(self.known) > 200:
                del self.known[next(iter(self.known))]
        return f

    def cross_validate(self) -> Slowly:
        """Return each point's score from a model that was trained without its fold."""
        if self.held_out is None:
            f = np.empty(len(self.y))
            for train, test in folds(self.y, FOLDS, np.random.RandomState(0)):
                fit = Fit(self.learner, self.settings, self.X[train], self.y[train])
                while not fit.done:
                    yield
                    fit.advance()
                f[test] = yield from fit.scores(fit.stages[-1], self.X[test])
            self.held_out = f
        return self.held_out


def checked(stage: Stage, X: NDArray) -> NDArray:
    f = np.asarray(stage.score(X.copy()), float)
    if f.shape != (len(X),):
        raise CannotFit(
            f"The learner must give one output for each of {len(X)} points, but it "
            f"gave an array of shape {f.shape}."
        )
    if not np.isfinite(f).all():
        raise CannotFit(
            "Some of the learner’s outputs are infinite or not a number. A learning "
            "rate that is too large can cause this, and so can a division by zero."
        )
    return f
