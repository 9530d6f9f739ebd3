"""Which columns the winner relies on: the ROC area lost when one is shuffled."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from lecturelib._typing import Array, Floats, Ints
from lecturelib.study.learners import scores_of
from lecturelib.study.noise import allowance
from lecturelib.study.retraining import Fitted
from lecturelib.study.splits import at_most
from lecturelib.study.table.errors import standard_error

# The shuffled rows that may be scored for each trial. A table with more columns gets
# fewer shuffles, then fewer rows, and then fewer trials.
BUDGET = 20_000
LEAST_ROWS, MOST_SHUFFLES = 100, 5


def importances(
    fits: list[Fitted], y: Array, units: Sequence[Ints], overlap: float
) -> list[dict[str, Any]]:
    """Return each column's mean loss of ROC area and its margin, the greatest first.

    `units` are ways to number the rows, by what an error should count.
    """
    rng = np.random.RandomState(0)
    least = LEAST_ROWS * len(set(fits[0].columns))
    fits = fits[: max(len(fits) * BUDGET // least, 1)]
    by_trial = [_losses(fit, y, rng) for fit in fits]
    losses = pd.DataFrame([shares.sum() / 2 for shares in by_trial])  # two classes
    # Within a class, a row's share varies about the mean share. Added up by unit, these
    # deviations give the sampling error (DeLong's method, with clusters).
    deviations = pd.concat(
        shares - shares.groupby(y[shares.index]).transform("mean")
        for shares in by_trial
    ) / len(fits)
    sums = [deviations.groupby(each[deviations.index]).sum() for each in units]
    noise = pd.DataFrame(allowance(len(s)) * (s**2).sum() ** 0.5 for s in sums).max()
    return [
        {
            "column": name,
            "loss": float(loss),
            "margin": 2 * standard_error(losses[name], noise[name], overlap),
        }
        for name, loss in losses.mean()
        .sort_values(ascending=False, kind="stable")
        .items()
    ]


def _losses(fit: Fitted, y: Array, rng: np.random.RandomState) -> pd.DataFrame:
    """Return each column's loss of area, shared out among some of the test rows."""
    names = list(dict.fromkeys(fit.columns))
    allowed = max(BUDGET // len(names), LEAST_ROWS)
    kept = at_most(allowed, np.arange(len(fit.rows)), y[fit.rows], rng)
    X, labels = fit.X[kept], y[fit.rows[kept]]
    shuffles = min(allowed // len(kept), MOST_SHUFFLES)
    intact = _shares(labels, scores_of(fit.model, X.copy()))
    losses = {}
    for name in names:
        inputs = np.array(fit.columns) == name
        shuffled = np.vstack([_shuffled(X, inputs, rng) for _ in range(shuffles)])
        scores = np.reshape(scores_of(fit.model, shuffled), (shuffles, -1))
        losses[name] = intact - np.mean([_shares(labels, f) for f in scores], axis=0)
    return pd.DataFrame(losses, index=fit.rows[kept])


def _shuffled(X: Floats, inputs: Array, rng: np.random.RandomState) -> Floats:
    """Shuffle the rows of all the inputs of one column together."""
    X = X.copy()
    X[:, inputs] = rng.permutation(X[:, inputs])
    return X


def _shares(y: Array, f: Floats) -> Floats:
    """Give each row's share of the ROC area. Each class's shares add up to it."""
    below = rankdata(f)  # then, less the rank in its own class: rows of the other below
    for members in (y, ~y):
        below[members] -= rankdata(f[members])
    positives, negatives = y.sum(), (~y).sum()
    return np.where(y, below, positives - below) / (positives * negatives)
