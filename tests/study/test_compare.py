"""Whole comparisons, from Python."""

import json
import os
import shutil
from dataclasses import replace
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.naive_bayes import GaussianNB
from sklearn.svm import LinearSVC

from lecturelib.datasets import DataUnavailableError
from lecturelib.study import LEARNERS, Learner, compare, load_results, workers
from lecturelib.study.plan import make_plan
from lecturelib.study.problems import NAMES, QUESTIONS
from lecturelib.study.report import write_report
from lecturelib.study.results import save_tables

NAME = "=<b>$x$</b>"
TABLES = ["scores.csv", "by_metric.csv", "by_problem.csv", "curves.json"]
REFERENCE = Path(__file__).parents[2] / "book/07-comparison/results"


@pytest.fixture(scope="module")
def options(blobs):
    mine = Learner(NAME, LinearSVC(), {"C": [-1, 0.01, 1]})  # the first must fail
    return {
        "problems": [blobs("near"), blobs("far", gap=2)],
        "learners": ["nb", "RF", mine],
        "trials": 2,
        "progress": False,
    }


@pytest.fixture(scope="module")
def finished(options, tmp_path_factory):
    out = tmp_path_factory.mktemp("study")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "run_locally", workers.run_here)
        return out, compare(out, **options)


@pytest.fixture
def copy(finished, tmp_path):
    return Path(shutil.copytree(finished[0], tmp_path / "copy"))


def contents(folder, names=TABLES):
    return [(folder / name).read_bytes() for name in names]


def test_the_files_have_the_published_layout(finished):
    out, _ = finished
    published = pd.read_csv(REFERENCE / "caruana2006_by_metric.csv")
    assert list(pd.read_csv(out / "by_metric.csv")) == list(published)
    by_problem = pd.read_csv(out / "by_problem.csv")
    assert list(by_problem) == ["model", "calibration", "near", "far", "MEAN"]
    assert by_problem["MEAN"].is_monotonic_decreasing
    scores = pd.read_csv(out / "scores.csv")
    assert len(scores) == 2 * 2 * 3 * 3 * 8
    assert set(scores["calibration"]) == set(published["calibration"])
    assert scores["opt_sel"].max() == 1
    assert (scores["opt_sel"] >= scores["normalised"]).all()


def test_a_folder_opens_as_the_results_that_wrote_it(finished):
    out, results = finished
    opened = load_results(out)
    pd.testing.assert_frame_equal(opened.scores, results.scores)
    assert (opened.run, opened.curves) == (results.run, results.curves)


def test_a_failing_setting_is_reported_and_its_learner_still_competes(finished):
    out, results = finished
    assert [each["setting"] for each in results.run["failures"]] == [
        "LinearSVC(C=-1)"
    ] * 4
    assert results.by_metric().loc[(NAME, "platt"), "MEAN"] > 0.5
    assert "4 models could not be trained" in (out / "report.html").read_text("utf-8")


@pytest.mark.slow
def test_the_page_explains_its_names_and_rounds_as_the_files_do(tmp_path, monkeypatch):
    monkeypatch.setattr("lecturelib.study.report._figure", lambda figure: "")
    monkeypatch.setattr("lecturelib.study.report.plots", Mock())
    results = load_results()
    results.scores["normalised"] = 0.0125  # which NumPy rounds down, and format up
    save_tables(results, tmp_path)
    write_report(results, tmp_path / "report.html")
    page = BeautifulSoup((tmp_path / "report.html").read_text("utf-8"), "html.parser")
    for name, table in zip(TABLES[1:3], page.select("table.heat"), strict=False):
        shown = [float(cell.text.strip("*")) for cell in table.select("td")]
        assert shown == pd.read_csv(tmp_path / name).iloc[:, 2:].stack().tolist()
    assert "BST-STMP: boosted stumps" in page.text and "Indian Pines" in page.text
    assert set(QUESTIONS) == set(NAMES)


def test_names_stay_text_and_the_report_stands_alone(finished):
    out, _ = finished
    assert f"'{NAME}" in set(pd.read_csv(out / "by_metric.csv")["model"])
    report = BeautifulSoup((out / "report.html").read_text("utf-8"), "html.parser")
    assert report.find("th", string=NAME)
    assert not report.select("b, script")
    addresses = [
        tag.get("src") or tag["href"] for tag in report.select("[src], [href]")
    ]
    assert len(addresses) > 8
    assert all(address.startswith(("data:", "#")) for address in addresses)


@pytest.mark.slow
def test_lost_pieces_are_run_again_by_any_number_of_workers(finished, copy, options):
    first, second, *others = sorted((copy / "pieces").iterdir())
    first.write_text('{"piece": ["near"')
    second.write_bytes(others[0].read_bytes())
    kept = {file: file.stat().st_mtime_ns for file in others[::2]}
    for file in [*others[1::2], *(copy / name for name in TABLES)]:
        file.unlink()
    compare(copy, jobs=1, **options)
    assert contents(copy) == contents(finished[0])
    assert kept == {file: file.stat().st_mtime_ns for file in kept}


def test_other_settings_or_data_are_refused(copy, options):
    near, far = options["problems"]
    other_grid = Learner(NAME, LinearSVC(), {"C": [-1, 0.01, 2]})
    before = contents(copy, [*TABLES, "run.json"])
    for change, message in [
        ({"seed": 1}, "seed 0, not 1"),
        ({"preset": "standard"}, "preset quick, not standard"),
        ({"problems": [near, replace(far, X=far.X + 1e-9)]}, "other data"),
        ({"learners": ["NB", "RF", other_grid]}, "other grids"),
    ]:
        with pytest.raises(ValueError, match=message):
            compare(copy, **{**options, **change})
    assert contents(copy, [*TABLES, "run.json"]) == before


