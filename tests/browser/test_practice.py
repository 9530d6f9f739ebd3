"""Practice problems as a reader meets them, with Python running in Chromium."""

import json
import os
import shutil

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib.practice.problems import find_problems
from lecturelib.practice.running import judge
from tests.browser.reading import PATIENCE, ROOT, SITE, parsed, read, reader

pytestmark = pytest.mark.slow

PROBLEMS = [
    (path.relative_to(ROOT).with_suffix(".html").as_posix(), problem)
    for path in sorted(ROOT.glob("book/*/*.ipynb"))
    for problem in find_problems(nbformat.read(path, 4).cells)
]
PAGE, FIRST = PROBLEMS[0]
JUDGE_ALL = """async attempts => {
    const { Python } = await import("./_static/js/python/client.js");
    const python = new Python();
    const verdicts = [];
    for (const attempt of attempts)
        verdicts.push(await python.call("lecturelib.practice.running", "judge", attempt));
    python.stop();
    return verdicts;
}"""
REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused", "SecurityError"); }
})"""


class Desk:
    """The first problem of the book, on an open page."""

    def __init__(self, page):
        self.page = page
        self.box = page.locator(f"#{FIRST.name}.ll-practice")
        self.editor = self.box.get_by_role("textbox")
        self.status = self.box.locator(".ll-status")
        self.output = self.box.get_by_role("log")

    def button(self, name):
        return self.box.get_by_role("button", name=name, exact=True)

    def reach(self):
        self.box.scroll_into_view_if_needed()
        self.box.locator(".cm-content").wait_for()
        return self

    def write(self, code):
        self.editor.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(code)

    def code(self):
        return "\n".join(self.box.locator(".cm-line").all_text_contents())

    def press(self, name):
        self.button(name).click()
        expect(self.button("Stop")).to_be_hidden(timeout=PATIENCE)

    def attempt(self, code, name):
        self.write(code)
        self.press(name)


@pytest.fixture(scope="module")
def served(address):
    if not shutil.which("npm") and not os.environ.get("CI"):
        pytest.skip("Without npm the site has no Python.")
    assert parsed(PAGE).html.has_attr("data-python"), "the build fetched no Python"
    return address


@pytest.fixture(scope="module")
def desk(browser, served):
    """One page, and so one start of Python, for most of the tests."""
    with reader(browser) as context:
        requests, errors = [], []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", errors.append)
        desk = Desk(read(page, served + PAGE)).reach()
        desk.before_typing = list(requests)
        yield desk
        assert [url for url in requests if not url.startswith((served, "data:"))] == []
        assert errors == []


def test_every_solution_passes_and_every_starter_fails(browser, served):
    attempts = []
    for page, problem in PROBLEMS:  # as the site gives them, not as the sources do
        box = parsed(page).find(id=problem.name)
        check = json.loads(box["data-check"])
        for listing in ("details .cell_input pre", ".ll-starter pre"):
            attempts.append([box.select_one(listing).text, check])
    with reader(browser) as context:
        page = context.new_page()
        page.goto(served + "search.html")
        outcomes = [each["outcome"] for each in page.evaluate(JUDGE_ALL, attempts)]
    found = {p.name: outcomes[2 * n : 2 * n + 2] for n, (_, p) in enumerate(PROBLEMS)}
    assert found == {p.name: ["right", "wrong"] for _, p in PROBLEMS}


def test_python_is_not_fetched_until_the_reader_acts(desk):
    fetched = [url for url in desk.before_typing if "/runtime/" in url]
    assert [url.rpartition("/")[2] for url in fetched] == ["codemirror.js"]
    assert desk.code() == FIRST.starter


def test_check_gives_a_hint_and_then_accepts_the_solution(desk):
    wrong = FIRST.solution.replace(*FIRST.edits[0])
    desk.attempt(wrong, "Check")
    expect(desk.status).to_have_text(f"Not yet. {judge(wrong, FIRST.check)['hint']}")
    expect(desk.box.get_by_text("Solved", exact=True)).to_be_hidden()
    desk.attempt(FIRST.solution, "Check")
    expect(desk.status).to_contain_text("Correct.")
    expect(desk.box.get_by_text("Solved", exact=True)).to_be_visible()


def test_run_shows_what_is_printed_as_text_and_then_a_short_traceback(desk):
    desk.attempt("print('<b>bold</b>')\n1 / 0", "Run")
    assert desk.output.text_content() == (
        "<b>bold</b>\nLine 2:\n    1 / 0\nZeroDivisionError: division by zero"
    )


def test_a_flood_is_cut_and_an_endless_loop_can_be_stopped(desk):
    endless = "while True: print('again and again ' * 10)"
    desk.write(endless)
    desk.editor.press("Shift+Enter")
    expect(desk.output).to_contain_text("characters are shown", timeout=PATIENCE)
    desk.press("Stop")
    assert len(desk.output.text_content()) < 21_000
    assert desk.code() == endless
    desk.attempt("print(6 * 7)", "Run")
    expect(desk.output).to_have_text("42")


def test_reset_can_be_undone(desk):
    desk.write("mine = 1")
    desk.press("Reset")
    assert desk.code() == FIRST.starter
    desk.press("Undo reset")
    assert desk.code() == "mine = 1"


def test_tab_indents_while_editing_and_never_traps(desk):
    keys = desk.page.keyboard
    desk.write("if True:\n")
    keys.press("Tab")
    assert desk.code() == "if True:\n    "
    keys.press("Escape")
    keys.press("Tab")
    expect(desk.button("Run")).to_be_focused()
    keys.press("Shift+Tab")
    expect(desk.editor).to_be_focused()
    keys.press("Tab")  # only passing through
    expect(desk.button("Run")).to_be_focused()


def test_work_and_progress_survive_a_reload(desk):
    desk.attempt(FIRST.solution, "Check")
    desk.page.reload()
    assert desk.reach().code() == FIRST.solution
    expect(desk.box.get_by_text("Solved", exact=True)).to_be_visible()


def test_in_print_a_problem_is_an_ordinary_exercise(desk):
    desk.page.emulate_media(media="print")
    expect(desk.box.locator(".ll-starter")).to_be_visible()
    expect(desk.editor).to_be_hidden()
    desk.page.emulate_media(media="screen")


def test_without_storage_or_a_connection_the_reader_is_told(browser, served):
    with reader(browser) as context:
        context.add_init_script(REFUSE_STORAGE)
        context.route("**/*.wasm", lambda route: route.abort())
        desk = Desk(read(context.new_page(), served + PAGE)).reach()
        desk.attempt("mine = 1", "Run")
        expect(desk.status).to_contain_text("Python could not be loaded")
        expect(desk.box).to_contain_text("not saving your work")
        assert desk.code() == "mine = 1"
        with desk.page.expect_event("dialog") as asked:
            desk.page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.accept()


def test_from_disk_a_problem_says_how_to_serve_the_book(browser, served):
    with reader(browser) as context:
        desk = Desk(read(context.new_page(), (SITE / PAGE).as_uri()))
        expect(desk.box).to_contain_text("make serve")
        expect(desk.box.locator(".ll-starter")).to_be_visible()
        expect(desk.button("Run")).to_have_count(0)


def test_search_holds_no_solution_or_check(address):
    text = (SITE / "sections.js").read_text("utf-8")
    sections = json.loads(text[text.index("[") : text.rindex("]") + 1])
    code = {listing for section in sections for listing in section["code"]}
    for _, problem in PROBLEMS:
        assert " ".join(problem.solution.split()) not in code
    assert "def check(" not in text
