"""What a comparison will do, settled and checked before any training starts."""

import hashlib
import platform
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from importlib.metadata import version
from itertools import groupby
from typing import Any

import lecturelib
from lecturelib._typing import ArrayLike
from lecturelib.datasets import Dataset
from lecturelib.models._base import check_choice, check_number
from lecturelib.study import grids
from lecturelib.study.folder import FORMAT
from lecturelib.study.learners import Entrant, Learner, as_code
from lecturelib.study.problems import Problem, load_problems
from lecturelib.study.protocol import PRESETS, Split
from lecturelib.study.selection import Piece
from lecturelib.study.splits import group_codes, split_problem, time_ranks
from lecturelib.study.workers import Job

LIBRARIES = ("numpy", "scipy", "numba", "scikit-learn", "pandas")


@dataclass(frozen=True)
class Plan:
    """The settings, and each problem's data, splits and entrants, by name."""

    settings: dict[str, Any]
    problems: dict[str, Problem]
    splits: dict[str, list[Split]]
    entrants: dict[str, dict[str, Entrant]]

    def pieces(self) -> list[Piece]:
        """List the pieces, with every problem's first trial first."""
        return [
            Piece(problem, trial, model, batch)
            for trial in range(1, self.settings["trials"] + 1)
            for problem, entrants in self.entrants.items()
            for model, entrant in entrants.items()
            for batch in range(len(entrant.batches))
        ]

    def jobs(self, pieces: Iterable[Piece]) -> Iterator[Job]:
        """Give the job of each piece, holding few trials' data at a time."""
        for (problem, number), group in groupby(pieces, lambda piece: piece[:2]):
            trial = self.problems[problem].trial(self.splits[problem][number - 1])
            for piece in group:
                entrant = self.entrants[problem][piece.model]
                yield Job(
                    piece, entrant.batches[piece.batch], entrant.standardise, trial
                )

    def has_only_our_estimators(self) -> bool:
        return all(
            type(setting).__module__.startswith("lecturelib.")
            for entrants in self.entrants.values()
            for entrant in entrants.values()
            for batch in entrant.batches
            for setting in batch.settings
        )

    def describe(self) -> dict[str, Any]:
        """Return the part of run.json that is known before training."""
        return {
            "format_version": FORMAT,
            "status": "planned",
            "settings": self.settings,
            "data": {name: self._data(name) for name in self.problems},
            "seeds": {
                name: [s.seed for s in each] for name, each in self.splits.items()
            },
            "grids": {
                name: _grids(each.values()) for name, each in self.entrants.items()
            },
            "versions": {
                "lecturelib": lecturelib.__version__,
                "python": platform.python_version(),
                **{library: version(library) for library in LIBRARIES},
            },
        }

    def _data(self, name: str) -> dict[str, Any]:
        problem, split = self.problems[name], self.splits[name][0]
        return {
            "sha256": problem.checksum(),
            "rows": len(problem.y),
            "inputs": problem.X.shape[1],
            "positives": int(problem.y.sum()),
            "train": len(split.train),
            "validation": len(split.validation),
            "test": len(split.test),
        }


def make_plan(
    preset: str,
    problems: Sequence[str | Dataset | Problem] | None,
    learners: Sequence[str | Learner] | None,
    trials: int,
    seed: int,
    groups: ArrayLike | None = None,
    times: ArrayLike | None = None,
) -> Plan:
    check_choice("preset", preset, PRESETS)
    check_number("trials", trials, integer=True, at_least=1, at_most=1000)
    check_number("seed", seed, integer=True, at_least=0, below=2**32)
    wanted = [_known(each) for each in _listed("learners", learners, grids.LEARNERS)]
    names = _distinct(
        "learner", [each if isinstance(each, str) else each.name for each in wanted]
    )
    given = _listed("problems", problems, PRESETS[preset].problems)
    if groups is None and times is None:
        _warn_of_unused_groups(given)
    loaded = load_problems(given)
    settings: dict[str, Any] = {
        "preset": preset,
        "problems": _distinct("problem", [problem.name for problem in loaded]),
        "learners": names,
        "trials": int(trials),
        "seed": int(seed),
    }
    if "MEAN" in settings["problems"]:
        raise ValueError(
            "A problem cannot be called MEAN, as a column of the tables is."
        )
    if groups is not None or times is not None:
        loaded = [_with_units(loaded, groups, times)]
        settings["split"] = loaded[0].split_by
    splits, entrants = {}, {}
    for problem in loaded:
        splits[problem.name] = split_problem(problem, PRESETS[preset], trials, seed)
        n = min(len(split.train) for split in splits[problem.name])
        entrants[problem.name] = {
            name: each._entrant
            if isinstance(each, Learner)
            else grids.entrant(each, preset, n, problem.X.shape[1])
            for name, each in zip(names, wanted, strict=True)
        }
    return Plan(
        settings, {problem.name: problem for problem in loaded}, splits, entrants
    )


def _warn_of_unused_groups(problems: list[Any]) -> None:
    for each in problems:
        if isinstance(each, Dataset) and each.groups is not None:
            warnings.warn(
                f"The rows of {each.name} come in groups, but are split at random, so "
                "the scores may be too good; give compare groups=data.groups.",
                stacklevel=4,
            )


def _with_units(problems: list[Problem], groups: Any, times: Any) -> Problem:
    if len(problems) > 1:
        raise ValueError(
            "groups and times describe the rows of one problem, and there are "
            f"{len(problems)}; name one in problems."
        )
    rows = len(problems[0].y)
    return replace(
        problems[0],
        groups=None if groups is None else group_codes(groups, rows),
        times=None if times is None else time_ranks(times, rows),
    )


def _listed(what: str, given: Any, usual: Iterable[str]) -> list[Any]:
    if given is None:
        return list(usual)
    items = (
        [given]
        if isinstance(given, str) or not isinstance(given, Iterable)
        else list(given)
    )
    if not items:
        raise ValueError(f"The list of {what} is empty.")
    return items


def _known(learner: Any) -> str | Learner:
    if isinstance(learner, Learner):
        return learner
    if not isinstance(learner, str):
        raise ValueError(f"Enter your own estimator as Learner('name', {learner!r}).")
    if learner.upper() not in grids.NAMES:
        raise ValueError(
            f"There is no learner called {learner!r}; "
            f"choose from {', '.join(grids.NAMES)}."
        )
    return learner.upper()


def _distinct(what: str, names: list[str]) -> list[str]:
    name, count = Counter(names).most_common(1)[0]
    if count > 1:
        raise ValueError(f"The {what} {name!r} is listed {count} times.")
    return names


def _grids(entrants: Iterable[Entrant]) -> dict[str, Any]:
    """Count the settings, and hash them, so that a changed grid is noticed."""
    listed = [
        (entrant.standardise, [as_code(setting) for setting in batch.settings])
        for entrant in entrants
        for batch in entrant.batches
    ]
    return {
        "settings": sum(len(codes) for _, codes in listed),
        "sha256": hashlib.sha256(repr(listed).encode()).hexdigest(),
    }
