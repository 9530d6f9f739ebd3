"""The student's whole path: a wheel, `lecturelib start`, and plain `jupyter lab`."""

import inspect
import json
import re
import subprocess
import time

import nbformat
import pytest
from playwright.sync_api import expect

from lecturelib._material import material
from lecturelib.plain import smo
from lecturelib.practice.problems import find_problems

pytestmark = pytest.mark.slow
PATIENCE = 120_000  # milliseconds: a new environment compiles all that it imports
CHAPTER = "book/06-svm/margins.ipynb"
TAB = "#jp-main-dock-panel .lm-TabBar-tab.lm-mod-current"
# JupyterLab builds the cells one by one, and its status bar says how many there are.
BUILT = """panel => {
  const cells = document.getElementById(panel).querySelectorAll(".jp-Cell");
  const status = document.querySelector("#jp-main-statusbar").textContent;
  const drawn = cell => cell.matches(".jp-CodeCell") || cell.querySelector(".myst");
  const all = status.match(/Cell \\d+\\/(\\d+)/)?.[1];
  return cells.length == all && [...cells].every(drawn);
}"""
QUIET = """() => new Promise(done => {
  let timer = setTimeout(done, 1000);
  new MutationObserver(() => { clearTimeout(timer); timer = setTimeout(done, 1000); })
    .observe(document.querySelector("#jp-main-dock-panel"), {childList: 1, subtree: 1});
})"""


