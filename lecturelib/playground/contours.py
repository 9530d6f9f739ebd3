"""Trace the lines on which a model's output crosses a level, by marching squares.

The output is first known only on a grid. Where a line passes between two neighbours,
the model can be asked for more outputs there. So a boundary stays straight even where
the output jumps, as it does for trees and nearest neighbours.
"""

from collections.abc import Callable, Generator
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturelib.playground.data import EDGE

SECTIONS = 4  # each narrowing divides a gap into this many parts, and keeps one

Gap = tuple[int, int]  # two neighbours on the grid: one above the level, and one not


def grid(size: int) -> NDArray:
    """Return size × size places, in rows, from the plot's top left corner."""
    along = np.linspace(-EDGE, EDGE, size)
    return np.column_stack([np.tile(along, size), np.repeat(-along, size)])


def next_gaps(above: NDArray) -> dict[Gap, Gap]:
    """For each gap by which a line enters a square, find the gap by which it leaves."""
    size = isqrt(len(above))
    rows, is_above = above.reshape(size, size).astype(int), above.tolist()
    count = rows[:-1, :-1] + rows[:-1, 1:] + rows[1:, :-1] + rows[1:, 1:]
    following = {}
    for i, j in np.argwhere(count % 4 > 0).tolist():
        k = i * size + j
        corners = [k, k + 1, k + size + 1, k + size] * 2  # clockwise, twice
        for at, corner in enumerate(corners[:4]):
            if is_above[corner] and not is_above[corners[at + 1]]:
                end = at + 2
                while not is_above[corners[end]]:
                    end += 1
                following[corner, corners[at + 1]] = corners[end], corners[end - 1]
    return following


def chains(following: dict[Gap, Gap]) -> list[list[Gap]]:
    """Join the gaps into lines: first those from the plot's edge, and then loops."""
    left, found = dict(following), []
    for start in [*sorted(following.keys() - following.values()), *following]:
        chain = [start]
        while chain[-1] in left:
            chain.append(left.pop(chain[-1]))
        if len(chain) > 1:
            found.append(chain)
    return found


class Crossings(NamedTuple):
    """Gaps along some lines. f, the output minus the level, changes sign in each."""

    ends: NDArray  # shape (gaps, 2 ends, 2 inputs)
    f: NDArray  # shape (gaps, 2 ends); positive at the first end
    lengths: list[int]  # the number of gaps in each line

    def narrowed(
        self, f_at: Callable[[NDArray], Generator[None, None, NDArray]]
    ) -> Generator[None, None, "Crossings"]:
        """Try some places inside each gap, and keep the part where f changes sign."""
        if not self.lengths:
            return self
        places = np.linspace(self.ends[:, 0], self.ends[:, 1], SECTIONS + 1, axis=1)
        inner = yield from f_at(places[:, 1:-1].reshape(-1, 2))
        f = np.column_stack(
            [self.f[:, 0], inner.reshape(len(places), -1), self.f[:, 1]]
        )
        kept = np.arange(len(f))[:, None], (f <= 0).argmax(axis=1)[:, None] + [-1, 0]
        return Crossings(places[kept], f[kept], self.lengths)

    def lines(self, square: bool = False) -> list[NDArray]:
        """Return each line's places. A square line is made of cuts along the axes."""
        first, second = self.ends[:, 0], self.ends[:, 1]
        share = 0.5 if square else self.f[:, :1] / (self.f[:, :1] - self.f[:, 1:])
        places = first + share * (second - first)
        starts = np.cumsum(self.lengths)[:-1]
        lines = np.split(places, starts) if self.lengths else []
        if not square:
            return lines
        along_x_1 = np.split(np.abs(first - second).argmax(axis=1) == 0, starts)
        return list(map(with_corners, lines, along_x_1))


def with_corners(places: NDArray, along_x_1: NDArray) -> NDArray:
    """Leave each gap at a right angle to it, and then turn towards the next place."""
    keep = np.column_stack([along_x_1, ~along_x_1])[:-1]
    corners = np.where(keep, places[:-1], places[1:])
    return np.insert(places, np.arange(1, len(places)), corners, axis=0)


def crossings(f: NDArray) -> Crossings:
    """Find where f, which has a value for each place of a grid, crosses 0."""
    lines = chains(next_gaps(f > 0))
    gaps = np.array([gap for line in lines for gap in line], int).reshape(-1, 2)
    return Crossings(grid(isqrt(len(f)))[gaps], f[gaps], [len(line) for line in lines])
