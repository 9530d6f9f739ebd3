"""Measure what Python in the page costs a reader: bytes, and seconds to the first run.

    make book && python -m benchmarks.page [--repeats 5] [--chromium PATH]

The site is served on loopback, so the times leave out the network. CPU time is that of
all the browser's processes.
"""

import argparse
import functools
import gzip
import os
import shutil
import statistics
import threading
import time
from collections.abc import Iterable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urlsplit

import psutil
from playwright.sync_api import Browser, sync_playwright

SITE = Path(__file__).parents[1] / "_build" / "html"
PAGE = "book/01-evaluation/evaluation.html"
FOR_PRACTICE = ["js/python/", "/practice.", "/answers.", "/numbers.", "/storage."]
PRINTED = "box => box.querySelector('.ll-output').hasChildNodes()"


class Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


def size(name: str, addresses: Iterable[str]) -> str:
    files = {SITE / urlsplit(address).path[1:] for address in addresses}
    contents = [file.read_bytes() for file in files if file.is_file()]
    plain = sum(map(len, contents))
    packed = sum(len(gzip.compress(content, 6)) for content in contents)
    return f"{name:<36}{plain / 1000:>9,.0f} kB{packed / 1000:>9,.0f} kB with gzip"


def browser_cpu() -> float:
    children = psutil.Process().children(recursive=True)
    return sum(sum(each.cpu_times()[:2]) for each in children if "chrom" in each.name())


def visit(
    browser: Browser, address: str
) -> tuple[dict[str, list[str]], dict[str, tuple[float, float]]]:
    """Visit with an empty cache. Return each step's requests, and each run's times."""
    requests: list[str] = []
    fetched, times = {}, {}
    with browser.new_context() as context:
        context.set_default_timeout(300_000)
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        page.goto(address)
        page.evaluate("mathsIsSet()")
        box = page.locator(".ll-practice").first
        box.locator(".ll-desk").wait_for()
        fetched["First load"], requests[:] = requests[:], []
        box.scroll_into_view_if_needed()
        box.locator(".cm-content").wait_for()
        fetched["The editor, near a problem"], requests[:] = requests[:], []
        for name in ("First run", "Second run"):
            start, cpu = time.perf_counter(), browser_cpu()
            box.get_by_role("button", name="Run").dispatch_event("click")
            page.wait_for_function(PRINTED, arg=box.element_handle(), polling=20)
            times[name] = time.perf_counter() - start, browser_cpu() - cpu
            page.wait_for_timeout(1000)
        fetched["Python, at the first run"] = requests
    return fetched, times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--repeats", type=int, default=5)
    default = os.environ.get("LECTURELIB_CHROMIUM", "chromium")
    parser.add_argument("--chromium", default=default)
    options = parser.parse_args()
    if not (SITE / "_static/runtime").exists():
        parser.error("run `make book` first, with npm installed")
    if not (program := shutil.which(options.chromium)):
        parser.error(f"{options.chromium} was not found")
    handler = functools.partial(Handler, directory=str(SITE))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = playwright.chromium.launch(executable_path=program)
        address = f"http://127.0.0.1:{server.server_port}/{PAGE}"
        visits = [visit(browser, address) for _ in range(options.repeats)]
        print(f"Chromium {browser.version}, {PAGE}, medians of {options.repeats}")
        server.shutdown()
    fetched, times = visits[0]
    ours = [a for a in fetched["First load"] if any(p in a for p in FOR_PRACTICE)]
    for name, addresses in fetched.items():
        print(size(name, addresses))
    print(size("Of the first load, for practice", ours))
    for name in times:
        wall, cpu = map(
            statistics.median, zip(*(t[name] for _, t in visits), strict=True)
        )
        print(f"{name:<36}{wall:>9.2f} s {cpu:>9.2f} s of CPU")


if __name__ == "__main__":
    main()
