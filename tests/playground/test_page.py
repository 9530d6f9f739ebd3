"""What the page is sent: for good points, for awkward ones, and during training."""

import json
import subprocess
import sys
from base64 import b64decode

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix, roc_auc_score
from sklearn.model_selection import cross_val_predict

from lecturelib.plain.resampling import folds
from lecturelib.playground import data, fitting, page, presets
from lecturelib.playground.contours import grid
from lecturelib.playground.learners import LEARNERS
from tests.playground.scenes import examples, job_of, trained

QUICK = {"rounds": 2, "trees": 2, "epochs": 10, "k": 3}
MOONS = {"data": "moons", "n": 20, "noise": 10}
AWKWARD = {
    "one of each": [[-1, 0, 0], [1, 0, 1]],
    "in a row": [[x / 2, 1, x % 2] for x in range(-5, 6)],
    "both classes in each place": [[x, x, y] for x in (-1, 1) for y in (0, 1)],
    "corners": [[-3, -3, 0], [3, 3, 0], [-3, 3, 1], [3, -3, 1]],
    "almost together": [[0, 0, 0], [0, 0, 0], [0.01, 0, 1]],
}


def quick(learner, points=None, options=MOONS, **settings):
    few = {k: v for k, v in QUICK.items() if k in LEARNERS[learner].controls}
    return job_of(learner, points, options, **few | settings)


def sent(job):
    """Yield each update, through JSON, as the page asks for them."""
    page.FITS.clear()
    update = page.begin(job)
    while "done" not in update:
        yield json.loads(json.dumps(update, allow_nan=False))
        update = page.more(job["side"])


def whole(job):
    return {key: value for update in sent(job) for key, value in update.items()}


@pytest.mark.parametrize("learner", LEARNERS)
def test_the_boundary_and_the_shading_show_the_models_decisions(learner):
    threshold = LEARNERS[learner].scale.threshold.values[7]
    job = quick(learner, threshold=threshold)
    regions, stage = whole(job)["regions"], trained(job).stages[-1]
    score = stage.score
    shades = np.frombuffer(b64decode(regions["shading"]), np.int8)[::7]
    f = score(grid(LEARNERS[learner].fine)[::7])
    assert_array_equal(shades[shades != 0] > 0, f[shades != 0] > threshold)

    def on_boundary(places):
        steps = [[a, b] for a in (-0.01, 0, 0.01) for b in (-0.01, 0, 0.01)]
        near = np.array([score(places + step) > threshold for step in steps])
        return near.any(axis=0) & ~near.all(axis=0)

    lines = [np.array(line) for line in regions["boundary"]]
    if stage.square:  # a corner is inferred, and misses a step smaller than the grid
        middles = np.vstack([(line[:-1] + line[1:]) / 2 for line in lines])
        lengths = np.hstack([np.hypot(*np.diff(line, axis=0).T) for line in lines])
        assert np.average(on_boundary(middles), weights=lengths) > 0.97
    else:
        assert on_boundary(np.vstack(lines)).all()


def test_the_margins_are_dashed_whatever_the_threshold():
    job = job_of("svm", threshold=0.6)
    f = trained(job).stages[-1].score(np.vstack(whole(job)["regions"]["dashed"]))
    assert_allclose(np.abs(f), 1, atol=0.01)
    assert set(np.sign(f)) == {-1, 1}


def test_errors_and_roc_curves():
    job = job_of("logistic", options={"noise": 10, "cost": 4}, penalty=1, threshold=0.3)
    picture, theirs = whole(job), LogisticRegression(tol=1e-10).fit(*examples(job))
    test = examples({"points": page.points(job["options"])["test"]})
    for name, (X, y) in {"training": examples(job), "test": test}.items():
        p, ours = theirs.predict_proba(X)[:, 1], picture[name]
        (TN, FP), (FN, TP) = confusion_matrix(y, p > 0.3)
        assert ours["outcomes"] == [TP, FP, FN, TN]
        assert_allclose(
            [ours["error"], ours["loss"]], np.r_[FP + FN, FP + 4 * FN] / len(y)
        )
        assert ours["area"] == pytest.approx(roc_auc_score(y, p), abs=1e-4)
        across, up = np.transpose(ours["roc"])
        assert np.trapezoid(up, across) == pytest.approx(ours["area"], abs=1e-3)
    errors = [picture[name]["error"] for name in ("training", "test")]
    assert picture["curve"][-1] == [picture["step"], *errors]


def test_a_readers_own_points_are_cross_validated():
    X, y = examples(job_of("logistic"))
    points = np.column_stack([X, y]).tolist()
    picture = whole(job_of("logistic", points, {"data": "own"}, penalty=1))
    parts = folds(y, 5, np.random.RandomState(0))
    held_out = cross_val_predict(LogisticRegression(tol=1e-10), X, y, cv=parts)
    assert picture["test"]["error"] == pytest.approx(np.mean(held_out != y))


@pytest.mark.parametrize(
    ("job", "why"),
    [
        (
            quick("tree", AWKWARD["corners"], {"data": "own"}),
            "at least 5 points of each",
        ),
        (quick("neighbours", None, {"n": 10, "test": "folds"}, k=9), "only 8 points"),
        (
            quick("tree", None, {"test": "folds"}) | {"step": 1},
            "only for the last step",
        ),
    ],
)
def test_when_there_is_no_cross_validation_it_says_why(job, why):
    picture = whole(job)
    assert picture["test"] is None
    assert why in picture["untested"]


