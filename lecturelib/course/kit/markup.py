"""Rewrite a page's cells for a student's own Jupyter, where no Sphinx prepares them."""

import html
import itertools
import re
from collections import Counter
from typing import Any

from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell

DISPLAYED = re.compile(r"^( *)\$\$(.+?)\$\$(?: \((\S+)\))?$", re.MULTILINE | re.DOTALL)
NUMBERED_BOX = re.compile(r"^:::+\{(exercise|prf:\w+)\}.*\n:label: \S+", re.MULTILINE)
FOLDED = re.compile(
    r"^(:::+)\{[^\n]*\n:class: dropdown$.*?^\1$", re.MULTILINE | re.DOTALL
)
# A fenced block is matched whole, so that a comment in its code is no heading.
FENCE_OR_HEADING = re.compile(
    r"^(```+|:::+).*?^\1$|^(#+) ([^\n]+)", re.MULTILINE | re.DOTALL
)


def without_machinery(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Drop the authors' checks, and move each solution's code into its folded box.

    A code cell cannot be hidden: Run All shows its output, and a folded one shows its
    first line. So the code becomes text, and an empty cell waits for the student's.
    """
    kept: list[NotebookNode] = []
    for cell in cells:
        tags = cell.metadata.get("tags", [])
        if "remove-cell" in tags or "answers" in tags:
            continue
        if cell.cell_type == "markdown":
            kept.append(new_markdown_cell(_without_site_markup(cell.source)))
            continue
        code = re.sub(r" +# noqa\b.*", "", cell.source)
        if "solution" not in tags:
            kept.append(new_code_cell(code, metadata=_kept_metadata(cell)))
            continue
        if kept[-1].cell_type == "markdown":
            kept.append(new_code_cell("# Your code for this exercise:\n"))
        box, _, fence = kept[-2].source.rpartition("\n")
        kept[-2].source = f"{box}\n\n```python\n{code}\n```\n{fence}"
    for cell in kept:
        cell.source = FOLDED.sub(_folded_everywhere, cell.source)
    return kept


def _kept_metadata(cell: NotebookNode) -> dict[str, Any]:
    tags = cell.metadata.get("tags", [])
    return cell.metadata if {"practice", "practice-check"} & set(tags) else {}


def _without_site_markup(text: str) -> str:
    text = re.sub(r"^<!--.*?-->\n*", "", text, flags=re.MULTILINE | re.DOTALL)
    text = re.sub(r"^\([\w-]+\)=\n+(?=#)", "", text, flags=re.M)  # an old address
    text = re.sub(r"```\{py:module\}.*\n```\n*", "", text)
    return re.sub(r"```\{py:\w+\} (.*)", r"```python\n\1", text)


def _folded_everywhere(box: re.Match[str]) -> str:
    """MyST passes over a line that starts with %. Other viewers obey its HTML."""
    return f"% <details><summary>Answer</summary>\n\n{box[0]}\n\n% </details>"


class Numbering:
    """Gives a chapter's equations and boxes, such as exercises, the site's numbers.

    JupyterLab would count from 1 in each notebook, and count every displayed formula.
    """

    def __init__(self, chapter: str) -> None:
        self.chapter = chapter
        self.counts = Counter[str]()
        self.equations: dict[str, str] = {}

    def apply(self, cells: list[NotebookNode]) -> None:
        prose = [cell for cell in cells if cell.cell_type == "markdown"]
        for cell in prose:
            cell.source = DISPLAYED.sub(self._equation, cell.source)
            cell.source = NUMBERED_BOX.sub(self._box, cell.source)
        for cell in prose:
            cell.source = re.sub(r"\{eq\}`(\S+?)`", self._reference, cell.source)

    def _next(self, kind: str) -> str:
        self.counts[kind] += 1
        return f"{self.chapter}.{self.counts[kind]}"

    def _equation(self, match: re.Match[str]) -> str:
        indent, formula, label = match.groups()
        lines = ["$$", r"\begin{equation*}", formula.strip(), r"\end{equation*}", "$$"]
        if label:
            self.equations[label] = self._next("equation")
            lines[2] += rf" \tag{{{self.equations[label]}}}"
            lines[-1] += f" ({label})"
        return "\n".join(indent + line for line in lines)

    def _box(self, match: re.Match[str]) -> str:
        return f"{match[0]}\n:enumerator: {self._next(match[1])}"

    def _reference(self, match: re.Match[str]) -> str:
        return f"[({self.equations[match[1]]})](#{match[1]})"


def joined(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Join neighbouring cells of text, up to the next section.

    jupyterlab-myst draws the whole page again for each such cell, so a page with many
    is slow to open.
    """
    kept = cells[:1]
    for cell in cells[1:]:
        both_text = cell.cell_type == kept[-1].cell_type == "markdown"
        if both_text and not cell.source.startswith("#"):
            kept[-1].source += f"\n\n{cell.source}"
        else:
            kept.append(cell)
    return kept


def mark_headings(
    cells: list[NotebookNode], number: str, sections: bool
) -> dict[str, str]:
    """Number the title, and the sections if asked, and let links land on any heading.

    JupyterLab looks for an id that is the heading with hyphens for spaces, and
    jupyterlab-myst makes another. Return the fragments of links, by the site's ids.
    """
    ids: dict[str, str] = {}
    count = itertools.count(1)

    def mark(match: re.Match[str]) -> str:
        level, title = match[2], match[3]
        if not level:
            return match[0]
        on_site = re.sub(r"[^\w-]", "", title.lower().replace(" ", "-"))
        if number and level == "#":
            title = f"{number}. {title}"
        elif number and level == "##" and sections:
            title = f"{number}.{next(count)}. {title}"
        name = re.sub(r"[*`]", "", title).replace(" ", "-")
        if level == "#":  # a page opens at its title anyway
            ids[on_site] = ""
            return f"# {title}"
        ids.setdefault(on_site, f"#{name}")
        return f'<div id="{html.escape(name)}"></div>\n\n{level} {title}'

    for cell in cells:
        if cell.cell_type == "markdown":
            cell.source = FENCE_OR_HEADING.sub(mark, cell.source)
    return ids
