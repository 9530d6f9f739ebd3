"""A two-class problem, and the numbers that one trial of it hands to the learners."""

import hashlib
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.utils import _safe_indexing

from lecturelib._typing import Array, Floats, Ints
from lecturelib.datasets import (
    PROBLEMS,
    Dataset,
    fetch_problems,
    load_breast_cancer,
    load_mnist,
    load_problem,
)
from lecturelib.study.protocol import Split

NAMES = (*PROBLEMS, "digits", "breast_cancer")
QUESTIONS = {
    "adult": "Is the person's income over 50,000 dollars?",
    "covtype": "Is the forest lodgepole pine?",
    "letter_p1": "Is the letter an O?",
    "letter_p2": "Is the letter one of A to M?",
    "calhous": "Do the district's houses cost more than the median?",
    "hs": "Is the pixel of the Indian Pines image minimum-tillage soybean?",
    "magic": "Did a hadron cause the shower of light?",
    "sleep": "Is the sleeper in the commonest stage of sleep?",
    "musk": "Does the molecule smell of musk?",
    "shuttle": "Is the space shuttle outside its usual state?",
    "coil": "Does the customer insure a caravan?",
    "digits": "Is the handwritten digit odd?",
    "breast_cancer": "Is the tumour malignant?",
}


@dataclass(frozen=True)
class Trial:
    """Training cases, then the cases to be scored: first validation, then test."""

    X: Floats
    y: Array
    X_new: Floats
    y_validation: Array
    y_test: Array
    seed: int
    columns: list[str] = field(default_factory=list)  # a table's, for each input


@dataclass(frozen=True)
class Problem:
    """Inputs, boolean labels and, if the inputs are not yet numbers, their encoder.

    `groups` numbers each row's group, and `times` ranks its time, if the splits must
    respect them.
    """

    name: str
    X: Any
    y: Array
    encoder: Any = None
    groups: Ints | None = None
    times: Ints | None = None

    @property
    def split_by(self) -> str:
        """Say "group", "time", "group and time" or, for a random split, nothing."""
        given = {"group": self.groups, "time": self.times}
        return " and ".join(name for name, each in given.items() if each is not None)

    def trial(self, split: Split) -> Trial:
        """Cut out one trial. The encoder is fitted to the training rows alone."""
        X = _safe_indexing(self.X, split.train)
        X_new = _safe_indexing(self.X, np.hstack([split.validation, split.test]))
        columns = []
        if self.encoder is not None:
            encoder = clone(self.encoder).fit(X)
            columns = list(getattr(encoder, "columns_", []))
            X, X_new = encoder.transform(X), encoder.transform(X_new)
        y, y_validation, y_test = (
            self.y[rows] for rows in (split.train, split.validation, split.test)
        )
        X, X_new = (np.ascontiguousarray(part, np.float64) for part in (X, X_new))
        return Trial(X, y, X_new, y_validation, y_test, split.seed, columns)

    def checksum(self) -> str:
        """Return a SHA-256 hash of the inputs, the labels, and any groups or times."""
        X = self.X
        if isinstance(X, pd.DataFrame):
            X = pd.util.hash_pandas_object(X.apply(_one_zero), index=False).to_numpy()
        digest = hashlib.sha256(np.ascontiguousarray(X).data)
        digest.update(np.packbits(self.y).tobytes())
        for codes in (self.groups, self.times):
            if codes is not None:
                digest.update(codes.astype("<i8").tobytes())
        return digest.hexdigest()


def _one_zero(column: pd.Series) -> pd.Series:
    """Only some versions of pandas hash −0.0 as 0.0, and every NaN alike."""
    return (column + 0).where(column.notna()) if column.dtype.kind == "f" else column


def load_problems(wanted: list[str | Dataset | Problem]) -> list[Problem]:
    """Load the problems, having first made sure that all their files are there."""
    for each in wanted:
        if isinstance(each, str) and each not in NAMES:
            raise ValueError(
                f"There is no problem called {each!r}; choose from {', '.join(NAMES)}."
            )
    fetch_problems(
        name for name in wanted if isinstance(name, str) and name in PROBLEMS
    )
    return [_load(each) for each in wanted]


def _load(wanted: str | Dataset | Problem) -> Problem:
    if isinstance(wanted, Problem):
        return wanted
    if wanted == "digits":
        digits = load_mnist()
        return Problem("digits", digits.X, digits.y % 2 == 1)
    if isinstance(wanted, str):
        data = (
            load_breast_cancer() if wanted == "breast_cancer" else load_problem(wanted)
        )
        return Problem(wanted, data.X, data.y == 1)
    if not isinstance(wanted, Dataset):
        raise ValueError(
            f"A problem is a name or a Dataset; got {type(wanted).__name__}."
        )
    X, y = np.asarray(wanted.X, np.float64), np.asarray(wanted.y)
    if not np.isin(y, (0, 1)).all():
        raise ValueError(f"The labels of {wanted.name} must be 0 or 1.")
    if X.ndim != 2 or len(X) != len(y) or not np.isfinite(X).all():
        raise ValueError(
            f"{wanted.name} must have a row of finite inputs for each label."
        )
    return Problem(wanted.name, X, y == 1)
