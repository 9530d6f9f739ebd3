"""A chosen setting trained again, for its predictions. A piece keeps only metrics."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from lecturelib._typing import Floats, Ints
from lecturelib.study.learners import Entrant, gives_margins, scores_of, seeded
from lecturelib.study.problems import Trial
from lecturelib.study.scoring import three_ways


@dataclass(frozen=True)
class Fitted:
    """One trial's model, with the test rows' indices, inputs and probabilities."""

    model: Any
    columns: list[str]  # for a user's table, its column for each input
    rows: Ints
    X: Floats
    p: dict[str, Floats]  # by calibration


def retrain(entrant: Entrant, code: str, trial: Trial, rows: Ints) -> Fitted:
    """Fit the setting that is written as `code`, and predict the test `rows`."""
    setting, held = entrant.setting(code), len(trial.y_validation)
    model = seeded(setting, trial.seed)
    if entrant.standardise:
        model = make_pipeline(StandardScaler(), model)
    model.fit(trial.X.copy(), trial.y.astype(int))
    f = np.asarray(scores_of(model, trial.X_new.copy()), np.float64)
    ways = three_ways(f, trial.y_validation, gives_margins(setting))
    p = {calibration: each[held:].clip(0, 1) for calibration, each in ways.items()}
    return Fitted(model, trial.columns, rows, trial.X_new[held:], p)


def pooled(fits: list[Fitted], calibration: str) -> tuple[Ints, Floats]:
    """Return the tested rows, and their probabilities when first tested."""
    rows, first = np.unique(np.hstack([fit.rows for fit in fits]), return_index=True)
    return rows, np.hstack([fit.p[calibration] for fit in fits])[first]
