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
from lecturelib.playground.contours import crossings, grid
from lecturelib.playground.data import sample
from lecturelib.playground.fitting import FOLDS, Fit, Slowly
from lecturelib.playground.learner import CannotFit, Stage, Working

SMALL = 32  # the places along each side of the picture of a part
CHECKPOINTS = 21  # the most steps in a learning curve
NARROWINGS = 2
FAINTEST = 0.2  # the shade of a place that is only just on one side of the threshold

Update = dict[str, Any]


class View(NamedTuple):
    """What can change without training again."""

    threshold: float
    cost: float = 1
    test: tuple[str, int] | None = None  # a data set and its noise; or cross-validate
    step: int | None = None  # None is the last


def updates(fit: Fit, view: View, share: float = 1) -> Iterator[Update | None]:
    """Yield quick pictures during training, then the errors, then the details."""
    while not fit.done:
        fit.advance(share)
        if not fit.done:
            stage = fit.at(view.step)
            yield (yield from sketch(fit, stage, view, stage.working()))
    stage = fit.at(view.step)
    working = stage.working()
    yield (yield from sketch(fit, stage, view, working))
    if view.test:
        X, y = sample(*view.test, seed=0)
        f = yield from fit.scores(stage, X, view.test)
        yield {"test": judged(y, f, view)}
    yield {"regions": (yield from regions(fit, stage, view, working, fine=True))}
    yield {"remark": stage.remark() if stage.remark else ""}
    if not view.test:
        yield (yield from cross_validated(fit, stage, view))
    yield {"curve": (yield from learning_curve(fit, view)) if fit.stages[1:] else None}


def sketch(
    fit: Fit, stage: Stage, view: View, working: Working
) -> Generator[None, None, Update]:
    f = yield from fit.scores(stage, fit.X, "training")
    return {
        "step": stage.step,
        "steps": [each.step for each in fit.stages] if fit.done else None,
        "regions": (yield from regions(fit, stage, view, working, fine=False)),
        "training": judged(fit.y, f, view),
        "working": drawn(working),
    }


def regions(
    fit: Fit, stage: Stage, view: View, working: Working, fine: bool
) -> Generator[None, None, Update]:
    """Return the shading, the decision boundary, and the working's dashed lines."""
    learner, stretch = fit.learner, fit.learner.scale.stretch
    known = (stage.step, learner.fine) in fit.known
    size = learner.fine if fine or known else learner.grid
    z = stretch((yield from fit.scores(stage, grid(size), size)))

    def traced(level: float) -> Generator[None, None, list]:
        def z_at(places: NDArray) -> Slowly:
            return stretch((yield from fit.scores(stage, places))) - level

        found = crossings(z - level)
        for _ in range(NARROWINGS if fine else 0):
            yield
            found = yield from found.narrowed(z_at)
        return [rounded(corners(line)) for line in found.lines(stage.square)]

    threshold, *levels = stretch(np.array([view.threshold, *working.levels]))
    lean, dashed = np.tanh((z - threshold) / 2), []
    for level in levels:
        dashed += yield from traced(level)
    return {
        "shading": packed(FAINTEST * np.sign(lean) + (1 - FAINTEST) * lean),
        "boundary": (yield from traced(threshold)),
        "dashed": dashed,
    }


def packed(shades: NDArray) -> str:
    """Write numbers from −1 to 1 as one signed byte each, in base 64."""
    whole = np.round(127 * np.nan_to_num(shades).clip(-1, 1))
    return b64encode(whole.astype(np.int8).tobytes()).decode()


def corners(line: NDArray) -> NDArray:
    """Leave out the places at which a line does not turn."""
    line = line[np.append(True, np.abs(np.diff(line, axis=0)).max(axis=1) > 1e-9)]
    if len(line) < 3:
        return line
    turns = np.diff(np.arctan2(*np.diff(line, axis=0).T))
    return line[np.r_[True, np.abs(turns) > 1e-6, True]]


def rounded(values: ArrayLike) -> list:
    return np.nan_to_num(np.asarray(values, float)).clip(-1e6, 1e6).round(3).tolist()


def drawn(working: Working) -> Update:
    return {
        "note": str(working.note)[:1000],
        "lines": [[str(kind), rounded(points)] for kind, points in working.lines],
        "rings": np.asarray(working.rings, bool).tolist(),
        "sizes": rounded(working.sizes),
        "parts": [[name, packed(f(grid(SMALL)))] for name, f in working.parts],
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
        "roc": rounded(corners(np.column_stack(roc_points(TPs, FPs)))),
        "area": roc_area(TPs, FPs),
    }


def learning_curve(fit: Fit, view: View) -> Generator[None, None, list[list[float]]]:
    """Return rows of a step, its training error and any test error."""

    def errors(stage: Stage) -> Slowly:
        sets = [(fit.X, fit.y), *([sample(*view.test, seed=0)] if view.test else [])]
        together = np.vstack([X for X, _ in sets])  # one call costs less than two
        f = yield from fit.scores(stage, together, ("curve", view.test))
        parts = zip(sets, np.split(f, [len(fit.X)]), strict=False)
        return np.array([error(y, part, view) for (_, y), part in parts])

    first, last = fit.stages[0].step, fit.stages[-1].step
    wanted = np.geomspace(first + 1, last + 1, CHECKPOINTS).round().astype(int) - 1
    if len(fit.stages) <= CHECKPOINTS:
        wanted = np.array([each.step for each in fit.stages])
    rows = []
    for step in sorted({fit.at(step).step for step in wanted}):
        yield
        rows.append([step, *rounded((yield from errors(fit.at(step))))])
    return rows


def cross_validated(
    fit: Fit, stage: Stage, view: View
) -> Generator[None, None, Update]:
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
