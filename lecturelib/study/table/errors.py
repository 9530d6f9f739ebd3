"""How far a score could move with another sample of rows, groups or periods.

Two things make a score uncertain. The trials train on different rows, which shows in
their spread. And the test rows are only a sample: when the trials share them, no number
of trials reveals that.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import expit, logit, ndtri

from lecturelib._typing import Array, Floats, Ints
from lecturelib.study.noise import allowance, resamples
from lecturelib.study.protocol import OVERLAP, Split
from lecturelib.study.scoring import eight_metrics
from lecturelib.study.selection import baseline
from lecturelib.study.splits import share_a_test_set

SIMULATIONS = 100
RESAMPLES = 200


def overlap_of(splits: Sequence[Split], split_by: str) -> float:
    """Return the term of Nadeau and Bengio's correction; 0 for a shared test set."""
    if share_a_test_set(splits):
        return 0.0
    return OVERLAP if split_by else len(splits[0].test) / len(splits[0].train)


def standard_error(trials: pd.Series, noise: float, overlap: float) -> float:
    """Combine the spread of a model's trials with the test rows' sampling error."""
    count = trials.count()
    between = trials.std() * np.sqrt(1 / count + overlap) if count > 1 else 0.0
    # Where the test rows rotate, the spread already includes their sampling error.
    return float(max(between, noise) if overlap else np.hypot(between, noise))


def sampling_errors(y: Array, area: float, redraw_labels: bool) -> dict[str, float]:
    """Return each metric's standard deviation over test sets like the one labelled y.

    The model is a stand-in with the given ROC area: its score is normal in each class,
    and its probabilities are exact. No test set shows an area to be nearer to 1 than
    one wrong row would leave it.
    """
    rare = min(y.sum(), (~y).sum())
    d = np.sqrt(2) * ndtri(np.clip(area, 0.55, 1 - 0.5 / (rare + 1)))
    rng = np.random.default_rng(0)
    samples: list[dict[str, float]] = []
    while len(samples) < SIMULATIONS:
        labels = rng.choice(y, len(y)) if redraw_labels else y
        if labels.any() and not labels.all():
            z = rng.standard_normal(len(y)) + d * (labels - 0.5)
            samples.append(eight_metrics(labels, expit(d * z + logit(y.mean()))))
    return pd.DataFrame(samples).std().to_dict()


def cluster_errors(y: Array, p: Floats, units: Ints) -> tuple[pd.Series, pd.Series]:
    """Return each metric's standard error, and that of its gain over the baseline.

    This is the bootstrap, drawing whole groups or periods.
    """
    everyone, scores, baselines = np.arange(len(y)), [], []
    for rows in resamples(y, units, RESAMPLES):
        scores.append(eight_metrics(y[rows], p[rows]))
        baselines.append(baseline(y, [Split(everyone, everyone[:0], rows, 0)]))
    table, wider = pd.DataFrame(scores), allowance(len(np.unique(units)))
    return wider * table.std(), wider * (table - pd.DataFrame(baselines)).std()
