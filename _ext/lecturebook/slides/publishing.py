"""Build the decks after the pages that they quote, and link each from its page."""

import re
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.transforms import SphinxTransform
from sphinx.util import logging

from lecturebook.slides.chapter import SHOWS, Chapter
from lecturebook.slides.deck import Deck
from lecturebook.slides.writing import write_decks
from lecturebook.structure import boxes, has_class

logger = logging.getLogger(__name__)
FOLDER = "book/slides"
SHOWN = re.compile(r"^(?:\w+ = )?draw\.(\w+)|^(\w+)\Z", re.MULTILINE)


class NameCells(SphinxTransform):
    """Record what a page would lose: a drawing's name, and an answer's own text."""

    default_priority = 490  # before the code that only draws is hidden

    def apply(self, **_: Any) -> None:
        for source in self.document.findall(nodes.container):
            if has_class(source, "cell_input"):
                names = ["".join(each) for each in SHOWN.findall(source.astext())]
                source.parent["classes"] += [SHOWS + name for name in reversed(names)]
        for box in boxes(self.document, "Answer"):
            for part in box.children[1:]:
                if isinstance(part, nodes.Element):
                    part["classes"].append("ll-answer-text")


def notebooks(app: Sphinx) -> dict[str, str]:
    """Return the page of each notebook, by the name that its deck must have."""
    paths = sorted(Path(app.srcdir).glob("book/*/*.ipynb"))
    return {path.stem: f"book/{path.parent.name}/{path.stem}" for path in paths}


def list_decks(app: Sphinx, config: Config) -> None:
    """Record each page's deck. A change to this makes Sphinx write every page again."""
    config.html_context["decks"] = {
        page: stem
        for stem, page in notebooks(app).items()
        if Path(app.srcdir, FOLDER, f"{stem}.md").exists()
    }


def link_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Link a notebook to its deck, and a chapter of several to the list of decks."""
    inside = app.env.toctree_includes.get(page, [])
    decks = app.config.html_context["decks"]
    if page in decks:
        context["slides"] = f"slides/{decks[page]}.html"
    elif page != app.config.root_doc and decks.keys() & inside:
        context["slides"] = "slides/index.html"


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site, folder = Path(app.outdir), Path(app.srcdir, FOLDER)
    known = notebooks(app)
    for path in folder.glob("*.md"):
        if path.stem not in known:
            message = f"Name a deck after one of: {', '.join(known)}."
            logger.warning(message, location=f"{path}:1")
    stems = app.config.html_context["decks"]
    decks = [
        Deck(folder / f"{stems[page]}.md", Chapter(site, page))
        for page in app.env.collect_relations()  # in the order of the contents
        if page in stems
    ]
    for deck in decks:
        for line, message in deck.errors:
            logger.warning(message, location=f"{deck.path}:{line}")
    if decks := [deck for deck in decks if deck.pages]:
        write_decks(site, decks, app.config.html_title, app.config.mathjax3_config)


def setup(app: Sphinx) -> None:
    app.add_transform(NameCells)
    app.connect("config-inited", list_decks)
    app.connect("html-page-context", link_deck)
    app.connect("build-finished", publish)
