"""A real Chromium, and the built site for it to read."""

import functools
import os
import shutil
import subprocess
import sys
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from filelock import FileLock
from playwright.sync_api import sync_playwright

from tests.browser.reading import ROOT, SITE, find_program
from tools.handouts import BROWSERS

QUIET = [
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]


@pytest.fixture(scope="module")
def browser():
    path = find_program(BROWSERS, "LECTURELIB_CHROMIUM")
    with sync_playwright() as playwright:
        # Scrollbars take up room on Windows and Linux, and Playwright would hide them.
        chromium = playwright.chromium.launch(
            executable_path=path, args=QUIET, ignore_default_args=["--hide-scrollbars"]
        )
        yield chromium
        chromium.close()


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def build_site():
    command = "from jupyter_book.cli.main import main; main()"
    build = subprocess.run(
        [sys.executable, "-c", command, "build", ROOT, "-W", "--keep-going"],
        capture_output=True,
        text=True,
    )
    assert build.returncode == 0, build.stdout[-2000:] + build.stderr[-6000:]


@pytest.fixture(scope="session")
def address(tmp_path_factory):
    """Bring the book up to date, once for all workers; serve it from a sub-folder."""
    run = tmp_path_factory.getbasetemp()
    built = (run.parent if "PYTEST_XDIST_WORKER" in os.environ else run) / "site-built"
    with FileLock(built.with_suffix(".lock")):
        if not built.exists():
            build_site()
            built.touch()
    handler = functools.partial(QuietHandler, directory=SITE.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/html/"
        server.shutdown()


@pytest.fixture(scope="session")
def served(address):
    """The address, for a test that needs Python in the page."""
    if not (SITE / "_static/runtime").exists():
        if not shutil.which("npm") and not os.environ.get("CI"):
            pytest.skip("Without npm the site has no Python.")
        pytest.fail("The build fetched no Python: see .runtime_cache/failure.log")
    return address


@pytest.fixture(params=["served", "from disk"])
def base(request, address):
    return address if request.param == "served" else SITE.as_uri() + "/"
