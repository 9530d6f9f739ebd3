"""A lecturer's "equation 6.23" is the same one on the site and in a student's copy."""

import re

import nbformat
import pytest

from lecturelib.course.starting import course_files
from tests.browser.reading import parsed

pytestmark = pytest.mark.slow


def test_equations_boxes_and_sections_have_the_sites_numbers(address):
    compared = 0
    for name, content in course_files():
        if not re.match(r"book/\d.*ipynb", name.as_posix()):
            continue
        cells = nbformat.reads(content.decode(), 4).cells
        text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        page = parsed(name.with_suffix(".html").as_posix())
        for in_copy, on_site in [
            (r"\\tag\{(.*?)\}", ".eqno"),
            (r"^:enumerator: (.*)", ":is(.exercise, .proof) .caption-number"),
            (r"^##? ([\d.]*\d)\. ", "main :is(h1, h2) .section-number"),
        ]:
            shown = [re.search(r"[\d.]*\d", e.text)[0] for e in page.select(on_site)]
            assert re.findall(in_copy, text, re.M) == shown, name
            compared += len(shown)
    assert compared > 300
