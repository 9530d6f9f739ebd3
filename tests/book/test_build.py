"""The book's own Sphinx extension, on a book of one page, where there is no npm."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from lecturebook.execution import fingerprint

from lecturelib.course.kit.wheel import WHEEL_NAME
from tests.practice.sample import sample_cells
from tools.notebook import cleaned

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]


@pytest.fixture
def build(tmp_path):
    shutil.copytree(ROOT / "_ext", tmp_path / "_ext")
    for name in ("_config.yml", "package.json", "package-lock.json", ".npmrc"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "_toc.yml").write_text("format: jb-book\nroot: page\n")

    def build(code=None, builder="html"):
        if code is not None:
            title = nbformat.v4.new_markdown_cell("# A page")
            notebook = nbformat.v4.new_notebook(
                cells=[title, nbformat.v4.new_code_cell(code)]
            )
            nbformat.write(cleaned(notebook), tmp_path / "page.ipynb")
        command = "from jupyter_book.cli.main import main; main()"
        arguments = [
            sys.executable,
            "-c",
            command,
            "build",
            tmp_path,
            f"--builder={builder}",
            "-W",
            "--keep-going",
        ]
        # The copy of the extension comes first: it has fetched nothing.
        places = os.pathsep.join([str(tmp_path / "_ext"), os.getenv("PYTHONPATH", "")])
        no_npm = os.environ | {"PATH": str(tmp_path), "PYTHONPATH": places}
        return subprocess.run(arguments, capture_output=True, text=True, env=no_npm)

    return build


def test_a_frame_that_fails_away_from_the_default_fails_the_build(build):
    result = build(
        "from lecturelib.figures import Panels, Slider, explorer\n"
        "explorer(n=Slider('n', [1, 0]))(lambda n: Panels(alt=str(1 / n)))"
    )
    assert result.returncode != 0
    assert "ZeroDivisionError" in result.stderr


def test_a_warning_fails_the_build_and_the_next_one_too(build):
    assert build("import warnings; warnings.warn('mind the gap')").returncode != 0
    again = build()
    assert again.returncode != 0
    assert "stderr was found in the cell outputs" in again.stderr


def test_without_npm_and_in_print_a_problem_is_an_ordinary_exercise(build, tmp_path):
    notebook = nbformat.v4.new_notebook(cells=sample_cells())
    nbformat.write(cleaned(notebook), tmp_path / "page.ipynb")
    result = build()
    assert result.returncode == 0, result.stderr
    (line,) = [line for line in result.stdout.splitlines() if "npm (" in line]
    assert "is not installed, so the practice problems" in line
    assert not (tmp_path / "_build/html/_static/runtime").exists()
    text = (tmp_path / "_build/html/page.html").read_text("utf-8")
    page = BeautifulSoup(text, "html.parser")
    assert not page.html.has_attr("data-python")
    problem = page.select_one(".ll-practice#practice-sample-specificity")
    assert "FP = 0" in problem.select_one(".ll-starter").text
    assert "FP = np.sum" in problem.select_one("details:not([open])").text
    assert len(page.select(".ll-answers:has(+ details) input")) == 2
    assert page.select("section#rates-optional > #old-name")
    machinery = ["def check", "WRONG", '"label"']
    assert not [each for each in machinery if each in page.article.text]

    result = build(builder="latex")
    assert result.returncode == 0, result.stderr
    tex = (tmp_path / "_build/latex/book.tex").read_text("utf-8")
    parts = [
        "Practice: Specificity",
        "Replace 0 by",
        "{Solution}",
        "A false positive is",
    ]
    assert sorted(parts, key=tex.index) == parts
    assert not [each for each in ["WRONG", "still 0", "whole", "<form"] if each in tex]


def test_fingerprint_follows_the_source_and_ignores_caches(tmp_path):
    (tmp_path / "models" / "__pycache__").mkdir(parents=True)
    (tmp_path / "models" / "line.py").write_text("slope = 1")
    before = fingerprint(tmp_path)
    (tmp_path / "models" / "__pycache__" / "line.pyc").write_text("compiled")
    assert fingerprint(tmp_path) == before
    (tmp_path / "models" / "line.py").write_text("slope = 2")
    assert fingerprint(tmp_path) != before


def test_no_output_outlives_its_inputs_and_addresses_bring_links(build, tmp_path):
    result = tmp_path / "book" / "chapter" / "results" / "number.txt"
    result.parent.mkdir(parents=True)
    page, config = tmp_path / "_build/html/page.html", tmp_path / "_config.yml"
    result.write_text("first result")
    assert build(f"print(open({str(result)!r}).read())").returncode == 0
    assert "first result" in page.read_text("utf-8")
    assert "mybinder" not in page.read_text("utf-8")
    download = tmp_path / "_build/html/exercises/01-evaluation.ipynb"
    assert WHEEL_NAME not in download.read_text("utf-8")

    result.write_text("second result")
    assert build().returncode == 0
    assert "second result" in page.read_text("utf-8")

    text = config.read_text("utf-8")
    text = text.replace(' url: ""', ' url: "https://github.com/owner/course"')
    text = text.replace('baseurl: ""', 'baseurl: "https://example.org/book/"')
    config.write_text(text, "utf-8")
    assert build().returncode == 0
    link = "mybinder.org/v2/gh/owner/course/main?urlpath=lab/tree/page.ipynb"
    assert link in page.read_text("utf-8")
    assert f"https://example.org/book/{WHEEL_NAME}" in download.read_text("utf-8")
    assert (tmp_path / "_build/html" / WHEEL_NAME).is_file()
