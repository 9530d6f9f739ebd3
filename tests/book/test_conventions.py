"""The rules of docs/writing.md, for every notebook under book/."""

import re
from pathlib import Path

import nbformat
import pytest

from tools.notebook import as_text, cleaned, jupytext

ROOT = Path(__file__).parents[2]
CHAPTERS = sorted(ROOT.glob("book/[0-9][0-9]-*"))
NOTEBOOKS = sorted(ROOT.glob("book/*/*.ipynb"))
IN_ORDER = re.findall(r"(?:file|root): (\S+)", (ROOT / "_toc.yml").read_text())

every_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
every_chapter = pytest.mark.parametrize("folder", CHAPTERS, ids=lambda path: path.name)


def prose(path):
    if path.suffix == ".md":
        return path.read_text(encoding="utf-8")
    cells = nbformat.read(path, 4).cells
    return "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def pages(folder):
    names = [name for name in IN_ORDER if (ROOT / name).is_relative_to(folder)]
    return [file for name in names for file in ROOT.glob(f"{name}.*")]


def test_the_contents_list_every_page():
    written = {*ROOT.glob("book/**/*.md"), *NOTEBOOKS} - {*ROOT.glob("book/slides/*")}
    assert sorted(pages(ROOT)) == sorted(written)


@every_notebook
def test_notebook_is_stored_clean(path):
    notebook = nbformat.read(path, 4)
    assert notebook == cleaned(notebook), f"run: python tools/notebook.py clean {path}"


@every_notebook
def test_editing_as_text_loses_nothing(path):
    notebook = cleaned(nbformat.read(path, 4))
    assert cleaned(jupytext.reads(as_text(notebook), "md:myst")) == notebook


@every_notebook
def test_markup_works_in_jupyterlab(path):
    text = prose(path)
    assert not re.findall(r"\{(?:cite[:\w]*|numref|doc|term)\}`", text)
    labels = re.findall(r"\$\$ \((\S+)\)", text) + re.findall(r":label: (\S+)", text)
    used = re.findall(r"\{(?:eq|ref|prf:ref)\}`(?:[^`]*<)?([^`>]+)>?`", text)
    assert set(used) <= set(labels)


@every_notebook
def test_every_exercise_has_a_folded_solution(path):
    text = prose(path)
    exercises = re.findall(r"\{exercise\}.*\n:label: (\S+)", text)
    assert len(exercises) == text.count("{exercise}") > 0
    assert re.findall(r"\{solution\} (\S+)\n:class: dropdown", text) == exercises


@every_notebook
def test_every_prediction_has_a_folded_answer_in_its_section(path):
    for section in re.split(r"^#+ ", prose(path), flags=re.M):
        boxes = re.findall(r"\{admonition\} (Predict|Answer)\n:class: (\w+)", section)
        pair = [("Predict", "tip"), ("Answer", "dropdown")]
        assert boxes == pair * section.count("} Predict"), section[:50]


@every_chapter
def test_figures_are_numbered_in_order(folder):
    text = "\n".join(map(prose, pages(folder)))
    numbers = re.findall(r"^\*\*Figure (\d+\.\d+)\.\*\*", text, re.M)
    chapter = int(folder.name[:2])
    assert numbers == [f"{chapter}.{n + 1}" for n in range(len(numbers))] != []


def test_every_figure_that_is_mentioned_exists():
    text = "\n".join(map(prose, pages(ROOT)))
    captions = set(re.findall(r"^\*\*Figure (\d+\.\d+)\.\*\*", text, re.M))
    assert set(re.findall(r"[Ff]igures?\s(\d+\.\d+)", text)) == captions


def test_every_work_in_the_bibliography_is_cited():
    listed = re.findall(
        r"^## (.+)", prose(ROOT / "book/reference/bibliography.md"), re.M
    )
    slugs = {re.sub(r"[^\w -]", "", work.lower()).replace(" ", "-") for work in listed}
    text = "\n".join(map(prose, pages(ROOT)))
    assert slugs == set(re.findall(r"bibliography\.md#([\w-]+)", text))
