"""AdaBoost on trees, for labels t = ±1 (chapter 7).

Examples
--------
No stump can pick out the middle of a line, but several together can.

>>> X, t = [[1], [2], [3], [4], [5]], [-1, -1, 1, -1, -1]
>>> np.sign(score(list(boost(X, t, M=8)), X))
array([-1., -1.,  1., -1., -1.])
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.trees import Node, fit_tree, predict


class Round(NamedTuple):
    """A weak learner, its weight α, its weighted error ε, and the examples' weights."""

    tree: Node
    alpha: float
    epsilon: float
    w: NDArray


def h(tree: Node, X: ArrayLike) -> NDArray:
    """Return a weak learner's answer, +1 or −1, for each row of X."""
    return 2 * predict(tree, X) - 1


def boost(X: ArrayLike, t: ArrayLike, M: int, max_depth: int = 1) -> Iterator[Round]:
    """Yield up to M rounds, each with more weight on the mistakes of the last."""
    t = np.asarray(t)
    N = len(t)
    w = np.full(N, 1 / N)  # the weights of the examples
    for _ in range(M):
        tree = fit_tree(X, t > 0, w, max_depth=max_depth)  # the weak learner
        wrong = h(tree, X) != t
        epsilon = w[wrong].sum()  # its weighted error
        if epsilon == 0:  # α would be infinite, so use ε = 1 / 2N and stop
            yield Round(tree, np.log(2 * N - 1), epsilon, w)
            return
        alpha = np.log((1 - epsilon) / epsilon)  # its weight in the vote
        yield Round(tree, alpha, epsilon, w)
        w = w * np.exp(alpha * wrong)  # only the mistakes are multiplied
        w /= w.sum()


def score(rounds: list[Round], X: ArrayLike) -> NDArray:
    """Return F(x) = Σ αₘ hₘ(x) for each row x of X. Its sign is the prediction."""
    return np.sum([each.alpha * h(each.tree, X) for each in rounds], axis=0)
