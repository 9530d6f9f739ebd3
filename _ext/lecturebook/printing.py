"""Lay the book out for print: a preface, seven chapters, and appendices."""

from typing import Any

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.transforms.post_transforms import SphinxPostTransform
from sphinx_exercise.nodes import solution_node
from sphinx_proof.nodes import proof_node

from lecturebook.practice import practice
from lecturebook.structure import boxes

PREFACE = r"\chapter*{Preface}\addcontentsline{toc}{chapter}{Preface}\markboth{}{}"
KEEP = r"\par\needspace{6\baselineskip}"
LONG_TABLE = 30  # rows; Sphinx lets a longer table span pages
RULE = r"\par\noindent\rule{\linewidth}{0.4pt}\par"
# The appendices are lists, whose entries need neither numbers nor large headings.
APPENDICES = r"""
\appendix
\setcounter{secnumdepth}{0}
\addtocontents{toc}{\protect\setcounter{tocdepth}{0}}
\titleformat{\section}{\sffamily\bfseries}{}{0pt}{}
\titlespacing*{\section}{0pt}{1.5ex plus 0.5ex}{0pt}
"""


def tex(source: str) -> nodes.raw:
    return nodes.raw("", source, format="latex")


def headed(title: str, body: list[nodes.Node]) -> list[nodes.Node]:
    heading = rf"\par\needspace{{4\baselineskip}}\textbf{{{title}}}\nopagebreak"
    return [tex(heading), *body, tex(r"\par\medskip")]


class LayOutForPrint(SphinxPostTransform):
    default_priority = 900
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        front = next(self.document.findall(nodes.section))
        front.insert(1, tex(PREFACE))
        for section in [each for each in front if isinstance(each, nodes.section)]:
            title, *body = section.children  # or each would be numbered as a chapter
            section.replace_self([nodes.rubric("", title.astext()), *body])
        for page in self.document.findall(addnodes.start_of_file):
            if page["docname"].startswith(("book/playground", "book/reference/")):
                page.insert(0, tex(APPENDICES))
                break
        for image in self.document.findall(nodes.image):
            image["align"] = "center"
        for table in self.document.findall(nodes.table):
            # Sphinx wraps the text of a long table only if its columns have widths.
            if len(list(table.findall(nodes.row))) > LONG_TABLE:
                table["classes"].append("colwidths-given")
                for place, column in enumerate(table.findall(nodes.colspec)):
                    column["colwidth"] = 5 if place else 1
        for caption in list(self.document.findall(nodes.paragraph)):
            if "ll-caption" in caption["classes"]:
                place = caption.parent.index(caption)
                caption.parent.insert(place + 1, tex(r"\par\medskip\endgroup"))
                caption.parent.insert(place, tex(r"\nopagebreak\begingroup\small"))


class Unframe(SphinxPostTransform):
    """Set problems, solutions and proofs as plain text, which may span pages."""

    default_priority = 900
    formats = ("latex",)

    def run(self, **_: Any) -> None:
        for solution in list(self.document.findall(solution_node)):
            solution.replace_self(headed("Solution", solution.children[-1].children))
        for title in ("Answer", "Solution"):
            for box in boxes(self.document, title):
                box.replace_self(headed(title, box.children[1:]))
        for problem in list(self.document.findall(practice)):
            heading, *statement = problem.children
            bold = nodes.paragraph("", "", nodes.strong("", "", *heading.children))
            label = nodes.target(ids=problem["ids"])
            opening = [tex(KEEP + RULE), label, bold, tex(r"\nopagebreak")]
            place = problem.parent.index(problem)
            problem.parent[place : place + 1] = [*opening, *statement, tex(RULE)]
        for proof in list(self.document.findall(proof_node)):
            body = next(proof.findall(nodes.admonition)).children
            proof.replace_self([*body, tex(r"\nopagebreak\hfill$\square$\par")])


def setup(app: Sphinx) -> None:
    app.add_post_transform(Unframe)
    app.add_post_transform(LayOutForPrint)
