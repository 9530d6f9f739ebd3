"""Keep the machinery off the page: calls that only draw, and notes to the linter."""

import ast
import re
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.transforms.post_transforms import SphinxPostTransform

from lecturelib.practice.problems import TO_THE_LINTER

SHOWING = re.compile(r"draw\.|show_source\(")


def only_shows(code: str) -> bool:
    """Say whether code, imports aside, only shows a figure or a function's source."""
    try:
        statements = ast.parse(code).body
    except SyntaxError:  # IPython's own syntax, such as %time
        return False
    work = [s for s in statements if not isinstance(s, ast.Import | ast.ImportFrom)]
    return bool(work) and all(
        isinstance(s, ast.Expr) and SHOWING.match(ast.unparse(s)) for s in work
    )


class HideShowingCode(SphinxTransform):
    default_priority = 500

    def apply(self, **_: Any) -> None:
        for source in list(self.document.findall(nodes.container)):
            if "cell_input" in source["classes"] and only_shows(source.astext()):
                source.parent.remove(source)


class DropLinterNotes(SphinxPostTransform):
    """This comes late, so as to reach the listings that `show_source` puts out."""

    default_priority = 500

    def run(self, **_: Any) -> None:
        for block in self.document.findall(nodes.literal_block):
            code, notes = TO_THE_LINTER.subn("", block.astext())
            if notes:
                block[:] = [nodes.Text(code)]
                block.rawsource = code  # Sphinx highlights only if the two agree


def setup(app: Sphinx) -> None:
    app.add_transform(HideShowingCode)
    app.add_post_transform(DropLinterNotes)
