"""Put a deck together from its Markdown and its chapter."""

import contextlib
import html
import re
import string
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bs4 import Tag

from lecturebook.slides import excerpts, markup, prose
from lecturebook.slides.chapter import Chapter, Item, borrowed
from lecturebook.slides.source import Block, DeckError, Slide, lectures, read_slides

COMMANDS = [*excerpts.EXCERPTS, "playground", "pause", "steps", "beside"]
TICK = re.compile(r"\[([ x])\] ")


@dataclass
class Page:
    """A slide as HTML."""

    slide: Slide
    title: str = ""
    columns: list[list[Tag]] = field(default_factory=lambda: [[]])
    left: int = 0  # the first column's share of the width in per cent, if it is given
    notes: list[Tag] = field(default_factory=list)
    sources: list[tuple[str, str]] = field(default_factory=list)  # name and address
    vote: str = ""  # the label of the question that it asks
    answer: str = ""  # or answers
    waiting: set[str] = field(default_factory=set)  # commands for the next block

    def add(self, nodes: list[Tag]) -> None:
        """Add blocks. Whatever follows a later step of its column comes with it."""
        column = self.columns[-1]
        for node in nodes:
            if "pause" in self.waiting:
                markup.add_class(node, "fragment")
            elif any(each.css.match(".fragment, .ll-steps") for each in column):
                markup.add_class(node, "fragment", "ll-together")
            if "steps" in self.waiting:
                in_steps(node)
            self.waiting.clear()
            column.append(node)


def in_steps(node: Tag) -> None:
    """Mark each item or row after the first. `deck.js` marks those of a formula."""
    markup.add_class(node, "ll-steps")
    if node.css.match("div.math"):
        steps = markup.rows_of(markup.tex_of(node))
        markup.set_rows(node, steps)
        count = len(steps)
    else:
        items = node.select("li:not(li li), tbody tr")
        for item in items[1:]:
            markup.add_class(item, "fragment")
        count = len(items)
    if count < 2:
        raise DeckError(
            "@steps must come before a list, a table, an algorithm or a formula "
            "that has two lines or more."
        )


class Deck:
    """The pages of a deck, and its mistakes, each with the number of its line."""

    def __init__(self, path: Path, chapter: Chapter) -> None:
        self.path, self.chapter = path, chapter
        self.errors: list[tuple[int, str]] = []
        self.right: dict[str, str] = {}  # the right options of each vote so far
        self.slides: list[Slide] = []
        with self.at_line(1):
            self.slides = read_slides(path.read_text(encoding="utf-8"))
        self.pages = [self.page(slide) for slide in self.slides]

    @property
    def minutes(self) -> list[tuple[float, float]]:
        """The minutes of each lecture's main slides, and of its optional ones."""
        return [
            (
                sum(slide.minutes for slide in part if not slide.optional),
                sum(slide.minutes for slide in part if slide.optional),
            )
            for part in lectures(self.slides)
        ]

    @contextlib.contextmanager
    def at_line(self, line: int) -> Iterator[None]:
        try:
            yield
        except DeckError as error:
            self.errors.append((line, str(error)))

    def render(self, text: str) -> list[Tag]:
        return prose.render(text, self.chapter, self.path.parent)

    def page(self, slide: Slide) -> Page:
        page = Page(slide)
        with self.at_line(slide.line):
            page.title = self.render(f"# {slide.title}")[0].decode_contents()
        if slide.notes:
            with self.at_line(slide.notes.line):
                text = re.sub(r"(?m)^Mistake:", "\n**Mistake:**", slide.notes.text)
                page.notes = self.render(text)
        for block in slide.blocks:
            with self.at_line(block.line):
                self.add(page, block)
        for link in (a for c in page.columns for node in c for a in node.select("a")):
            if not str(link.get("href")).startswith("#"):
                link["target"] = "_blank"
        return page

    def add(self, page: Page, block: Block) -> None:
        if not block.command:
            nodes = self.render(block.text)
            for node in nodes:
                if page.vote and node.name == "ul" and TICK.search(node.get_text()):
                    self.right[page.vote] = as_options(node)
            return page.add(nodes)
        name, words = block.command[1:], block.text.split()[1:]
        if name not in COMMANDS:
            known = ", ".join(f"@{each}" for each in COMMANDS)
            raise DeckError(f"@{name} is not a command. The commands are {known}.")
        if name in ("pause", "steps"):
            if words:
                raise DeckError(f"@{name} must be alone on its line.")
            page.waiting.add(name)
        elif name == "beside":
            if len(page.columns) > 1 or not re.fullmatch(r"(\d\d)?", " ".join(words)):
                raise DeckError("A slide takes one @beside, alone or as in @beside 60.")
            page.left = int(words[0]) if words else 0
            page.columns.append([])
        elif not words:
            raise DeckError(f"@{name} needs a label.")
        elif name == "playground":
            text = " ".join(words[1:]) or "Open the playground"
            (button,) = self.render(f"[{text}]({prose.PLAYGROUND}#{words[0]})")
            markup.add_class(button, "ll-button")
            page.add([button])
        else:
            item = self.chapter.find(words[0], "predict" if name == "answer" else name)
            self.quote(page, name, item, words[1:])

    def quote(self, page: Page, kind: str, item: Item, options: list[str]) -> None:
        """Put an item on the slide, and the book's own words about it in the notes."""
        node = excerpts.excerpt(kind, item, options)
        words = []
        if kind == "predict":
            page.vote, words = item.label, excerpts.question_of(item)
        elif kind == "answer":
            page.answer, words = item.label, excerpts.answer_of(item)
            node.insert(
                0, markup.element(f"<span>{self.right.get(item.label, '')}</span>")
            )
        elif item.caption:
            words = [item.caption]
            anchor = item.caption.get("id", item.section)
            page.sources.append((item.number, f"{self.chapter.address}#{anchor}"))
        if words:
            text = "".join(str(borrowed(paragraph)) for paragraph in words)
            book = f"<blockquote><p><em>In the book:</em></p>{text}</blockquote>"
            page.notes.append(markup.element(book))
        page.add([node])


def as_options(choices: Tag) -> str:
    """Give the options of a vote their letters, and return those that are ticked."""
    choices.name = "ol"
    markup.add_class(choices, "ll-vote")
    right = ""
    for letter, option in zip(
        string.ascii_uppercase, choices.select("li"), strict=False
    ):
        content = (option.p or option).decode_contents()
        tick = TICK.match(content)
        if not tick:
            raise DeckError(f'Start "{html.unescape(content)}" with [ ] or [x].')
        lettered = f"<b>{letter}</b> <span>{content[tick.end() :]}</span>"
        option.replace_with(markup.element(f"<li>{lettered}</li>"))
        if tick[1] == "x":
            right += f'<span class="ll-right">{lettered}</span> '
    return right
