import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from lecturelib.playground.contours import crossings, grid


def lines(f, size, narrowings=0, square=False):
    def f_at(places):
        yield
        return f(places)

    def work():
        found = crossings(f(grid(size)))
        for _ in range(narrowings):
            found = yield from found.narrowed(f_at)
        traced.extend(found.lines(square))

    traced = []
    list(work())
    return traced


def test_a_straight_line_runs_in_order_from_edge_to_edge():
    (line,) = lines(lambda X: X @ [1, 2] - 0.31, size=10)
    assert_allclose(line @ [1, 2], 0.31)
    assert sorted(line[[0, -1], 0]) == [-3, 3]
    assert len(set(np.sign(np.diff(line[:, 0])))) == 1


def test_a_ring_gives_two_closed_circles():
    found = lines(lambda X: 0.5 - np.abs(np.hypot(*X.T) - 1.5), size=40, narrowings=1)
    for line, radius in zip(sorted(found, key=len), [1, 2], strict=True):
        assert_array_equal(line[0], line[-1])
        assert_allclose(np.hypot(*line.T), radius, atol=1e-3)


@pytest.mark.parametrize("narrowings", [0, 1, 2])
def test_each_narrowing_locates_a_jump_four_times_better(narrowings):
    (line,) = lines(lambda X: np.sign(X @ [1, 0.37] - 0.2), 21, narrowings)
    worst, gap = np.abs(line @ [1, 0.37] - 0.2).max(), 0.3 / 4**narrowings
    assert gap / 8 < worst <= gap / 2 + 1e-12


def test_a_square_line_keeps_its_corner():
    def quadrant(X):
        return np.where((X > [0.42, -1.13]).all(axis=1), 1.0, -1.0)

    (line,) = lines(quadrant, size=21, narrowings=2, square=True)
    assert (np.abs(np.diff(line, axis=0)).min(axis=1) < 1e-12).all()
    assert np.abs(line - [0.42, -1.13]).max(axis=1).min() < 0.01


@pytest.mark.parametrize("value", [-1.0, 0.0, 1.0])
def test_a_constant_output_has_no_line(value):
    assert lines(lambda X: np.full(len(X), value), 5, narrowings=1, square=True) == []


def test_in_noise_every_change_of_sign_is_on_exactly_one_line():
    f = np.random.default_rng(0).normal(size=(15, 15))
    changes = sum(np.diff(f > 0, axis=axis).sum() for axis in (0, 1))
    found = crossings(f.ravel()).lines()
    closed = [(line[0] == line[-1]).all() for line in found]
    assert sum(map(len, found)) - sum(closed) == changes
    for line, loop in zip(found, closed, strict=True):
        assert loop or (np.abs(line[[0, -1]]).max(axis=1) == 3).all()
