"""Check our gradient boosting against LightGBM, on the splits of a finished study.

In each trial, LightGBM gets the setting that validation chose for our raw ROC area.

    python -m benchmarks.lightgbm_check FOLDER

writes both test areas to FOLDER/lightgbm.csv. The study must include GBM.
"""

import argparse
from pathlib import Path
from typing import Any

import pandas as pd
from lightgbm import LGBMClassifier

from lecturelib.evaluation import roc_auc
from lecturelib.study import load_results
from lecturelib.study.learners import scores_alone
from lecturelib.study.plan import make_plan


def counterpart(ours: Any, seed: int) -> LGBMClassifier:
    """Return LightGBM with our hyperparameters, and without limits that we lack."""
    return LGBMClassifier(
        n_estimators=ours.n_estimators,
        learning_rate=ours.learning_rate,
        max_depth=ours.max_depth,
        num_leaves=2**ours.max_depth,
        min_child_samples=ours.min_samples_leaf,
        min_child_weight=ours.min_child_weight,
        reg_lambda=ours.l2_regularization,
        max_bin=ours.max_bins,
        subsample=ours.subsample,
        subsample_freq=1,
        random_state=seed,
        n_jobs=1,
        verbose=-1,
    )


def check(folder: Path) -> pd.DataFrame:
    results = load_results(folder)
    plan = make_plan(**{**results.run["settings"], "learners": ["GBM"]})
    wanted = "model == 'GBM' and calibration == 'none' and metric == 'ROC'"
    rows = []
    for row in results.scores.query(wanted).itertuples():
        trial = plan.problems[row.problem].trial(
            plan.splits[row.problem][row.trial - 1]
        )
        ours = plan.entrants[row.problem]["GBM"].setting(row.setting)
        p = scores_alone(counterpart(ours, trial.seed), trial.X, trial.y, trial.X_new)
        theirs = roc_auc(trial.y_test, p[len(trial.y_validation) :])
        rows.append((row.problem, row.trial, row.test, round(theirs, 6)))
    return pd.DataFrame(rows, columns=["problem", "trial", "ours", "lightgbm"])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    areas = check(folder)
    areas.to_csv(folder / "lightgbm.csv", index=False)
    print(areas.groupby("problem", sort=False)[["ours", "lightgbm"]].mean().round(4))
