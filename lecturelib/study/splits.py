"""Splits for rows that are not independent: by group, by time, or by both."""

import zlib
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
import pandas as pd

from lecturelib._typing import Array, ArrayLike, Ints
from lecturelib.evaluation import stratified_folds
from lecturelib.study.problems import Problem
from lecturelib.study.protocol import FOLDS, Preset, Split, split_trials

PARTS = ("training", "validation", "test")
# An error cannot be estimated from fewer groups or periods than this.
LEAST_TESTED = 3


def split_problem(
    problem: Problem, preset: Preset, trials: int, seed: int
) -> list[Split]:
    """Return the split of each trial, of the kind that the problem needs."""
    y, groups, times = problem.y, problem.groups, problem.times
    rng = np.random.RandomState([seed, zlib.crc32(problem.name.encode())])
    if times is not None:
        each_trial = _by_time(times, trials)
        if groups is not None:
            each_trial = (_apart(parts, (2, 1, 1), groups, rng) for parts in each_trial)
    elif groups is not None:
        each_trial = _by_group(y, groups, trials, rng)
    else:
        return split_trials(problem.name, y, preset, trials, seed)
    held = preset.drawn // FOLDS
    limits, splits = (preset.drawn - held, held, preset.most_test), []
    for trial, parts in enumerate(each_trial, 1):
        _check_classes(problem, parts, trial)
        train, validation, test = (
            at_most(most, rows, y, rng)
            for most, rows in zip(limits, parts, strict=True)
        )
        splits.append(Split(train, validation, test, int(rng.randint(2**31 - 1))))
    for unit, labels in units(problem, splits).items():
        if (count := len(np.unique(labels[tested_rows(splits)]))) < LEAST_TESTED:
            raise ValueError(
                f"There are too few {unit}s among the test rows: the comparison needs "
                f"{LEAST_TESTED} and has {count}, so ask for more trials."
            )
    return splits


def share_a_test_set(splits: Sequence[Split]) -> bool:
    return all(np.array_equal(split.test, splits[0].test) for split in splits)


def tested_rows(splits: Sequence[Split]) -> Ints:
    return np.unique(np.hstack([split.test for split in splits]))


def units(problem: Problem, splits: Sequence[Split]) -> dict[str, Ints]:
    """Give each tested row's group and period: the things that an error counts.

    Each trial tests on one period. With under five trials, the tested times are cut
    into five periods instead.
    """
    found = {} if problem.groups is None else {"group": problem.groups}
    if (times := problem.times) is not None:
        if len(splits) >= FOLDS:
            starts = np.array([times[split.test].min() for split in splits])
        else:
            shares = np.arange(FOLDS) / FOLDS
            starts = np.quantile(times[tested_rows(splits)], shares, method="higher")
        found["period"] = np.searchsorted(np.unique(starts), times, side="right")
    return found


def hold_out_latest(
    times: ArrayLike, groups: ArrayLike | None = None, seed: int = 0
) -> tuple[Ints, Ints]:
    """Split the rows into the earlier four fifths and the latest fifth.

    Rows with the same time stay together, so the shares are approximate.

    Parameters
    ----------
    times : a number or a date for each row.
    groups : if given, a group with rows on both sides keeps those of one side only.
    seed : decides which side that is.

    Returns
    -------
    earlier, latest : row indices.

    Examples
    --------
    >>> hold_out_latest([2024, 2021, 2023, 2022, 2020])
    (array([1, 2, 3, 4]), array([0]))
    """
    ranks = time_ranks(times, np.size(times))
    if not ranks.any():
        raise ValueError("All the rows have the same time, so none is the latest.")
    late = ranks >= _latest_fifth(ranks)
    parts: list[Ints] = [np.flatnonzero(~late), np.flatnonzero(late)]
    if groups is not None:
        codes, rng = group_codes(groups, len(ranks)), np.random.RandomState(seed)
        parts = _apart(parts, (2, 1), codes, rng)
    return parts[0], parts[1]


def group_codes(groups: Any, rows: int) -> Ints:
    """Number the groups from 0, in order of appearance."""
    return pd.factorize(_one_a_row("groups", groups, rows))[0]


def time_ranks(times: Any, rows: int) -> Ints:
    """Number the different times from 0, the earliest first."""
    values = _one_a_row("times", times, rows)
    if pd.api.types.infer_dtype(values) in ("string", "mixed", "mixed-integer"):
        raise ValueError(
            "times must be numbers or dates, since text does not sort by time; "
            "convert it with pandas.to_datetime."
        )
    return pd.factorize(values, sort=True)[0]


