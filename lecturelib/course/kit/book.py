"""The student's copy of the book: every page a notebook, and linked to the others."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_notebook

from lecturelib.course.kit.contents import Page, read_pages
from lecturelib.course.kit.markup import (
    Numbering,
    joined,
    mark_headings,
    without_machinery,
)
from lecturelib.course.kit.practice import for_practice

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
LINK_TO_PAGE = re.compile(r"\]\(([\w./-]+)\.(?:md|ipynb)(?:#([^)\s]+))?\)")
ALWAYS_LINKED = {
    "Contents": PurePosixPath("book/index.ipynb"),
    "Glossary": PurePosixPath("book/reference/glossary.ipynb"),
    "Notation": PurePosixPath("book/reference/notation.ipynb"),
}


def book_notebooks(
    assignments: Mapping[str, PurePosixPath],
) -> Iterator[tuple[PurePosixPath, NotebookNode]]:
    """Yield each page and its path. A chapter links to the assignment of its name."""
    pages = read_pages()
    numberings = {page.chapter: Numbering(page.chapter) for page in pages}
    headings = {}
    for page in pages:
        page.cells = joined(without_machinery(for_practice(page.cells)))
        numberings[page.chapter].apply(page.cells)
        alone = sum(other.chapter == page.chapter for other in pages) == 1
        headings[page.path] = mark_headings(page.cells, page.number, sections=alone)
    for page, following in zip(pages, [*pages[1:], None], strict=True):
        _mend_links(page, headings)
        links = dict(ALWAYS_LINKED)
        if assignment := assignments.get(page.path.parent.name):
            links[f"Assignment {page.chapter}"] = assignment
        cells = [_bar(page, links), *page.cells]
        if page is pages[0]:
            cells.append(_all_pages(pages, assignments))
        if following:
            links = {f"Next: {following.title}": following.path} | links
        cells.append(_bar(page, links))
        for place, cell in enumerate(cells):  # so that every copy is the same
            cell.id = f"cell-{place}"
        metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
        yield page.path, new_notebook(cells=cells, metadata=metadata)


def _mend_links(page: Page, headings: Mapping[PurePosixPath, dict[str, str]]) -> None:
    def mended(link: re.Match[str]) -> str:
        address = f"{link[1]}.ipynb"
        if link[2]:
            target = PurePosixPath(posixpath.normpath(page.path.parent / address))
            try:
                address += headings[target][link[2]]  # JupyterLab undoes no quoting
            except KeyError:
                raise ValueError(f"{page.path}: no heading for {link[0]}") from None
        return f"]({address})"

    for cell in page.cells:
        if cell.cell_type == "markdown":
            cell.source = LINK_TO_PAGE.sub(mended, cell.source)


def _link(page: Page, words: str, target: PurePosixPath) -> str:
    return f"[{words}](<{posixpath.relpath(target, page.path.parent)}>)"


def _bar(page: Page, links: Mapping[str, PurePosixPath]) -> NotebookNode:
    others = [_link(page, words, to) for words, to in links.items() if to != page.path]
    return new_markdown_cell(" · ".join(others))


def _all_pages(
    pages: list[Page], assignments: Mapping[str, PurePosixPath]
) -> NotebookNode:
    """Stands in for the site's side bar."""
    front = pages[0]
    lines = ["## All pages", ""]
    for page in pages[1:]:
        inner = "." in page.number or page.title.startswith("lecturelib.")
        link = _link(front, f"{page.number} {page.title}".strip(), page.path)
        lines.append(f"{'  ' * inner}- {link}")
    lines += ["", "The assignments:", ""]
    lines += [f"- {_link(front, f'`{name}`', to)}" for name, to in assignments.items()]
    return new_markdown_cell("\n".join(lines))
