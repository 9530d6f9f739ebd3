"""A short chapter with a practice problem, an algorithm and typed answers."""

from pathlib import Path

import jupytext


def sample_cells():
    text = Path(__file__).with_suffix(".md").read_text("utf-8")
    return jupytext.reads(text, "md:myst").cells
