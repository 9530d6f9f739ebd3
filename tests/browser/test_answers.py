"""The number that a reader types under an exercise."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.reading import PAGES, PATIENCE, ROOT, SITE, reader

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)

# The right number, then what may be typed, by the mark that it earns.
CASES = [
    (
        37 / 231,
        {
            "right": "0.16|.16|0,16| 0.160 |16%|16,0 %|37/231|74 / 462|1.6e-1|+0.16"
            "|1.6×10^-1|1.6 × 10⁻¹|０.１６",
            "rough": "0.2",
            "close": "0.161|0.159",
            "sign": "-0.16|−37/231",
            "percent": "16|16.0",
            "wrong": "0.17|0|0.16%|231/37|1e300",
            "unread": "abc|.|1/0|0/0|0.1.6|0.16 0.17|1e999|1/2/3|<b>|%|--0.16",
        },
    ),
    (1580, {"right": "1580|1,580|1.580|1 580|1580.0", "wrong": "1581|1580.4|158"}),
    (1234.5, {"right": "1,234.5|1.234,5|1234,5|1.2e3", "close": "1240"}),
    (1.5, {"right": "1.5|1,500|3/2|1 1/2|1½|150%", "wrong": "11/2|1.4|150"}),
    (-0.5, {"right": "-0.5|−1/2|-.50|- 0,5|-½", "sign": "0.5"}),
    (0.9, {"right": "0.9|90%", "wrong": "0.947|0.95", "rough": "1"}),
    (0.004, {"right": "0.4%|4e-3", "wrong": "0|0.00"}),
    (0.0, {"right": "0|0.0|-0|0%", "wrong": "0.001|1"}),
]


@pytest.fixture(scope="module")
def mark(browser):
    with reader(browser) as context:
        page = context.new_page()
        page.add_script_tag(path=ROOT / "_static/js/page/numbers.js")
        yield lambda text, value, within=0: page.evaluate(
            "([text, answer]) => markNumber(text, answer)",
            [text, {"value": value, "within": within, "whole": isinstance(value, int)}],
        )


@pytest.mark.parametrize("value, typed", CASES)
def test_numbers_are_read_as_people_write_them(mark, value, typed):
    wanted = {text: name for name, texts in typed.items() for text in texts.split("|")}
    assert {text: mark(text, value) for text in wanted} == wanted


def test_a_tolerance_widens_what_is_right(mark):
    assert mark("0.135", 0.12, within=0.02) == "right"
    assert mark("0.145", 0.12, within=0.02) == "wrong"


def test_an_answer_is_marked_and_kept_with_the_solution_still_folded(browser, address):
    """From disk, where there is no Python to help."""
    pages = sorted((SITE / name for name in PAGES), key=lambda p: p.stat().st_size)
    shortest = next(page for page in pages if b"data-answer=" in page.read_bytes())
    with reader(browser) as context:
        page = context.new_page()
        page.goto(shortest.as_uri())
        field = page.locator(".ll-answers label").first
        typed, remark = field.get_by_role("textbox"), field.locator("output")
        value = json.loads(typed.get_attribute("data-answer"))["value"]
        typed.fill(f"{value + 1000:f}")
        typed.press("Enter")
        expect(remark).to_have_text("Not yet.")
        typed.fill(f"{value:.6g}".replace(".", ","))
        expect(remark).to_be_empty()
        page.locator(".ll-answers").first.get_by_role("button", name="Check").click()
        expect(remark).to_have_text("Correct.")
        expect(page.locator("article details[open]")).to_have_count(0)
        page.reload()
        expect(remark).to_have_text("Correct.")
