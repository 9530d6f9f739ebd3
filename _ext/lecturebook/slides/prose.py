"""Render a deck's own Markdown, with maths, and with references to the book."""

import html
import posixpath
import re
from pathlib import Path
from typing import Any

from bs4 import Tag
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_role import myst_role_plugin

from lecturebook.slides import markup
from lecturebook.slides.chapter import Chapter
from lecturebook.slides.source import DeckError
from lecturelib.playground.presets import read_presets

ROLES = {
    "eq": ["equation"],
    "figure": ["figure", "explorer"],
    "ref": ["algorithm", "theorem", "exercise"],
}
PLAYGROUND = "../playground.md"


def inline_maths(_: Any, tokens: Any, at: int, *__: Any) -> str:
    return rf'<span class="math">\({html.escape(tokens[at].content)}\)</span>'


def displayed_maths(_: Any, tokens: Any, at: int, *__: Any) -> str:
    return rf'<div class="math">\[{html.escape(tokens[at].content)}\]</div>'


def code(_: Any, tokens: Any, at: int, *__: Any) -> str:
    return str(markup.code_block(tokens[at].content))


def reference(_: Any, tokens: Any, at: int, __: Any, env: dict[str, Chapter]) -> str:
    role = tokens[at].meta["name"]
    if role not in ROLES:
        raise DeckError(f"{{{role}}} is not known. Use {{eq}}, {{figure}} or {{ref}}.")
    return env["chapter"].find(tokens[at].content, *ROLES[role]).number


MARKDOWN = MarkdownIt("commonmark", {"typographer": True})
MARKDOWN.enable(["table", "smartquotes"]).use(myst_role_plugin)
MARKDOWN.use(dollarmath_plugin, allow_labels=False)
MARKDOWN.add_render_rule("math_inline", inline_maths)
MARKDOWN.add_render_rule("math_block", displayed_maths)
MARKDOWN.add_render_rule("fence", code)
MARKDOWN.add_render_rule("myst_role", reference)


def render(text: str, chapter: Chapter, folder: Path) -> list[Tag]:
    """Return the blocks of some Markdown. Its links start from this folder."""
    rendered = MARKDOWN.render(text, {"chapter": chapter})
    # As in the book, no line starts with the punctuation that follows a formula.
    rendered = re.sub(r"(\\\))</span>([.,;:?)]+)", r"\1\2</span>", rendered)
    blocks = markup.elements(rendered)
    for block in blocks:
        for link in block.select("a[href]:not([href*='://'], [href^='#'])"):
            link["href"] = published(str(link["href"]), folder)
    return blocks


def published(link: str, folder: Path) -> str:
    """Turn a link to a source file into a link to its page, or to its deck."""
    path, mark, anchor = link.partition("#")
    if not (folder / path).is_file():
        raise DeckError(f"The link {link} leads to no file.")
    if path == PLAYGROUND and anchor:
        presets = read_presets((folder / path).read_text(encoding="utf-8"))
        if anchor not in presets:
            known = ", ".join(presets)
            raise DeckError(f'No preset is called "{anchor}". Choose from: {known}.')
    page = posixpath.splitext(path)[0].replace("../", "../book/", 1)
    return f"{page}.html{mark}{anchor}"
