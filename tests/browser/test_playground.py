"""The playground as a reader meets it. Most tests share one page, and so one Python."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect as expect_briefly

from lecturelib.playground import page as python
from lecturelib.playground.learners import LEARNERS
from tests.browser.reading import DESKTOP, FIND_FAULTS, PATIENCE, PHONE, SITE, reader
from tests.playground.scenes import PRESETS, job_of

pytestmark = pytest.mark.slow

PAGE = "book/playground.html"
IDLE = """document.querySelector(".pg-side")
    && !document.querySelector("[aria-busy=true], [data-busy=true]")"""
OPEN = """hash => new Promise(opened => {
    addEventListener("hashchange", () => opened(), {once: true});
    history.replaceState(null, "", "#");
    location.hash = hash;
})"""
# Notes the timeline's label each time that the boundary is drawn.
WATCH = """side => {
    window.watcher?.disconnect();
    window.drawn = [];
    const label = side.querySelector(".pg-timeline span");
    window.watcher = new MutationObserver(() => drawn.push(label.textContent));
    watcher.observe(side.querySelector(".pg-boundary"), {attributes: true});
}"""
# The page has no formula, and MathJax is half of the time that it takes to load.
NO_MATHJAX = "MathJax.startup = {promise: Promise.resolve()}"
# What each learner draws of its working.
WORKING = {
    "linear": ".pg-dashed[d^=M]",
    "logistic": ".pg-dashed[d^=M]",
    "network": ".pg-lines .cut",
    "bayes": ".pg-lines .positive",
    "svm": ".pg-rings[d^=M]",
    "neighbours": ".pg-probe .vote",
    "tree": ".pg-lines .cut",
    "bagging": ".pg-parts canvas",
    "forest": ".pg-parts canvas",
    "adaboost": ".pg-parts canvas",
    "boosting": ".pg-parts canvas",
}


def expect_text(locator, text):
    expect_briefly(locator).to_contain_text(text, timeout=PATIENCE)


class Playground:
    def __init__(self, page):
        self.page, self.errors, self.requests = page, [], []
        page.on("pageerror", lambda error: self.errors.append(error))
        page.on("request", lambda request: self.requests.append(request.url))
        self.root = page.locator(".ll-playground")
        self.a, self.b = (page.locator(".pg-side").nth(at) for at in (0, 1))
        self.plot = self.a.get_by_role("application")
        self.points = self.a.locator(".pg-points path")
        self.alert = self.root.get_by_role("alert")

    def wait(self):
        self.page.wait_for_function(IDLE, polling=50)

    def open(self, link):
        self.page.evaluate(OPEN, link)
        if link in PRESETS:
            self.page.wait_for_selector(f".pg-story[data-shown={link}]")
        self.wait()

    def press(self, name, within=None):
        (within or self.root).get_by_role("button", name=name, exact=True).click()

    def use(self, tool):
        self.root.get_by_role("radio", name=tool).check()

    def pixel(self, x_1, x_2):
        self.plot.scroll_into_view_if_needed()
        box = self.plot.locator("svg").bounding_box()
        scale = box["width"] / 6
        return box["x"] + (x_1 + 3) * scale, box["y"] + (3 - x_2) * scale

    def click(self, *place):
        self.page.mouse.click(*self.pixel(*place))

    def scene(self):
        """Copy the link, and read it with the page's own code."""
        self.press("Copy link")
        return self.page.evaluate("""async () => {
            const {readLink} = await import("../_static/js/playground/link.js");
            return readLink(location.hash.slice(1));
        }""")

    def boundary(self, side=None):
        self.wait()
        return (side or self.a).locator(".pg-boundary").get_attribute("d")

    def edit(self, file, ending):
        """Add a line at the end of a file of learner A, and run it."""
        self.a.get_by_label("File", exact=True).select_option(file)
        self.a.get_by_role("textbox").press("ControlOrMeta+End")
        self.page.keyboard.press("Enter")
        self.page.keyboard.insert_text(ending)
        kept = self.page.evaluate(f"recall('playground:a:{file}')")
        assert kept.startswith(python.sources()[file]) and kept.endswith(ending)
        self.press("Run", self.a)


