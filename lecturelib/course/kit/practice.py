"""Set out a practice problem for a student's Jupyter: code, check, folded solution."""

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib.practice.problems import find_problems

CHECK = """\
# Run your code above, and then this cell to check it.
from lecturelib.practice import report
{check}


report(check)"""


def for_practice(cells: list[NotebookNode]) -> list[NotebookNode]:
    cells = list(cells)
    for problem in reversed(find_problems(cells)):
        at = problem.place
        statement = cells[at - 1].source.replace(":class: practice\n", ":class: note\n")
        box, _, fence = cells[at + 1].source.rpartition("\n")
        cells[at - 1 : at + 4] = [
            new_markdown_cell(statement),
            # With this tag, Run All goes on past an error in a half-written answer.
            new_code_cell(
                problem.starter, metadata={"tags": ["practice", "raises-exception"]}
            ),
            new_code_cell(
                CHECK.format(check=problem.check),
                metadata={
                    "tags": ["practice-check"],
                    "jupyter": {"source_hidden": True},
                },
            ),
            new_markdown_cell(f"{box}\n\n```python\n{problem.solution}\n```\n{fence}"),
        ]
    return cells
