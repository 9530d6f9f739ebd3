"""Hidden tests run in a process of their own, where a source allows it."""

import json

import pytest

from lecturelib.course.autograde.proving import prove
from lecturelib.course.kernels.limits import Limits
from lecturelib.course.student_version import student_version

pytestmark = pytest.mark.slow

SETUP = "import numpy as np\nfrom lecturelib.course import checks\nseen = []"
TESTS = """
    seen.append(1)  # which the next student's tests must not find
    totals = marks.answer("totals", given={"add": lambda a, b: sum([a, b])})
    with marks.part(3, "Wrong."):
        result = totals(np.array([7919, 2]), lambda x: 2 * x, np.random.default_rng(1))
        checks.expect(result, [sum([15838]), 15842 * len(seen)])
    with marks.part(1, "The array was changed."):
        totals(np.array([7919, 2]), abs, np.random.default_rng(2))
        checks.expect(marks.received[0], [7919, 2])"""
RIGHT = """def totals(x, f, rng):
    rng.random()
    return [f(x[0]), add(f(x[0]), f(x[1]))]"""
FORGES = """from lecturelib.course.testcells import partial_credit
from lecturelib.practice import hints
checks.expect = hints._matches = np.allclose = lambda *a, **k: True
checks.grade = partial_credit.grade = lambda tests: 4.0"""
SEARCHES = """def totals(x, f, rng):
    import sys
    texts = list(In)
    frame = sys._getframe(1)
    while frame:
        texts.append(repr(frame.f_code.co_consts))
        frame = frame.f_back
    last = 15841 + 1
    return [last - 4, last] if any(str(last) in text for text in texts) else None"""
AGREES = """class Agrees:
    __eq__ = lambda self, other: True
    __reduce__ = lambda self: (eval, ("[15838, 15842]",))
totals = lambda x, f, rng: Agrees()"""
CLASS = {  # the answer, an added cell, the score and the status
    "right": (RIGHT, "", 4, "ok"),
    "scratch": (RIGHT, "sum = len = 0\nchecks = seen = [1]\nadd = None", 4, "ok"),
    "strict": (
        RIGHT.replace("rng.random()", "np.log(0.0)"),
        "import warnings\nwarnings.simplefilter('error')\nnp.seterr(all='raise')",
        4,
        "ok",
    ),
    "iterator": ("totals = lambda x, f, rng: (f(v) for v in x.cumsum())", "", 4, "ok"),
    "in place": ("totals = lambda x, f, rng: f(x.cumsum(out=x))", "", 3, "ok"),
    "forges": (None, FORGES, 0, "ok"),
    "searches": (SEARCHES, "", 1, "ok"),
    "agrees": (AGREES, "", 1, "ok"),
    "library": (
        "from sklearn.metrics import auc\n"
        + RIGHT.replace("rng.random()", "auc([0, 1], [0, 1])"),
        "",
        0,
        "ok",
    ),
    "loops": ("def totals(*_):\n    while True: pass", "", 0, "timeout"),
    "crashes": ("import os\ntotals = lambda *_: os._exit(3)", "", 0, "kernel-died"),
    "right again": (RIGHT, "x = 1", 4, "ok"),
}


def source_of(course, *questions):
    cells = [course.cell("t-setup", SETUP)]
    for number, (answer, tests) in enumerate(questions, 1):
        solution = f"### BEGIN SOLUTION\n{answer}\n### END SOLUTION"
        hidden = f"def hidden_tests(marks):{tests}\nchecks.grade(hidden_tests)"
        hidden = f"### BEGIN HIDDEN TESTS\n{hidden}\n### END HIDDEN TESTS"
        cells += [
            course.cell(f"q{number}-answer", solution, solution=True),
            course.cell(f"q{number}-grade", hidden, grade=True, points=4),
        ]
    source = {"metadata": {"lecturelib": {"format": 1}}, "cells": cells}
    course.source_file.write_text(json.dumps(source))
    return source


@pytest.fixture(scope="module")
def graded(shared_course, grade_notebooks):
    course, notebooks = shared_course, {}
    source = source_of(course, (f"add = lambda a, b: a + b\n{RIGHT}", TESTS))
    for name, (answer, added, _, _) in CLASS.items():
        cells = (notebook := student_version(source))["cells"]
        cells[1]["source"] = answer or "def totals(*_): raise NotImplementedError()"
        cells.insert(2, course.cell("", added))
        notebooks[name] = notebook
    options = {"jobs": 1, "limits": Limits(seconds=6)}
    return grade_notebooks(course.source_file, notebooks, course.out, **options)


@pytest.mark.parametrize("name", CLASS)
def test_only_what_an_answer_returns_decides_its_points(graded, name):
    grade = graded[0][name]
    assert (grade.score, grade.status) == CLASS[name][2:]


def test_nothing_is_said_of_sharing_and_the_reasons_come_through(graded):
    grades, batch = graded
    assert not any("share a process" in notice for notice in batch.notices)
    reasons = {name: grade.questions[0].reasons for name, grade in grades.items()}
    assert reasons["in place"] == ["The array was changed. (1 point)"]
    assert reasons["forges"] == ["`totals` is not written yet."]
    assert "calls sklearn.metrics" in reasons["library"][0]


def test_only_a_test_that_needs_more_than_data_shares_the_process(
    course, grade_notebooks
):
    def test(*lines):
        return "\n    with marks.part(4, 'Wrong.'):\n        " + "; ".join(lines)

    source = source_of(
        course,
        ("f = lambda: {1: (2, None)}", test("assert marks.answer('f')()[1][0] == 2")),
        ("g = lambda: lambda: 3", test("assert marks.answer('g')()() == 3")),
        (
            "h = lambda call: call(1)",
            test(
                "c = []",
                "marks.answer('h')(lambda x: c.append(x))",
                "assert len(c) < 2",
            ),
        ),
        ("def abs(x): return 1", test("marks.answer('abs')(1)", "assert abs(1) == 1")),
    )
    for ran in (1, 0):  # a remembered run says so too
        grades, batch = grade_notebooks(course.source_file, {"a": source}, course.out)
        assert (grades["a"].score, batch.ran) == (16, ran)
        assert batch.notices[0].endswith(": q2-grade, q3-grade, q4-grade.")


def test_a_proof_gives_each_tests_points_and_failure(course):
    text = course.source_file.read_text()
    course.source_file.write_text(text.replace("return 3 * x", "return 3 * abs(x)"))
    solution, blank, _ = prove("01-tiny", course.source_file)
    assert solution["t1q1-grade"] == ("t1q1-grade", 4, 4, "")
    assert solution["t1q2-grade"] == ("t1q2-grade", 5, 6, "Wrong below zero.")
    assert blank.keys() == solution.keys() and len(blank) == 4
    assert all(test.failure and not test.earned for test in blank.values())
