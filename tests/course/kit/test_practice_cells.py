"""A practice problem in the student's copy: code, a hidden check, a folded solution."""

import pytest

from lecturelib.course.kit.markup import Numbering, without_machinery
from lecturelib.course.kit.practice import for_practice
from lecturelib.practice.problems import find_problems
from tests.practice.sample import sample_cells

(PROBLEM,) = find_problems(sample_cells())


@pytest.fixture
def cells():
    return without_machinery(for_practice(sample_cells()))


def test_the_solution_is_only_in_a_folded_box(cells):
    _, starter, check, solution = cells[:4]
    assert starter.source == PROBLEM.starter
    assert "raises-exception" in starter.metadata.tags  # so Run All goes on
    assert check.metadata.jupyter.source_hidden and "WRONG" not in check.source
    assert solution.source.startswith("% <details>")
    assert f"```python\n{PROBLEM.solution}\n```\n:::\n" in solution.source


@pytest.mark.parametrize(
    "code, verdict",
    [
        (PROBLEM.starter, "Not yet. FP is still 0."),
        (PROBLEM.solution, "Correct."),
        ("", "Not yet. The check needs `specificity_of`"),
    ],
    ids=["starter", "solution", "not run"],
)
def test_the_check_prints_its_verdict_and_raises_nothing(cells, code, verdict, capsys):
    for _ in range(2):  # the first run gives no hint
        exec(f"{code}\n{cells[2].source}", {})
    assert verdict in capsys.readouterr().out


def test_typed_answers_and_old_addresses_are_left_out(cells):
    text = "\n".join(cell.source for cell in cells)
    assert "answer(" not in text and "(old-name)=" not in text
    assert "\n## Rates (optional)\n" in text


def test_algorithms_and_exercises_are_counted_apart(cells):
    Numbering("4").apply(cells)
    text = "\n".join(cell.source for cell in cells)
    for label in ("alg-sample-specificity", "ex-sample-trial"):
        assert f":label: {label}\n:enumerator: 4.1\n" in text
