"""Bagging and the random forest, tree by tree."""

from collections.abc import Callable, Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import bagging
from lecturelib.plain.trees import Node, fit_tree, predict_proba
from lecturelib.playground.controls import Control
from lecturelib.playground.learner import SEED, Learner, Score, Stage, Working
from lecturelib.playground.learners.tree import cuts

SHOWN = 4  # the number of trees that have small pictures


def bag(X: NDArray, y: NDArray, trees: int, depth: int, seed: int) -> Iterator[Stage]:
    grow = partial(bagging.bag, fit=partial(fit_tree, max_depth=depth))
    return stages(X, y, grow, trees, seed)


def forest(
    X: NDArray, y: NDArray, trees: int, tried: int, seed: int
) -> Iterator[Stage]:
    grow = partial(
        bagging.fit_forest, tried=tried, rng=np.random.default_rng([seed, 1])
    )
    return stages(X, y, grow, trees, seed)


def stages(
    X: NDArray, y: NDArray, grow: Callable[..., list[Node]], M: int, seed: int
) -> Iterator[Stage]:
    copies = bagging.bootstrap_copies(len(X), M, np.random.default_rng(seed))
    trees: list[Node] = []
    for m in range(M):
        trees = trees + grow(X, y, copies[m : m + 1])
        yield stage(X, y, trees, copies[: m + 1])


def stage(X: NDArray, y: NDArray, trees: list[Node], copies: NDArray) -> Stage:
    def vote_of(tree: Node) -> Score:
        return lambda Z: 2 * predict_proba(tree, Z)[:, 1] - 1

    def working() -> Working:
        note = (
            "The purple lines are the new tree’s cuts. A point’s size shows its copies "
            "in that tree’s bootstrap sample; the smallest points were left out. "
            "The small pictures show the latest trees."
        )
        parts = [(f"Tree {m}", vote_of(tree)) for m, tree in enumerate(trees, 1)]
        lines = list(cuts(trees[-1]))
        return Working(note, lines, sizes=copies[-1], parts=parts[-SHOWN:])

    def out_of_bag() -> str:
        left_out = (copies == 0).any(axis=0)
        if not left_out.any():
            return "No point has been left out of a sample yet."
        p = bagging.out_of_bag_proba(trees, X[left_out], copies[:, left_out])[:, 1]
        wrong = np.where(p == 0.5, 0.5, (p > 0.5) != y[left_out])
        return f"The out-of-bag error, at the threshold 0.5, is {wrong.mean():.1%}."

    def score(Z: NDArray) -> NDArray:
        return bagging.mean_proba(trees, Z)[:, 1]

    return Stage(len(trees), score, working, remark=out_of_bag, square=True)


TREES = Control("Trees", [1, 2, 5, 10, 25, 50, 100], 25)
DEPTH = Control("Greatest depth", [1, 2, 3, 4, 6, 10, 20], 20)
FILES = ["bagging", "trees", "splits", "impurity"]
BAGGING = Learner(
    "Bagged trees",
    bag,
    {"trees": TREES, "depth": DEPTH, "seed": SEED},
    FILES,
    "bootstrap_copies",
    step="Tree",
    grid=40,
    fine=120,
    rows=3600,
)
FOREST = Learner(
    "Random forest",
    forest,
    {"trees": TREES, "tried": Control("Inputs tried", [1, 2], 1), "seed": SEED},
    FILES,
    "random_split",
    step="Tree",
    grid=40,
    fine=120,
    rows=3600,
)
