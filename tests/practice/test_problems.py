"""Reading a problem from its five cells."""

import pytest

from lecturelib.practice.problems import find_problems
from lecturelib.practice.running import judge
from tests.practice.sample import sample_cells


def test_the_sample_is_a_problem_that_works():
    (problem,) = find_problems(sample_cells())
    assert problem.name == "practice-sample-specificity"
    assert "WRONG" not in problem.check and len(problem.edits) == 2
    assert judge(problem.starter, problem.check)["hint"].startswith("FP is still 0.")
    assert judge(problem.solution, problem.check)["outcome"] == "right"


def test_notes_to_the_linter_are_dropped():
    cells = sample_cells()
    (before,) = find_problems(cells)
    cells[before.place].source += "  # noqa: F841, E501"
    cells[before.place + 2].source += "  # fmt: skip"
    assert find_problems(cells) == [before]


@pytest.mark.parametrize(
    "old, new, message",
    [
        (":name: practice-sample-specificity\n", "", "must follow a box"),
        ("return 0.75.\n:::", "return 0.75.\n:::\n\nMore text.", "must follow a box"),
        ("{admonition} Solution", "{admonition} Answer", "must be followed by"),
        ("WRONG = ", "wrong = ", "must end with the list WRONG"),
    ],
)
def test_an_authors_mistake_is_named(old, new, message):
    cells = sample_cells()
    for cell in cells:
        cell.source = cell.source.replace(old, new)
    with pytest.raises(ValueError, match=message):
        find_problems(cells)


def test_a_problem_that_is_cut_short_is_refused():
    with pytest.raises(ValueError, match="must be followed by"):
        find_problems(sample_cells()[:3])
