"""On the site, fold solutions and the answers to predictions until the reader asks."""

from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx.writers.html5 import HTML5Translator
from sphinx_exercise.nodes import solution_node

from lecturebook.structure import boxes, has_class


class fold(nodes.General, nodes.Element):
    """A `<details>` element, whose summary is the attribute `label`."""


def open_fold(writer: HTML5Translator, node: fold) -> None:
    writer.body.append(writer.starttag(node, "details"))
    writer.body.append(f"<summary>{node['label']}</summary>")


def close_fold(writer: HTML5Translator, node: fold) -> None:
    writer.body.append("</details>\n")


def giving_away(between: list[nodes.Node]) -> list[nodes.Node]:
    """Return what gives the answer away, of all between a question and its answer.

    That is everything from the first code cell on. But an explorer is the reader's
    own way to find out, so it stays in view with its caption.
    """
    cells = [at for at, node in enumerate(between) if has_class(node, "cell")]
    explorers = [at for at in cells if "ll-explorer" in between[at].astext()]
    if explorers:
        return between[explorers[-1] + 2 :]
    return between[cells[0] :] if cells else []


class Fold(SphinxPostTransform):
    default_priority = 800
    formats = ("html",)

    def run(self, **_: Any) -> None:
        for solution in list(self.document.findall(solution_node)):
            solution.replace_self(fold("", *solution[-1].children, label="Solution"))
        for box in boxes(self.document, "Solution"):  # of a practice problem
            box.parent[box.parent.index(box)] = fold("", *box[1:], label="Solution")
        questions = boxes(self.document, "Predict")
        answers = boxes(self.document, "Answer")
        for question, answer in zip(questions, answers, strict=True):
            section = answer.parent
            start, end = section.index(question) + 1, section.index(answer)
            hidden = giving_away(section[start:end])
            section[end - len(hidden) : end + 1] = [
                fold("", *hidden, *answer[1:], label="Answer", classes=["ll-answer"])
            ]


def setup(app: Sphinx) -> None:
    app.add_node(fold, html=(open_fold, close_fold))
    app.add_post_transform(Fold)
