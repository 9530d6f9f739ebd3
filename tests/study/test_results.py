"""Selection, normalisation and the tables, on numbers that can be checked by hand."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lecturelib.study import Results, selection
from lecturelib.study.protocol import CALIBRATIONS, METRICS, PRESETS, split_trials
from lecturelib.study.results import paired_p_value
from lecturelib.study.selection import Piece


def record(**settings):
    def row(name, validation, test):
        parts = {
            "validation": dict.fromkeys(METRICS, validation),
            "test": dict.fromkeys(METRICS, test),
        }
        return {"setting": name, **dict.fromkeys(CALIBRATIONS, parts)}

    return {
        "settings": [row(name, *pair) for name, pair in settings.items()],
        "curves": {},
    }


def test_the_validation_set_chooses_and_the_first_of_equals_wins():
    chosen, _ = selection.select(
        {
            Piece("p", 1, "M", 0): record(low=(0.1, 0.5), high=(0.8, 0.6)),
            Piece("p", 1, "M", 1): record(
                tie=(0.8, 0.7), lucky=(0.5, 0.9), b=(0.4, 0.2)
            ),
        }
    )
    rows = chosen.query("calibration == 'none'").set_index("metric")
    columns = ["setting", "test", "best_test"]
    assert rows.loc["ROC", columns].tolist() == ["high", 0.6, 0.9]
    assert rows.loc["RMS", columns].tolist() == ["low", 0.5, 0.2]


def test_the_baseline_matches_its_closed_form():
    y = np.arange(9000) < 1800
    splits = split_trials("p", y, PRESETS["standard"], 5, 0)
    entropy = -0.2 * np.log(0.2) - 0.8 * np.log(0.8)
    assert list(selection.baseline(y, splits).values()) == pytest.approx(
        [0.8, 1 / 3, 1, 0.5, 0.2, 0.2, 0.4, entropy]
    )


def test_a_scale_within_the_noise_is_left_out():
    y = np.arange(9000) < 1800
    splits = split_trials("p", y, PRESETS["standard"], 1, 0)
    chosen, _ = selection.select({Piece("p", 1, "M", 0): record(only=(0.0, 0.0))})
    for metric, test, best in [
        ("ACC", 0.7, 0.805),
        ("ROC", 0.8, 0.9),
        ("RMS", 0.45, 0.3),
    ]:
        chosen.loc[chosen["metric"] == metric, ["test", "best_test"]] = test, best
    gains = {metric: {"gain": 0.031, "noise": 0.01} for metric in METRICS}
    gains["ACC"]["gain"] = 0.029
    scales = selection.scales(chosen, selection.baseline(y, splits), gains)
    scores = selection.normalise(chosen, {"p": scales})
    normalised = scores.groupby("metric")["normalised"].mean()
    assert np.isnan(normalised["ACC"])
    assert normalised[["ROC", "RMS"]].tolist() == [0.75, -0.5]


def results_of(values):
    """Make results from each model's normalised scores, by problem and trial."""
    rows = [
        (problem, trial, model, "none", metric, "s", score, score, score + 0.1)
        for model, problems in values.items()
        for problem, trials in problems.items()
        for trial, score in enumerate(trials, 1)
        for metric in METRICS
    ]
    problems = list(next(iter(values.values())))
    run = {"settings": {"problems": problems, "seed": 0}}
    return Results(pd.DataFrame(rows, columns=selection.COLUMNS), run, {})


def test_each_mean_is_that_of_its_row_and_problems_decide_the_order():
    """Only two metrics count on q, where B is ahead. By metric, A would be first."""
    results = results_of({"A": {"p": [0.9], "q": [0.1]}, "B": {"p": [0.7], "q": [0.5]}})
    scores = results.scores
    lost = (scores["problem"] == "q") & ~scores["metric"].isin(["ROC", "APR"])
    scores.loc[lost, ["normalised", "opt_sel"]] = np.nan
    by_metric, by_problem = results.by_metric(), results.by_problem()
    assert by_problem["MEAN"].to_dict() == pytest.approx(
        {("B", "none"): 0.6, ("A", "none"): 0.5}
    )
    assert list(by_metric.index) == list(by_problem.index)
    assert by_metric["MEAN"].tolist() == pytest.approx([0.675, 0.8])
    assert by_metric["OPT-SEL"].tolist() == pytest.approx([0.775, 0.9])
    assert results.marks("metric")["MEAN"].tolist() == ["", "best"]
    assert results.marks("problem")["MEAN"].tolist() == ["best", ""]
    # B wins if q is drawn twice, or once, provided that ROC or APR is drawn too.
    q_counts = 1 - (6 / 8) ** 8
    expected = 0.75 * q_counts / (1 - 0.25 * (1 - q_counts))
    assert results.ranks(4000).loc["B", 1] == pytest.approx(expected, abs=0.03)


def test_marks_follow_a_paired_test():
    """B is always a hair behind, and C is far behind on average but erratic."""
    results = results_of(
        {
            "A": {"p": [0.9, 0.5, 0.7]},
            "B": {"p": [0.89, 0.491, 0.689]},
            "C": {"p": [0.2, 0.9, 0.5]},
        }
    )
    assert results.marks()["MEAN"].tolist() == ["best", "", "tied"]
    assert results.marks("problem")["p"].tolist() == ["best", "", "tied"]
    assert results.by_metric().loc[("A", "none"), "OPT-SEL"] == pytest.approx(0.8)


def test_paired_p_value_is_scipys():
    a, b = np.random.default_rng(0).normal(size=(2, 5))
    assert paired_p_value(a - b) == pytest.approx(stats.ttest_rel(a, b).pvalue)


def test_ranks_match_the_binomial():
    """A leads only when both draws of a problem are p, which has probability 1/4."""
    results = results_of({"A": {"p": [0.6], "q": [0.1]}, "B": {"p": [0.5], "q": [0.9]}})
    ranks = results.ranks(4000)
    assert ranks.loc["A"].tolist() == pytest.approx([0.25, 0.75], abs=0.03)
