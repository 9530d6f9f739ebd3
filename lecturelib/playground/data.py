"""The data sets. Each draws the inputs of points, given their classes y."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.random import RandomState  # whose numbers never change, so links stay true
from numpy.typing import NDArray

from lecturelib.playground.controls import Control

EDGE = 3  # both inputs lie between −EDGE and EDGE, and have two decimal places
MOST_POINTS = 300
TEST_POINTS = 1000

Draw = Callable[[NDArray, RandomState], NDArray]


class DataSet(NamedTuple):
    title: str
    draw: Draw
    one_in: int = 2  # one point in this many is positive


def normal(means: list[list[float]], spreads: list[float], rho: float = 0.0) -> Draw:
    """Give each class a mean and a standard deviation. Its inputs correlate by ρ."""
    mix = np.array([[1, rho], [0, np.sqrt(1 - rho**2)]])

    def draw(y: NDArray, rng: RandomState) -> NDArray:
        deviations = rng.normal(size=(len(y), 2)) @ mix
        return np.array(means)[y] + np.array(spreads)[y, None] * deviations

    return draw


def polar(radius: NDArray, angle: NDArray) -> NDArray:
    return np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])


def apart(y: NDArray, rng: RandomState) -> NDArray:
    offset = polar(1.25 * np.sqrt(rng.rand(len(y))), rng.uniform(0, 2 * np.pi, len(y)))
    return np.outer(2 * y - 1, [1.3, 0.9]) + offset


def distant(y: NDArray, rng: RandomState) -> NDArray:
    far = y * (rng.rand(len(y)) < 0.35)
    centres = np.array([[-2.1, -1.7], [-1.1, -0.9], [2.3, 2.3]])
    return centres[y + far] + rng.normal(0, 0.3, (len(y), 2))


def stripes(y: NDArray, rng: RandomState) -> NDArray:
    stripe = 2 * rng.randint(2, size=len(y)) + y
    x_1 = 1.4 * stripe - 2.1 + rng.normal(0, 0.3, len(y))
    return np.column_stack([x_1, rng.normal(0, 1.1, len(y))])


def diagonal(y: NDArray, rng: RandomState) -> NDArray:
    X = rng.uniform(-2.8, 2.8, (len(y), 2))
    return X * np.where((X.sum(axis=1) > 0) == y, 1, -1)[:, None]


def xor(y: NDArray, rng: RandomState) -> NDArray:
    sign = rng.choice([-1, 1], len(y))
    signs = np.column_stack([sign, sign * (1 - 2 * y)])
    return signs * rng.uniform(0.15, 2.7, (len(y), 2))


def rings(y: NDArray, rng: RandomState) -> NDArray:
    radius = np.where(y, 1.25 * np.sqrt(rng.rand(len(y))), rng.normal(2.2, 0.3, len(y)))
    return polar(radius, rng.uniform(0, 2 * np.pi, len(y)))


def moons(y: NDArray, rng: RandomState) -> NDArray:
    arc = polar(np.full(len(y), 1.6), rng.uniform(0, np.pi, len(y))) - [0.8, 0.3]
    return (1 - 2 * y)[:, None] * arc + rng.normal(0, 0.28, (len(y), 2))


def spirals(y: NDArray, rng: RandomState) -> NDArray:
    along = np.sqrt(rng.uniform(0.02, 1, len(y)))
    arm = polar(2.7 * along, np.pi * (2.5 * along + y))
    return arm + rng.normal(0, 0.12, (len(y), 2))


DATA_SETS = {
    "clouds": DataSet(
        "Overlapping clouds", normal([[-0.7, -0.5], [0.7, 0.5]], [0.9] * 2)
    ),
    "apart": DataSet("Separate clouds", apart),
    "rare": DataSet(
        "Rare positives", normal([[-0.5, -0.4], [0.9, 0.7]], [0.9] * 2), 10
    ),
    "spreads": DataSet(
        "Unequal spreads", normal([[-0.4, -0.2], [0.7, 0.4]], [1.3, 0.4])
    ),
    "correlated": DataSet(
        "Correlated inputs", normal([[0, -0.55], [0, 0.55]], [1, 1], 0.9)
    ),
    "distant": DataSet("Distant points", distant),
    "stripes": DataSet("Stripes", stripes),
    "diagonal": DataSet("Diagonal", diagonal),
    "xor": DataSet("XOR", xor),
    "rings": DataSet("Ring", rings),
    "moons": DataSet("Moons", moons),
    "spirals": DataSet("Spirals", spirals),
}
OWN = "own"  # in place of a data set: the reader starts from an empty plot
TITLES = {name: each.title for name, each in DATA_SETS.items()} | {
    OWN: "Your own points"
}
DRAWN = ("data", list(DATA_SETS))
CONTROLS = {
    "data": Control("Data set", TITLES, "clouds"),
    "n": Control("Points", [10, 20, 40, 60, 100, 150, 200, MOST_POINTS], 100, DRAWN),
    "noise": Control("Wrong labels, %", [0, 5, 10, 20, 30], 0, DRAWN),
    "seed": Control("Sample", range(1, 21), 1, DRAWN),
    "test": Control(
        "Test on", {"new": "New points", "folds": "Cross-validation"}, "new", DRAWN
    ),
    "cost": Control("False negative cost", [0.25, 0.5, 1, 2, 4, 9, 19], 1),
}


@lru_cache(maxsize=4)
def sample(data: str, noise: int, seed: int) -> tuple[NDArray, NDArray]:
    """Draw TEST_POINTS points. Seed 0 gives the test set.

    A training set is the first rows of another seed's sample, so a larger one holds
    the smaller. `noise` is the chance, in per cent, that a label is changed.
    """
    _, draw, one_in = DATA_SETS[data]
    rng = RandomState(seed)
    y = (np.arange(TEST_POINTS) % one_in == 1).astype(int)
    X = draw(y, rng)
    while (outside := np.abs(X).max(axis=1) > EDGE).any():
        X[outside] = draw(y[outside], rng)
    return X.round(2), y ^ (100 * rng.rand(len(y)) < noise)
