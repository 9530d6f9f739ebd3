"""What a comparison on one table shows, and how far it can be trusted."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from lecturelib._typing import Array, Ints
from lecturelib.study.plan import Plan
from lecturelib.study.protocol import METRICS, SIGN
from lecturelib.study.results import ROW, SIGNIFICANCE, Results, paired_p_value
from lecturelib.study.retraining import Fitted, pooled
from lecturelib.study.scoring import Record
from lecturelib.study.selection import Piece, baseline
from lecturelib.study.splits import tested_rows, units
from lecturelib.study.table.decisions import decisions
from lecturelib.study.table.errors import (
    cluster_errors,
    overlap_of,
    sampling_errors,
    standard_error,
)
from lecturelib.study.table.importance import importances
from lecturelib.study.table.winner import calibration_in_use, fit_winner

# Two standard errors would do for one model, but the best of thirty is being judged.
ERRORS_TO_BEAT_BASELINE = 3
LEAST_EFFECT = 0.001  # on the RMS error, which is shown to three decimals


class Verdict:
    """The findings that the summary puts into words."""

    def __init__(
        self, plan: Plan, results: Results, records: Mapping[Piece, Record]
    ) -> None:
        ((name, problem),) = plan.problems.items()
        splits = plan.splits[name]
        self.plan, self.y, self.scores = plan, problem.y, results.scores
        self.scales = results.run["scales"][name]
        self.by_trial = {
            metric: rows.set_index([*ROW, "trial"])["test"].unstack()
            for metric, rows in self.scores.groupby("metric")
        }
        self.baselines = pd.DataFrame(
            [baseline(self.y, [split]) for split in splits], range(1, len(splits) + 1)
        )
        self.blind = chosen_blind(records)
        self.tested, self.units = tested_rows(splits), units(problem, splits)
        self.overlap = overlap_of(splits, problem.split_by)
        means = results.by_metric()["MEAN"].dropna()
        best = (means if len(means) else self.by_trial["ROC"].mean(axis=1)).idxmax()
        winner = dict(zip(ROW, best, strict=True))
        self.winner = {**winner, **_usual_setting(self.scores, winner)}

    def describe(self, costs: tuple[float, float], enrichment: float) -> dict[str, Any]:
        """Return the verdict as run.json keeps it."""
        y, y_tested = self.y, self.y[self.tested]
        counted = list(self.units.values())
        # One thread gives the workers' result, and they have reported its warnings.
        with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
            fits = fit_winner(self.plan, self.scores, self.winner)
            columns = importances(fits, y, counted or [np.arange(len(y))], self.overlap)
        area = self.by_trial["ROC"].mean(axis=1).max()
        alone, noise = _errors(y, area, fits, self.tested, counted)
        rows, p = pooled(fits, calibration_in_use(self.plan, self.winner))
        return {
            "tested": len(y_tested),
            "tested_rare": int(min(y_tested.sum(), (~y_tested).sum())),
            "tested_units": {
                unit: len(np.unique(labels[self.tested]))
                for unit, labels in self.units.items()
            },
            "metrics": {m: self._metric(m, alone[m], noise[m]) for m in METRICS},
            "overall": self.winner,
            "calibration": calibration_effects(self.by_trial["RMS"], self.overlap),
            "importance": columns,
            "decisions": decisions(y[rows], p, costs, enrichment),
        }

    def _metric(self, metric: str, alone: float, noise: float) -> dict[str, Any]:
        found = judge(self.by_trial[metric], SIGN[metric], noise, self.overlap)
        own = self.by_trial[metric].loc[tuple(found[part] for part in ROW)]
        gains = SIGN[metric] * (own - self.baselines[metric])
        needed = ERRORS_TO_BEAT_BASELINE * standard_error(gains, noise, self.overlap)
        scale, blind = self.scales[metric], self.blind[metric]
        return {
            **found,
            **_usual_setting(self.scores[self.scores["metric"] == metric], found),
            "margin": 2 * standard_error(own, alone, self.overlap),
            "baseline": float(scale["baseline"]),
            "beats_baseline": bool(scale["counted"] and gains.mean() > needed),
            "blind": float(blind.mean()),
            "blind_range": [float(blind.min()), float(blind.max())],
            "blind_margin": 2 * standard_error(blind, alone, self.overlap),
        }


def _errors(
    y: Array, area: float, fits: list[Fitted], tested: Ints, counted: list[Ints]
) -> tuple[pd.Series, pd.Series]:
    """Return each metric's sampling error: of a score alone, and of a difference.

    A test set's share of positives moves all models' scores together, so it adds to
    the first only. Counting groups or periods may raise an error, and never lowers it.
    """
    alone = [sampling_errors(y[tested], area, redraw_labels=True)]
    noise = [sampling_errors(y[tested], area, redraw_labels=False)]
    rows, p = pooled(fits, "platt")
    for labels in counted:
        of_score, of_gain = cluster_errors(y[rows], p, labels[rows])
        alone.append(of_score.to_dict())
        noise.append(of_gain.to_dict())
    return pd.DataFrame(alone).max(), pd.DataFrame(noise).max()


def judge(
    scores: pd.DataFrame, sign: int, noise: float, overlap: float
) -> dict[str, Any]:
    """Find the best row of a table of models by trials, and its equals."""
    best = (sign * scores.mean(axis=1)).idxmax()
    own = scores.loc[best].dropna()
    behind = sign * (own - scores)
    tied = [
        model
        for (model, _), row in behind.loc[
            behind.mean(axis=1).sort_values().index
        ].iterrows()
        if row.mean() <= 2 * noise
        or paired_p_value(row.dropna().to_numpy(), overlap) >= SIGNIFICANCE
    ]
    return {
        **dict(zip(ROW, best, strict=True)),
        "mean": float(own.mean()),
        "spread": float(own.std()) if len(own) > 1 else None,
        "tied": [model for model in dict.fromkeys(tied) if model != best[0]],
    }


def chosen_blind(records: Mapping[Piece, Record]) -> pd.DataFrame:
    """Return each trial's test scores when validation rows choose the learner as well.

    Isotonic regression is no candidate: it is fitted to those rows so closely that it
    would nearly always be chosen.
    """
    candidates: dict[int, list[Record]] = defaultdict(list)
    for piece, record in records.items():
        for row in record["settings"]:
            if "error" not in row:
                candidates[piece.trial] += [row["none"], row["platt"]]
    scores: dict[str, dict[int, float]] = defaultdict(dict)
    for metric, sign in SIGN.items():
        for trial, rows in candidates.items():
            merit = sign * np.array([row["validation"][metric] for row in rows])
            test = np.array([row["test"][metric] for row in rows])
            scores[metric][trial] = test[merit == merit.max()].mean()
    return pd.DataFrame(scores)


def calibration_effects(rms: pd.DataFrame, overlap: float) -> dict[str, Any]:
    """Give each learner's RMS error, raw and with the better of the two calibrators."""
    effects = {}
    for model in rms.index.unique("model"):
        own = rms.loc[model].dropna(axis=1)
        means = own.mean(axis=1)
        method = means.drop("none").idxmin()
        gains = (own.loc["none"] - own.loc[method]).to_numpy()
        clear = paired_p_value(gains, overlap) < SIGNIFICANCE / 2  # the better of two
        clear &= abs(gains.mean()) >= LEAST_EFFECT
        effects[model] = {
            "effect": ("helps" if gains.mean() > 0 else "hurts")
            if clear
            else "unclear",
            "method": method,
            "raw": float(means["none"]),
            "calibrated": float(means[method]),
        }
    return effects


def _usual_setting(scores: pd.DataFrame, winner: Mapping[str, Any]) -> dict[str, Any]:
    rows = scores[(scores[ROW] == [winner[part] for part in ROW]).all(axis=1)]
    setting, times = Counter(rows["setting"]).most_common(1)[0]
    return {"setting": setting, "times_chosen": times}
