"""Choosing settings, and putting their scores on one scale for all problems."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lecturelib._typing import Array
from lecturelib.study.protocol import CALIBRATIONS, SIGN, Split
from lecturelib.study.scoring import Record, eight_metrics

KEYS = ["problem", "trial", "model", "calibration", "metric"]
COLUMNS = [*KEYS, "setting", "test", "normalised", "opt_sel"]
# A problem and metric count in the means only if the best row beats the baseline by
# this many standard errors. Two would do for one model, but this is the best of thirty.
NOISE_MULTIPLE = 3


class Piece(NamedTuple):
    problem: str
    trial: int  # from 1
    model: str
    batch: int


def select(records: Mapping[Piece, Record]) -> tuple[pd.DataFrame, dict[str, Any]]:
    """Choose settings by their validation scores; of equals, the first in the grid.

    Returns the chosen settings with their test scores beside the best test score of
    any setting, and the curves of the chosen ones, averaged over the trials.
    """
    candidates: dict[tuple[str, int, str], list[Any]] = defaultdict(list)
    for piece, record in records.items():
        working = [row for row in record["settings"] if "error" not in row]
        candidates[piece[:3]] += [(row, record["curves"]) for row in working]
    rows, curves = [], defaultdict(list)
    for (problem, trial, model), settings in candidates.items():
        for calibration in CALIBRATIONS if settings else ():
            for metric, sign in SIGN.items():
                validation, test = (
                    sign
                    * np.array([row[calibration][part][metric] for row, _ in settings])
                    for part in ("validation", "test")
                )
                best = validation.argmax()
                chosen, drawn = settings[best]
                key = (problem, trial, model, calibration, metric)
                rows.append(
                    (*key, chosen["setting"], sign * test[best], sign * test.max())
                )
                if curve := drawn.get(f"{calibration} {metric}"):
                    curves[problem, model, calibration, metric].append(curve)
    averaged: dict[str, Any] = {}
    for (problem, model, calibration, metric), trials in curves.items():
        entry = averaged.setdefault(problem, {}).setdefault(model, {})
        name, digits = ("roc", 4) if metric == "ROC" else ("reliability", 2)
        mean = np.mean(trials, axis=0).round(digits).tolist()
        entry.setdefault(calibration, {})[name] = mean
    return pd.DataFrame(rows, columns=[*KEYS, "setting", "test", "best_test"]), averaged


def baseline(y: Array, splits: Sequence[Split]) -> dict[str, float]:
    """Score the training set's positive rate as every prediction; for F-score, 1."""
    trials = []
    for split in splits:
        y_test = y[split.test]
        trials.append(
            eight_metrics(y_test, np.full(len(y_test), y[split.train].mean()))
        )
        trials[-1]["FSC"] = 2 * y_test.mean() / (1 + y_test.mean())
    return pd.DataFrame(trials).mean().to_dict()


def scales(
    chosen: pd.DataFrame,
    zero: Mapping[str, float],
    gains: Mapping[str, Mapping[str, float]],
) -> dict[str, Any]:
    """Return, for each metric of one problem, the scores that become 0 and 1."""
    result = {}
    for metric, sign in SIGN.items():
        best = sign * (sign * chosen.loc[chosen["metric"] == metric, "best_test"]).max()
        gain, noise = gains[metric]["gain"], gains[metric]["noise"]
        result[metric] = {
            "baseline": zero[metric],
            "best": float(best),
            "gain": gain,
            "noise": noise,
            "counted": bool(gain > NOISE_MULTIPLE * noise + 1e-12),
        }
    return result


def normalise(chosen: pd.DataFrame, scale: Mapping[str, Any]) -> pd.DataFrame:
    """Add the normalised scores; they are NaN where the scale is within the noise."""
    ends = [scale[row.problem][row.metric] for row in chosen.itertuples()]
    zero = np.array([each["baseline"] for each in ends])
    one = np.array([each["best"] if each["counted"] else np.nan for each in ends])
    return chosen.assign(
        normalised=(chosen["test"] - zero) / (one - zero),
        opt_sel=(chosen["best_test"] - zero) / (one - zero),
    )[COLUMNS].round({"test": 6, "normalised": 4, "opt_sel": 4})