def near(points):
    return [pytest.approx(point, abs=0.03) for point in points]


@pytest.fixture(scope="module")
def running(browser, served):
    permissions = ["clipboard-read", "clipboard-write"]
    with reader(browser, permissions=permissions) as context:
        playground = Playground(context.new_page())
        playground.page.goto(f"{served}{PAGE}#a=linear&end=1")
        playground.wait()
        yield playground
        assert all(url.startswith((served, "data:")) for url in playground.requests)


@pytest.fixture
def pg(running):
    running.page.set_viewport_size(DESKTOP)
    running.use("Add negative")
    for button in running.root.get_by_role("button", name="Code", pressed=True).all():
        button.click()
    yield running
    assert running.errors == []


@pytest.fixture
def offline(browser, served):
    """A new visit, on which Python cannot be downloaded."""
    with reader(browser) as context:
        context.route("**/_static/js/python/worker.js", lambda route: route.abort())
        context.route("**/tex-chtml.js", lambda route: route.fulfill(body=NO_MATHJAX))
        playground = Playground(context.new_page())
        yield playground
        assert playground.errors == []


def test_presets_show_at_once_and_download_no_python(offline, served):
    offline.page.goto(served + PAGE)
    offline.wait()
    menu = offline.root.get_by_label("Experiment", exact=True)
    options = menu.locator("option").evaluate_all("all => all.map(each => each.value)")
    assert options == ["", *PRESETS]
    menu.select_option(label="Kernels and gamma")
    expect_text(offline.root.locator(".pg-story"), "Both machines use the Gaussian")
    assert offline.boundary() != offline.boundary(offline.b) != ""
    offline.page.mouse.move(*offline.pixel(0, 0))
    left, right = (side.bounding_box() for side in (offline.a, offline.b))
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    assert not [url for url in offline.requests if re.search("runtime|worker", url)]


def test_a_chapters_link_lands_on_its_preset_and_a_failed_download_is_told(
    offline, served
):
    offline.page.goto(f"{served}{PAGE}#margin-and-c")
    expect_text(offline.a.locator(".pg-note"), "Rings mark 2 support vectors")
    expect_briefly(offline.plot).to_be_in_viewport(ratio=0.9)
    offline.click(-2.5, 2.5)
    expect_text(offline.a.locator(".pg-problem"), "Python could not be")
    assert offline.points.count() == 41


def test_edited_code_survives_a_reload(offline, served):
    offline.page.goto(served + PAGE)
    offline.press("Code")
    offline.edit("plain/basis.py", "print('kept')")
    offline.page.reload()
    expect_text(offline.a.locator(".pg-edited:visible"), "runs your edited code")
    offline.press("Code")
    offline.a.get_by_label("File", exact=True).select_option("plain/basis.py")
    offline.a.get_by_role("textbox").press("ControlOrMeta+End")
    expect_text(offline.a.get_by_role("textbox"), "print('kept')")


def test_from_disk_it_says_to_serve_the_book_and_shows_the_experiments(offline):
    offline.page.goto(f"{(SITE / PAGE).as_uri()}#xor")
    expect_text(offline.alert, "make serve")
    assert offline.page.locator("#xor .pg-thumbnails svg:visible").count() == 2
    assert not offline.root.get_by_role("button").count()


def test_built_without_npm_it_says_so(offline, served):
    html = (SITE / PAGE).read_text("utf-8").replace(" data-python", "", 1)
    offline.page.route(served + PAGE, lambda route: route.fulfill(body=html))
    offline.page.goto(served + PAGE)
    expect_text(offline.alert, "without npm")
    assert not [url for url in offline.requests if "playground/built" in url]


