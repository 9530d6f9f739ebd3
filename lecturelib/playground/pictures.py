"""What the page draws of a fit, in order of urgency.

Each update holds some of the fields of `Picture`, in the page's `types.d.ts`.
"""

from base64 import b64encode
from collections.abc import Generator, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.confusion import outcomes
from lecturelib.plain.curves import roc_area, roc_points, threshold_counts
from lecturelib.plain.decisions import average_loss
from lecturelib.playground.data import EDGE, sample
from lecturelib.playground.fitting import FOLDS, Fit, Slowly
from lecturelib.playground.learner import CannotFit, Stage, Working

SMALL = 32  # the places along each side of the picture of a part
CHECKPOINTS = 16

Update = dict[str, Any]


class View(NamedTuple):
    """What can change without training again."""

    threshold: float
    cost: float = 1
    test: tuple[str, int] | None = None  # a data set and its noise; or cross-validate
    step: int | None = None  # None is the last


def updates(fit: Fit, view: View) -> Iterator[Update | None]:
    """Yield quick pictures during training, then the errors, then the details."""
    while not fit.done:
        fit.advance()
        if not fit.done:
            yield (yield from sketch(fit, fit.at(view.step), view))
    stage = fit.at(view.step)
    yield (yield from sketch(fit, stage, view))
    if view.test:
        X, y = sample(*view.test, seed=0)
        f = yield from fit.scores(stage, X, view.test)
        yield {"test": judged(y, f, view)}
    if stage.remark:
        yield {"remark": stage.remark()}
    yield {"field": (yield from field(fit, stage, view, fit.learner.fine))}
    yield {"curve": (yield from learning_curve(fit, view)) if fit.stages[1:] else None}
    if not view.test:
        yield (yield from cross_validated(fit, stage, view))


def sketch(fit: Fit, stage: Stage, view: View) -> Generator[None, None, Update]:
    f = yield from fit.scores(stage, fit.X, "training")
    with np.errstate(all="ignore"):
        working = stage.working()
    return {
        "step": stage.step,
        "steps": [each.step for each in fit.stages] if fit.done else None,
        "field": (yield from field(fit, stage, view, fit.learner.grid)),
        "training": judged(fit.y, f, view),
        "working": drawn(working),
        "levels": from_threshold(fit, view, np.array(working.levels)).tolist(),
    }


def grid(size: int) -> NDArray:
    """Return the centres of size × size squares, in rows from the top left."""
    along = EDGE * ((2 * np.arange(size) + 1) / size - 1)
    return np.column_stack([np.tile(along, size), np.repeat(-along, size)])


def packed(values: NDArray) -> str:
    return b64encode(np.clip(values, -1e30, 1e30).astype("<f4").tobytes()).decode()


def from_threshold(fit: Fit, view: View, f: NDArray) -> NDArray:
    """Put scores on the page's one scale, where the decision boundary is at 0."""
    stretch = fit.learner.scale.stretch
    return stretch(f) - stretch(np.array(view.threshold))


def field(fit: Fit, stage: Stage, view: View, size: int) -> Generator[None, None, str]:
    if (stage.step, fit.learner.fine) in fit.known:
        size = fit.learner.fine
    f = yield from fit.scores(stage, grid(size), size)
    return packed(from_threshold(fit, view, f))


def rounded(values: ArrayLike) -> list:
    return np.nan_to_num(np.asarray(values, float)).clip(-1e6, 1e6).round(3).tolist()


def drawn(working: Working) -> Update:
    return {
        "note": str(working.note)[:1000],
        "lines": [[str(kind), rounded(points)] for kind, points in working.lines],
        "rings": rounded(working.rings),
        "sizes": rounded(working.sizes),
        "parts": [[name, packed(3 * f(grid(SMALL)))] for name, f in working.parts],
    }


def error(y: NDArray, f: NDArray, view: View) -> float:
    _, FP, FN, _ = outcomes(y, f, view.threshold)
    return (FP + FN) / len(y)


def judged(y: NDArray, f: NDArray, view: View) -> Update:
    TP, FP, FN, TN = outcomes(y, f, view.threshold)
    _, TPs, FPs = threshold_counts(y, f)
    return {
        "error": error(y, f, view),
        "loss": average_loss([[TN, FN], [FP, TP]], np.array([[0, view.cost], [1, 0]])),
        "outcomes": [TP, FP, FN, TN],
        "roc": rounded(np.column_stack(roc_points(TPs, FPs))),
        "area": roc_area(TPs, FPs),
    }


def learning_curve(fit: Fit, view: View) -> Generator[None, None, list[list[float]]]:
    """Return rows of a step, its training error and, if there is one, its test error."""

    def errors(stage: Stage) -> Slowly:
        sets = [(fit.X, fit.y), *([sample(*view.test, seed=0)] if view.test else [])]
        together = np.vstack([X for X, _ in sets])  # one call costs less than two
        f = yield from fit.scores(stage, together, ("curve", view.test))
        parts = zip(sets, np.split(f, [len(fit.X)]), strict=False)
        return np.array([error(y, part, view) for (_, y), part in parts])

    first, last = fit.stages[0].step, fit.stages[-1].step
    wanted = np.geomspace(first + 1, last + 1, CHECKPOINTS).round().astype(int) - 1
    rows = []
    for step in sorted({fit.at(step).step for step in wanted}):
        yield
        rows.append([step, *rounded((yield from errors(fit.at(step))))])
    return rows


def cross_validated(fit: Fit, stage: Stage, view: View) -> Generator[None, None, Update]:
    if np.bincount(fit.y).min() < FOLDS:
        why = f"Cross-validation needs at least {FOLDS} points of each class."
    elif stage is not fit.stages[-1]:
        why = "Cross-validation is done only for the last step of training."
    else:
        try:
            return {"test": judged(fit.y, (yield from fit.cross_validate()), view)}
        except CannotFit as reason:
            why = f"Cross-validation trains on fewer points, and failed. {reason}"
    return {"test": None, "untested": why}
