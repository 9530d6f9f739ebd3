"""Every deck, opened from disk; and what a lecturer does with the first."""

import re
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest
from lecturebook.slides.chapter import Chapter
from lecturebook.slides.deck import Deck
from playwright.sync_api import expect

from tests.browser.reading import DESKTOP, PATIENCE, ROOT, SITE
from tests.slides import rules
from tools.handouts import print_deck

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("address")]

NOTEBOOKS = sorted(ROOT.glob("book/*/*.ipynb"))
FIND_FAULTS = (ROOT / "tests/browser/slide_faults.js").read_text("utf-8").rstrip(";\n")
FIRST = SITE / "slides/evaluation.html"
GO_TO = """selector => {
    const slide = document.querySelector(selector).closest('section');
    Reveal.slide(Reveal.getSlides().indexOf(slide), 0, -1);
    return slide.id;
}"""

every_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda it: it.stem)


@pytest.fixture(scope="module")
def context(browser):
    with browser.new_context(viewport=DESKTOP) as context:
        context.set_default_timeout(PATIENCE)
        yield context


@pytest.fixture
def page(context):
    with context.new_page() as page:
        yield page


@pytest.fixture(scope="module")
def watched(context):
    """One window for all the decks, with its requests and its errors."""
    asked, problems = [], []
    with context.new_page() as page:
        page.on("request", lambda request: asked.append(request.url))
        page.on("pageerror", lambda error: problems.append(str(error)))
        yield page, asked, problems


@pytest.fixture(scope="module")
def lecture(context, address):
    with context.new_page() as page:
        yield show(page, FIRST.as_uri())


def show(page, address):
    page.goto(address)
    page.wait_for_selector(".ll-ready")
    return page


def current(page):
    return page.evaluate("Reveal.getCurrentSlide().id")


@every_notebook
def test_the_deck_keeps_the_rules(notebook):
    chapter = Chapter(SITE, notebook.relative_to(ROOT).with_suffix("").as_posix())
    assert rules.faults(Deck(ROOT / f"book/slides/{notebook.stem}.md", chapter)) == []


@every_notebook
def test_every_slide_fits_and_works_with_no_network(watched, notebook):
    page, asked, problems = watched
    asked.clear()
    problems.clear()
    show(page, (SITE / f"slides/{notebook.stem}.html").as_uri())
    assert page.evaluate(FIND_FAULTS) == []
    assert problems == []
    assert [url for url in asked if not url.startswith(SITE.as_uri())] == []
    files = {Path(url2pathname(urlsplit(url).path)) for url in asked}
    assert [file for file in files if not file.is_file()] == []


def test_the_search_for_faults_finds_them(page, address):
    spoiled = FIRST.read_text("utf-8")
    for old, new in [
        ("A program examines", "Many words. " * 200),
        (r"4 \times 6", r"4 \tims 6"),
        ("19.5 / 24", r"\frac{1}" + r"\end{x}"),
        ("\\tfrac14", "x + " * 40),
        ('class="ll-explorer"', 'class="ll-explorer" style="flex: 0 0 300px"'),
        ("<form ", '<form oninput="event.stopImmediatePropagation()" '),
    ]:
        assert old in spoiled
        spoiled = spoiled.replace(old, new)
    page.route(
        "**/spoiled.html",
        lambda route: route.fulfill(body=spoiled, content_type="text/html"),
    )
    show(page, f"{address}slides/spoiled.html")
    found = " ".join(fault for _, fault in page.evaluate(FIND_FAULTS))
    for fault in ["too high", "too wide", r"\tims", r"\end", "labels are", "no panel"]:
        assert fault in found


def test_a_derivation_appears_a_line_at_a_time(lecture):
    name = lecture.evaluate(GO_TO, "ul.ll-steps + div.math.ll-steps")
    parts = lecture.locator(f"#{name} article :is(li, mjx-mtr)")
    visible = "all => all.filter(it => getComputedStyle(it).visibility == 'visible')"
    counts = []
    while current(lecture) == name:
        lecture.wait_for_function("document.getAnimations().length == 0")  # steps fade
        counts.append(parts.evaluate_all(f"{visible}.length"))
        lecture.keyboard.press("ArrowRight")
    assert counts == [1, 2, 3, 4]


def test_the_keys_of_an_explorer_do_not_turn_the_page(lecture):
    name = lecture.evaluate(GO_TO, ".ll-explorer")
    image = lecture.locator(f"#{name} img").first
    lecture.keyboard.press("e")
    for key in ["ArrowRight", "End", "Home", "Tab ArrowLeft"]:
        before = image.get_attribute("src")
        for each in key.split():
            lecture.keyboard.press(each)
        assert image.get_attribute("src") != before, key
        assert current(lecture) == name
    lecture.keyboard.press("PageDown")
    assert current(lecture) != name
    for key in ["ArrowLeft", "e", "Escape"]:
        lecture.keyboard.press(key)
        assert current(lecture) == name
    lecture.keyboard.press("ArrowLeft")
    assert current(lecture) != name


def test_optional_slides_can_be_skipped_or_left_out(lecture, page):
    for skip in (
        lambda: lecture.keyboard.press("x"),
        lambda: lecture.get_by_role("button", name="Optional").click(),
    ):
        name = lecture.evaluate(GO_TO, ".ll-optional:has(+ .ll-optional)")
        skip()
        after = lecture.locator(f"#{name} ~ section:not(.ll-optional)").first
        assert current(lecture) == after.get_attribute("id")
    main = lecture.locator(".ll-slide:not(.ll-optional)").count()
    assert show(page, f"{FIRST.as_uri()}?short").locator(".ll-slide").count() == main


def test_the_speaker_view_works_from_disk(lecture):
    lecture.evaluate(GO_TO, ".ll-vote")
    with lecture.expect_popup() as opened:
        lecture.keyboard.press("s")
    with opened.value as view:
        notes = view.locator(".speaker-controls-notes .value")
        wanted = re.compile(r"min \(an estimate\).*Mistake:.*In the book:", re.S)
        expect(notes).to_contain_text(wanted, timeout=PATIENCE)
        shown = view.frame_locator("#current-slide iframe").locator("section.present")
        expect(shown).to_have_id(current(lecture), timeout=PATIENCE)


def test_a_handout_has_two_slides_a_page_and_every_step(page, tmp_path):
    print_deck(page, FIRST, tmp_path / "handout.pdf")
    pages = re.findall(rb"/Type /Page\b", (tmp_path / "handout.pdf").read_bytes())
    assert len(pages) == (page.locator(".ll-slide").count() + 1) // 2
    page.emulate_media(media="print")
    seen = "it => it.checkVisibility({opacityProperty: true, visibilityProperty: true})"
    for selector, wanted in [(".fragment, .ll-explorer img", True), (".notes", False)]:
        found = page.locator(selector).evaluate_all(f"all => all.map({seen})")
        assert set(found) == {wanted}