@pytest.mark.slow
def test_a_finished_study_trains_nothing_again(finished, copy, options, monkeypatch):
    monkeypatch.setattr(LinearSVC, "fit", Mock(side_effect=AssertionError))
    assert compare(copy, **options).run["scales"] == finished[1].run["scales"]


@pytest.mark.slow
def test_a_newcomer_is_put_on_the_scale_of_another_study(
    finished, options, tmp_path, monkeypatch
):
    monkeypatch.setattr(workers, "run_locally", workers.run_here)
    out, results = finished
    options = {**options, "learners": ["gbm", "NB"], "scale_of": out}
    later = compare(tmp_path, **options)
    assert later.run["scales"] == results.run["scales"]
    assert later.run["scale_of"] == ["NB", "RF", NAME]
    pd.testing.assert_frame_equal(
        later.by_problem().loc["NB"], results.by_problem().loc["NB"]
    )
    assert later.by_problem().loc["GBM", "MEAN"].min() > 0.5
    assert "from another study" in (tmp_path / "report.html").read_text("utf-8")
    near, far = options["problems"]
    for change, message in [
        ({"seed": 1}, "other data or splits for near"),
        ({"problems": [near, replace(far, X=far.X + 1)]}, "or splits for far"),
        ({"problems": ["breast_cancer"]}, "no problem 'breast_cancer'"),
    ]:
        with pytest.raises(ValueError, match=message):
            compare(**{**options, **change})


def test_the_name_gbm_is_free_for_a_users_learner(blobs):
    mine = Learner("GBM", GaussianNB())
    plan = make_plan("quick", [blobs()], [*LEARNERS, mine], 1, 0)
    assert len(LEARNERS) == 10
    assert plan.entrants["blobs"]["GBM"].setting("GaussianNB()")


def test_files_that_are_no_study_are_left_alone(tmp_path, options):
    (tmp_path / "scores.csv").write_text("mine")
    with pytest.raises(FileExistsError, match="no part of a study"):
        compare(tmp_path, **options)
    (tmp_path / "run.json").write_text("[]")
    with pytest.raises(ValueError, match="not written by lecturelib"):
        compare(tmp_path, **options)
    assert contents(tmp_path, ["scores.csv", "run.json"]) == [b"mine", b"[]"]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"format_version": 99}, "upgrade lecturelib"),
        ({"status": "running"}, "not finished"),
    ],
)
def test_a_newer_or_unfinished_study_is_not_opened(copy, change, message):
    run = json.loads((copy / "run.json").read_text("utf-8"))
    (copy / "run.json").write_text(json.dumps({**run, **change}))
    with pytest.raises(ValueError, match=message):
        load_results(copy)


@pytest.mark.slow
def test_shuffled_labels_score_at_chance(blobs, monkeypatch):
    monkeypatch.setattr(workers, "run_locally", workers.run_here)
    data = blobs(rows=3250, gap=2)
    shuffled = replace(data, y=np.random.default_rng(0).permutation(data.y))
    results = compare(problems=[shuffled], trials=1, jobs=1, progress=False)
    areas = results.scores.query("metric == 'ROC'")["test"]
    assert len(areas) == 30
    standard_error = np.sqrt(2001 / (12 * 800 * 1200))
    assert (areas - 0.5).abs().max() < 4 * standard_error
    assert {"ACC", "RMS", "MXE"} <= set(results.left_out()["blobs"])


@pytest.mark.slow
def test_a_setting_that_kills_its_worker_does_not_end_the_run(blobs):
    class Fatal(GaussianNB):
        def fit(self, X, y):
            return super().fit(X, y) if self.var_smoothing else os._exit(1)

    learner = Learner("fatal", Fatal(), {"var_smoothing": [0, 0.1]})
    results = compare(
        problems=[blobs()], learners=[learner], trials=1, jobs=1, progress=False
    )
    (failure,) = results.run["failures"]
    assert failure["setting"] == "Fatal(var_smoothing=0)"
    assert "died" in failure["error"]
    assert set(results.scores["setting"]) == {"Fatal(var_smoothing=0.1)"}


def test_a_missing_file_stops_the_run_before_it_starts(tmp_path, monkeypatch):
    monkeypatch.setenv("LECTURELIB_DATA", str(tmp_path))
    (tmp_path / "magic.tsv.gz").write_text("not the data")
    with pytest.raises(DataUnavailableError, match=r"magic\.tsv\.gz"):
        compare(tmp_path / "out", problems=["hs", "magic"])
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"preset": "fast"}, "preset must be one of"),
        ({"problems": ["iris"]}, "no problem called 'iris'"),
        ({"learners": ["XGB"]}, "no learner called 'XGB'"),
        ({"learners": ["NB", "nb"]}, "listed 2 times"),
        ({"learners": []}, "empty"),
        ({"learners": [GaussianNB()]}, "Learner"),
        ({"trials": 0}, "trials must be"),
        ({"seed": -1}, "seed must be"),
        ({"jobs": 0}, "jobs must be"),
        ({"jobs": 1, "scheduler": "x"}, "not both"),
    ],
)
def test_a_bad_option_is_named(options, change, message):
    with pytest.raises(ValueError, match=message):
        compare(**{**options, **change})
