"""Build the decks after the pages that they quote, and link each from its page."""

import re
from pathlib import Path, PurePosixPath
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


def list_decks(app: Sphinx, config: Config) -> None:
    """A change to this list makes Sphinx write every page again."""
    decks = sorted(Path(app.srcdir, FOLDER).glob("*.md"))
    config.html_context["decks"] = [path.stem for path in decks]


def link_deck(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Link a notebook to its deck, and a chapter of several to the list of decks."""
    inside = app.env.toctree_includes.get(page, [])
    decks = app.config.html_context["decks"]
    if PurePosixPath(page).name in decks:
        context["slides"] = f"slides/{PurePosixPath(page).name}.html"
    elif page != app.config.root_doc and any(Path(p).name in decks for p in inside):
        context["slides"] = "slides/index.html"


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or app.builder.name != "html":
        return
    site, book = Path(app.outdir), Path(app.srcdir, FOLDER).parent
    notebooks = {path.stem for path in book.glob("*/*.ipynb")}
    pages = {PurePosixPath(page).name: page for page in app.env.collect_relations()}
    decks = {}
    for stem in app.config.html_context["decks"]:
        path = Path(app.srcdir, FOLDER, f"{stem}.md")
        if stem not in notebooks:
            known = ", ".join(sorted(notebooks))
            logger.warning(f"Name a deck after one of: {known}.", location=f"{path}:1")
        elif stem in pages:
            decks[stem] = Deck(path, Chapter(site, pages[stem]))
            for line, message in decks[stem].errors:
                logger.warning(message, location=f"{path}:{line}")
    if in_order := [
        decks[stem] for stem in pages if stem in decks and decks[stem].pages
    ]:
        write_decks(site, in_order, app.config.html_title, app.config.mathjax3_config)


def setup(app: Sphinx) -> None:
    app.add_transform(NameCells)
    app.connect("config-inited", list_decks)
    app.connect("html-page-context", link_deck)
    app.connect("build-finished", publish)
