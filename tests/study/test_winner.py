"""The errors that count groups, the winner's columns and its confusion matrix."""

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from sklearn.inspection import permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import confusion_matrix

from lecturelib.study import compare_table
from lecturelib.study.retraining import Fitted
from lecturelib.study.table.decisions import check_costs, decisions
from lecturelib.study.table.errors import cluster_errors
from lecturelib.study.table.importance import importances


def cases(rows, seed=0):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(rows, 3))
    return X, X @ [2, 1, 0] + rng.logistic(size=rows) > 0


def fitted(model, X):
    return Fitted(model, list("abc"), np.arange(len(X)), X, {})


@pytest.fixture(scope="module")
def model():
    return LogisticRegression().fit(*cases(500, seed=999))


def test_copies_of_a_row_do_not_shrink_its_error(model):
    X, y = cases(200)
    p = model.predict_proba(X)[:, 1]
    accuracy = np.mean((p > 0.5) == y)
    errors, _ = cluster_errors(y.repeat(10), p.repeat(10), np.arange(2000) // 10)
    binomial = np.sqrt(accuracy * (1 - accuracy) / 200)
    assert errors["ACC"] == pytest.approx(binomial, rel=0.15)


def test_importances_are_scikit_learns(model):
    X, y = cases(3000)
    found = importances([fitted(model, X)], y, [np.arange(3000)], 0.0)
    expected = permutation_importance(model, X, y, scoring="roc_auc", random_state=0)
    assert [each["column"] for each in found] == list("abc")
    assert [each["loss"] for each in found] == pytest.approx(
        expected.importances_mean, abs=0.015
    )


@pytest.mark.slow
@pytest.mark.parametrize("copies", [1, 5])
def test_the_margin_of_an_importance_is_two_standard_errors(model, copies):
    found = []
    for seed in range(40):
        X, y = (each.repeat(copies, axis=0) for each in cases(150, seed))
        groups = np.arange(len(y)) // copies
        found.append(importances([fitted(model, X)], y, [groups], 0.0)[0])
    found = pd.DataFrame(found)
    assert found["margin"].mean() == pytest.approx(2 * found["loss"].std(), rel=0.35)


def test_predictions_are_the_rows_and_the_threshold_is_the_bayes_rules(model):
    X, y = cases(400)
    p = model.predict_proba(X)[:, 1]
    found = decisions(y, p, (1, 9), 1.0)
    (tn, fp), (fn, tp) = confusion_matrix(y, p >= 0.1)
    assert found["threshold"] == pytest.approx(0.1)
    assert found["counts"] == [[tp, fp], [fn, tn]] and fp > fn
    assert found["cost"] == pytest.approx((fp + 9 * fn) / 400)
    assert found["cost_of_always"]["negative"] == pytest.approx(9 * y.mean())


def test_a_sample_rich_in_positives_gives_the_whole_tables_decisions(model):
    X, y = cases(400)
    p = model.predict_proba(X)[:, 1]
    times = np.where(y, 4, 1)  # so the sample's odds are four times the table's
    richer = 4 * p / (4 * p + 1 - p)
    sample = decisions(y.repeat(times), richer.repeat(times), (2, 3), 4.0)
    assert sample["cost"] == pytest.approx(decisions(y, p, (2, 3), 1.0)["cost"])


@pytest.mark.parametrize(
    "costs", ["1", "1,2,3", "a,b", (0, 1), (1, np.nan), 5, "1,inf"]
)
def test_bad_costs_are_named(costs):
    with pytest.raises(ValueError, match="two numbers above 0"):
        check_costs(costs)


@pytest.mark.usefixtures("in_process")
def test_the_summary_shows_whole_columns_and_the_stated_costs():
    rng = np.random.default_rng(0)
    colour = rng.choice(["red", "green", "blue", "grey"], 300)
    y = np.isin(colour, ["red", "blue"]) != (rng.random(300) < 0.15)
    frame = pd.DataFrame({"noise": rng.normal(size=300), "colour": colour, "y": y})
    results = compare_table(frame, "y", costs=(1, 19), learners=["LR"], progress=False)
    page = BeautifulSoup(results.summary()._repr_html_(), "html.parser")
    assert [th.text for th in page.select(".reliance tbody th")] == ["colour", "noise"]
    assert len(page.select(".bar .clear")) == 1
    assert "LR clearly relies on 'colour'. " in page.text
    assert "1 / (1 + 19) = 0.05" in page.text
    rows = {
        row.th.text: [int(count.text) for count in row.select("strong")]
        for row in page.select(".matrix tbody tr")
    }
    assert np.sum(list(rows.values()), axis=0).tolist() == [y.sum(), (~y).sum()]
    assert sum(rows["predicted positive"]) > 250
