"""A decision tree, level by level."""

from collections.abc import Iterator
from functools import partial
from itertools import count

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import impurity
from lecturelib.plain.pruning import prune_by_cost
from lecturelib.plain.splits import best_split
from lecturelib.plain.trees import Node, fit_tree, leaves, predict_proba
from lecturelib.playground.controls import Control
from lecturelib.playground.data import EDGE
from lecturelib.playground.learner import Learner, Line, Stage, Working, signed

PLANE = np.array([[-EDGE, -EDGE], [EDGE, EDGE]], float)  # a box: two opposite corners


def fit(
    X: NDArray, y: NDArray, depth: int, criterion: str, alpha: float
) -> Iterator[Stage]:
    measure = getattr(impurity, criterion)
    tree = fit_tree(X, y, choose=partial(best_split, impurity=measure), max_depth=depth)
    if alpha > 0:
        tree = prune_by_cost(tree, alpha, measure)
    for level in count():
        shown = top(tree, level)
        yield stage(level, shown)
        if len(leaves(shown)) == len(leaves(tree)):
            return


def stage(level: int, tree: Node) -> Stage:
    def working() -> Working:
        note = "The tree is a single leaf."
        if tree.children:
            note = (
                f"The tree has {len(leaves(tree))} leaves. Its first test is "
                f"{test(tree, '≤')}. Point at a place, or use Inspect, to see its path."
            )
        return Working(note, list(cuts(tree)))

    def score(Z: NDArray) -> NDArray:
        return predict_proba(tree, Z)[:, 1]

    return Stage(level, score, working, partial(path, tree), square=True)


def top(u: Node, levels: int) -> Node:
    """Return the tree without its tests below the given number of levels."""
    below = tuple(top(child, levels - 1) for child in u.children if levels)
    return u._replace(children=below)


def test(u: Node, sign: str) -> str:
    return "\N{NO-BREAK SPACE}".join([f"x{'₁₂'[u.j]}", sign, signed(u.theta)])


def halves(u: Node, box: NDArray) -> tuple[NDArray, NDArray]:
    left, right = box.copy(), box.copy()
    left[1, u.j] = right[0, u.j] = u.theta
    return left, right


def cuts(u: Node, box: NDArray = PLANE) -> Iterator[Line]:
    """Yield each test as a line across the part of the plane that reaches it."""
    if u.children:
        left, right = halves(u, box)
        yield Line("cut", [right[0], left[1]])
        yield from cuts(u.children[0], left)
        yield from cuts(u.children[1], right)


def path(u: Node, x: NDArray) -> Working:
    """List the tests on the way to x's leaf, and outline that leaf."""
    box, tests = PLANE, []
    while u.children:
        side = int(x[u.j] > u.theta)
        tests.append(test(u, "≤>"[side]))
        box, u = halves(u, box)[side], u.children[side]
    (left, low), (right, high) = box
    outline = [[left, low], [right, low], [right, high], [left, high], [left, low]]
    note = (
        f"Path: {', '.join(tests) or 'no tests'}. The leaf holds {u.counts[1]:g} "
        f"positive and {u.counts[0]:g} negative."
    )
    return Working(note, [Line("vote", outline)])


CRITERIA = {"gini": "Gini", "entropy": "Entropy", "error": "Error"}
TREE = Learner(
    "Decision tree",
    fit,
    {
        "depth": Control("Greatest depth", [1, 2, 3, 4, 5, 6, 8, 10, 20], 4),
        "criterion": Control("Impurity", CRITERIA, "gini"),
        "alpha": Control("Pruning α", [0, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1], 0),
    },
    ["trees", "splits", "impurity", "pruning"],
    "grow",
    step="Level",
    grid=120,
    fine=200,
    rows=40_000,
)
