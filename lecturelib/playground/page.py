"""The functions that the page calls. Arguments and results are JSON.

`types.d.ts`, beside the page's scripts, gives their shapes. NumPy's warnings are off
here, since `fitting.checked` tells the reader about outputs that overflow.
"""

from collections.abc import Iterator
from time import perf_counter
from typing import Any

import numpy as np

from lecturelib.playground import data, editing
from lecturelib.playground.controls import Control, settle
from lecturelib.playground.fitting import FOLDS, Fit, checked
from lecturelib.playground.learner import CannotFit, Working, signed
from lecturelib.playground.learners import LEARNERS
from lecturelib.playground.pictures import Update, View, drawn, updates

# By side of the page: the latest fit, and all that it was made from.
FITS: dict[str, tuple[list, Fit]] = {}
COMING: dict[str, Iterator[Update | None]] = {}

HURRY = 0.04  # seconds; a first picture that took longer comes without its test error


def ready() -> None:
    """Do nothing. The page's first call imports this module, which takes a moment."""


def catalogue() -> dict[str, Any]:
    """Describe the controls. The build puts this in the page."""

    def described(controls: dict[str, Control]) -> dict[str, Any]:
        return {name: control.described() for name, control in controls.items()}

    learners = {
        name: {
            "title": learner.title,
            "controls": described(learner.controls),
            "files": editing.files_of(learner),
            "function": learner.function,
            "step": learner.step,
        }
        for name, learner in LEARNERS.items()
    }
    return {
        "learners": learners,
        "options": described(data.CONTROLS),
        "edge": data.EDGE,
        "mostPoints": data.MOST_POINTS,
        "testPoints": data.TEST_POINTS,
        "folds": FOLDS,
    }


def sources() -> dict[str, str]:
    """Return the text of each file that a reader may edit."""
    files = {file for each in LEARNERS.values() for file in editing.files_of(each)}
    return {file: editing.source(file) for file in sorted(files)}


def points(options: dict[str, Any]) -> dict[str, list]:
    """Return a data set's training points and test points, as rows of x₁, x₂ and y."""
    if options["data"] == data.OWN:
        return {"training": [], "test": []}
    training, test = (
        np.column_stack(data.sample(options["data"], options["noise"], seed=seed))
        for seed in (options["seed"], 0)
    )
    return {"training": training[: options["n"]].tolist(), "test": test.tolist()}


def work(job: dict[str, Any], share: float = 1) -> Iterator[Update | None]:
    """Yield updates to one side's picture. None gives the page a chance to stop."""
    try:
        threshold, cost = job["settings"]["threshold"], job["options"]["cost"]
        view = View(threshold, cost, tested_on(job), job["step"])
        yield from updates(fit_for(job), view, share)
    except CannotFit as reason:
        FITS.pop(job["side"], None)
        yield {"problem": str(reason)}
    except (Exception, SystemExit) as error:
        FITS.pop(job["side"], None)
        problem = "The learner’s code stopped with an error."
        yield {
            "problem": problem,
            "traceback": editing.short_traceback(error, job["edits"]),
        }


def fit_for(job: dict[str, Any]) -> Fit:
    """Return that side's latest fit if it is the right one, or else start a new one."""
    settings = settle(LEARNERS[job["learner"]].controls, job["settings"])
    del settings["threshold"]
    if len(job["points"]) > data.MOST_POINTS:
        raise CannotFit(f"The playground holds at most {data.MOST_POINTS} points.")
    inputs = [job["learner"], settings, job["points"], job["edits"], job["run"]]
    if job["side"] not in FITS or FITS[job["side"]][0] != inputs:
        table = np.array(job["points"], float).reshape(-1, 3)
        learner = editing.edited(job["learner"], job["edits"], job["run"])
        fit = Fit(learner, settings, table[:, :2], table[:, 2].astype(int))
        FITS[job["side"]] = inputs, fit
    return FITS[job["side"]][1]


def tested_on(job: dict[str, Any]) -> tuple[str, int] | None:
    options = job["options"]
    new = options["data"] != data.OWN and options["test"] == "new"
    return (options["data"], options["noise"]) if new else None


@np.errstate(all="ignore")
def inspect(job: dict[str, Any], place: list[float], idle: bool) -> Update | None:
    """Explain the output at one place.

    If the side is idle, its picture may have come from the build, with no model yet.
    """
    if idle:
        fit = fit_for(job)
        while not fit.done:
            fit.advance()
    if job["side"] not in FITS or not (fit := FITS[job["side"]][1]).stages:
        return None
    stage, x = fit.at(job["step"]), np.array(place, float)
    (f,) = checked(stage, x[None])
    more = drawn(stage.explain(x) if stage.explain else Working(""))
    where = ", ".join(map(signed, x))
    note = f"At ({where}), the {fit.learner.scale.name} is {signed(f)}. {more['note']}"
    return {"note": note.strip(), "lines": more["lines"], "place": place}


@np.errstate(all="ignore")
def begin(job: dict[str, Any], busy: int = 1) -> Update:
    """Drop what that side was doing, and return a quick picture of the new job.

    While the reader drags, the page has time for nothing else. The `busy` sides take
    turns, so they share the time.
    """
    until, picture = perf_counter() + HURRY / busy, Update()
    COMING[job["side"]] = coming = work(job, 1 / busy)
    for update in coming:
        picture |= update or {}
        late = perf_counter() > until and job["step"] is None
        test_is_next = picture.get("steps") and tested_on(job) and "test" not in picture
        if picture and (late or not test_is_next):
            break
    return picture


@np.errstate(all="ignore")
def more(side: str) -> Update:
    """Work a little longer on that side's job."""
    return next(COMING[side], {"done": True}) or {}


@np.errstate(all="ignore")
def finished(job: dict[str, Any]) -> Update:
    """Return the whole picture, as the page has it after the last update."""
    picture: Update = {}
    for update in work(job):
        picture |= update or {}
    return picture
