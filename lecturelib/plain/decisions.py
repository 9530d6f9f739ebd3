"""Losses, conditional risk and the Bayes decision rule (chapter 2).

`loss[i, j]` is the cost of action i when the class is j. P holds the posterior
probability of each class, for one case or with a row for each case.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray


def average_loss(C: ArrayLike, loss: ArrayLike) -> float:
    """Return the loss per case, if C[i, j] cases of class j received action i."""
    C = np.asarray(C)
    return float(np.sum(loss * C) / np.sum(C))


def conditional_risk(P: ArrayLike, loss: ArrayLike) -> NDArray:
    """Return the risk of each action i: the sum over j of loss[i, j] P[j]."""
    # (cases × classes) @ (classes × actions) gives (cases × actions).
    return np.asarray(P) @ np.transpose(loss)


def bayes_decision(P: ArrayLike, loss: ArrayLike) -> NDArray:
    """Return the action of least conditional risk."""
    return conditional_risk(P, loss).argmin(axis=-1)  # the last axis is the action


def adjust_priors(P: ArrayLike, old: ArrayLike, new: ArrayLike) -> NDArray:
    """Divide by the old priors, multiply by the new ones, and normalise."""
    weighted = np.asarray(P) * np.divide(new, old)
    return weighted / weighted.sum(axis=-1, keepdims=True)  # each row adds up to 1
