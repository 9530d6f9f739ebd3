"""Whether any model beats the baseline by more than the luck of the test set.

The test is paired: a model and the baseline are scored on the same resampled cases, so
what they share, such as a sample's number of positives, cancels.
"""

import warnings
from collections.abc import Iterator
from functools import cache, partial

import numpy as np
import pandas as pd
from scipy import stats
from threadpoolctl import threadpool_limits

from lecturelib import evaluation
from lecturelib._typing import Array, Floats, Ints
from lecturelib.study.plan import Plan
from lecturelib.study.protocol import FOLDS, LEAST_PROBABILITY, METRICS, SIGN
from lecturelib.study.retraining import Fitted, pooled, retrain
from lecturelib.study.selection import baseline
from lecturelib.study.splits import share_a_test_set, units

RESAMPLES = 100


def gains(plan: Plan, name: str, chosen: pd.DataFrame) -> dict[str, dict[str, float]]:
    """Return, by metric, the best row's gain over the baseline, and that gain's noise.

    A row is a learner and a calibration, with the settings that validation chose. The
    best setting on the test set would not do: it gains something even on random labels.
    """
    problem, splits = plan.problems[name], plan.splits[name]
    trial = cache(lambda number: problem.trial(splits[number - 1]))

    @cache
    def fitted(number: int, model: str, setting: str) -> Fitted:
        entrant = plan.entrants[name][model]
        # One thread gives the workers' result, and they have reported its warnings.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            return retrain(entrant, setting, trial(number), splits[number - 1].test)

    zero = {n: baseline(problem.y, [split]) for n, split in enumerate(splits, 1)}
    rate = float(np.mean([problem.y[split.train].mean() for split in splits]))
    counted = [np.arange(len(problem.y)), *units(problem, splits).values()]
    found = {}
    for metric in METRICS:
        row = _best_row(chosen[chosen["metric"] == metric], SIGN[metric])
        if problem.times is None:  # later trials test the same rows again
            row = row.head(FOLDS)
        if share_a_test_set(splits[:FOLDS]):
            row = row.sort_values("test", kind="stable").iloc[[len(row) // 2]]
        fits = list(map(fitted, row["trial"], row["model"], row["setting"]))
        tested, p = pooled(fits, row["calibration"].iloc[0])
        margins = row["test"] - [zero[number][metric] for number in row["trial"]]
        found[metric] = {
            "gain": float(SIGN[metric] * margins.mean()),
            "noise": max(
                paired_noise(metric, problem.y[tested], p, rate, labels[tested])
                for labels in counted
            ),
        }
    return found


def _best_row(scores: pd.DataFrame, sign: int) -> pd.DataFrame:
    rows = scores.groupby(["model", "calibration"], sort=False)
    return rows.get_group((sign * rows["test"].mean()).idxmax())


def paired_noise(metric: str, y: Array, p: Floats, rate: float, units: Ints) -> float:
    """Return the standard error of the difference between p and the baseline.

    The baseline predicts `rate` for every case; for the F-score, it predicts 1.
    """
    score = getattr(evaluation, METRICS[metric])
    if metric == "MXE":
        score = partial(score, eps=LEAST_PROBABILITY)
    constant = np.full(len(y), 1.0 if metric == "FSC" else rate)
    differences = [
        score(y[rows], p[rows]) - score(y[rows], constant[rows])
        for rows in resamples(y, units, RESAMPLES)
    ]
    return allowance(len(np.unique(units))) * float(np.std(differences, ddof=1))


def resamples(y: Array, units: Ints, count: int) -> Iterator[Ints]:
    """Give the rows of bootstrap samples that draw whole units, and hold both classes.

    A unit is a row, a group or a period.
    """
    labels, unit = np.unique(units, return_inverse=True)
    rng, shares = np.random.default_rng(0), np.full(len(labels), 1 / len(labels))
    while count:
        rows = np.repeat(np.arange(len(y)), rng.multinomial(len(labels), shares)[unit])
        if y[rows].any() and not y[rows].all():
            count -= 1
            yield rows


def allowance(count: int) -> float:
    """Return the factor that keeps two standard errors at 95% with few units."""
    count = max(count, 2)
    return float(np.sqrt(count / (count - 1)) * stats.t.ppf(0.975, count - 1) / 1.96)
