"""Run a reader's program, and judge it with a problem's check."""

import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from types import CodeType
from typing import Any, Literal, TypedDict

PROGRAM, CHECK = "your code", "the check"
LONGEST_TRACEBACK, LONGEST_MESSAGE = 4, 1000  # in calls, and in characters
IMPORTS = "Here you can import NumPy, lecturelib.plain and Python's own modules."

_reported: set[CodeType] = set()  # the checks that have run in this kernel


class Verdict(TypedDict):
    outcome: Literal["right", "wrong", "error"]
    hint: str
    detail: str  # what was expected, or the traceback


def short_traceback(error: BaseException, program: str = PROGRAM) -> str:
    """Name the last few lines of the reader's own that led to an error."""
    lines = []
    for call in traceback.extract_tb(error.__traceback__):
        if call.filename == program:
            inside = "" if call.name == "<module>" else f", in {call.name}"
            lines.append(f"Line {call.lineno}{inside}:\n    {call.line}\n")
    last = "".join(traceback.format_exception_only(error))
    last = last.replace(f'  File "{program}", line', "Line")
    if isinstance(error, ModuleNotFoundError) and program == PROGRAM:
        # Pyodide would add advice on installing it, which cannot work here.
        last = f"ModuleNotFoundError: No module named {error.name!r}\n{IMPORTS}"
    shown = list(dict.fromkeys(lines))[-LONGEST_TRACEBACK:]  # a recursion only once
    return ("".join(shown) + last[:LONGEST_MESSAGE]).rstrip()


def execute(code: str) -> dict[str, Any]:
    """Run a program by itself, and return its variables."""
    lines = code.splitlines(keepends=True)
    linecache.cache[PROGRAM] = (len(code), None, lines, PROGRAM)  # for tracebacks
    variables = {"__name__": "__main__"}
    exec(compile(code, PROGRAM, "exec"), variables)
    return variables


def run(code: str) -> str:
    """Run a program. Return its short traceback, or "" if it ends normally."""
    try:
        execute(code)
    except (Exception, SystemExit) as error:
        return short_traceback(error)
    return ""


def judge(code: str, check: str) -> Verdict:
    """Run a program, and then the function `check` that the second text defines."""
    try:
        variables = execute(code)
    except (Exception, SystemExit) as error:
        return _crashed("Your code stopped with an error.", short_traceback(error))
    exec(compile(check, CHECK, "exec"), variables)
    return _verdict(variables["check"])


def report(check: Callable[[], None]) -> None:
    """Run a practice problem's check in a notebook, and print the result.

    The first run is often part of Run All, so it keeps the hint back.

    Examples
    --------
    >>> def check():
    ...     assert 1 + 1 == 3, "Count again."
    >>> report(check)
    Not yet. For a hint, run this cell again.
    >>> report(check)
    Not yet. Count again.
    """
    verdict = _verdict(check)
    if verdict["outcome"] == "wrong" and check.__code__ not in _reported:
        verdict.update({"hint": "For a hint, run this cell again.", "detail": ""})
    _reported.add(check.__code__)
    opening = "Correct." if verdict["outcome"] == "right" else "Not yet."
    print(f"{opening} {verdict['hint']}\n{verdict['detail']}".strip())


def _verdict(check: Callable[[], None]) -> Verdict:
    try:
        with redirect_stdout(_Discard()):
            check()
    except (Exception, SystemExit) as error:
        if program := _readers_file(error, check):
            hint = "The check called your code, which stopped with an error."
            return _crashed(hint, short_traceback(error, program))
        return _objection(error)
    return {"outcome": "right", "hint": "", "detail": ""}


def _readers_file(error: BaseException, check: Callable[[], None]) -> str | None:
    """Return the file of the reader's program or cell, if the error arose in it."""
    for frame, _ in traceback.walk_tb(error.__traceback__):
        file = frame.f_code.co_filename
        if frame.f_globals is check.__globals__ and file != check.__code__.co_filename:
            return file
    return None


def _objection(error: BaseException) -> Verdict:
    """Explain an error that the check itself raised."""
    if isinstance(error, AssertionError):
        message = str(error).partition("\nassert ")[0]  # pytest adds the statement
        detail, _, hint = message.rpartition("\nHint: ")
        return {"outcome": "wrong", "hint": hint, "detail": detail[:LONGEST_MESSAGE]}
    if isinstance(error, NameError):
        return _crashed(f"The check needs `{error.name}`, which is not defined.", "")
    hint = "The check could not use your code. Look at its arguments and its result."
    return _crashed(hint, short_traceback(error))


def _crashed(hint: str, detail: str) -> Verdict:
    return {"outcome": "error", "hint": hint, "detail": detail}


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)
