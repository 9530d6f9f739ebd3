"""AdaBoost and gradient boosting, round by round."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import adaboost, gradient_boosting, regression_trees
from lecturelib.plain.activations import sigmoid
from lecturelib.plain.trees import Node
from lecturelib.playground.controls import Control
from lecturelib.playground.learner import VOTE, Learner, Score, Stage, Working
from lecturelib.playground.learners.tree import cuts

SHOWN = 4  # the number of rounds that have small pictures


def ada(X: NDArray, y: NDArray, rounds: int, depth: int) -> Iterator[Stage]:
    so_far: list[adaboost.Round] = []
    for each in adaboost.boost(X, 2 * y - 1, rounds, depth):
        so_far = [*so_far, each]
        yield ada_stage(so_far)


def ada_stage(rounds: list[adaboost.Round]) -> Stage:
    def score(Z: NDArray) -> NDArray:
        """Return F(x) / Σ α, which lies between −1 and 1."""
        total = sum(abs(each.alpha) for each in rounds)
        return adaboost.score(rounds, Z) / max(total, 1e-9)

    def working() -> Working:
        tree, alpha, epsilon, w = rounds[-1]
        note = (
            "A point’s size shows its weight in this round. The purple lines are the "
            f"new tree’s cuts. Its weighted error is ε = {epsilon:.3f}, and its weight "
            f"is α = {alpha:z.2f}. The small pictures show the latest trees."
        )
        if epsilon == 0:
            note += " It makes no errors, so boosting stops."
        elif np.isclose(epsilon, 0.5):
            note += " It is no better than chance, so boosting cannot improve."
        parts = [
            (f"α = {each.alpha:z.2f}", partial(adaboost.h, each.tree))
            for each in rounds[-SHOWN:]
        ]
        return Working(note, list(cuts(tree)), sizes=w * len(w), parts=parts)

    return Stage(len(rounds), score, working, square=True)


def gradient(
    X: NDArray, y: NDArray, rounds: int, depth: int, rate: float, penalty: float
) -> Iterator[Stage]:
    grown: list[Node] = []

    def boost(M: int) -> tuple[float, list[Node]]:
        """Run M rounds. A tree that an earlier run has grown is not grown again."""
        earlier = grown[::-1]

        def fit(X: NDArray, r: NDArray, h: NDArray) -> Node:
            if earlier:
                return earlier.pop()
            grown.append(regression_trees.fit_tree(X, r, h, depth, lam=penalty))
            return grown[-1]

        return gradient_boosting.boost(X, y, gradient_boosting.logistic, M, rate, fit)

    def stage(F_0: float, trees: list[Node]) -> Stage:
        def p(Z: NDArray, trees: list[Node] = trees) -> NDArray:
            return sigmoid(gradient_boosting.score(F_0, trees, Z, rate))

        def step_of(tree: Node) -> Score:
            return lambda Z: np.tanh(regression_trees.predict(tree, Z))

        def working() -> Working:
            residuals = np.abs(y - p(X, trees[:-1]))
            note = (
                "The purple lines are the new tree’s cuts. A point’s size shows the "
                "residual y − p that this tree was fitted to, relative to the others. "
                f"The mean size of these residuals is {residuals.mean():.3f}. "
                "The small pictures show the latest trees."
            )
            parts = [(f"Tree {m}", step_of(tree)) for m, tree in enumerate(trees, 1)]
            sizes = residuals / max(residuals.mean(), 1e-12)
            return Working(
                note, list(cuts(trees[-1])), sizes=sizes, parts=parts[-SHOWN:]
            )

        return Stage(len(trees), p, working, square=True)

    # `boost` returns only when it has finished, so it is run for longer and longer.
    M = shown = 0
    while rounds > M:
        M = min(rounds, M + max(10, M // 4))
        F_0, trees = boost(M)
        for m in range(shown + 1, len(trees) + 1):
            yield stage(F_0, trees[:m])
        shown = len(trees)


ROUNDS = [1, 2, 5, 10, 20, 30, 50, 100, 200]
ADABOOST = Learner(
    "AdaBoost",
    ada,
    {
        "rounds": Control("Rounds", ROUNDS, 50),
        "depth": Control("Depth (1 is a stump)", [1, 2, 3, 4], 1),
    },
    ["adaboost", "trees", "splits", "impurity"],
    "boost",
    step="Round",
    scale=VOTE,
    grid=40,
    fine=120,
    rows=3600,
)
GRADIENT_BOOSTING = Learner(
    "Gradient boosting",
    gradient,
    {
        "rounds": Control("Rounds", ROUNDS, 30),
        "depth": Control("Depth", [1, 2, 3, 4], 3),
        "rate": Control("Learning rate η", [0.01, 0.03, 0.1, 0.3, 1], 0.3),
        "penalty": Control("Penalty λ", [0.01, 0.1, 1, 10], 1),
    },
    ["gradient_boosting", "regression_trees", "trees"],
    "boost",
    step="Round",
    grid=40,
    fine=120,
    rows=3600,
)
