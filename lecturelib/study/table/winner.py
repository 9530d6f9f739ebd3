"""The winner trained again on each trial, to see what it does with the test rows."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from lecturelib.study.learners import gives_margins
from lecturelib.study.plan import Plan
from lecturelib.study.protocol import FOLDS
from lecturelib.study.retraining import Fitted, retrain


def fit_winner(
    plan: Plan, scores: pd.DataFrame, winner: Mapping[str, Any]
) -> list[Fitted]:
    """Fit, in each trial, the setting that its validation rows chose for RMS error."""
    ((name, problem),) = plan.problems.items()
    entrant = plan.entrants[name][winner["model"]]
    chosen = scores[
        (scores["model"] == winner["model"])
        & (scores["calibration"] == winner["calibration"])
        & (scores["metric"] == "RMS")
    ]
    if problem.times is None:  # later trials add time, and little else
        chosen = chosen.head(FOLDS)
    splits = [plan.splits[name][number - 1] for number in chosen["trial"]]
    return [
        retrain(entrant, code, problem.trial(split), split.test)
        for code, split in zip(chosen["setting"], splits, strict=True)
    ]


def calibration_in_use(plan: Plan, winner: Mapping[str, Any]) -> str:
    """Return the winner's calibration; Platt's, if it has no probabilities without."""
    (entrants,) = plan.entrants.values()
    setting = entrants[winner["model"]].setting(winner["setting"])
    if winner["calibration"] == "none" and gives_margins(setting):
        return "platt"
    return winner["calibration"]