def _one_a_row(name: str, given: Any, rows: int) -> Array:
    if np.shape(given) != (rows,):
        raise ValueError(
            f"{name} must have one value for each of the {rows:,} rows; "
            f"its shape is {np.shape(given)}."
        )
    values = pd.Series(given)
    if missing := values.isna().sum():
        raise ValueError(f"{name} has no value for {missing:,} of the rows.")
    return values.to_numpy()


def _by_group(
    y: Array, groups: Ints, trials: int, rng: np.random.RandomState
) -> Iterator[list[Ints]]:
    """Deal the groups into five folds: three train, one validates and one tests."""
    positive, negative = np.bincount(groups, y) > 0, np.bincount(groups, ~y) > 0
    if len(positive) < FOLDS:
        raise ValueError(
            f"There are too few groups: a split by group needs {FOLDS}, and the rows "
            f"have {len(positive)}."
        )
    for kind, count in (("positive", positive.sum()), ("negative", negative.sum())):
        if count < FOLDS:
            raise ValueError(
                f"Too few groups have a {kind} row: a split by group needs {FOLDS}, "
                f"so that every part has both classes, and only {count} can be found."
            )
    # Negative, mixed and positive groups are dealt in that order. So the groups that
    # hold a class follow one another, and any five of them reach all five folds.
    kinds = positive.astype(int) - negative
    for trial in range(trials):
        if trial % FOLDS == 0:
            dealt = stratified_folds(kinds, FOLDS, random_state=rng)
            folds = [np.flatnonzero(np.isin(groups, held)) for _, held in dealt]
        test, validation, *train = folds[trial % FOLDS :] + folds[: trial % FOLDS]
        yield [np.hstack(train), validation, test]


def _by_time(times: Ints, trials: int) -> Iterator[list[Ints]]:
    """Test each trial on one period, the latest first, and train on what came before.

    A period holds a fifth of the rows, or less, so that all of them fit in the later
    half. The latest fifth of the rows before it are the validation part.
    """
    count = times.max() + 1
    if count < LEAST_TESTED + 2:
        raise ValueError(
            f"There are too few different times: a split by time needs "
            f"{LEAST_TESTED + 2}, and the rows have {count}."
        )
    if count < trials + 2:
        raise ValueError(
            f"There are too few different times for {trials} trials: the rows have "
            f"{count}, so ask for {count - 2} trials."
        )
    width, end = min(1 / FOLDS, 0.5 / trials), count
    for trial in range(1, trials + 1):
        room = 2 + trials - trial  # for the earlier trials, and their first two parts
        start = int(np.clip(_time_at(1 - trial * width, times), room, end - 1))
        edges = [0, _latest_fifth(times[times < start]), start, end]
        part = np.searchsorted(edges, times, side="right") - 1
        yield [np.flatnonzero(part == index) for index in range(len(PARTS))]
        end = start


def _time_at(share: float, times: Ints) -> int:
    """Return the time, from the second on, that has nearest this share before it."""
    before = np.bincount(times).cumsum()[:-1] / len(times)
    return int(np.abs(before - share).argmin()) + 1


def _latest_fifth(times: Ints) -> int:
    return _time_at(1 - 1 / FOLDS, times)


def _apart(
    parts: list[Ints], odds: Sequence[int], groups: Ints, rng: np.random.RandomState
) -> list[Ints]:
    """Give each group to one of the parts that it occurs in, at random by the odds."""
    waits = np.full((len(parts), groups.max() + 1), np.inf)
    for wait, rows, rate in zip(waits, parts, odds, strict=True):
        present = np.unique(groups[rows])
        wait[present] = rng.exponential(1 / rate, len(present))
    home = waits.argmin(axis=0)
    return [rows[home[groups[rows]] == index] for index, rows in enumerate(parts)]


def at_most(most: int, rows: Ints, y: Array, rng: np.random.RandomState) -> Ints:
    """Sample the rows with the classes in proportion, and neither of them lost."""
    rows = rng.permutation(rows)
    by_class = np.argsort(y[rows], kind="stable")
    picks = np.linspace(0, len(rows) - 1, min(most, len(rows))).round().astype(int)
    return rows[np.sort(by_class[picks])]


def _check_classes(problem: Problem, parts: list[Ints], trial: int) -> None:
    for name, rows in zip(PARTS, parts, strict=True):
        for kind, value in (("positive", True), ("negative", False)):
            if not (problem.y[rows] == value).any():
                raise ValueError(
                    f"Split by {problem.split_by}, the {name} part of trial {trial} "
                    f"has no {kind} row, and every part needs both classes: "
                    f"{'ask for fewer trials, or ' * (trial > 1)}use more data."
                )
