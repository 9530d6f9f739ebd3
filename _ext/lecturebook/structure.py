"""Mark up what a notebook only implies: captions, solutions' code, and line breaks."""

import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx_exercise.nodes import solution_node

CAPTION = re.compile(r"Figure (\d+)\.(\d+)\.")

PUNCTUATION = re.compile(r"[.,;:?)]+")


def has_class(node: nodes.Node, name: str) -> bool:
    return isinstance(node, nodes.Element) and name in node["classes"]


def boxes(document: nodes.document, title: str) -> list[nodes.admonition]:
    """Return the admonitions that have this title."""
    found = document.findall(nodes.admonition)
    return [box for box in found if box.children and box[0].astext() == title]


class FoldSolutionCode(SphinxTransform):
    """Move each code cell tagged `solution` into the solution that it follows."""

    default_priority = 5

    def apply(self, **_: Any) -> None:
        for cell in list(self.document.findall(nodes.container)):
            if "tag_solution" in cell["classes"]:
                if cell.parent in boxes(self.document, "Solution"):
                    continue  # that of a practice problem, which is in place
                before = cell.previous_sibling()
                if not isinstance(before, solution_node):
                    message = "A cell tagged `solution` must follow a solution."
                    self.document.reporter.warning(message, base_node=cell)
                    continue
                cell.parent.remove(cell)
                before.children[-1].append(cell)


class MarkCaptions(SphinxTransform):
    """Style each paragraph that opens with a bold "Figure 1.2." as a caption."""

    default_priority = 500

    def apply(self, **_: Any) -> None:
        for strong in self.document.findall(nodes.strong):
            number = CAPTION.fullmatch(strong.astext())
            if number and strong.parent.astext().startswith(number[0]):
                strong.parent["classes"].append("ll-caption")
                strong.parent["ids"].append(f"figure-{number[1]}-{number[2]}")


class KeepPunctuation(SphinxTransform):
    """Tie punctuation to the maths before it, or a browser may start a line with it."""

    default_priority = 900

    def apply(self, **_: Any) -> None:
        for maths in list(self.document.findall(nodes.math)):
            parent = maths.parent
            place = parent.index(maths)
            after = next(iter(parent.children[place + 1 :]), None)
            if isinstance(after, nodes.Text) and (marks := PUNCTUATION.match(after)):
                tied = nodes.inline("", "", maths.deepcopy(), classes=["ll-tied"])
                tied += nodes.Text(marks[0])
                parent[place : place + 2] = [tied, nodes.Text(after[marks.end() :])]


def setup(app: Sphinx) -> None:
    app.add_transform(KeepPunctuation)
    app.add_transform(FoldSolutionCode)
    app.add_transform(MarkCaptions)
