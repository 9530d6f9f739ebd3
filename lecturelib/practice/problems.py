"""Find the practice problems among a notebook's cells. See docs/writing.md."""

import ast
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

Cell = Mapping[str, Any]

STATEMENT = re.compile(
    r"^(:::+)\{admonition\} Practice: (.+)\n:class: practice\n:name: (practice-\S+)\n"
    r"(?:(?!^\1$)[\s\S])*^\1\Z",
    re.MULTILINE,
)
SOLUTION = re.compile(r":::+\{admonition\} Solution\n:class: dropdown\n[\s\S]*\n:::+")
TO_THE_LINTER = re.compile(r" *# (?:noqa(?:: \w+(?:, \w+)*)?|fmt: skip)")


@dataclass(frozen=True)
class Problem:
    name: str
    title: str
    place: int  # of the starter's cell
    starter: str
    solution: str
    check: str  # defines the function `check`
    edits: list[tuple[str, str]]  # each turns the solution into a wrong answer


def tagged(cell: Cell, tag: str) -> bool:
    return tag in cell["metadata"].get("tags", [])


def find_problems(cells: Sequence[Cell]) -> list[Problem]:
    places = [at for at, cell in enumerate(cells) if tagged(cell, "practice")]
    return [_problem(cells, place) for place in places]


def _problem(cells: Sequence[Cell], place: int) -> Problem:
    statement = STATEMENT.search(cells[place - 1]["source"])
    if statement is None:
        raise ValueError(
            f"Cell {place + 1} is tagged `practice`, so it must follow a box "
            "`Practice: Title` with `:class: practice` and `:name: practice-…`."
        )
    _, title, name = statement.groups()
    after = cells[place + 1 : place + 4]
    if not (
        len(after) == 3
        and SOLUTION.fullmatch(after[0]["source"])
        and tagged(after[1], "solution")
        and tagged(after[2], "practice-check")
    ):
        raise ValueError(
            f"The starter of {name} must be followed by a folded box `Solution`, "
            "a cell tagged `solution` and a cell tagged `practice-check`."
        )
    starter, solution, key = (
        TO_THE_LINTER.sub("", cell["source"]) for cell in (cells[place], *after[1:])
    )
    check, marker, edits = key.partition("\nWRONG = ")
    if not marker:
        raise ValueError(f"The check of {name} must end with the list WRONG.")
    return Problem(
        name, title, place, starter, solution, check.strip(), ast.literal_eval(edits)
    )
