"""How mixed the classes are in a set of examples, and what a split gains (chapter 7).

`counts` holds the number, or the total weight, of the examples of each class, and
`children` holds a row of counts for each part of a split. Every function also takes a
stack of these, and then returns one result for each.

Examples
--------
>>> print(gini([5, 5]), gain([[5, 2], [0, 3]], gini).round(3))
0.5 0.214
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike, NDArray

Impurity = Callable[[ArrayLike], NDArray]


def shares(counts: ArrayLike) -> NDArray:
    """Return p, each count's share of the total."""
    counts = np.asarray(counts)
    return counts / counts.sum(axis=-1, keepdims=True)


def error(counts: ArrayLike) -> NDArray:
    """Return 1 − max p, the error of predicting the most common class."""
    return 1 - shares(counts).max(axis=-1)


def gini(counts: ArrayLike) -> NDArray:
    """Return Σ p (1 − p), the chance that two random examples differ in class."""
    p = shares(counts)
    return (p * (1 - p)).sum(axis=-1)


def entropy(counts: ArrayLike) -> NDArray:
    """Return −Σ p log₂ p, the bits needed to name the class. 0 log 0 counts as 0."""
    p = shares(counts)
    return (-p * np.log2(np.where(p > 0, p, 1))).sum(axis=-1)


def kearns_mansour(counts: ArrayLike) -> NDArray:
    """Return Σ √(p (1 − p)), which for two classes is 2 √(p (1 − p))."""
    p = shares(counts)
    return np.sqrt(p * (1 - p)).sum(axis=-1)


def gain(children: ArrayLike, impurity: Impurity) -> NDArray:
    """Return G, the parent's impurity minus the mean impurity of its children."""
    children = np.asarray(children)
    # The parent's counts, and each child's share s of the examples.
    parent, s = children.sum(axis=-2), shares(children.sum(axis=-1))
    return impurity(parent) - (s * impurity(children)).sum(axis=-1)


def gain_ratio(children: ArrayLike) -> NDArray:
    """Return the information gain, divided by the bits needed to name the child."""
    sizes = np.asarray(children).sum(axis=-1)
    return gain(children, entropy) / entropy(sizes)
