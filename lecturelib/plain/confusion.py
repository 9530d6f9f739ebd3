"""The confusion matrix, and the rates that come from it (chapter 1).

y holds the true labels 0, 1, … and f the scores. Of two classes, 1 is the positive one.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def confusion_matrix(y: ArrayLike, y_hat: ArrayLike, K: int = 2) -> NDArray:
    """Return C: C[i, j] examples of class j were predicted to be of class i.

    Examples
    --------
    >>> confusion_matrix([0, 0, 1], [0, 1, 1]).tolist()
    [[1, 0], [1, 1]]
    """
    i, j = np.asarray(y_hat, dtype=int), np.asarray(y, dtype=int)
    cell = i * K + j  # number the cells row by row
    return np.bincount(cell, minlength=K * K).reshape(K, K)


def accuracy(C: ArrayLike) -> float:
    """Return the share of the examples that are on the diagonal."""
    return float(np.trace(C) / np.asarray(C).sum())


def outcomes(y: ArrayLike, f: ArrayLike, theta: float) -> tuple[float, ...]:
    """Return TP, FP, FN and TN at the threshold θ. A score of θ is half flagged."""
    positive = np.asarray(y, dtype=bool)
    above, tied = np.greater(f, theta), np.equal(f, theta)
    count = np.count_nonzero
    flagged = count(above) + count(tied) / 2
    TP = count(above & positive) + count(tied & positive) / 2
    FP, FN = flagged - TP, count(positive) - TP
    TN = len(positive) - flagged - FN
    return float(TP), float(FP), float(FN), float(TN)


def rates(TP: float, FP: float, FN: float, TN: float) -> dict[str, float]:
    """Return the four rates by name. A rate of 0 / 0 is NaN."""
    with np.errstate(invalid="ignore"):
        return {
            "sensitivity": float(np.divide(TP, TP + FN)),
            "specificity": float(np.divide(TN, TN + FP)),
            "ppv": float(np.divide(TP, TP + FP)),
            "npv": float(np.divide(TN, TN + FN)),
        }


def f_score(TP: float, FP: float, FN: float) -> float:
    """Return the F1 score: the harmonic mean of precision and recall."""
    return 2 * TP / (2 * TP + FP + FN)


def class_counts(C: ArrayLike) -> tuple[NDArray, NDArray, NDArray]:
    """Return arrays of TP, FP and FN, with each class in turn as the positive one."""
    C = np.asarray(C)
    TP = np.diag(C)
    FP = C.sum(axis=1) - TP  # the rest of each row
    FN = C.sum(axis=0) - TP  # the rest of each column
    return TP, FP, FN


def precision_recall_f1(TP: float, FP: float, FN: float) -> NDArray:
    """Return precision, recall and F1. As in scikit-learn, 0 / 0 counts as 0."""
    if TP == 0:
        return np.zeros(3)
    return np.array([TP / (TP + FP), TP / (TP + FN), 2 * TP / (2 * TP + FP + FN)])


def macro_average(C: ArrayLike) -> NDArray:
    """Compute precision, recall and F1 for each class, and then take their means."""
    TP, FP, FN = class_counts(C)
    by_class = [precision_recall_f1(TP[k], FP[k], FN[k]) for k in range(len(TP))]
    return np.mean(by_class, axis=0)


def micro_average(C: ArrayLike) -> NDArray:
    """Add up the counts of all classes, and then compute precision, recall and F1."""
    TP, FP, FN = class_counts(C)
    return precision_recall_f1(TP.sum(), FP.sum(), FN.sum())
