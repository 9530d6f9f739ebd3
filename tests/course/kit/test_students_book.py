"""The student's copy of the book, as files. tests/browser/test_lab.py opens it."""

import html
import posixpath
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from lecturelib._material import material
from lecturelib.course.kit.markup import Numbering, mark_headings
from lecturelib.course.starting import course_files
from lecturelib.practice.problems import find_problems

ROOT = material("book").parent
CHAPTERS = [path.relative_to(ROOT) for path in sorted(ROOT.glob("book/*/*.ipynb"))]
LINK = re.compile(r"\]\(<?([\w./-]+)(#(?:[^()>]|\(\w+\))+)?>?\)")
every_notebook = pytest.mark.parametrize("name", CHAPTERS, ids=lambda path: path.name)


@pytest.fixture(scope="module")
def copy():
    return {
        name: nbformat.reads(content.decode(), 4)
        for name, content in course_files()
        if name.suffix == ".ipynb"
    }


def sources(notebook, kind):
    return [cell.source for cell in notebook.cells if cell.cell_type == kind]


def prose(notebook):
    return "\n\n".join(sources(notebook, "markdown"))


def problems(name):
    return find_problems(nbformat.read(ROOT / name, 4).cells)


def kind_of(cell):
    """Return a cell's first tag, other than a label for the slides."""
    tags = cell.metadata.get("tags", [])
    return next((tag for tag in tags if not tag.startswith("label-")), None)


def tagged(name, tag):
    """Return the code of the cells with this tag, other than practice solutions."""
    cells = nbformat.read(ROOT / name, 4).cells
    for problem in reversed(find_problems(cells)):
        del cells[problem.place + 2]
    return [
        re.sub(r" +# noqa.*", "", cell.source)
        for cell in cells
        if cell.cell_type == "code" and kind_of(cell) == tag
    ]


@every_notebook
def test_only_the_chapters_own_code_runs(copy, name):
    cells = [cell for cell in copy[name].cells if cell.cell_type == "code"]
    code = [cell.source for cell in cells if not cell.metadata.get("tags")]
    assert [text for text in code if "# Your code" not in text] == tagged(name, None)


@every_notebook
def test_a_practice_problem_is_its_starter_its_check_and_a_folded_solution(copy, name):
    cells = copy[name].cells
    places = [at for at, cell in enumerate(cells) if "tags" in cell.metadata][::2]
    for at, problem in zip(places, problems(name), strict=True):
        statement, starter, check, after = (c.source for c in cells[at - 1 : at + 3])
        assert f"Practice: {problem.title}" in statement
        assert starter == problem.starter and problem.check in check
        folded = after.partition("% </details>")[0]
        assert folded.startswith("% <details>") and problem.solution in folded


@every_notebook
def test_a_solutions_code_is_inside_its_folded_box(copy, name):
    boxes = re.findall(
        r"^:::\{solution\} \S+\n:class: dropdown$.*?^:::$",
        prose(copy[name]),
        re.M | re.S,
    )
    for code in tagged(name, "solution"):
        assert sum(f"```python\n{code}\n```" in box for box in boxes) == 1


def test_a_solution_runs_without_the_other_solutions_and_the_hidden_checks(tmp_path):
    for name in CHAPTERS:
        for number, solution in enumerate(["", *tagged(name, "solution")]):
            text = "\n".join([*tagged(name, None), solution])
            (tmp_path / f"{name.stem}-{number}.py").write_text(text, encoding="utf-8")
    options = ["--isolated", "--no-cache", "--select=F821", "--output-format=concise"]
    ruff = [sys.executable, "-m", "ruff", "check", *options, tmp_path]
    found = subprocess.run(ruff, capture_output=True, text=True)
    assert found.returncode == 0, found.stdout


def test_every_link_leads_to_a_notebook_and_to_a_heading_in_it(copy):
    count = 0
    for name, notebook in copy.items():
        text = re.sub(r"```.*?```|`.*?`", "", prose(notebook), flags=re.S)
        for path, place in LINK.findall(text):
            target = Path(posixpath.normpath((name.parent / path).as_posix()))
            assert target in copy, f"{name} links to {path}"
            heading = f'<div id="{html.escape(place[1:])}"></div>\n\n##'
            assert not place or heading in prose(copy[target]), place
            assert place.isascii() and "=" not in place, "JupyterLab would not find it"
            count += bool(place)
    assert count > 200


@every_notebook
def test_a_chapter_and_its_assignment_link_to_each_other(copy, name):
    chapter = name.parent.name
    assert f"../../exercises/{chapter}.ipynb" in prose(copy[name])
    assert "../reference/glossary.ipynb" in prose(copy[name])
    assert f"../book/{chapter}/" in prose(copy[Path(f"exercises/{chapter}.ipynb")])


def test_the_front_page_lists_every_other_notebook(copy):
    front = copy[Path("book/index.ipynb")]
    listed = next(cell.source for cell in front.cells if "## All pages" in cell.source)
    assert len(re.findall(r"\.ipynb", listed)) == len(copy) - 1


def test_the_api_pages_have_their_entries_and_no_markup_for_sphinx(copy):
    text = prose(copy[Path("book/reference/api/models.ipynb")])
    assert "## SVC\n\n```python\nSVC(" in text
    everything = "\n".join(map(prose, copy.values()))
    assert not re.findall(r"\{py:|\{eq\}|<!--|# noqa", everything)


def test_numbers_run_on_through_a_chapter_and_skip_unlabelled_formulas():
    first = [new_markdown_cell("$$\na\n$$ (one)\n\n$$\nb\n$$")]
    second = [new_markdown_cell("See {eq}`two`."), new_markdown_cell("$$c$$ (two)")]
    numbering = Numbering("6")
    numbering.apply(first)
    numbering.apply(second)
    assert re.findall(r"\\tag\{(.*?)\}", first[0].source) == ["6.1"]
    assert r"c \tag{6.2}" in second[1].source
    assert second[0].source == "See [(6.2)](#two)."


def test_a_comment_in_code_is_no_heading():
    text = "# One\n\n```python\n# a comment\n```\n\n## Two, *three*\n\nText.\n\n## One"
    cells = [new_markdown_cell(text), new_code_cell("# Four")]
    ids = mark_headings(cells, "3", sections=True)
    assert ids == {"one": "", "two-three": "#3.1.-Two,-three"}
    assert "\n# a comment\n" in cells[0].source and cells[1].source == "# Four"
