"""Small operations on HTML and TeX."""

import html
import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from lecturebook.slides.source import DeckError

OPENS = r"\\begin\{\w+\*?\}|\{"
CLOSES = r"\\end\{\w+\*?\}|\}"
# Brackets hide a relation too, but not the end of a row, which may fall inside them.
OPENS_BRACKET = r"|\\left\b|\\\{|[(\[]"
CLOSES_BRACKET = r"|\\right\b|\\\}|[)\]]"
NEW_ROW = r"\\\\(?:\[[^\]]*\])?"
RELATION = r"=|\\(?:approx|leq?|geq?|propto)(?![a-zA-Z])"


def element(markup: str) -> Tag:
    return elements(markup)[0]


def elements(markup: str) -> list[Tag]:
    parsed = BeautifulSoup(markup, "html.parser")
    return [each for each in parsed.children if isinstance(each, Tag)]


def add_class(node: Tag, *names: str) -> None:
    node["class"] = [*filter(None, node.get_attribute_list("class")), *names]  # type: ignore[assignment]


def numbers_in(ranges: str, count: int, things: str) -> list[int]:
    """Turn "1,3-4" into [0, 2, 3]. With no ranges, choose all."""
    if not ranges:
        return list(range(count))
    chosen: list[int] = []
    for part in ranges.split(","):
        ends = re.fullmatch(r"(\d+)(?:-(\d+))?", part)
        if not ends or not 1 <= int(ends[1]) <= int(ends[2] or ends[1]) <= count:
            raise DeckError(
                f"{things}={ranges} is not possible: choose from 1 to {count}, "
                f"as in {things}=1 or {things}=1,3-4."
            )
        chosen += range(int(ends[1]) - 1, int(ends[2] or ends[1]))
    return sorted(set(chosen))


def keep(nodes: list[Tag], ranges: str, things: str) -> None:
    """Take the nodes that are not chosen out of their document."""
    chosen = numbers_in(ranges, len(nodes), things)
    for at, node in enumerate(nodes):
        if at not in chosen:
            node.extract()


def sentences(paragraphs: list[Tag]) -> list[str]:
    """Return the HTML of each sentence. None ends inside a formula or a link."""
    found = []
    for paragraph in paragraphs:
        text = ""
        for child in paragraph.children:
            if isinstance(child, Tag):
                text += str(child)
                continue
            words = html.escape(str(child), quote=False)
            if re.search(r"[.?!]\)?(</\w+>)+$", text):
                words = re.sub(r"^\s+(?![a-z])", "\0", words)
            text += re.sub(r"([.?!][)”]?)\s+(?![a-z])", "\\1\0", words)
        found += [each for each in text.split("\0") if each.strip()]
    return found


def outermost(tex: str, pattern: str) -> Iterator[re.Match[str]]:
    """Yield the matches that are in no bracket and no environment."""
    depth = 0
    opens, closes = OPENS, CLOSES
    if pattern != NEW_ROW:
        opens, closes = opens + OPENS_BRACKET, closes + CLOSES_BRACKET
    tokens = rf"(?P<it>{pattern})|{NEW_ROW}|(?P<opens>{opens})|(?P<closes>{closes})|\\."
    for token in re.finditer(tokens, tex):
        depth += bool(token["opens"]) - bool(token["closes"])
        if token["it"] and depth == 0:
            yield token


def cut(tex: str, pattern: str) -> list[str]:
    starts = [0, *(found.start() for found in outermost(tex, pattern))]
    return [tex[a:b] for a, b in zip(starts, [*starts[1:], None], strict=True)]


def rows_of(tex: str) -> list[str]:
    """Return the rows of `aligned`. Give any other formula a row for each relation."""
    if aligned := re.fullmatch(r"\\begin\{aligned\}(.*)\\end\{aligned\}", tex, re.S):
        return [re.sub(f"^{NEW_ROW}", "", row) for row in cut(aligned[1], NEW_ROW)]
    rows = []
    for statement in cut(tex, r"\\q?quad\b"):
        left, *rights = cut(re.sub(r"^\\q?quad", "", statement), RELATION)
        rows += [f"{left} &{''.join(rights[:1])}", *(f"&{it}" for it in rights[1:])]
    return rows


def tex_of(equation: Tag) -> str:
    """Return a displayed formula's TeX, less the `split` that Sphinx puts round it."""
    tex = str(equation.contents[-1]).strip()[2:-2].strip()
    split = re.fullmatch(r"\\begin\{split\}(.*)\\end\{split\}", tex, re.S)
    return split[1].strip() if split else tex


def set_rows(equation: Tag, rows: list[str]) -> None:
    joined = r" \\[0.8ex] ".join(rows)
    equation.contents[-1].replace_with(rf"\[\begin{{aligned}}{joined}\end{{aligned}}\]")


def code_block(code: str, lines: str = "", mark: str = "") -> Tag:
    """Return these lines of Python in colour, with a sign where lines are left out."""
    coloured = highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)).splitlines()
    marked = numbers_in(mark, len(coloured), "mark") if mark else []
    chosen = numbers_in(lines, len(coloured), "lines")
    rows = []
    for at in chosen:
        if at != chosen[0] and at - 1 not in chosen:
            rows.append('<span class="ll-line c">    …</span>')
        name = "ll-line ll-marked" if at in marked else "ll-line"
        rows.append(f'<span class="{name}">{coloured[at]}</span>')
    return element(f'<div class="highlight ll-fit"><pre>{"".join(rows)}</pre></div>')
