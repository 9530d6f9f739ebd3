"""Every practice problem can be solved, and tells its likely mistakes apart."""

import ast
import sys
from collections import Counter
from pathlib import Path

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager

from lecturelib.practice.problems import find_problems, tagged
from lecturelib.practice.running import judge, run

BOOK = Path(__file__).parents[2] / "book"
CELLS = {path: nbformat.read(path, 4).cells for path in sorted(BOOK.glob("*/*.ipynb"))}
PROBLEMS = {path: find_problems(cells) for path, cells in CELLS.items()}

every_notebook = pytest.mark.parametrize("path", CELLS, ids=lambda path: path.stem)
every_problem = pytest.mark.parametrize(
    "path, problem",
    [
        pytest.param(path, problem, id=f"{path.stem}:{problem.name}")
        for path, problems in PROBLEMS.items()
        for problem in problems
    ],
)


def parsed(code):
    return ast.parse(TransformerManager().transform_cell(code))


def imports(tree):
    """Yield each name that is imported, and what it stands for."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for alias in node.names:
                yield alias.asname or alias.name, prefix + alias.name


def bound(node):
    """Return the global names that a piece of code sets, other than by importing."""
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
        return {node.id}
    if isinstance(node, ast.comprehension):
        return set()
    return set().union(*map(bound, ast.iter_child_nodes(node)))


def read(node):
    """Return the global names that a piece of code reads."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        return {node.id}
    names = set().union(*map(read, ast.iter_child_nodes(node)))
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        names -= {each.arg for each in ast.walk(node.args) if isinstance(each, ast.arg)}
        names -= set().union(*map(bound, ast.iter_child_nodes(node)))
    for loop in getattr(node, "generators", []):
        names -= bound(loop.target)
    if isinstance(node, ast.For):
        names -= bound(node.target)
    return names


def needed_after(cells, place):
    """Return the names that the chapter's later code takes from before this cell."""
    practice = {p.place + step for p in find_problems(cells) for step in range(4)}
    needed, set_again = set(), set()
    for at, cell in enumerate(cells):
        if cell.cell_type != "code" or at in practice:
            continue
        for statement in parsed(cell.source).body:
            if at > place:
                needed |= read(statement) - set_again
                set_again |= bound(statement) | dict(imports(statement)).keys()
            elif isinstance(statement, ast.FunctionDef):  # it may be called later
                needed |= read(statement)
    return needed


@every_problem
def test_the_solution_passes(path, problem):
    verdict = judge(problem.solution, problem.check)
    assert verdict["outcome"] == "right", verdict


@every_problem
def test_the_starter_and_each_wrong_answer_get_a_hint_of_their_own(path, problem):
    assert len(problem.edits) >= 2
    attempts = [problem.starter]
    for old, new in problem.edits:
        assert problem.solution.count(old) == 1, f"{old!r} must occur exactly once"
        attempts.append(problem.solution.replace(old, new))
    verdicts = [judge(attempt, problem.check) for attempt in attempts]
    assert all(each["outcome"] == "wrong" for each in verdicts), verdicts
    hints = [each["hint"] for each in verdicts]
    assert all(hints) and len(set(hints)) == len(hints), hints
    assert not any(hint.startswith("Expected ") for hint in hints), "give a hint"


@every_problem
def test_the_starter_and_the_solution_run_and_print(path, problem, capsys):
    for code in (problem.starter, problem.solution):
        assert run(code) == ""
        assert capsys.readouterr().out


@every_problem
def test_a_problem_imports_only_what_a_browser_has(path, problem):
    allowed = ("numpy.", "lecturelib.plain.", "lecturelib.practice.")
    for code in (problem.starter, problem.solution, problem.check):
        for _, name in imports(ast.parse(code)):
            standard = name.partition(".")[0] in sys.stdlib_module_names
            assert standard or f"{name}.".startswith(allowed), name


@every_problem
def test_a_problem_overwrites_nothing_that_the_chapter_needs(path, problem):
    cells = CELLS[path]
    earlier = [c.source for c in cells[: problem.place] if c.cell_type == "code"]
    already = dict(imports(parsed("\n".join(earlier))))
    tree = ast.parse("\n".join([problem.starter, problem.solution, problem.check]))
    top = [node for node in tree.body if not isinstance(node, ast.FunctionDef)]
    imported = {
        name
        for node in top
        for name, meaning in imports(node)
        if already.get(name) != meaning
    }
    ours = bound(tree) | imported | {"report"}
    assert not ours & needed_after(cells, problem.place)
    assert bound(ast.parse(problem.check)) == {"check"}


@every_notebook
def test_no_part_of_a_problem_stands_alone(path):
    cells = CELLS[path]
    boxes = sum(cell.source.count("{admonition} Practice") for cell in cells)
    checks = sum(tagged(cell, "practice-check") for cell in cells)
    assert boxes == checks == len(PROBLEMS[path])


@every_notebook
def test_typed_answers_follow_a_solution_and_are_computed(path):
    cells = CELLS[path]
    for at, cell in enumerate(cells):
        if not tagged(cell, "answers"):
            continue
        before = next(c for c in reversed(cells[:at]) if not tagged(c, "solution"))
        assert "{solution}" in before.source, cell.source
        calls = [
            node
            for node in ast.walk(ast.parse(cell.source))
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "answer"
        ]
        assert calls, cell.source
        for call in calls:
            _, stated, computed = map(ast.unparse, call.args)
            assert stated != computed, "a number is compared with itself"


def test_names_are_unique():
    names = Counter(p.name for problems in PROBLEMS.values() for p in problems)
    assert [name for name, count in names.items() if count > 1] == []


@pytest.mark.parametrize("number", range(1, 8))
def test_a_chapter_has_at_least_four_problems(number):
    ours = [path for path in PROBLEMS if path.parent.name.startswith(f"{number:02}")]
    assert sum(len(PROBLEMS[path]) for path in ours) >= 4
