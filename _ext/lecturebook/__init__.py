"""What this book adds to Jupyter Book."""

from typing import Any

from sphinx.application import Sphinx

from lecturebook import (
    api,
    assignments,
    cells,
    cover,
    downloads,
    execution,
    folding,
    fonts,
    kit,
    layout,
    pictures,
    playground,
    practice,
    printing,
    runtime,
    search,
    structure,
)
from lecturebook.slides import publishing as slides


def setup(app: Sphinx) -> dict[str, Any]:
    for part in (
        api,
        execution,
        structure,
        practice,
        runtime,
        playground,
        cells,
        folding,
        cover,
        assignments,
        layout,
        fonts,
        pictures,
        downloads,
        kit,
        search,
        slides,
        printing,
    ):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
