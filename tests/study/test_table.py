"""The comparison on a user's table: its verdict, report, code and command."""

import json
import re
import shutil
from html.parser import HTMLParser

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler
from sklearn.svm import LinearSVC
from typer.testing import CliRunner

from lecturelib.cli import app
from lecturelib.study import Learner, compare_table, load_results
from lecturelib.study.grids import NAMES
from lecturelib.study.learners import as_code
from lecturelib.study.protocol import METRICS, PRESETS
from lecturelib.study.selection import Piece
from lecturelib.study.table.comparison import TableStudy, sample_size
from lecturelib.study.table.errors import sampling_errors, standard_error
from lecturelib.study.table.refit import refit_code
from lecturelib.study.table.verdict import (
    calibration_effects,
    chosen_blind,
    judge,
)

pytestmark = pytest.mark.usefixtures("in_process")

TARGET, COLUMN = "=<b>sold</b>", "<script>it's</script>"


def shop(rows, signal=3.0, shift=0.0):
    rng = np.random.default_rng(0)
    x = rng.normal(size=rows)
    sold = signal * x + rng.logistic(size=rows) > shift
    return pd.DataFrame(
        {
            "id": np.arange(rows),
            COLUMN: x.round(4),
            "colour": rng.choice(["<i>red</i>", "blue", "green", None], rows),
            TARGET: np.where(sold, "yes", "no"),
        }
    )


def command(*arguments):
    arguments = ["compare", *map(str, arguments)]
    return CliRunner().invoke(app, arguments, catch_exceptions=False).output


