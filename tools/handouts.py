"""Print the built decks as PDF handouts, into _build/handouts.

python tools/handouts.py               # every deck
python tools/handouts.py mlp kernels   # these two
"""

import argparse
import os
import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

BUILD = Path(__file__).parents[1] / "_build"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]


def print_deck(page: Page, deck: Path, target: Path) -> None:
    """Print two slides a page, with every step shown, and without the notes."""
    page.goto(f"{deck.as_uri()}?handout")
    page.wait_for_selector(".ll-ready")
    page.pdf(path=target, prefer_css_page_size=True, print_background=True)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("decks", nargs="*", help="the names of their notebooks")
    names = parser.parse_args().decks
    decks = {path.stem: path for path in sorted(BUILD.glob("html/slides/*.html"))}
    decks.pop("index", None)
    if not decks:
        sys.exit("There are no decks in _build/html/slides. Run `make book` first.")
    if unknown := [name for name in names if name not in decks]:
        sys.exit(f"No deck is called {unknown[0]}. Choose from: {', '.join(decks)}.")
    wanted = os.environ.get("LECTURELIB_CHROMIUM")
    found = filter(None, map(shutil.which, [wanted] if wanted else BROWSERS))
    if not (program := next(found, None)):
        sys.exit(
            "Printing needs Chromium or Chrome. Install one, or set "
            "LECTURELIB_CHROMIUM to its path."
        )
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=program).new_page()
        page.set_default_timeout(300_000)
        for name in names or decks:
            target = BUILD / "handouts" / f"{name}.pdf"
            print_deck(page, decks[name], target)
            print(target)


if __name__ == "__main__":
    main()
