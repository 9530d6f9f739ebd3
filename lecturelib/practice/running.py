"""Run a reader's program, and judge it with a problem's check."""

import io
import linecache
import traceback
from collections.abc import Callable
from contextlib import redirect_stdout
from typing import Any, Literal, TypedDict

PROGRAM, CHECK = "your code", "the check"
LONGEST_TRACEBACK, LONGEST_MESSAGE = 4, 1000  # in calls, and in characters


class Verdict(TypedDict):
    outcome: Literal["right", "wrong", "error"]
    hint: str
    detail: str  # what was expected, or the traceback


def short_traceback(error: BaseException, program: str = PROGRAM) -> str:
    """Name the last few lines of the reader's own that led to an error."""
    calls = traceback.extract_tb(error.__traceback__)
    own = [call for call in calls if call.filename == program]
    lines = []
    for call in own[-LONGEST_TRACEBACK:]:
        inside = "" if call.name == "<module>" else f", in {call.name}"
        lines.append(f"Line {call.lineno}{inside}:\n    {call.line}\n")
    last = "".join(traceback.format_exception_only(error))
    last = last.replace(f'  File "{program}", line', "Line")
    return ("".join(dict.fromkeys(lines)) + last[:LONGEST_MESSAGE]).rstrip()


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
        return _crashed("Your code stopped with an error.", error)
    exec(compile(check, CHECK, "exec"), variables)
    return _verdict(variables["check"])


def report(check: Callable[[], None]) -> None:
    """Run a practice problem's check in a notebook, and print the result.

    Examples
    --------
    >>> def check():
    ...     assert 1 + 1 == 3, "Count again."
    >>> report(check)
    Not yet. Count again.
    """
    verdict = _verdict(check)
    opening = "Correct." if verdict["outcome"] == "right" else "Not yet."
    print(f"{opening} {verdict['hint']}\n{verdict['detail']}".strip())


def _verdict(check: Callable[[], None]) -> Verdict:
    try:
        with redirect_stdout(_Discard()):
            check()
    except AssertionError as error:
        message = str(error).partition("\nassert ")[0]  # pytest adds the statement
        detail, _, hint = message[:LONGEST_MESSAGE].rpartition("\nHint: ")
        return {"outcome": "wrong", "hint": hint, "detail": detail}
    except (Exception, SystemExit) as error:
        *_, (frame, _) = traceback.walk_tb(error.__traceback__)
        if isinstance(error, NameError) and frame.f_code is check.__code__:
            hint = f"The check needs `{error.name}`. Keep that name in your code."
            return {"outcome": "error", "hint": hint, "detail": ""}
        return _crashed("The check used your code, and there was an error.", error)
    return {"outcome": "right", "hint": "", "detail": ""}


def _crashed(hint: str, error: BaseException) -> Verdict:
    return {"outcome": "error", "hint": hint, "detail": short_traceback(error)}


class _Discard(io.TextIOBase):
    def write(self, text: str) -> int:
        return len(text)