def planned(source, learners=("NB",), **reading):
    return TableStudy(source, TARGET, reading, "quick", learners, 5, 0)


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self.text, self.code = [], "", ""
        self.feed(file.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.text += data
        if self.tags[-2:] == ["pre", "code"]:
            self.code += data


@pytest.fixture(scope="module")
def finished(tmp_path_factory, in_process):
    """A dry run, and then a real one with other options, in the same folder."""
    folder = tmp_path_factory.mktemp("shop")
    file, out = folder / "Jo's shop.csv", folder / "out"
    shop(200).to_csv(file, index=False, sep=";", decimal=",")
    usual = [file, "--target", TARGET, "--out", out]
    dry = command(*usual, "--dry-run", "--drop", "colour")
    after_dry = {path.name: json.loads(path.read_text()) for path in out.iterdir()}
    printed = command(*usual, "--learners", "LR,NB", "--jobs", 1)
    return {"usual": usual, "out": out, "dry": (dry, after_dry), "printed": printed}


def test_a_dry_run_says_what_was_understood_and_writes_only_run_json(finished):
    printed, files = finished["dry"]
    positives = (shop(200)[TARGET] == "yes").sum()
    assert f"Positive: 'yes', {positives} rows" in printed
    (run,) = files.values()
    assert (run["rows"], run["positives"]) == (200, positives)
    assert run["columns"] == {"id": "dropped", COLUMN: "numeric", "colour": "dropped"}


def test_results_survive_a_dry_run_and_a_run_with_other_options(finished):
    before = (finished["out"] / "run.json").read_bytes()
    assert "is unchanged" in command(*finished["usual"], "--dry-run")
    with pytest.raises(ValueError, match="other data"):
        command(*finished["usual"], "--learners", "LR,NB", "--positive", "no")
    assert (finished["out"] / "run.json").read_bytes() == before


def test_the_verdict_agrees_with_the_scores(finished):
    results = load_results(finished["out"])
    assert str(results.summary()) in finished["printed"]
    assert "The best over all the metrics is" in finished["printed"]
    means = results.scores.groupby(["metric", "model", "calibration"])["test"].mean()
    for metric, found in results.run["verdict"]["metrics"].items():
        best = means[metric].min() if metric in ("RMS", "MXE") else means[metric].max()
        assert found["mean"] == pytest.approx(best)
        assert means[metric, found["model"], found["calibration"]] == pytest.approx(
            best
        )
    accuracy = results.run["verdict"]["metrics"]["ACC"]
    binomial = np.sqrt(accuracy["mean"] * (1 - accuracy["mean"]) / 200)
    assert accuracy["beats_baseline"]
    assert accuracy["margin"] > 1.5 * binomial


def test_names_and_values_stay_text_in_the_report(finished):
    page = Page(finished["out"] / "report.html")
    assert not {"script", "b", "i"} & set(page.tags)
    assert all(each in page.text for each in (TARGET, COLUMN, "<i>red</i>"))


def test_the_report_of_one_table_makes_one_claim_about_the_lead(finished):
    text = Page(finished["out"] / "report.html").text
    assert "How firm is the ranking?" not in text and "by problem" not in text
    assert not re.search(r"\d\*", text)


def test_the_code_in_the_report_runs_as_printed(finished, tmp_path, monkeypatch):
    shutil.copy(finished["usual"][0], tmp_path)  # as a classmate would get it
    monkeypatch.chdir(tmp_path)
    new = shop(600)[200:]
    new.drop(columns=TARGET).to_csv("new.csv", index=False)
    code, names = Page(finished["out"] / "report.html").code, {}
    assert str(finished["out"].parent) not in code
    assert code.strip() in finished["printed"]
    exec(code.replace("# For new rows: ", "p = "), names)
    assert roc_auc_score(new[TARGET], names["p"]) > 0.85


OWN = Learner("own", make_pipeline(MinMaxScaler(), LinearSVC()), {"linearsvc__C": [2]})


@pytest.mark.parametrize(
    ("learner", "calibration"),
    list(zip([*NAMES, OWN], ["none", "platt", "isotonic"] * 5, strict=False)),
)
def test_the_code_refits_any_winner(learner, calibration):
    frame = shop(100)
    study = planned(frame, [learner], drop=("colour",))
    ((name, entrant),) = study.plan.entrants["table"].items()
    setting = as_code(entrant.batches[-1].settings[-1])
    winner = {"model": name, "calibration": calibration, "setting": setting}
    names = {"frame": frame}
    exec(refit_code(study.reading, winner, study.plan, 100, False), names)
    assert list(names["X"]) == [COLUMN]
    p = names["model"].predict_proba(names["X"])[:, 1]
    assert roc_auc_score(names["y"], p) > 0.8


@pytest.mark.parametrize("option", ["--group", "--time"])
def test_the_command_splits_as_asked(tmp_path, option):
    shop(200).to_csv(file := tmp_path / "shop.csv", index=False)
    usual = [file, "--target", TARGET, "--out", tmp_path, "--dry-run"]
    assert f"split by {option[2:]} ('id')" in command(*usual, option, "id")
    with pytest.raises(ValueError, match="column"):
        command(*usual, option, "")


def test_noise_is_called_noise(capsys):
    results = compare_table(
        shop(100, signal=0), TARGET, learners=["LR", "NB"], jobs=1, progress=False
    )
    assert not capsys.readouterr().out
    assert str(results.summary()).startswith("No learner clearly beats the baseline")
    assert "so few rows" in results.summary()._repr_html_()


def test_the_study_depends_on_the_values_alone(tmp_path):
    frame = shop(100)
    frame.iloc[:, ::-1].to_csv(
        tmp_path / "a.tsv.gz", sep="\t", header=False, index=False
    )
    other = TableStudy(
        tmp_path / "a.tsv.gz", 1, {"header": False}, "quick", ["NB"], 5, 0
    )
    for part in ("data", "seeds"):
        assert other.run[part] == planned(frame).run[part]


def test_a_large_table_is_sampled_in_proportion():
    study = planned(shop(10_000))
    assert study.run["rows"] == 10_000
    assert "sample of 3,250" in study.run["table"]["notes"][-1]
    assert study.run["data"]["table"]["positives"] == round(
        0.325 * study.run["positives"]
    )
    assert "so rare" not in str(study)


@pytest.mark.parametrize("positive", ["yes", "no"])
def test_a_rare_class_in_a_large_table_is_kept_and_the_report_says_so(positive):
    frame = shop(20_000, signal=1, shift=7)
    study = planned(frame, positive=positive)
    y = study.plan.problems["table"].y
    assert min(y.sum(), (~y).sum()) == (frame[TARGET] == "yes").sum() < 50
    assert "so rare" in study.run["table"]["warnings"][-1]


@pytest.mark.parametrize("preset", PRESETS.values())
def test_any_sample_exists_and_has_enough_of_each_class(preset):
    for rows in (100, 1499, 1500, 2000, 6000, 40_000, 10**6):
        for rare in (10, 24, 49, 70, 500, 5000):
            if 2 * rare <= rows:
                size, kept = sample_size(rows, rare, preset)
                kept = kept or round(size * rare / rows)
                assert kept <= rare and size - kept <= rows - rare
                drawn = preset.drawn if size >= 1.2 * preset.drawn else size
                assert kept * drawn / size >= 10


def test_sampling_errors_match_their_closed_forms():
    y, area = np.arange(400) < 200, 0.8
    errors = sampling_errors(y, area, redraw_labels=True)
    q1, q2 = area / (2 - area), 2 * area**2 / (1 + area)  # Hanley and McNeil
    variance = (area * (1 - area) + 199 * (q1 + q2 - 2 * area**2)) / 200**2
    assert errors["ROC"] == pytest.approx(np.sqrt(variance), rel=0.2)
    assert errors["ACC"] == pytest.approx(np.sqrt(0.724 * 0.276 / 400), rel=0.2)
    assert sampling_errors(y, 1.0, redraw_labels=True)["ACC"] > 0


def test_identical_trials_do_not_make_a_score_certain():
    assert standard_error(pd.Series([0.9] * 5), 0.03, 0.0) == pytest.approx(0.03)


def trials(rows):
    table = pd.DataFrame(rows).T
    return table.rename_axis(["model", "calibration"])


def test_a_tie_comes_from_the_trials_or_from_the_test_rows():
    best = np.array([0.9, 0.91, 0.89, 0.9, 0.9])
    scores = trials(
        {
            ("far", "none"): best - 0.1,
            ("best", "platt"): best,
            ("near", "none"): best - 0.01,
            ("erratic", "none"): best - [0.2, -0.05, 0.1, -0.05, 0],
        }
    )
    for sign in (1, -1):
        assert judge(sign * scores, sign, 0.01, 0.0)["tied"] == ["near", "erratic"]
    assert judge(scores, 1, 0.001, 0.0)["tied"] == ["erratic"]


def test_the_blind_score_follows_validation_even_when_the_test_disagrees():
    def record(validation, test):
        parts = {
            "validation": dict.fromkeys(METRICS, validation),
            "test": dict.fromkeys(METRICS, test),
        }
        return {"settings": [{"none": parts, "platt": parts}, {"error": "failed"}]}

    blind = chosen_blind(
        {
            Piece("t", 1, "A", 0): record(0.9, 0.6),
            Piece("t", 1, "B", 0): record(0.7, 0.8),
        }
    )
    assert blind.loc[1, ["ACC", "RMS"]].tolist() == [0.6, 0.8]


def test_calibration_effects():
    raw, wobble = np.full(5, 0.4), np.array([1, -1, 2, -2, 0]) / 100
    changes = {"helps": -0.1, "hurts": 0.1, "unclear": -0.005}
    rms = {
        (model, method): raw + times * change + wobble * times
        for model, change in changes.items()
        for method, times in (("none", 0), ("platt", 1), ("isotonic", 1))
    }
    effects = calibration_effects(trials(rms), 0.0)
    assert [each["effect"] for each in effects.values()] == list(changes)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["a.csv"], "with --target"),
        (["--target", "y"], "--target needs a table"),
        (["--dry-run"], "--dry-run needs a table"),
        (["--group", "who"], "--group needs a table"),
        (["a.csv", "--target", "y", "--costs", "5"], "two numbers"),
        (["a.csv", "--target", "y", "--problems", "hs"], "not both"),
        (["a.csv", "--target", "y", "--dates", "uk"], "day-first"),
    ],
)
def test_mistaken_options(tmp_path, arguments, cause):
    with pytest.raises(ValueError, match=cause):
        command(*arguments, "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