@pytest.mark.parametrize("learner", LEARNERS)
def test_a_learner_gives_the_errors_of_cpython_and_shows_its_working(pg, learner):
    few = {"trees": 5, "rounds": 10, "epochs": 30}
    few = {name: few[name] for name in few.keys() & LEARNERS[learner].controls}
    settings = "".join(f"&a.{name}={value}" for name, value in few.items())
    pg.open(f"data=moons&n=40&a={learner}{settings}&end=1")
    picture = python.finished(job_of(learner, None, {"data": "moons", "n": 40}, **few))
    for name in ("training", "test"):
        shown = pg.a.locator(f".pg-{name}").inner_text()
        assert float(shown[:-1]) == pytest.approx(100 * picture[name]["error"], abs=0.3)
    assert pg.boundary().startswith("M")
    assert pg.a.locator(".pg-roc path.test").first.get_attribute("d").startswith("M")
    pg.page.mouse.move(*pg.pixel(1, 1))
    expect_text(pg.a.locator(".pg-inspected"), "At (")
    assert pg.a.locator(WORKING[learner]).count()
    pg.page.mouse.move(0, 0)


def test_with_the_mouse_from_no_points_to_a_model_and_back(pg):
    pg.open("margin-and-c")
    pg.press("Clear")
    problem = pg.a.locator(".pg-problem")
    expect_text(problem, "There are no points yet")
    pg.click(-1, 0)
    expect_text(problem, "Add at least one positive point")
    pg.use("Add positive")
    pg.click(1, 0)
    expect_text(pg.a.locator(".pg-note"), "Rings mark 2 support vectors")
    expect_text(pg.a.locator(".pg-note"), "needs at least 5 points of each class")
    before = pg.boundary()
    pg.page.mouse.move(*pg.pixel(1, 0))
    pg.page.mouse.down()
    pg.page.mouse.move(*pg.pixel(1, 2), steps=4)
    assert pg.boundary() != before  # while the button is still down
    pg.page.mouse.move(*pg.pixel(4, 2))
    pg.page.mouse.up()
    assert pg.scene()["points"] == near([[-1, 0, 0], [3, 2, 1]])
    pg.press("Undo")
    assert pg.boundary() == before
    pg.click(-1, 0)
    expect_text(problem, "Every point is positive")
    pg.use("Delete")
    pg.click(1, 0)
    assert pg.scene()["points"] == near([[-1, 0, 1]])


def test_with_the_keyboard(pg):
    pg.open("data=own&a=tree&end=1")
    spoken = pg.root.locator(".pg-spoken")
    for key in ["Enter", "ArrowRight", "ArrowRight", "ArrowUp", "Enter", "c"]:
        pg.plot.press(key)
    assert spoken.inner_text() == "Positive point at 0.2, 0.1."
    expect_briefly(pg.root.locator(".pg-keys")).to_be_in_viewport()
    for key in ["n", "Shift+ArrowLeft", "Shift+ArrowLeft"]:
        pg.plot.press(key)
    expect_text(pg.a.locator(".pg-note"), "x₁ ≤ 0.00")
    assert pg.scene()["points"] == [[-0.2, 0, 0], [0.2, 0.1, 1]]
    pg.plot.press("Delete")
    assert spoken.inner_text() == "Deleted. 1 left."
    for _ in range(2):
        pg.plot.press("ControlOrMeta+z")
    assert pg.scene()["points"] == [[0, 0, 0], [0.2, 0.1, 1]]
    pg.a.get_by_label("Greatest depth").press("Home")
    assert pg.scene()["sides"][0]["settings"]["depth"] == 1


def test_with_a_finger_on_a_phone(pg):
    pg.page.set_viewport_size(PHONE)
    pg.open("data=own&a=neighbours&a.k=1&end=1")
    screen = pg.page.context.new_cdp_session(pg.page)

    def swipe(start, end):
        (x, y), (to_x, to_y) = pg.pixel(*start), pg.pixel(*end)
        scrolled = pg.page.evaluate("scrollY")
        for step in range(6):
            at = {"x": x + (to_x - x) * step / 5, "y": y + (to_y - y) * step / 5}
            kind = "touchMove" if step else "touchStart"
            screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [at]})
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        return scrolled

    pg.page.touchscreen.tap(*pg.pixel(-1, 0))
    pg.root.get_by_role("radio", name="Add positive").tap()
    pg.page.touchscreen.tap(*pg.pixel(1, -1))
    assert swipe((1, -1), (1, 1.5)) == pg.page.evaluate("scrollY")
    pg.wait()
    pg.root.get_by_role("radio", name="Inspect").tap()
    pg.page.touchscreen.tap(*pg.pixel(2, 2))
    expect_text(pg.a.locator(".pg-inspected"), "Voters: 1 positive and 0 negative")
    pg.root.get_by_role("radio", name="Add positive").tap()
    pg.page.wait_for_function(f"scrollY > {swipe((-2, -2), (-2, 0))}")
    assert pg.scene()["points"] == near([[-1, 0, 0], [1, 1.5, 1]])


