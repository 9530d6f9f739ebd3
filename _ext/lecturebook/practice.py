"""Join the five cells of a practice problem into one box, and make fields for answers.

`_static/js/page/practice.js` and `answers.js` bring them to life.
"""

import html
import json
import re
from itertools import islice
from typing import Any

import nbformat
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms import SphinxTransform
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import solution_node

from lecturebook.structure import has_class
from lecturelib.practice.problems import find_problems

FIELD = """\
<label><span>{label}</span><input type="text" autocomplete="off" autocapitalize="off" \
spellcheck="false" maxlength="40" data-answer="{answer}"><output></output></label>"""
FORM = """\
<form class="ll-answers" data-exercise="{name}">{fields}
<p><button class="ll-button">Check</button> <small>You can type 0.25, 25% or 1/4.\
</small></p></form>"""


class practice(nodes.General, nodes.Element):
    """A title, a statement, a starter and a solution. The attribute `check` is code."""


def open_practice(writer: HTML5Translator, node: practice) -> None:
    data: dict[str, Any] = {"data-check": json.dumps(node["check"])}
    writer.body.append(writer.starttag(node, "div", **data))


def close_practice(writer: HTML5Translator, node: practice) -> None:
    writer.body.append("</div>\n")


def listing(code: str, *classes: str) -> nodes.literal_block:
    return nodes.literal_block(code, code, language="python", classes=list(classes))


class JoinProblems(SphinxTransform):
    default_priority = 3  # before the solutions of exercises take their cells

    def apply(self, **_: Any) -> None:
        source = str(self.env.doc2path(self.env.docname))
        if not source.endswith(".ipynb"):
            return
        for problem in find_problems(nbformat.read(source, 4).cells):
            box = self.document.ids[self.document.nameids[problem.name]]
            after = box.findall(include_self=False, descend=False, siblings=True)
            cells = list(islice(after, 4))
            for cell in cells:
                box.parent.remove(cell)
            _starter, solution, solved, _check = cells
            assert isinstance(solution, nodes.Element)
            solution += solved
            title, *statement = box.children
            joined = practice(
                "",
                nodes.paragraph("", "", *title.children, classes=["admonition-title"]),
                *statement,
                listing(problem.starter, "ll-starter"),
                solution,
                check=problem.check,
            )
            box["classes"] = ["ll-practice"]
            box.replace_self(joined)
            self.document.ids[problem.name] = joined


def field(line: str) -> str:
    """Return the HTML for one line that `lecturelib.practice.answer` has printed."""
    answer = json.loads(line)
    label = html.escape(answer.pop("label"))
    label = re.sub(r"\$(.+?)\$", r'<span class="math">\\(\1\\)</span>', label)
    label = re.sub(r"`(.+?)`", r"<code>\1</code>", label)
    return FIELD.format(label=label, answer=html.escape(json.dumps(answer)))


class AskForAnswers(SphinxTransform):
    """Replace each cell tagged `answers` with a form in front of its solution."""

    default_priority = 6  # after the solutions have taken their cells

    def apply(self, **_: Any) -> None:
        for cell in list(self.document.findall(nodes.container)):
            if not has_class(cell, "tag_answers"):
                continue
            solution = cell.previous_sibling()
            cell.parent.remove(cell)
            if not isinstance(solution, solution_node):
                message = "A cell tagged `answers` must follow a solution."
                self.document.reporter.warning(message, base_node=cell)
                continue
            printed = re.findall(r'^\{"label": .*', cell.astext(), re.MULTILINE)
            fields = "".join(map(field, printed))
            form = FORM.format(name=solution["target_label"], fields=fields)
            place = solution.parent.index(solution)
            solution.parent.insert(place, nodes.raw("", form, format="html"))


def setup(app: Sphinx) -> None:
    app.add_node(practice, html=(open_practice, close_practice))
    app.add_transform(JoinProblems)
    app.add_transform(AskForAnswers)
