"""Cutting a grown tree back, and smoothing its probabilities (chapter 7)."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.impurity import Impurity, gini
from lecturelib.plain.trees import Node, leaves


def prune_by_cost(tree: Node, alpha: float, impurity: Impurity = gini) -> Node:
    """Return the smallest pruned tree that minimises J = Σ (Q + α) over its leaves."""
    N = tree.counts.sum()

    def cheapest(u: Node) -> tuple[Node, float]:
        """Return the best pruning of the part from u downwards, and its cost."""
        Q = u.counts.sum() / N * impurity(u.counts)  # the risk of u as a leaf
        if u.children:
            (left, J_L), (right, J_R) = map(cheapest, u.children)
            if Q + alpha > J_L + J_R:  # the subtree costs less, so keep the test
                return Node(u.counts, u.j, u.theta, (left, right)), J_L + J_R
        return Node(u.counts), Q + alpha

    return cheapest(tree)[0]


def charged_errors(u: Node) -> float:
    """Return the training errors from u downwards, plus half an error for each leaf."""
    return sum(leaf.counts.sum() - leaf.counts.max() + 0.5 for leaf in leaves(u))


def prune_pessimistically(u: Node) -> Node:
    """From the leaves up, keep a subtree only if it is better by one deviation."""
    children = tuple(prune_pessimistically(child) for child in u.children)
    subtree, leaf = Node(u.counts, u.j, u.theta, children), Node(u.counts)
    E, N = charged_errors(subtree), u.counts.sum()
    deviation = np.sqrt(E * max(1 - E / N, 0))  # the binomial standard deviation
    return subtree if E + deviation < charged_errors(leaf) else leaf


def m_estimate(counts: ArrayLike, prior: ArrayLike, m: float) -> NDArray:
    """Return the class shares, after adding m examples that are spread as the prior.

    Examples
    --------
    >>> m_estimate([0, 3], prior=[0.5, 0.5], m=2)
    array([0.2, 0.8])
    """
    counts = np.asarray(counts)
    N = counts @ np.ones((counts.shape[-1], 1))  # the sum of each row
    return (counts + m * np.asarray(prior)) / (N + m)
