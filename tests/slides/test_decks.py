"""Decks that quote `sample.md`, which is built once, with a wrong label in its deck."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import jupytext
import nbformat
import pytest
from bs4 import BeautifulSoup
from lecturebook.slides.chapter import Chapter
from lecturebook.slides.deck import Deck

from tests.slides import rules
from tools.notebook import cleaned

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[2]
PAGE = "book/01-sample/sample"
CONTENTS = f"""format: jb-book
root: index
parts:
  - numbered: 2
    chapters:
      - file: {PAGE}
      - file: sample
"""
# These three parts are slow, and a deck takes nothing from them.
BUILD = """
from jupyter_book.cli.main import main
from lecturebook import downloads, fonts, kit
downloads.setup = fonts.setup = kit.setup = lambda app: None
main()
"""
VOTE = "## Vote\n@predict first sentences=1\n- [ ] No\n- [x] Yes\n"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("book")
    shutil.copytree(ROOT / "_ext", root / "_ext")
    for folder in ("book/slides", "book/01-sample"):
        (root / folder).mkdir(parents=True)
    for name in ("_config.yml", "package.json", "package-lock.json", ".npmrc"):
        shutil.copy(ROOT / name, root)
    shutil.copy(ROOT / "book/playground.md", root / "book")
    (root / "_toc.yml").write_text(CONTENTS)
    (root / "index.md").write_text("# A book")
    (root / "sample.md").write_text("# A page with the same name as the notebook")
    sample = Path(__file__).with_name("sample.md").read_text("utf-8")
    nbformat.write(cleaned(jupytext.reads(sample, "md:myst")), root / f"{PAGE}.ipynb")
    (root / "book/slides/sample.md").write_text("# Deck\n\n## Aims\n@figure twice")
    (root / "book/slides/stray.md").write_text("# Stray")
    return root


@pytest.fixture(scope="module")
def build(root):
    return subprocess.run(
        [sys.executable, "-c", BUILD, "build", root, "-W", "--keep-going"],
        capture_output=True,
        text=True,
        cwd=root / "_ext",
        env=os.environ | {"PATH": str(root)},  # without npm, it fetches nothing
    )


@pytest.fixture(scope="module")
def deck(root, build):
    chapter = Chapter(root / "_build/html", PAGE)

    def deck(text):
        path = root / "book/slides/edited.md"
        path.write_text(f"# Deck\n{text}", "utf-8")
        return Deck(path, chapter)

    return deck


@pytest.fixture
def slide(deck):
    def slide(text):
        built = deck(f"## Slide\n{text}")
        assert built.errors == []
        nodes = [node for column in built.pages[-1].columns for node in column]
        return BeautifulSoup("".join(map(str, nodes)), "html.parser")

    return slide


def texts(soup, selector):
    return [each.get_text().strip() for each in soup.select(selector)]


def test_a_wrong_label_fails_the_build_and_names_the_right_ones(build):
    assert build.returncode != 0
    label, name = sorted(it for it in build.stderr.splitlines() if "WARNING" in it)
    assert "book/slides/sample.md:4: " in label
    assert 'no figure "twice". It has: once, first, second.' in label
    assert "stray.md:1: " in name and "after one of: sample" in name


def test_a_deck_is_linked_and_listed_but_is_no_page_of_the_book(root, build):
    site = root / "_build/html"
    assert 'href="../../slides/sample.html"' in (site / f"{PAGE}.html").read_text(
        "utf-8"
    )
    assert 'href="sample.html">Deck<' in (site / "slides/index.html").read_text("utf-8")
    assert "Deck" not in (site / "sections.js").read_text("utf-8")
    assert "slides/" not in (site / "sample.html").read_text("utf-8")
    assert not (site / "book/slides").exists()


def test_labels_come_from_names_tags_and_headings(deck):
    items = deck("").chapter.items
    assert {
        kind: [it.label for it in items[kind]] for kind in items if items[kind]
    } == {
        "figure": ["once", "first", "second"],
        "explorer": ["moving"],
        "equation": ["eq-sample"],
        "table": ["tab-sample", "results", "", ""],
        "listing": ["results", "threshold_counts", "roc_points"],
        "output": ["results"],
        "algorithm": ["alg-sample"],
        "predict": ["first"],
    }


def test_references_have_the_numbers_of_the_book(slide):
    shown = slide("{eq}`eq-sample`, {figure}`moving`, {ref}`alg-sample`")
    assert shown.get_text() == "(1.1), Figure 1.4, Algorithm 1.1"


def test_one_panel_keeps_the_description_and_a_picture_that_exists(root, slide):
    (image,) = slide("@figure once panels=2").select("img:not([hidden])")
    assert image["alt"] == "Two panels."
    assert (root / "_build/html/slides" / image["src"]).is_file()


@pytest.mark.parametrize(
    ("command", "selector", "shown"),
    [
        ("@table tab-sample rows=2 columns=1", "th, td", ["Name", "two"]),
        ("@output results lines=2", "pre", ["second line"]),
        ("@algorithm alg-sample lines=2-3", "li[value='3'], strong", ["Stop."]),
        ("@algorithm alg-sample", "li[value='1']", ["Start.", "Rest."]),
        ("@algorithm alg-sample lines=1", "div > div > p", ["Input: nothing."]),
        ("@algorithm alg-sample lines=4", "div > div > *", ["Afterwards:", "Rest."]),
        ("@listing roc_points lines=1,3", ".ll-line.c", ["…"]),
        ("@listing roc_points mark=1", ".ll-marked .nf", ["roc_points"]),
        (
            "@equation eq-sample lines=2",
            "div",
            [r"(1.1)\[\begin{aligned}&= c\end{aligned}\]"],
        ),
        ("@steps\n@table tab-sample columns=1", ".fragment", ["two"]),
        ("A\n@pause\nB\n\nC\n@beside\nD", ".fragment", ["B", "C"]),
        ("A\n@pause\nB\n\nC\n@beside\nD", ".ll-together", ["C"]),
    ],
)
def test_options_and_steps_choose_their_parts(slide, command, selector, shown):
    assert texts(slide(command), selector) == shown


def test_a_vote_hides_what_its_answer_shows(deck, slide):
    vote = slide(VOTE)
    assert texts(vote, "p, li") == ["Is it so?", "A No", "B Yes"]
    assert not vote.select(".ll-right")
    answer = slide(f"{VOTE}## Answer\n@answer first sentences=1-2")
    assert answer.get_text() == "B Yes It is so. See (1.1)."
    assert answer.a["href"] == f"../{PAGE}.html#equation-eq-sample"
    assert "Think first." in deck(VOTE).pages[-1].notes[0].get_text()


def test_the_playground_opens_at_a_preset(slide):
    link = slide("@playground rare-positives Try it").a
    assert link["href"] == "../book/playground.html#rare-positives"
    assert (link.get_text(), link["target"]) == ("Try it", "_blank")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("@table ?", "It has: tab-sample, results. Others need a label, in: second"),
        ("{eq}`eq-other`", "It has: eq-sample."),
        ("{numref}`once`", "Use {eq}"),
        ("@playground rare", "rare-positives"),
        ("[it](../playground.md#rare)", "rare-positives"),
        ("[it](../nothing.md)", "leads to no file"),
        ("@picture once", "The commands are @figure"),
        ("@figure", "needs a label"),
        ("@figure once panel=1", "panels=…"),
        ("@figure once panels=3", "from 1 to 2"),
        ("@pause here", "alone on its line"),
        ("@beside wide", "@beside 60"),
        ("@steps\nOne paragraph.", "two lines or more"),
        ("@predict first\n- [x] Yes\n- No", 'Start "No" with [ ]'),
    ],
)
def test_a_mistake_has_its_line_and_a_remedy(deck, text, message):
    ((line, error),) = deck(f"## Slide\n{text}").errors
    assert line == 3 + (text.startswith(("@steps", "@predict")))
    assert message in error


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "about 30 to 45"),
        ("", "starts `Aims`"),
        ("", "starts `Summary`"),
        ("", "starts `End of lecture 1`"),
        ("", "It needs notes"),
        ("", "There is no `@predict first`"),
        ("", "It shows no algorithm"),
        ("", "with @steps"),
        ("Notes (76 min): Speak.", "Lecture 1 takes 76 minutes"),
        ("Notes (76 min): Speak.", "notes are too short"),
        ("word " * 45, "It has 46 words"),
        ("See Figure 1.1.", '"Figure 1.1" may change'),
        ("@predict first", "needs options"),
        (VOTE, "starts `Mistake:`"),
        (f"@answer first\n{VOTE}", "on a later slide than its vote"),
        (f"{VOTE}## So (optional)\n@answer first", "optional together"),
    ],
)
def test_the_rules_find_what_a_deck_lacks(deck, text, fault):
    assert any(fault in found for _, found in rules.faults(deck(text)))
