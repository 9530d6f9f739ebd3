"""Nearest neighbours: a vote among the examples most like the query (chapter 7).

`squared` holds the squared distance from one query to each training example.

Examples
--------
>>> predict_proba([[-1], [1], [5]], [0, 1, 1], queries=[[0], [4]], k=1)
array([[0.5, 0.5],
       [0. , 1. ]])
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.discretisation import mdl_cuts
from lecturelib.plain.impurity import gain_ratio
from lecturelib.plain.naive_bayes import count_table

# Squared distances that agree to ten digits are tied. Without some allowance, rounding
# would decide that 0.3 is nearer to 0.2 than 0.1 is.
TIE = 1e-10


def squared_distances(X: ArrayLike, x: ArrayLike, w: ArrayLike = 1.0) -> NDArray:
    """Return Σ_j w_j (x_nj − x_j)² for each training example n."""
    return (np.asarray(w) * (np.asarray(X, float) - np.asarray(x)) ** 2).sum(axis=1)


def manhattan_distances(X: ArrayLike, x: ArrayLike, w: ArrayLike = 1.0) -> NDArray:
    """Return Σ_j w_j |x_nj − x_j| for each n. Square it to give it to the votes."""
    return (np.asarray(w) * np.abs(np.asarray(X, float) - np.asarray(x))).sum(axis=1)


def uniform_votes(squared: ArrayLike, k: int) -> NDArray:
    """Give the k nearest a vote each; those tied for the last places share them.

    Examples
    --------
    >>> uniform_votes([1, 4, 4, 9], k=2)
    array([1. , 0.5, 0.5, 0. ])
    """
    squared = np.asarray(squared)
    kth = np.sort(squared)[k - 1]  # the squared distance of the kth neighbour
    nearer = squared < kth * (1 - TIE)
    tied = ~nearer & (squared <= kth * (1 + TIE))
    # Each nearer example has one vote. The tied examples share the rest of the k.
    return nearer + tied * (k - nearer.sum()) / tied.sum()


def distance_votes(squared: ArrayLike, k: int) -> NDArray:
    """Divide each vote by its distance. Exact matches, if any, decide alone."""
    squared = np.asarray(squared)
    if squared.min() == 0:
        return 1.0 * (squared == 0)
    return uniform_votes(squared, k) / np.sqrt(squared)


def gaussian_votes(squared: ArrayLike, width: float) -> NDArray:
    """Give every example the vote exp(−distance² / 2 width²), up to a common factor."""
    squared = np.asarray(squared)
    # The factor makes the largest vote 1, so that they cannot all round to 0.
    return np.exp(-(squared - squared.min()) / (2 * width**2))


def class_shares(votes: ArrayLike, y: ArrayLike) -> NDArray:
    """Return each class's share of the votes: the estimate of P(y | x)."""
    totals = np.bincount(np.asarray(y), np.asarray(votes))  # the votes for each class
    return totals / totals.sum()


def predict_proba(
    X: ArrayLike,
    y: ArrayLike,
    queries: ArrayLike,
    k: float,
    votes: Callable[..., NDArray] = uniform_votes,
) -> NDArray:
    """Return the class shares for each query. For `gaussian_votes`, k is the width."""
    distances = (squared_distances(X, x) for x in np.asarray(queries))
    return np.array([class_shares(votes(squared, k), y) for squared in distances])


def input_weight(x: ArrayLike, y: ArrayLike) -> float:
    """Cut one input into intervals, and return their gain ratio: 0 if there is no cut.

    Examples
    --------
    >>> input_weight(range(60), [0] * 30 + [1] * 30)
    1.0
    """
    cuts = mdl_cuts(x, y)
    if len(cuts) == 0:
        return 0.0
    K, intervals = np.asarray(y).max() + 1, np.searchsorted(cuts, x)
    children = count_table(intervals, y, K, len(cuts) + 1).T  # a row an interval
    return float(gain_ratio(children))
