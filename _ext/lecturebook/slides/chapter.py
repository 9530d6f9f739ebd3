"""Find what a built chapter offers to its deck, and give each thing its label."""

import copy
import posixpath
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bs4 import BeautifulSoup, Tag

from lecturebook.slides.source import DeckError

SHOWS = "ll-shows-"  # starts a class that `publishing.NameCells` gives to a cell
TAGGED = "tag_label-"  # starts the class of a cell that is tagged `label-…`
DEFINITION = re.compile(r"^(?:def|class) (\w+).*(?:\n+[ )].*)*", re.MULTILINE)
CAPTION = re.compile(r"Figure \d+\.\w+")
BOX_IDS = ("proof-content", "exercise-content")
KINDS = {
    "figure": ".ll-panels:not(.ll-explorer *)",
    "explorer": ".ll-explorer",
    "equation": "div.math[id]",
    "table": "table",
    "listing": ".cell_input pre, .cell_output > .highlight-python pre",
    "output": ".cell_output .output pre",
    "algorithm": ".proof.algorithm",
    "theorem": ".proof[id]:not(.algorithm, #proof)",
    "exercise": ".exercise",
    "predict": ".admonition.tip",
}


@dataclass
class Item:
    kind: str
    node: Tag
    names: list[str]  # those that it would like; `label` is the one that it gets
    label: str = ""

    @property
    def section(self) -> str:
        """The address of the heading above it. A box has a `section` of its own too."""
        ids = [str(each["id"]) for each in self.node.find_parents("section")]
        return next(name for name in ids if name not in BOX_IDS)

    @property
    def caption(self) -> Tag | None:
        if self.kind not in ("figure", "explorer"):
            return None
        cell = self.node.find_parent(class_="cell")
        after = cell.find_next_sibling() if cell else None
        return after if after and CAPTION.match(after.get_text()) else None

    @property
    def number(self) -> str:
        """What the book calls it: "Figure 1.2", "(1.4)" or "Algorithm 1.1"."""
        if self.caption:
            return CAPTION.findall(self.caption.get_text())[0]
        found = self.node.select_one(".caption-number") or self.node.select_one(".eqno")
        return found.get_text().strip() if found else ""


def classes(node: Tag | None, start: str) -> list[str]:
    names = node.get_attribute_list("class") if node else []
    return [name.removeprefix(start) for name in names if name.startswith(start)]


def items_of(kind: str, article: Tag) -> Iterator[Item]:
    in_cell = Counter[int]()
    for node in article.select(KINDS[kind]):
        cell = node.find_parent(class_="cell")
        tagged = classes(cell, TAGGED)
        if kind == "listing":
            yield from listings(node, tagged)
            continue
        own = [str(node["id"]).removeprefix("equation-")] if node.get("id") else []
        names = tagged or own or classes(cell, SHOWS)
        in_cell[id(cell)] += 1
        if cell and in_cell[id(cell)] > 1:
            names = [f"{name}-{in_cell[id(cell)]}" for name in names]
        yield Item(kind, node, names)


def listings(node: Tag, tagged: list[str]) -> Iterator[Item]:
    """Yield each function of a block of code, and the whole of a labelled cell."""
    code = node.get_text().rstrip()
    parts = [(found[1], found[0]) for found in DEFINITION.finditer(code)]
    for name, text in [*parts, *((name, code) for name in tagged)]:
        part = Tag(name="pre")
        part.string = text
        node.insert_after(part)  # so that it knows its section
        yield Item("listing", part, [name])


def give_labels(items: list[Item]) -> None:
    """Label each by a name that no other has, or failing that, by its section."""
    wanted = Counter(name for item in items for name in item.names)
    for item in items:
        item.label = next((name for name in item.names if wanted[name] == 1), "")
    nameless = [item for item in items if not item.label]
    sections = Counter(item.section for item in nameless)
    for item in nameless:
        if sections[item.section] == 1 and item.section not in wanted:
            item.label = item.section


class Chapter:
    """A built page, such as `book/06-svm/kernels`, as seen from the folder `slides`."""

    def __init__(self, site: Path, page: str) -> None:
        self.address = f"../{page}.html"
        text = (site / f"{page}.html").read_text(encoding="utf-8")
        text = re.sub(r"(\.\./)+_images/", "../_images/", text)
        text = text[text.index("<article") : text.rindex("</article>")]
        article = BeautifulSoup(text, "html.parser")
        for unwanted in article.select(".headerlink, details:not(.ll-answer)"):
            unwanted.extract()
        for link in article.select("a[href]:not([href*='://'])"):
            path, mark, anchor = str(link["href"]).partition("#")
            path = posixpath.normpath(f"{self.address}/../{path}") if path else ""
            link["href"] = (path or self.address) + mark + anchor
        number = article.select_one("h1 .section-number")
        self.number = number.get_text().strip() if number else ""
        self.items = {kind: list(items_of(kind, article)) for kind in KINDS}
        for items in self.items.values():
            give_labels(items)

    def find(self, label: str, *kinds: str) -> Item:
        items = [item for kind in kinds for item in self.items[kind]]
        for item in items:
            if item.label == label:
                return item
        labels = ", ".join(item.label for item in items if item.label) or "none"
        message = (
            f'The chapter has no {" or ".join(kinds)} "{label}". It has: {labels}.'
        )
        if nameless := [item.section for item in items if not item.label]:
            message += (
                f" Others need a label, in: {', '.join(dict.fromkeys(nameless))}"
                " (see docs/slides.md)."
            )
        raise DeckError(message)


def borrowed(node: Tag) -> Tag:
    """Return a copy with no ids, and no `section`: to reveal.js that is a slide."""
    node = copy.copy(node)
    for each in [node, *node.select("*")]:
        each.attrs.pop("id", None)
        if each.name == "section":
            each.name = "div"
    return node
