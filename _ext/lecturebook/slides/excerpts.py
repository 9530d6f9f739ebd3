"""Turn a figure, an equation or another part of a chapter into part of a slide.

Each function's keyword arguments are the options of its command.
"""

import html
import inspect
import re
from collections.abc import Callable

from bs4 import Tag

from lecturebook.slides import markup
from lecturebook.slides.chapter import Item, borrowed
from lecturebook.slides.source import DeckError

# The controls go beside panels that, in a row, are less than this many times as wide
# as they are high.
NARROW = 1.7
# In the book, a sentence may go on after its formula.
LAST_COMMA = re.compile(r"(?<!\\),(?=(\s|\\end\{(aligned|split)\})*\\\]\s*$)")


def figure(item: Item, panels: str = "") -> Tag:
    """Hide the other panels, and keep them: an explorer's frames count on them."""
    node = borrowed(item.node)
    images = node.select("img")
    chosen = markup.numbers_in(panels, len(images), "panels")
    for each in [node, *node.select(".ll-panels, img")]:
        each.attrs.pop("style", None)
    for at, image in enumerate(images):
        if at not in chosen:
            image["hidden"] = ""
    images[chosen[0]]["alt"] = images[0]["alt"]
    return node


def explorer(item: Item, panels: str = "") -> Tag:
    node = figure(item, panels)
    node["data-prevent-swipe"] = ""
    images = node.select("img:not([hidden])")
    width, height = (int(str(images[0][side])) for side in ("width", "height"))
    if len(images) * width < NARROW * height:
        markup.add_class(node, "ll-narrow")
    return node


def equation(item: Item, lines: str = "") -> Tag:
    node = borrowed(item.node)
    if lines:
        rows = markup.rows_of(markup.tex_of(node))
        chosen = markup.numbers_in(lines, len(rows), "lines")
        markup.set_rows(node, [rows[at] for at in chosen])
    node.contents[-1].replace_with(LAST_COMMA.sub("", str(node.contents[-1])))
    return node


def table(item: Item, rows: str = "", columns: str = "") -> Tag:
    node = borrowed(item.node)
    del node["class"]
    markup.keep(node.select("tbody tr"), rows, "rows")
    for row in node.select("tr"):
        markup.keep(row.select("th, td"), columns, "columns")
    return node


def listing(item: Item, lines: str = "", mark: str = "") -> Tag:
    return markup.code_block(item.node.get_text(), lines, mark)


def output(item: Item, lines: str = "") -> Tag:
    printed = [line for line in item.node.get_text().splitlines() if line.strip()]
    chosen = markup.numbers_in(lines, len(printed), "lines")
    text = html.escape("\n".join(printed[at] for at in chosen))
    return markup.element(f'<pre class="ll-output ll-fit">{text}</pre>')


def algorithm(item: Item, lines: str = "") -> Tag:
    node = borrowed(item.node)
    lists = node.select("ol:not(ol ol)")
    steps = node.select("ol:not(ol ol) > li")
    for each in lists:
        first = int(str(each.get("start", "1")))
        for number, step in enumerate(each.select(":scope > li"), first):
            step["value"] = str(number)
    markup.keep(steps, lines, "lines")
    from_the_start = not steps or steps[0].parent is not None
    # A later list keeps the words that open it. The rest go with the first step.
    for paragraph in node.select(".algorithm-content > p"):
        after = paragraph.find_next_sibling()
        opens = next((each for each in lists[1:] if each is after), None)
        if not (opens.li if opens else from_the_start):
            paragraph.extract()
    for each in lists:
        if not each.li:
            each.extract()
    markup.add_class(node, "ll-fit")
    return node


def box(item: Item, parts: str = "") -> Tag:
    node = borrowed(item.node)
    markup.keep(node.select(":scope > div > *"), parts, "parts")
    markup.add_class(node, "ll-fit")
    return node


def quoted(paragraphs: list[Tag], sentences: str, name: str) -> Tag:
    found = markup.sentences([borrowed(each) for each in paragraphs])
    if sentences == "none":
        return markup.element(f'<p class="{name}"></p>')
    chosen = markup.numbers_in(sentences, len(found), "sentences")
    text = " ".join(found[at] for at in chosen)
    return markup.element(f'<p class="{name}">{text}</p>')


def question_of(item: Item) -> list[Tag]:
    return item.node.select("p:not(.admonition-title)")


def answer_of(item: Item) -> list[Tag]:
    """Return the answer's own paragraphs, and not what is folded away with them."""
    fold = item.node.find_next("details", class_="ll-answer")
    assert isinstance(fold, Tag)
    return fold.select(":scope > .ll-answer-text:is(p), :scope > .ll-answer-text p")


def predict(item: Item, sentences: str = "") -> Tag:
    return quoted(question_of(item), sentences, "ll-question")


def answer(item: Item, sentences: str = "1") -> Tag:
    return quoted(answer_of(item), sentences, "ll-reply")


EXCERPTS: dict[str, Callable[..., Tag]] = {
    "figure": figure,
    "explorer": explorer,
    "equation": equation,
    "table": table,
    "listing": listing,
    "output": output,
    "algorithm": algorithm,
    "theorem": box,
    "exercise": box,
    "predict": predict,
    "answer": answer,
}


def excerpt(kind: str, item: Item, options: list[str]) -> Tag:
    allowed = list(inspect.signature(EXCERPTS[kind]).parameters)[1:]
    pairs = [option.partition("=") for option in options]
    for name, _, value in pairs:
        if name not in allowed or not value:
            known = " and ".join(f"{each}=…" for each in allowed)
            raise DeckError(f'@{kind} takes a label, then {known}; not "{name}".')
    return EXCERPTS[kind](item, **{name: value for name, _, value in pairs})
