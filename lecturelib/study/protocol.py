"""The fixed parts of the comparison: its metrics, calibrations, presets and splits."""

import zlib
from dataclasses import dataclass

import numpy as np

from lecturelib._typing import Array, Ints
from lecturelib.datasets import PROBLEMS
from lecturelib.evaluation import holdout_split, stratified_folds

# The paper's abbreviations, and the functions in `lecturelib.evaluation`.
METRICS = {
    "ACC": "accuracy",
    "FSC": "f_score",
    "LFT": "lift",
    "ROC": "roc_auc",
    "APR": "average_precision",
    "BEP": "break_even_point",
    "RMS": "rms_error",
    "MXE": "cross_entropy",
}
METRIC_TITLES = {
    "ACC": "accuracy",
    "FSC": "F-score",
    "LFT": "lift",
    "ROC": "ROC area",
    "APR": "average precision",
    "BEP": "break-even point",
    "RMS": "RMS error",
    "MXE": "cross-entropy",
}
LEARNER_TITLES = {
    "SVM": "the support vector machine",
    "ANN": "the neural network",
    "LR": "logistic regression",
    "NB": "naive Bayes",
    "KNN": "nearest neighbours",
    "RF": "the random forest",
    "DT": "the decision tree",
    "BAG-DT": "bagged trees",
    "BST-DT": "boosted trees",
    "BST-STMP": "boosted stumps",
    "GBM": "gradient boosting",
    "ANN-RELU": "the ReLU network trained with Adam",
}
# A score times its sign is better when it is higher.
SIGN = {metric: -1 if metric in ("RMS", "MXE") else 1 for metric in METRICS}
CALIBRATION_TITLES = {"none": "raw", "platt": "Platt", "isotonic": "isotonic"}
CALIBRATIONS = tuple(CALIBRATION_TITLES)
# Cross-entropy takes no probability to be nearer than this to 0 or 1. A trial's 30,000
# cases could not confirm a smaller one.
LEAST_PROBABILITY = 1e-6
FOLDS = 5
# Trials that test on different groups or periods still share training rows. This is the
# term that allows for it in Nadeau and Bengio's correction: test over training folds.
OVERLAP = 1 / (FOLDS - 2)
LEAST_OF_A_CLASS = 10


@dataclass(frozen=True)
class Preset:
    problems: tuple[str, ...]
    drawn: int  # the cases that are shared out between training and validation
    most_test: int


PRESETS = {
    "quick": Preset(("hs", "digits", "breast_cancer"), 1250, 2000),
    "standard": Preset(PROBLEMS, 5000, 25_000),
    "paper": Preset(PROBLEMS, 5000, 25_000),
}


@dataclass(frozen=True)
class Split:
    """The rows of one trial, and the seed of its learners."""

    train: Ints
    validation: Ints
    test: Ints
    seed: int


def split_trials(
    name: str, y: Array, preset: Preset, trials: int, seed: int
) -> list[Split]:
    """Return the split of each trial, which never depends on the inputs.

    The preset's cases are drawn, and the rest are the test set. Each of five folds of
    the drawn cases is the validation set of one trial. If that would leave fewer test
    cases than a fold has, all the cases are dealt into five folds instead: each trial
    tests on one, validates on the next, and trains on the other three. Every five
    trials start from a new draw. All the splits are stratified.
    """
    splits: list[Split] = []
    for draw in range(-(-trials // FOLDS)):
        rng = np.random.RandomState([seed, zlib.crc32(name.encode()), draw])
        if len(y) >= preset.drawn + preset.drawn // FOLDS:
            rest, drawn = holdout_split(y, preset.drawn, random_state=rng)
            if len(rest) > preset.most_test:
                rest = rest[
                    holdout_split(y[rest], preset.most_test, random_state=rng)[1]
                ]
            _check_classes(name, y[drawn], f"the {len(drawn):,} rows drawn from it")
            folds = stratified_folds(y[drawn], FOLDS, random_state=rng)
            parts = [(drawn[train], drawn[held], rest) for train, held in folds]
        else:
            _check_classes(name, y, "it")
            fold = [held for _, held in stratified_folds(y, FOLDS, random_state=rng)]
            turns = [fold[k:] + fold[:k] for k in range(FOLDS)]
            parts = [(rng.permutation(np.hstack(f[2:])), f[1], f[0]) for f in turns]
        splits += [Split(*part, seed=int(rng.randint(2**31 - 1))) for part in parts]
    return splits[:trials]


def _check_classes(name: str, y: Array, where: str) -> None:
    positives = int(np.count_nonzero(y))
    count, kind = min((positives, "positive"), (len(y) - positives, "negative"))
    if count < LEAST_OF_A_CLASS:
        raise ValueError(
            f"{name} has too few {kind} rows: there are {count} in {where}, "
            f"and the comparison needs {LEAST_OF_A_CLASS}."
        )