def test_two_learners_share_the_points_and_the_data_controls(pg):
    pg.open("data=xor&n=20&a=logistic&end=1")
    pg.press("Compare two learners")
    pg.b.get_by_role("combobox", name="Learner B").select_option(label="Decision tree")
    before = [pg.boundary(side) for side in (pg.a, pg.b)]
    pg.root.get_by_label("Data set").select_option(label="Ring")
    expect_briefly(pg.a.locator(".pg-boundary")).not_to_have_attribute(
        "d", before[0], timeout=PATIENCE
    )
    assert pg.boundary(pg.b) != before[1]
    pg.click(2.9, 2.9)
    assert pg.b.locator(".pg-points path").count() == 21
    pg.root.get_by_label("Test on").select_option(label="Cross-validation")
    pg.wait()
    assert re.search(r"Cross-validation error\s+\d", pg.b.locator("dl").inner_text())
    pg.press("Compare two learners")
    assert pg.page.locator(".pg-side").count() == 1


def test_training_can_be_stepped_through_and_played(pg):
    pg.open("data=rings&n=40&a=adaboost&a.rounds=5&end=1")
    last = pg.boundary()
    pg.a.get_by_role("slider", name="Round", exact=True).press("Home")
    assert pg.boundary() != last
    assert pg.a.locator(".pg-parts canvas").count() == 1
    pg.a.evaluate(WATCH)
    pg.press("Play")
    expect_text(pg.a.locator(".pg-timeline"), "Round 5 of 5")
    assert pg.boundary() == last
    assert {f"Round {m} of 5" for m in range(2, 6)} <= set(pg.page.evaluate("drawn"))


def test_a_slow_learner_draws_as_it_goes_and_gives_way_to_a_change(pg):
    pg.a.evaluate(WATCH)
    pg.page.evaluate(OPEN, "n=300&a=network&a.batch=1&a.epochs=3000&end=1")
    pg.page.wait_for_function("new Set(drawn.filter(each => /…$/.test(each))).size > 2")
    pg.a.get_by_role("combobox", name="Learner A").select_option(label="Linear unit")
    assert pg.boundary().startswith("M")


def test_a_link_reproduces_the_points_and_settings(pg, offline):
    pg.open("kernels-and-gamma")
    pg.click(2.5, -2.5)
    pg.b.get_by_label("Gamma γ").press("ArrowLeft")
    scene, boundary = pg.scene(), pg.boundary(pg.b)
    assert len(scene["points"]) == 101 and scene["sides"][1]["settings"]["gamma"] == 10
    link = pg.page.evaluate("navigator.clipboard.readText()")
    offline.page.goto(link)
    offline.wait()
    assert offline.scene() == scene
    drawn = "all => all.map(each => each.outerHTML)"
    assert offline.points.evaluate_all(drawn) == pg.points.evaluate_all(drawn)
    pg.open("xor")
    pg.open(link.partition("#")[2])
    assert pg.boundary(pg.b) == boundary


def test_the_longest_link_opens_and_no_more_points_can_be_added(pg):
    pg.open("n=300&a=linear&b=linear&end=1")
    pg.click(2.9, -2.9)
    expect_text(pg.root.locator(".pg-status"), "at most 300 points")
    points = [[-3 + n / 50, 3 - n / 50, n % 2] for n in range(300)]
    scene = PRESETS["sgd-and-adam"] | {"points": points}
    again = pg.page.evaluate(
        """async scene => {
            const link = await import("../_static/js/playground/link.js");
            return link.readLink(link.writeLink(scene));
        }""",
        scene,
    )
    assert again == scene | {"points": [pytest.approx(point) for point in points]}


