"""What the tests of the site share: its pages, and a reader's browser."""

import functools
import os
import shutil
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

ROOT = Path(__file__).parents[2]
SITE = ROOT / "_build" / "html"
PAGES = sorted(
    path.relative_to(ROOT).with_suffix(".html").as_posix()
    for path in (ROOT / "book").rglob("*")
    if path.suffix in {".md", ".ipynb"}
    and not {".ipynb_checkpoints", "slides"} & set(path.relative_to(ROOT).parts)
)
DESKTOP = {"width": 1280, "height": 720}
PHONE = {"width": 375, "height": 640}
PATIENCE = 90_000
FIND_FAULTS = Path(__file__).with_name("faults.js").read_text("utf-8").rstrip(";\n")


def find_program(names, variable):
    """Return a browser's path. Without one, skip the test; but in CI, fail it."""
    wanted = os.environ.get(variable)
    path = next(filter(None, map(shutil.which, [wanted] if wanted else names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"No {names[0]} found: install it, or set {variable} to its path.")
    return path


def reader(browser, viewport=DESKTOP, **options):
    """Return a patient browser context, with a touch screen."""
    context = browser.new_context(viewport=viewport, has_touch=True, **options)
    context.set_default_timeout(PATIENCE)
    return context


def read(page, address):
    """Open a page, and wait for its maths."""
    page.goto(address)
    page.evaluate("mathsIsSet()")
    return page


@functools.cache
def parsed(page):
    return BeautifulSoup((SITE / page).read_text(encoding="utf-8"), "html.parser")
