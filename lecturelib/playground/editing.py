"""Run a learner with the reader's changes to its code, in modules of its own.

The real modules never change, so the learner beside it and the errors use the book's
code.
"""

import builtins
import sys
import traceback
from collections.abc import Mapping, Sequence
from functools import lru_cache
from importlib.resources import files
from types import ModuleType
from typing import Any

from lecturelib.playground.learner import Learner
from lecturelib.playground.learners import LEARNERS

COPIED = ("lecturelib.plain", "lecturelib.playground.learners")
MOST_CALLS, LONGEST_MESSAGE = 3, 1000  # in a traceback


def file_of(module: str) -> str:
    """Return a module's path within the package, such as plain/trees.py."""
    name = module.removeprefix("lecturelib.").replace(".", "/")
    return f"{name}/__init__.py" if module in COPIED else f"{name}.py"


def files_of(learner: Learner) -> list[str]:
    """List the files that a reader may edit. The last one calls the others."""
    plain = [f"plain/{name}.py" for name in learner.files]
    return [*plain, file_of(learner.fit.__module__)]


def source(file: str, edits: Mapping[str, str] | None = None) -> str:
    if edits and file in edits:
        return edits[file]
    return files("lecturelib").joinpath(file).read_text(encoding="utf-8")


class Copies:
    """Modules that import each other, in place of the real ones."""

    def __init__(self, edits: Mapping[str, str]) -> None:
        self.edits = edits
        self.modules: dict[str, ModuleType] = {}

    def load(self, name: str) -> ModuleType:
        if name not in self.modules:
            file = file_of(name)
            module = self.modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self.find}
            exec(compile(source(file, self.edits), file, "exec"), vars(module))
        return self.modules[name]

    def find(
        self,
        name: str,
        outer: Any = None,
        inner: Any = None,
        wanted: Sequence[str] = (),
        level: int = 0,
    ) -> ModuleType:
        """Do the work of an `import` statement."""
        real = __import__(name, outer, inner, wanted, level)
        if not wanted or not name.startswith(COPIED):
            return real
        module = self.load(name)
        for part in wanted:
            if f"{name}.{part}" in sys.modules:
                setattr(module, part, self.load(f"{name}.{part}"))
        return module


def edited(name: str, edits: Mapping[str, str], run: int = 0) -> Learner:
    """Return a learner, given the new text of each file that has been changed.

    The files are executed once for each press of Run, and not for each move of a point.
    """
    return _copy_of(name, tuple(edits.items()), run) if edits else LEARNERS[name]


@lru_cache(maxsize=2)
def _copy_of(name: str, edits: tuple[tuple[str, str], ...], run: int) -> Learner:
    real = LEARNERS[name]
    home = sys.modules[real.fit.__module__]
    (variable,) = (key for key, value in vars(home).items() if value is real)
    return getattr(Copies(dict(edits)).load(home.__name__), variable)


def short_traceback(error: BaseException, edits: Mapping[str, str]) -> str:
    """Give the error, and the last few calls in the files that a reader can see."""
    calls = []
    for frame, number in traceback.walk_tb(error.__traceback__):
        file, function = frame.f_code.co_filename, frame.f_code.co_name
        if file.startswith(("plain/", "playground/learners/")):
            line = source(file, edits).split("\n")[number - 1].strip()
            calls.append(f"{file}, line {number}, in {function}:\n    {line}\n")
    message = "".join(traceback.format_exception_only(error))[:LONGEST_MESSAGE]
    return ("".join(calls[-MOST_CALLS:]) + message).rstrip()
