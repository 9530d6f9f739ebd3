"""Practice problems as a reader meets them, with Python running in Chromium."""

import json

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from lecturelib.practice.problems import find_problems
from lecturelib.practice.running import judge
from tests.browser.reading import (
    DESKTOP,
    PATIENCE,
    PHONE,
    ROOT,
    SITE,
    read,
    reader,
)

pytestmark = pytest.mark.slow
expect.set_options(timeout=PATIENCE)

PROBLEMS = [
    (path.relative_to(ROOT).with_suffix(".html").as_posix(), problem)
    for path in sorted(ROOT.glob("book/*/*.ipynb"))
    for problem in find_problems(nbformat.read(path, 4).cells)
]
PAGE, FIRST = PROBLEMS[0]
# It takes each problem from its page, as a reader gets it.
JUDGE_ALL = """async problems => {
    const { python } = await import(onSite("_static/js/python/problem.js"));
    const outcomes = {};
    for (const [page, name] of problems) {
        const html = await (await fetch(onSite(page))).text();
        const parsed = new DOMParser().parseFromString(html, "text/html");
        const box = parsed.getElementById(name);
        const check = JSON.parse(box.dataset.check);
        outcomes[name] = [];
        for (const listing of ["details .cell_input pre", ".ll-starter pre"]) {
            const attempt = [box.querySelector(listing).textContent, check];
            const running = "lecturelib.practice.running";
            outcomes[name].push((await python.call(running, "judge", attempt)).outcome);
        }
    }
    return outcomes;
}"""
WATCH_PROGRESS = """bar => {
    window.shares = [];
    new MutationObserver(() => bar.hidden || shares.push(bar.position))
        .observe(bar, {attributes: true});
}"""
RUN_AXE = """async box => (await axe.run(box)).violations
    .filter(rule => ['serious', 'critical'].includes(rule.impact))
    .flatMap(rule => rule.nodes.map(node => `${rule.id}: ${node.html}`))"""
# Setting a chapter's maths costs more than starting Python. test_firefox.py has both.
NO_MATHS = "window.MathJax = {startup: {promise: Promise.resolve()}}"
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
        expect(self.button("Stop")).to_be_hidden()

    def attempt(self, code, name):
        self.write(code)
        self.press(name)


def skip_maths(context):
    context.route("**/mathjax/**", lambda route: route.fulfill(body=NO_MATHS))


@pytest.fixture(scope="module")
def desk(browser, served):
    """One page, and so one start of Python, for most of the tests."""
    with reader(browser) as context:
        skip_maths(context)
        requests, errors = [], []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.on("pageerror", errors.append)
        desk = Desk(read(page, served + PAGE))
        desk.first_load = list(requests)
        desk.reach()
        desk.before_typing = list(requests)
        yield desk
        assert any(url.endswith(".wasm") for url in requests), "the worker's count too"
        assert [url for url in requests if not url.startswith((served, "data:"))] == []
        assert errors == []


def test_python_is_not_fetched_until_the_reader_acts(desk):
    fetched = [url for url in desk.before_typing if "/runtime/" in url]
    assert [url.rpartition("/")[2] for url in fetched] == ["codemirror.js"]
    assert not [url for url in desk.first_load if "/runtime/" in url]
    assert desk.code() == FIRST.starter


def test_the_first_run_shows_its_progress(desk):
    desk.box.locator("progress").evaluate(WATCH_PROGRESS)
    desk.press("Run")
    shares = desk.page.evaluate("shares")
    arriving = [share for share in shares if share >= 0]
    assert arriving == sorted(arriving) and len(set(arriving)) > 2
    assert shares[-1] == -1  # all has arrived, and Python is starting
    expect(desk.box.locator("progress")).to_be_hidden()
    expect(desk.output).not_to_be_empty()


def test_every_solution_passes_and_every_starter_fails(desk):
    found = desk.page.evaluate(JUDGE_ALL, [(name, p.name) for name, p in PROBLEMS])
    assert found == {p.name: ["right", "wrong"] for _, p in PROBLEMS}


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


def test_the_editor_and_its_messages_suit_a_dark_phone_and_a_desktop(desk):
    desk.attempt(f"{FIRST.starter}\nprint('{'long ' * 30}')\n1 / 0", "Run")
    desk.page.evaluate(Axe().axe_script)
    for viewport, colours in [(PHONE, "dark"), (DESKTOP, "light")]:
        desk.page.set_viewport_size(viewport)
        desk.page.emulate_media(color_scheme=colours)
        expect(desk.page.locator("html")).to_have_attribute("data-theme", colours)
        assert desk.box.evaluate(RUN_AXE) == []
        for part in (desk.box, desk.box.locator(".cm-scroller"), desk.output):
            assert part.evaluate("part => part.scrollWidth <= part.clientWidth")


def test_a_flood_is_cut_and_an_endless_loop_can_be_stopped(desk):
    endless = "while True: print('again and again ' * 10)"
    desk.write(endless)
    desk.editor.press("Shift+Enter")
    expect(desk.output).to_contain_text("characters are shown")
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
        skip_maths(context)
        context.add_init_script(REFUSE_STORAGE)
        for lost in ("**/*.wasm", "**/codemirror.js"):
            context.route(lost, lambda route: route.abort())
        desk = Desk(context.new_page())
        desk.page.goto(served + PAGE)
        desk.attempt("mine = 1", "Run")  # in a plain text box
        expect(desk.status).to_contain_text("Python could not be loaded")
        expect(desk.box).to_contain_text("not saving your work")
        expect(desk.editor).to_have_value("mine = 1")
        with desk.page.expect_event("dialog") as asked:
            desk.page.close(run_before_unload=True)
        assert asked.value.type == "beforeunload"
        asked.value.accept()


def test_from_disk_a_problem_says_how_to_serve_the_book(browser, served):
    with reader(browser) as context:
        skip_maths(context)
        desk = Desk(context.new_page())
        desk.page.goto((SITE / PAGE).as_uri())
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
