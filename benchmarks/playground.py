"""Time how the playground follows a drag, for each learner, in Chromium.

    make book
    python -m benchmarks.playground [--site _build/html]

Each learner has its default settings and 100 points of the moons, with 10% wrong
labels. The mouse drags one point round a circle. The result is a Markdown table.
"""

import argparse
import functools
import os
import shutil
import sys
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

import numpy as np
from playwright.sync_api import Page, sync_playwright

from lecturelib.playground.learners import LEARNERS

PAGE = "book/playground.html"
BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
CASES = [*([name] for name in LEARNERS), ["forest", "boosting"]]
DRAG, RADIUS = 1.0, 40  # in seconds, and in pixels
HEADER = [
    "Learner",
    "First boundary, median",
    "First boundary, worst",
    "Last boundary",
    "Frame, median",
    "Frame, worst",
]

# Notes the time of each move, frame, job sent to Python, and boundary on the screen.
WATCH = """async () => {
    const {Engine} = await import("../_static/js/playground/engine.js");
    window.times = {};
    const note = (kind, time) => (times[kind] ??= []).push(time);
    const call = Engine.prototype.call;
    Engine.prototype.call = function (name, args, ...rest) {
        if (name === "begin") note(`job ${args[0].side}`, performance.now());
        return call.call(this, name, args, ...rest);
    };
    addEventListener("pointermove", event => {
        if (event.buttons) note("move", event.timeStamp);
        if (event.buttons) note("handled", performance.now());
    }, true);
    new MutationObserver(changes => {
        for (const {target} of changes) {
            if (!target.matches(".pg-boundary")) continue;
            const side = target.closest(".pg-side").matches(":first-child") ? "a" : "b";
            note(`drawn ${side}`, performance.now());
            requestAnimationFrame(() => note(`shown ${side}`, performance.now()));
        }
    }).observe(document.body, {subtree: true, attributeFilter: ["d"]});
    (function frame(time) {
        note("frame", time ?? 0);
        requestAnimationFrame(frame);
    })();
}"""
IDLE = """document.querySelector(".pg-side[data-busy]")
    && !document.querySelector("[aria-busy=true], [data-busy=true]")"""


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: Any) -> None:
        pass


def link(learners: list[str]) -> str:
    sides = "&".join(map("=".join, zip("ab", learners, strict=False)))
    return f"#data=moons&noise=10&n=100&{sides}&end=1"


def drag(page: Page) -> dict[str, list[float]]:
    """Drag a point, wait for the last picture, and return the times that were noted."""
    box = page.locator(".pg-points path").first.bounding_box()
    assert box is not None
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate("times = {}")
    until, angle = time.perf_counter() + DRAG, 0.0
    while time.perf_counter() < until:
        angle += 0.15
        page.mouse.move(x + RADIUS * np.sin(angle), y + RADIUS * (1 - np.cos(angle)))
    page.mouse.up()
    page.wait_for_function(IDLE)
    return page.evaluate("new Promise(requestAnimationFrame).then(() => times)")


def summary(times: dict[str, list[float]], sides: str) -> list[float]:
    """Return a row's numbers, in milliseconds. Of two sides, the slower counts."""
    moves, delays = np.array(times["move"]), []
    for side in sides:
        # A move is first seen in the first boundary of the first job sent after it.
        jobs = np.array(times[f"job {side}"])
        sent = jobs[np.searchsorted(jobs, times["handled"])]
        shown = np.array(times[f"shown {side}"])
        delays.append(shown[np.searchsorted(times[f"drawn {side}"], sent)] - moves)
    first = np.max(delays, axis=0)
    last = max(times[f"shown {side}"][-1] for side in sides) - moves[-1]
    frames = np.array(times["frame"])
    during = np.diff(frames)[(frames[1:] > moves[0]) & (frames[:-1] < moves[-1])]
    return [np.median(first), first.max(), last, np.median(during), during.max()]


def measure(page: Page, address: str) -> None:
    page.goto(address + link(CASES[0]))
    page.wait_for_function(IDLE)
    page.evaluate(WATCH)
    print(f"| {' | '.join(HEADER)} |\n|---|{'--:|' * (len(HEADER) - 1)}")
    for learners in CASES:
        page.goto(address + link(learners))
        page.wait_for_timeout(100)
        page.wait_for_function(IDLE)
        numbers = summary(drag(page), "ab"[: len(learners)])
        title = " + ".join(LEARNERS[name].title for name in learners)
        print(f"| {title} | {' | '.join(f'{n:.0f}' for n in numbers)} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--site", type=Path, default=Path("_build/html"))
    site = parser.parse_args().site
    if not (site / "_static/playground/built").is_dir():
        sys.exit(f"{site} has no playground that runs. Install npm, and run make book.")
    wanted = os.environ.get("LECTURELIB_CHROMIUM")
    path = next(filter(None, map(shutil.which, [wanted] if wanted else BROWSERS)), None)
    if path is None:
        sys.exit(
            "No Chromium found: install it, or set LECTURELIB_CHROMIUM to its path."
        )
    handler = functools.partial(QuietHandler, directory=site)
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-gpu"]
        )
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.set_default_timeout(180_000)
        measure(page, f"http://127.0.0.1:{server.server_port}/{PAGE}")
        print(
            f"\nMilliseconds, in Chromium {browser.version} on {os.cpu_count()} cores."
        )
        server.shutdown()


if __name__ == "__main__":
    main()