def test_a_damaged_link_is_refused_with_its_reason(pg):
    pg.open("data=own&a=tree&end=1")
    pg.click(1, 1)
    scene = pg.scene()
    good = pg.page.url.partition("#")[2]
    damaged = {
        good[:-9]: "its end is missing",
        good.replace("points=1.", "points=2."): "incomplete or damaged",
        re.sub(r"points=1\..", "points=1.B", good): "incomplete or damaged",
        good.replace("points=1.", "points=301."): "more than 300 points",
        good.replace("depth=4", "depth=1e9"): "“Greatest depth” is not on offer",
        good.replace("a=tree", "a=constructor"): "one of the playground’s learners",
        good + "&edits=print(1)": "a part that the playground does not know",
        good + "A" * 5000: "longer than 4,000 characters",
        "no-such-experiment": "no experiment of that name",
        "%E0": "no experiment of that name",
    }
    for link, reason in damaged.items():
        pg.open(link)
        assert reason in pg.alert.inner_text(), link
    assert pg.scene() == scene
    pg.open(good)
    assert pg.root.locator("p.pg-alert").first.inner_text() == ""


def test_with_the_editor_open_nothing_is_cut_off_or_inaccessible(pg):
    pg.open("unequal-costs")
    pg.press("Code", pg.a)
    expect_briefly(pg.a.get_by_text("fit_gaussian").first).to_be_attached(
        timeout=PATIENCE
    )
    assert pg.page.evaluate(FIND_FAULTS) == {}
    pg.page.set_viewport_size(PHONE)
    pg.page.emulate_media(color_scheme="dark")
    assert pg.page.evaluate(FIND_FAULTS) == {}
    pg.page.evaluate(Axe().axe_script)
    found = pg.page.evaluate("axe.run('.ll-playground', {resultTypes: ['violations']})")
    assert [
        (rule["id"], rule["nodes"][0]["html"]) for rule in found["violations"]
    ] == []


def test_edited_code_runs_on_its_own_side_and_is_never_in_a_link(pg):
    pg.open("n=20&a=svm&b=svm&b.kernel=linear&end=1")
    curved, straight = pg.boundary(), pg.boundary(pg.b)
    scene, link = pg.scene(), pg.page.url
    pg.press("Code", pg.a)
    opened = pg.a.locator(".cm-line", has_text="def smo_steps(")
    expect_briefly(opened).to_be_visible(timeout=PATIENCE)
    pg.edit(
        "plain/kernels.py",
        "print('<b>mine</b>' * 999); gaussian_kernel = lambda X, Z, gamma: X @ Z.T",
    )
    assert pg.boundary() == straight != curved
    output = pg.a.get_by_role("log")
    assert re.fullmatch(
        r"(<b>mine</b>)+.*\n\[The rest is not shown.]", output.inner_text()
    )
    assert pg.scene() == scene and pg.page.url == link
    pg.b.get_by_label("Kernel").select_option(label="Gaussian")
    assert pg.boundary(pg.b) == curved

    pg.edit("plain/kernels.py", "1 / 0")
    expect_text(
        output, re.compile(r"kernels.py, line \d+.*ZeroDivisionError", re.DOTALL)
    )
    pg.press("Restore the book’s code")
    expect_briefly(output).to_be_hidden(timeout=PATIENCE)
    assert pg.boundary() == curved


def test_an_endless_loop_can_be_stopped_and_mended(pg):
    pg.open("n=20&a=linear&end=1")
    straight = pg.boundary()
    pg.press("Code", pg.a)
    pg.edit("plain/units.py", "while True: pass")
    pg.press("Stop")
    expect_text(pg.a.locator(".pg-problem"), "Stopped")
    pg.press("Reset file")
    pg.page.wait_for_selector(".pg-edited", state="hidden")
    assert pg.boundary() == straight
