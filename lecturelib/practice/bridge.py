"""The one door through which a page calls Python: JSON in, and JSON out."""

import io
import json
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from importlib import import_module

from lecturelib.practice.running import short_traceback

MOST_OUTPUT = 20_000  # characters a call
CUT = f"\n[Only the first {MOST_OUTPUT:,} characters are shown.]\n"


class Output(io.TextIOBase):
    """Passes on what is printed, up to a limit."""

    def __init__(self, show: Callable[[str], object]) -> None:
        self.show, self.room = show, MOST_OUTPUT

    def write(self, text: str) -> int:
        if text and self.room >= 0:
            self.show(text if len(text) <= self.room else text[: self.room] + CUT)
            self.room -= len(text)
        return len(text)


def call(module: str, name: str, arguments: str, show: Callable[[str], object]) -> str:
    """Call a function. Return {"result": …}, or {"error": a short traceback}."""
    output = Output(show)
    sys.stdin = io.StringIO()  # `exit()` closes it, and `help()` needs it open
    try:
        with redirect_stdout(output), redirect_stderr(output):
            result = getattr(import_module(module), name)(*json.loads(arguments))
        return json.dumps(
            {"result": result}, allow_nan=False, default=lambda array: array.tolist()
        )
    except BaseException as error:  # even `exit()` must leave Python running
        return json.dumps({"error": short_traceback(error)})