@pytest.mark.parametrize(
    ("points", "why"),
    [
        ([], "There are no points yet"),
        ([[0, 0, 1], [1, 0, 1]], "Add at least one negative point"),
        ([[0, 0, 0]], "Add at least one positive point"),
        ([[1, 1, 0], [1, 1, 1]], "in the same place"),
        ([[x / 100, 0, x % 2] for x in range(301)], "at most 300 points"),
    ],
)
def test_points_that_give_no_model_are_explained(points, why):
    (update,) = sent(job_of("svm", points))
    assert list(update) == ["problem"]
    assert why in update["problem"]


def test_more_neighbours_than_points_is_explained():
    (update,) = sent(job_of("neighbours", AWKWARD["corners"], k=5))
    assert "k is 5, but there are only 4 points" in update["problem"]


@pytest.mark.parametrize("learner", LEARNERS)
def test_awkward_points_give_a_picture(learner):
    for name, points in AWKWARD.items():
        page.FITS.clear()
        settings = {"k": 1} if learner == "neighbours" else {}
        picture = page.begin(quick(learner, points, **settings))
        assert "problem" not in picture, (name, picture)
        json.dumps(picture, allow_nan=False)


@pytest.mark.parametrize("learner", LEARNERS)
def test_every_control_reaches_the_model_and_works_at_both_ends(learner):
    for name, control in LEARNERS[learner].hyperparameters.items():
        shown = {control.when[0]: control.when[1][0]} if control.when else {}
        values = list(control.values)
        if not isinstance(control.values, dict):
            values = [values[0], values[-1]]
        outputs = set()
        for value in values:
            options = MOONS | {"n": 100 if name in ("k", "criterion") else 40}
            job = quick(learner, None, options, **shown, **{name: value})
            f = fitting.checked(trained(job).stages[-1], grid(20))
            outputs.add(f.tobytes())
        assert len(outputs) == len(values), name


@pytest.mark.parametrize(
    "learner", ["network", "forest", "adaboost", "boosting", "svm"]
)
def test_a_slow_learner_draws_as_it_goes(learner, monkeypatch):
    monkeypatch.setattr(fitting, "SLICE", 0)
    drawn = [update for update in sent(quick(learner)) if "step" in update]
    *during, last = drawn
    assert [update["step"] for update in during] == last["steps"]
    assert all(update["regions"] and update["steps"] is None for update in during)


def test_a_long_training_keeps_few_steps_but_always_the_last():
    steps = [stage.step for stage in trained(quick("network", epochs=1000)).stages]
    assert steps[:200] == list(range(200))
    assert steps[-1] == 1000
    assert len(steps) < 400


def test_an_earlier_step_is_the_model_that_stopped_there():
    earlier = whole(quick("adaboost", rounds=10) | {"step": 5})
    stopped = whole(quick("adaboost", rounds=5))
    for part in ("step", "regions", "working", "training", "test"):
        assert earlier[part] == stopped[part]


def test_a_threshold_or_a_step_needs_no_more_training():
    fit = trained(quick("network"))
    assert page.fit_for(quick("network", threshold=0.2) | {"step": 3}) is fit
    assert page.fit_for(quick("network", units=2)) is not fit


def test_a_place_is_explained_even_if_the_picture_came_from_the_build():
    page.FITS.clear()
    job = job_of("neighbours", AWKWARD["corners"], k=3)
    assert page.inspect(job, [-2, 2.5], idle=False) is None
    answer = page.inspect(job, [-2, 2.5], idle=True)
    assert answer["note"] == (
        "At (−2.00, 2.50), the probability of positive is 0.33. "
        "Voters: 1 positive and 2 negative."
    )
    assert len(answer["lines"]) == 3


@pytest.mark.parametrize("name", data.DATA_SETS)
def test_a_data_set_fits_the_plot_and_a_link(name):
    options = job_of("tree", options={"data": name, "n": 300})["options"]
    drawn, fewer = page.points(options), page.points(options | {"n": 10})
    table = np.array(drawn["training"] + drawn["test"])
    assert np.abs(table).max() <= data.EDGE
    assert_array_equal(table, table.round(2))
    assert fewer["training"] == drawn["training"][:10]
    assert {y for *_, y in fewer["training"]} == {0, 1}
    assert drawn["training"] != drawn["test"][:300]
    noisy = np.array(page.points(options | {"noise": 20})["test"])
    assert np.mean(noisy != table[300:], axis=0) == pytest.approx([0, 0, 0.2], abs=0.04)


@pytest.mark.parametrize(
    ("settings", "why"),
    [
        ('a = { learner = "oracle" }', "learner must be one of linear"),
        ('a = { learner = "svm", C = 7 }', "C must be one of"),
        ('a = { learner = "svm" }\ncolour = 1', "colour is not one of data"),
        ("", "missing 1 required"),
    ],
)
def test_a_wrong_preset_stops_the_build_and_is_named(settings, why):
    with pytest.raises(ValueError, match=f'preset "A test" is wrong: .*{why}'):
        presets.read_presets(f"## A test\n\n<!-- preset\n{settings}\n-->\n")


@pytest.mark.slow
def test_it_needs_numpy_alone():
    program = """import sys, numpy.random
before = set(sys.modules)
import lecturelib.playground.page
added = {name.split(".")[0] for name in set(sys.modules) - before}
print(*added - sys.stdlib_module_names)
"""
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True
    )
    assert set(done.stdout.split()) - {"numpy"} == {"lecturelib"}, done.stderr
