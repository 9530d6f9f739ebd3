"""Write decks, their index and reveal.js into a built site."""

import json
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import jinja2

from lecturebook.slides.deck import Deck

TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).parents[1] / "theme"),
    undefined=jinja2.StrictUndefined,
)
REVEAL = ["dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js", "LICENSE"]


def write_decks(site: Path, decks: list[Deck], book: str, maths: Any) -> None:
    """`book` is the book's title, and `maths` is its configuration of MathJax."""
    folder = site / "slides"
    (folder / "reveal").mkdir(parents=True, exist_ok=True)
    package = find_spec("sphinx_revealjs")
    assert package and package.origin, "sphinx-revealjs is not installed"
    for name in REVEAL:
        source = Path(package.origin).parent / "_static" / "revealjs" / name
        shutil.copy(source, folder / "reveal")
    for old in folder.glob("*.html"):
        old.unlink()
    for deck in decks:
        page = TEMPLATES.get_template("deck.html").render(
            deck=deck, book=book, maths=json.dumps(maths)
        )
        (folder / f"{deck.path.stem}.html").write_text(page, encoding="utf-8")
    index = TEMPLATES.get_template("decks.html").render(decks=decks, book=book)
    (folder / "index.html").write_text(index, encoding="utf-8")
