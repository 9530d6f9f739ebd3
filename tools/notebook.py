"""Edit a notebook as text, and store it in the form that the repository keeps.

python tools/notebook.py export book/04-mlp/mlp.ipynb draft.md
python tools/notebook.py import draft.md book/04-mlp/mlp.ipynb
python tools/notebook.py clean book/04-mlp/mlp.ipynb     # after saving in JupyterLab

In an assignment's text, a cell has the options `grade_id` and, if it is graded,
`points`. The end of the id (-answer, -check, -grade, -written, -rubric) decides its
kind, and any other cell with an id is locked.
"""

import argparse
import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import Any

import jupytext
import nbformat

from lecturelib.course.assignments import FORMAT

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
FOLDED_TAGS = {"solution", "hide-input", "remove-cell", "practice-check", "answers"}
LANGUAGE = {"name": "python", "pygments_lexer": "ipython3"}


def grading_options(cell: Any) -> dict[str, Any]:
    """Return a cell's grade_id and points, whether it came from text or a notebook."""
    given = cell.metadata.get("nbgrader", cell.metadata)
    return {key: given[key] for key in ("grade_id", "points") if given.get(key)}


def nbgrader_metadata(grade_id: str, points: float = 0) -> dict[str, Any]:
    """Return what nbgrader needs to know about the cell with this id."""
    kind = grade_id.rpartition("-")[2]
    solution = kind in ("answer", "written")
    grade = kind in ("check", "grade", "written")
    task = kind == "rubric"  # nbgrader allows a mark scheme only in a task cell
    return {
        "grade": grade,
        "grade_id": grade_id,
        "locked": not solution,
        "schema_version": 3,
        "solution": solution,
        "task": task,
    } | ({"points": points} if grade or task else {})


def cleaned(notebook: Any, name: str = "") -> Any:
    """Return the notebook with no outputs, stable cell ids, and the site's folds.

    If it is an assignment, it records `name` as its own.
    """
    cells, seen = [], Counter[str]()
    for cell in notebook.cells:
        seen[cell.source] += 1
        digest = hashlib.sha256(f"{seen[cell.source]} {cell.source}".encode())
        cell_id = digest.hexdigest()[:8]
        tags = cell.metadata.get("tags", [])
        metadata: dict[str, Any] = {"tags": tags} if tags else {}
        if FOLDED_TAGS.intersection(tags):
            metadata["jupyter"] = {"source_hidden": True}
        if options := grading_options(cell):
            metadata["nbgrader"] = nbgrader_metadata(**options)
            cell_id = options["grade_id"]
        new = {
            "code": nbformat.v4.new_code_cell,
            "markdown": nbformat.v4.new_markdown_cell,
        }
        cells.append(
            new[cell.cell_type](cell.source.strip(), id=cell_id, metadata=metadata)
        )
    metadata = {"kernelspec": KERNEL, "language_info": LANGUAGE}
    if any("nbgrader" in cell.metadata for cell in cells):
        metadata["lecturelib"] = {"format": FORMAT, "assignment": name}
    return nbformat.v4.new_notebook(cells=cells, metadata=metadata)


def as_text(notebook: Any) -> str:
    """Return the notebook as MyST Markdown, less what `cleaned` will put back."""
    notebook = cleaned(notebook)
    for cell in notebook.cells:
        cell.metadata.update(grading_options(cell))
        cell.metadata.pop("nbgrader", None)
        cell.metadata.pop("jupyter", None)
    return re.sub(
        r"\A---\n.*?\n---\n+", "", jupytext.writes(notebook, "md:myst"), flags=re.S
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("action", choices=["export", "import", "clean"])
    parser.add_argument("source", type=Path)
    parser.add_argument("target", type=Path, nargs="?")
    arguments = parser.parse_args()
    if (arguments.target is None) != (arguments.action == "clean"):
        parser.error(
            "export and import take a source and a target; clean takes one notebook"
        )
    text = arguments.source.read_text(encoding="utf-8")
    notebook = jupytext.reads(
        text, "md:myst" if arguments.action == "import" else "ipynb"
    )
    if arguments.action == "export":
        arguments.target.write_text(as_text(notebook), encoding="utf-8")
    else:
        target = arguments.target or arguments.source
        target.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(cleaned(notebook, target.stem), target)


if __name__ == "__main__":
    main()