@pytest.fixture(scope="module")
def address(student):
    options = [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        "--port=0",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    server = subprocess.Popen(
        [student.programs / "jupyter", "lab", *options],
        cwd=student.course,
        env=student.variables,
    )
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while not list(student.jupyter.glob("jpserver-*-open.html")):
            assert server.poll() is None and time.monotonic() < deadline
            time.sleep(0.2)
        info = json.loads(next(student.jupyter.glob("jpserver-*.json")).read_text())
        yield f"{info['url']}lab/tree/{{}}?token={info['token']}&reset"
    finally:
        server.terminate()
        server.wait(60)


class Lab:
    def __init__(self, page, address):
        self.page, self.address = page, address

    @property
    def panel(self):
        return self.page.locator(TAB).get_attribute("data-id")

    @property
    def notebook(self):
        return self.page.locator(f'[id="{self.panel}"]')

    def open(self, path):
        self.page.goto(self.address.format(path))
        self.sees(self.page.locator(".myst h1"))
        self.settle()
        if (no := self.page.get_by_role("button", name="No", exact=True)).is_visible():
            no.click()  # to news from Jupyter

    def settle(self):
        """Wait until jupyterlab-myst has stopped drawing the page again."""
        self.page.wait_for_function(BUILT, arg=self.panel, polling=200)
        self.page.evaluate(QUIET)

    def sees(self, locator):
        expect(locator.first).to_be_visible(timeout=PATIENCE)

    def menu(self, title, item):
        self.page.get_by_role("menuitem", name=title, exact=True).click()
        self.page.locator(".lm-Menu-itemLabel").get_by_text(item, exact=True).click()

    def run_all(self):
        self.sees(self.page.get_by_text("| Idle"))
        self.menu("Run", "Run All Cells")
        prompts = self.notebook.locator(".jp-CodeCell .jp-InputPrompt")
        self.sees(prompts.filter(has_text="[1]:"))
        expect(prompts.filter(has_text="*")).to_have_count(0, timeout=PATIENCE)
        self.settle()

    def follow(self, words, heading, within=""):
        """Click a link, and find its heading at the top of the notebook that opens."""
        part = self.notebook.locator(".myst :is(p, li, td)", has_text=within)
        before = self.panel
        part.get_by_role("link", name=words, exact=True).first.click()
        tab = self.page.locator(TAB)
        expect(tab).not_to_have_attribute("data-id", before, timeout=PATIENCE)
        target = self.notebook.locator(".myst :is(h1, h2, h3)", has_text=heading)
        self.sees(target)
        self.settle()
        expect(target.first).to_be_in_viewport(timeout=PATIENCE)
        assert target.first.bounding_box()["y"] < 300

    def solve(self, problem):
        check = ".jp-CodeCell:has-text('Not yet.')"
        starter = self.notebook.locator(f".jp-CodeCell:has(+ {check})").first
        starter.scroll_into_view_if_needed()
        starter.get_by_role("textbox").press("ControlOrMeta+a")
        self.page.keyboard.insert_text(problem.solution)
        for _ in range(2):  # the code, and then its check
            self.page.keyboard.press("Shift+Enter")
        self.sees(self.notebook.locator(".jp-OutputArea-output", has_text="Correct."))

    def read(self):
        """Scroll through the notebook, and return all the text that shows."""
        text = []
        for cell in self.notebook.locator(".jp-Cell").all():
            cell.scroll_into_view_if_needed()
            self.page.evaluate("new Promise(requestAnimationFrame)")
            text.append(cell.inner_text())
        return "\n".join(text)


@pytest.fixture
def lab(browser, address):
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        context.set_default_timeout(PATIENCE)
        yield Lab(context.new_page(), address)


def test_from_the_contents_through_a_chapter_to_its_assignment(lab, student):
    lab.open("book/index.ipynb")
    lab.follow("6 Support vector machines and kernels", "6. Support vector machines")
    lab.follow("The widest margin", "6.1. The widest margin")
    lab.run_all()

    text = lab.read()
    boxes = ["Predict", "Practice: ", "Theorem 6.1", "Algorithm 6.1"]
    for words in [*boxes, "Solution to Exercise 6.1", "(6.1)"]:
        assert words in text.replace("\N{NO-BREAK SPACE}", " ")
    assert not re.findall(r":::|\$\$|\\tag|\{eq\}|<details|Traceback", text)
    assert lab.notebook.locator(".katex-display").count() > 15
    assert lab.notebook.locator(".katex-error, .jp-mod-error").count() == 0

    cells = nbformat.read(material(CHAPTER), 4).cells
    shown = [c for c in cells if c.metadata.get("tags", []) in ([], ["practice"])]
    ordinary = "".join(cell.source for cell in shown)
    ordinary += inspect.getsource(smo)  # which the chapter prints
    secrets = [
        line.strip()
        for cell in cells
        for line in cell.source.splitlines()
        if cell.metadata.get("tags") and line.strip() not in ordinary
    ]
    assert len(secrets) > 20 and not [line for line in secrets if line in text]
    answer = "The equality constraint gives"
    assert answer not in text and "C = 10: w = 2.00" not in text
    solution = lab.notebook.locator("details", has_text=answer)
    solution.locator("summary svg").click()
    expect(solution.get_by_text(answer)).to_be_visible()
    assert any(line in solution.inner_text() for line in secrets)

    # Run All gave no problem's hint away, and a solution is accepted.
    problems = find_problems(cells)
    assert text.count("Not yet. For a hint, run this cell again.") == len(problems)
    lab.solve(problems[0])

    # An explorer is live, and is a still once the notebook is opened again.
    live = lab.notebook.locator(".ll-live").first
    picture = live.locator(".ll-panels img").first
    before = picture.get_attribute("src")
    expect(lab.notebook.locator(".ll-still").first).to_be_hidden()
    live.locator(".noUi-handle").first.press("ArrowRight")
    expect(picture).not_to_have_attribute("src", before, timeout=PATIENCE)
    lab.menu("File", "Save Notebook")
    lab.sees(lab.page.get_by_text("Saving completed"))
    lab.menu("Kernel", "Shut Down Kernel")
    lab.sees(lab.page.get_by_text("No Kernel"))
    lab.open(CHAPTER)
    lab.notebook.locator(".jp-CodeCell", has_text="c_explorer").first.click()
    still = lab.notebook.locator(".ll-still").first
    expect(lab.notebook.get_by_text("model not found").first).to_be_attached(
        timeout=PATIENCE
    )
    expect(still.locator("img").first).to_be_visible()
    assert "Run the notebook" in still.inner_text()
    assert "model not found" not in lab.read()

    # A failed test shows its hint first, and the assignment's command works from here.
    lab.follow("Assignment 6", "Assignment 6")
    handout = student.course / "exercises/06-svm.ipynb"
    command = re.search(r"lecturelib check [\w/.-]+ipynb", handout.read_text())[0]
    assert "passed: 0 of" in student.run(*command.split(), check=False).stdout


def test_links_land_on_their_headings(lab):
    lab.open("book/reference/glossary.ipynb")
    lab.follow("chapter 3", "Online, mini-batch and batch", "each update averages")
    lab.open("book/reference/glossary.ipynb")
    lab.follow("chapter 7", "Deriving AdaBoost", "minimises the exponential loss")
    lab.follow("Freund and Schapire (1997)", "Freund and Schapire 1997")
    lab.follow("Notation", "Notation")
    assert lab.notebook.locator("table .katex").count() > 50
    lab.follow("Contents", "Supervised Classification")
    lab.follow("lecturelib.models", "lecturelib.models")
    assert "RandomForestClassifier(n_estimators=" in lab.read()


def test_a_failed_test_shows_its_hint_first(lab, student):
    notebook = nbformat.read(student.course / "exercises/01-evaluation.ipynb", 4)
    last = next(n for n, cell in enumerate(notebook.cells) if cell.id == "c1q1-check")
    notebook.cells = notebook.cells[: last + 1]
    for cell in notebook.cells:
        wrong = "return np.zeros((2, 2), dtype=int)"
        cell.source = cell.source.replace("raise NotImplementedError()", wrong)
    nbformat.write(notebook, student.course / "exercises/wrong.ipynb")
    lab.open("exercises/wrong.ipynb")
    lab.run_all()
    output = lab.notebook.locator(".jp-OutputArea-output").last.inner_text()
    assert "Hint: " in output.strip().splitlines()[0]
    assert "Traceback" not in output and "site-packages" not in output


def test_jupyterlab_myst_never_loads_the_library_that_it_is_at_odds_with(student):
    """`jupyter labextension list` objects to its version of @jupyter/ydoc alone."""
    listed = student.run("jupyter", "labextension", "list").stderr
    conflicts = re.findall(r"^[>^~<=].*\s(@?[\w/-]+)$", listed, re.M)
    assert "jupyterlab-myst" in listed and set(conflicts) <= {"@jupyter/ydoc"}
    extension = student.programs.parent / "share/jupyter/labextensions/jupyterlab-myst"
    code = "".join(path.read_text() for path in extension.glob("static/*.js"))
    assert "@jupyterlab/notebook" in code and "@jupyter/ydoc" not in code
