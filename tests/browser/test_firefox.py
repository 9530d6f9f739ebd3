"""A sample of pages in Firefox. Playwright drives only its own build of that."""

import itertools
import json
import re
import subprocess
import time

import pytest
import websocket

from tests.browser.reading import DESKTOP, FIND_FAULTS, SITE, find_program

pytestmark = pytest.mark.slow

ENTER = "\ue007"


class Firefox:
    """One tab, driven through WebDriver BiDi."""

    def __init__(self, address):
        self.socket = websocket.create_connection(
            f"{address}/session", timeout=180, suppress_origin=True
        )
        self.numbers = itertools.count()
        self.send("session.new", capabilities={})
        self.tab = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.tab, viewport=DESKTOP)

    def send(self, method, **params):
        message = {"id": next(self.numbers), "method": method, "params": params}
        self.socket.send(json.dumps(message))
        reply = json.loads(self.socket.recv())
        assert reply["type"] == "success", reply
        return reply["result"]

    def open(self, url):
        self.send(
            "browsingContext.navigate", context=self.tab, url=url, wait="complete"
        )

    def evaluate(self, expression):
        reply = self.send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await ({expression}) ?? null))()",
            target={"context": self.tab},
            awaitPromise=True,
            userActivation=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def type(self, keys):
        moves = [
            {"type": m, "value": key} for key in keys for m in ("keyDown", "keyUp")
        ]
        keyboard = {"type": "key", "id": "keyboard", "actions": moves}
        self.send("input.performActions", context=self.tab, actions=[keyboard])


def eventually(find):
    deadline = time.monotonic() + 180
    while not (found := find()):
        assert time.monotonic() < deadline
        time.sleep(0.2)
    return found


@pytest.fixture(scope="module")
def profile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("firefox")
    preferences = {
        "widget.gtk.overlay-scrollbars.enabled": False,
        "browser.download.folderList": 2,
        "browser.download.dir": str(folder),
    }
    lines = [f"user_pref({json.dumps(pair)[1:-1]});" for pair in preferences.items()]
    (folder / "user.js").write_text("\n".join(lines))
    return folder


@pytest.fixture(scope="module")
def firefox(profile):
    program = find_program(["firefox", "firefox-esr"], "LECTURELIB_FIREFOX")
    options = ["--headless", "--profile", profile, "--remote-debugging-port", "0"]
    log = profile / "log.txt"
    with log.open("w") as file:
        process = subprocess.Popen([program, *options], stdout=file, stderr=file)
    try:
        yield Firefox(
            eventually(lambda: re.search(r"(ws://\S+)\n", log.read_text()))[1]
        )
    finally:
        process.terminate()
        process.wait(60)


@pytest.mark.parametrize(
    "name", ["index", "01-evaluation/evaluation", "04-mlp/mlp", "06-svm/margins"]
)
def test_nothing_is_cut_off(firefox, address, name):
    firefox.open(f"{address}book/{name}.html")
    assert firefox.evaluate("innerWidth - document.documentElement.clientWidth") > 0
    assert firefox.evaluate(f"mathsIsSet().then({FIND_FAULTS})") == {}


def test_a_practice_problem_is_edited_and_run(firefox, served):
    firefox.open(f"{served}book/02-bayes-decision/bayes-decision.html")

    def part(selector, then):
        return firefox.evaluate(f"document.querySelector('{selector}')?.{then}")

    firefox.evaluate("mathsIsSet()")
    part(".ll-practice", "scrollIntoView()")
    eventually(lambda: part(".cm-line", "className"))
    part(".cm-content", "focus()")
    firefox.type("print(6 * 7)" + ENTER)
    part(".ll-buttons button", "click()")
    assert eventually(lambda: part(".ll-output", "textContent")).startswith("42")


def test_from_disk_the_search_the_fonts_and_a_download_work(firefox, address, profile):
    firefox.open((SITE / "book/06-svm/index.html").as_uri())
    firefox.type("/hinge loss" + ENTER)
    tab = {"root": firefox.tab}
    eventually(lambda: "margins" in str(firefox.send("browsingContext.getTree", **tab)))
    top = "document.querySelector('h3 mark')?.getBoundingClientRect().top"
    assert 0 < eventually(lambda: firefox.evaluate(top)) < 200

    fonts = "[...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    assert {"Literata", "MJXTEX"} <= {n.strip('"') for n in firefox.evaluate(fonts)}

    firefox.evaluate("document.querySelector('#ll-downloads a').click()")
    saved, notebook = profile / "margins.ipynb", SITE / "book/06-svm/margins.ipynb"
    eventually(lambda: saved.exists() and saved.read_bytes() == notebook.read_bytes())
