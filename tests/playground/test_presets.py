"""What each section of book/playground.md says, checked on its preset."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose

from lecturelib.playground import data, pictures, presets
from lecturelib.playground.contours import crossings, grid
from tests.playground.scenes import PRESETS, examples, trained

PLANE = grid(40)


class Side:
    """A trained side of a preset, perhaps after the reader has changed something."""

    def __init__(self, scene, at=0, points=None, options=(), step=None, **settings):
        options = scene["options"] | dict(options)
        job = presets.jobs(scene | {"options": options, "points": points})[at]
        job["settings"] = job["settings"] | settings
        self.fit = trained(job)
        self.stage = self.fit.at(step)
        self.score, self.working = self.stage.score, self.stage.working()
        self.points, (self.X, self.y) = job["points"], examples(job)
        self.view = pictures.View(job["settings"]["threshold"], options["cost"])
        self.training = self.judged(self.X, self.y)["error"]
        self.results = self.judged(*data.sample(options["data"], options["noise"], 0))
        self.test = self.results["error"]
        self.TP, self.FP, self.FN, self.TN = self.results["outcomes"]

    def judged(self, X, y):
        return pictures.judged(y, self.score(X), self.view)

    def decisions(self, X=PLANE):
        return self.score(X) > self.view.threshold

    def boundary(self):
        stretch = self.fit.learner.scale.stretch
        z = stretch(self.score(PLANE)) - stretch(np.array(self.view.threshold))
        return crossings(z).lines()

    def bend(self):
        """The greatest distance of the boundary from the best straight line."""
        places = np.vstack(self.boundary())
        places -= places.mean(axis=0)
        return np.abs(places @ np.linalg.svd(places)[2][1]).max()

    def encloses(self):
        return any((line[0] == line[-1]).all() for line in self.boundary())

    def number(self, before):
        """Read a number from the note under the plot."""
        found = re.search(rf"{before} (−?\d+(\.\d+)?)", self.working.note)
        return float(found[1].replace("−", "-"))

    def size(self):
        return np.hypot(self.number("w₁ ="), self.number("w₂ ="))

    def moved(self, at, place):
        return [*self.points[:at], [*place, self.y[at]], *self.points[at + 1 :]]


def thresholds_and_the_roc_curve(scene):
    usual, lower = Side(scene), Side(scene, threshold=0.2)
    assert usual.training > 0 and usual.test > 0.1
    assert lower.decisions().sum() > usual.decisions().sum()
    assert lower.FN < usual.FN and lower.FP > usual.FP
    assert lower.results["roc"] == usual.results["roc"]


def rare_positives(scene):
    usual, lower = Side(scene), Side(scene, threshold=0.1)
    assert usual.y.mean() == (usual.TP + usual.FN) / data.TEST_POINTS == 0.1
    assert usual.test < 0.1
    assert 0.4 < usual.FN / (usual.TP + usual.FN) < 0.6
    assert lower.TP > 3 * lower.FN and lower.test > usual.test


def training_and_test_error(scene):
    a, b = Side(scene), Side(scene, 1)
    assert a.training == 0 < b.training and b.test < a.test

    def change(at):
        samples = [Side(scene, at, options={"seed": seed}) for seed in (1, 2, 3)]
        return np.var([each.decisions(grid(20)) for each in samples], axis=0).mean()

    assert change(0) > change(1)


def unequal_costs(scene):
    a, b = Side(scene), Side(scene, 1)
    assert b.view.threshold == 1 / (1 + b.view.cost) == 0.1 and a.view.threshold == 0.5
    assert b.test > a.test and b.results["loss"] < a.results["loss"]


def unequal_spreads(scene):
    a, b = Side(scene), Side(scene, 1)
    assert a.bend() < 1e-6 and b.encloses()
    assert b.decisions(b.X[b.y == 1].mean(axis=0, keepdims=True))

    def ellipse(side):
        lines = [line for line in side.working.lines if line.kind == "positive"]
        return np.ptp(lines[0].points, axis=0)

    dragged = Side(scene, 1, b.moved(b.y.argmax(), [-3, -3]))
    assert (ellipse(dragged) > 1.3 * ellipse(b)).all()


def distant_points(scene):
    a, b = Side(scene), Side(scene, 1)
    far = a.X.min(axis=1) > 1
    assert a.y[far].all() and (a.score(a.X[far]) > 1).all()
    near = np.array(a.points)[~far].tolist()
    a_near, b_near = Side(scene, 0, near), Side(scene, 1, near)
    assert a.FN > 100 > 20 > a_near.FN
    assert a_near.decisions().sum() > a.decisions().sum()
    assert_allclose(b.score(PLANE), b_near.score(PLANE), atol=0.001)


def xor(scene):
    a, b = Side(scene), Side(scene, 1)
    assert ((a.X.prod(axis=1) < 0) == a.y).all()
    assert a.test > 0.4 and b.test < 0.01


def basis_functions(scene):
    ninth, third = Side(scene), Side(scene, degree=3)
    assert ninth.test > 2 * ninth.training
    assert third.training > ninth.training and third.test < ninth.test
    assert Side(scene, penalty=1).test < ninth.test


def hidden_units(scene):
    a, b = Side(scene), Side(scene, 1)
    assert [len(side.working.lines) for side in (a, b)] == [2, 4]
    assert b.encloses() and b.training == 0
    assert not any(Side(scene, seed=seed).encloses() for seed in (1, 2, 3))


def sgd_and_adam(scene):
    sgd, adam = Side(scene), Side(scene, 1)
    assert_allclose(sgd.fit.at(0).score(PLANE), adam.fit.at(0).score(PLANE))
    assert {**sgd.fit.settings, "optimiser": "adam"} == adam.fit.settings
    loss = "cross-entropy is"
    assert adam.stage.step == 100 and adam.number(loss) < sgd.number(loss) / 5
    assert Side(scene, rate=0.3).number(loss) < sgd.number(loss) / 2


def three_kinds_of_naive_bayes(scene):
    a, b = Side(scene), Side(scene, 1)

    def peaks(side, kind):
        first, _ = (
            each for each in side.working.lines if each.kind == f"{kind} density"
        )
        height = first.points[1:-1, 1]
        return np.sum(np.diff(np.sign(np.diff(height))) < 0)

    for kind in ("negative", "positive"):
        assert (peaks(a, kind), peaks(b, kind)) == (1, 2)
    assert a.test > 0.4 and b.test < 0.05
    assert Side(scene, density="discretised").test < 0.05


def separable_classes(scene):
    sides = [Side(scene, penalty=each) for each in (1, 0.1, 0.01, 0.001, 0.0001)]
    assert sides[0].training == 0
    assert (np.diff([side.size() for side in sides]) > 0.5).all()
    between = [np.sum(np.abs(side.score(PLANE) - 0.5) < 0.4) for side in sides]
    assert (np.diff(between) < 0).all()
    points = sides[0].moved(sides[0].y.argmax(), [-1.3, -0.9])
    assert Side(scene, 0, points, penalty=0.0001).size() < sides[-1].size() / 3


def newton_and_gradient_descent(scene):
    descent, newton = Side(scene), Side(scene, 1)
    assert_allclose(descent.score(PLANE), newton.score(PLANE), atol=0.001)
    assert newton.stage.step < 10 and 800 < descent.stage.step < 1250


def naive_bayes_and_logistic_regression(scene):
    a, b = Side(scene), Side(scene, 1)
    assert a.bend() < 1e-6 and b.bend() < 1e-6
    assert all(np.corrcoef(a.X[a.y == k].T)[0, 1] > 0.8 for k in (0, 1))
    assert b.test < a.test / 2
    a, b = (Side(scene, at, options={"n": 300}) for at in (0, 1))
    assert b.test < a.test / 2
    a, b = (Side(scene, at, options={"data": "clouds"}) for at in (0, 1))
    X, y = data.sample("clouds", 0, 0)
    assert all(abs(np.corrcoef(X[y == k].T)[0, 1]) < 0.1 for k in (0, 1))
    assert a.test == pytest.approx(b.test, abs=0.01)


def margin_and_c(scene):
    hard, soft = Side(scene), Side(scene, C=0.1)
    rings, f = hard.working.rings, hard.score(hard.X)
    assert_allclose(np.abs(f[rings]), 1, atol=0.002)
    free = Side(scene, 0, hard.moved(f.argmax(), [3, 3]))
    assert_allclose(free.score(PLANE), hard.score(PLANE), atol=0.01)
    vector = rings.argmax()
    pushed = Side(scene, 0, hard.moved(vector, hard.X[vector] / 2))
    assert (pushed.decisions() != hard.decisions()).any()
    assert soft.number("‖w‖ =") > hard.number("‖w‖ =")
    assert soft.working.rings.sum() > rings.sum()


def kernels_and_gamma(scene):
    a, b = Side(scene), Side(scene, 1)
    assert b.working.rings.mean() > 0.75 > 0.5 > a.working.rings.mean()
    assert b.training < a.training and b.test > a.test + 0.05
    assert Side(scene, 1, gamma=0.01).bend() < 0.3 < 1 < a.bend()


def nearest_neighbours(scene):
    one, nine, many = (Side(scene, k=k) for k in (1, 9, 75))
    wrong = one.y != data.sample("moons", 0, 1)[1][: len(one.y)]
    assert wrong.any() and (one.decisions(one.X[wrong]) == one.y[wrong]).all()
    assert nine.test < one.test
    assert many.test > nine.test + 0.05


def tree_depth(scene):
    deep, shallow = Side(scene), Side(scene, step=4)
    assert len(deep.working.lines) > 20
    assert deep.training == 0 < shallow.training and deep.test > shallow.test
    assert Side(scene, alpha=0.01).test < deep.test
    # The control: without wrong labels, the tree needs far fewer cuts.
    clean = Side(scene, options={"noise": 0})
    assert 5 < len(clean.working.lines) < len(deep.working.lines) / 2


def a_tree_and_a_forest(scene):
    tree, forest = Side(scene), Side(scene, 1)
    assert forest.fit.settings["tried"] == 1
    assert forest.test < tree.test - 0.05
    out_of_bag = float(re.search(r"([\d.]+)%", forest.stage.remark())[1]) / 100
    assert abs(out_of_bag - forest.test) < abs(forest.training - forest.test)


def adaboost(scene):
    last, first, second = (Side(scene, step=step) for step in (None, 1, 2))
    assert len(first.working.lines) == 1 and last.encloses() and last.training == 0
    wrong = first.decisions(first.X) != first.y
    assert_allclose(first.working.sizes, 1)
    assert ((second.working.sizes > 1) == wrong).all()
    at = np.hypot(*last.X.T).argmin()
    points = [[*x, 1 - y if n == at else y] for n, (*x, y) in enumerate(last.points)]
    assert Side(scene, 0, points).working.sizes.argmax() == at


def gradient_boosting(scene):
    a, b = Side(scene), Side(scene, 1)
    assert Side(scene, 1, step=20).training == 0 < a.training
    assert a.stage.step == b.stage.step and a.test < b.test
    residuals = np.abs(a.y - a.fit.stages[-2].score(a.X))
    assert_allclose(a.working.sizes, residuals / residuals.mean())


@pytest.mark.parametrize("name", PRESETS)
def test_the_text_is_true(name):
    """A new preset fails here until a function of its name checks its text."""
    globals()[name.replace("-", "_")](PRESETS[name])
