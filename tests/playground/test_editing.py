"""The reader's changes to a learner's code."""

import ast

import pytest

from lecturelib.playground import editing, page
from lecturelib.playground.learners import LEARNERS
from tests.playground.scenes import job_of

FEW = {"data": "moons", "n": 20}


def starting_with(statement, file, function):
    """Return the edit that puts a statement first in a function, and its line."""
    lines = editing.source(file).split("\n")
    (found,) = (
        node
        for node in ast.parse("\n".join(lines)).body
        if getattr(node, "name", "") == function
    )
    number = found.body[0].lineno
    lines.insert(number - 1, f"    {statement}")
    return {file: "\n".join(lines)}, number


def picture(learner, edits, **settings):
    return page.finished(job_of(learner, None, FEW, **settings) | {"edits": edits})


@pytest.mark.parametrize("name", LEARNERS)
def test_the_function_that_the_editor_opens_is_the_one_that_runs(name):
    file, function = editing.files_of(LEARNERS[name])[0], LEARNERS[name].function
    edits, number = starting_with("raise KeyError('mine')", file, function)
    assert picture(name, edits)["traceback"].endswith(
        f"{file}, line {number}, in {function}:\n"
        "    raise KeyError('mine')\nKeyError: 'mine'"
    )


@pytest.mark.parametrize("name", LEARNERS)
def test_a_copy_of_the_code_without_changes_learns_the_same(name):
    job = job_of(name, None, FEW) | {"step": 2}
    files = editing.files_of(LEARNERS[name])
    copied = job | {"edits": {file: page.sources()[file] for file in files}}
    first = [page.inspect(each, [0.3, 0.2], idle=True) for each in (job, copied)]
    assert first[0] == first[1]


def test_an_edit_reaches_the_files_that_import_it_but_not_the_other_side():
    before = picture("svm", {}, kernel="linear")
    edits, _ = starting_with(
        "return linear_kernel(X, Z)", "plain/kernels.py", "gaussian_kernel"
    )
    assert picture("svm", edits)["regions"] == before["regions"]
    assert picture("svm", {})["regions"] != before["regions"]
    edits, _ = starting_with("1 / 0", "plain/impurity.py", "gini")
    assert "ZeroDivisionError" in picture("forest", edits)["traceback"]


def test_files_are_executed_once_for_each_run(capsys):
    file = "plain/trees.py"
    edits = {file: editing.source(file) + "print('executed')"}
    job = job_of("tree", None, FEW) | {"edits": edits}
    for change in ({}, {"points": job["points"][1:]}, {"run": 1}):
        page.begin(job | change)
    assert capsys.readouterr().out == 2 * "executed\n"


@pytest.mark.parametrize(
    ("statement", "told"),
    [
        ("if", 'File "plain/neighbours.py", line'),
        ("raise SystemExit", "SystemExit"),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("return predict_proba(X, y, queries, k)", "RecursionError"),
        ("raise ValueError(9999 * 'long')", "ValueError: longlong"),
        ("return np.ones((3, 2))", "one output for each of 20 points"),
        ("return np.ones((len(queries), 2)) / 0", "infinite or not a number"),
    ],
)
def test_a_mistake_is_explained_briefly(statement, told):
    edits, _ = starting_with(statement, "plain/neighbours.py", "predict_proba")
    words = " ".join(picture("neighbours", edits).values())
    assert told in words
    assert len(words) < 1500


def test_training_that_yields_nothing_is_explained():
    edits, _ = starting_with("return", "plain/smo.py", "smo_steps")
    assert "without making a model" in picture("svm", edits)["problem"]
