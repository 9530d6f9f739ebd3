"""Run a learner with the reader's changes to its code, in modules of its own.

The real modules never change, so the learner beside it and the errors use the book's
code.
"""

import builtins
import linecache
import sys
import traceback
from collections.abc import Mapping, Sequence
from importlib.resources import files
from types import ModuleType
from typing import Any

from lecturelib.playground.learner import Learner
from lecturelib.playground.learners import LEARNERS

COPIED = ("lecturelib.plain", "lecturelib.playground.learners")


def file_of(module: str) -> str:
    """Return a module's path within the package, such as plain/trees.py."""
    name = module.removeprefix("lecturelib.").replace(".", "/")
    return f"{name}/__init__.py" if module in COPIED else f"{name}.py"


def files_of(learner: Learner) -> list[str]:
    """List the files that a reader may edit. The last one calls the others."""
    plain = [f"plain/{name}.py" for name in learner.files]
    return [*plain, file_of(learner.fit.__module__)]


def source(file: str) -> str:
    return files("lecturelib").joinpath(file).read_text(encoding="utf-8")


class Copies:
    """Modules that import each other, in place of the real ones."""

    def __init__(self, edits: Mapping[str, str]) -> None:
        self.edits = edits
        self.modules: dict[str, ModuleType] = {}

    def load(self, name: str) -> ModuleType:
        if name not in self.modules:
            file = file_of(name)
            code = self.edits[file] if file in self.edits else source(file)
            module = self.modules[name] = ModuleType(name)
            vars(module)["__builtins__"] = vars(builtins) | {"__import__": self.find}
            linecache.cache[file] = (len(code), None, code.splitlines(True), file)
            exec(compile(code, file, "exec"), vars(module))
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


def edited(name: str, edits: Mapping[str, str]) -> Learner:
    """Return a learner, given the new text of each file that has been changed."""
    return Copies(edits).load(COPIED[1]).LEARNERS[name] if edits else LEARNERS[name]


def short_traceback(error: BaseException) -> str:
    """Give the error, and the last few calls in the files that a reader can see."""
    calls = [
        call
        for call in traceback.extract_tb(error.__traceback__)
        if call.filename.startswith(("plain/", "playground/learners/"))
        and not call.filename.endswith("__init__.py")
    ]
    lines = traceback.format_list(calls[-3:]) + traceback.format_exception_only(error)
    return "".join(lines)[-2000:].rstrip()
