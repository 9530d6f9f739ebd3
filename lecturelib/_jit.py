"""The one way in which the package compiles a loop.

Every use of numba's private parts is here. Each has a slower or simpler substitute, so
that a numba without it still imports and gives the same results.
"""

import functools
import hashlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

# Lets sums be reordered and fused, to vectorise. NaN and infinity keep their meaning.
REORDER_SUMS = {"reassoc", "contract", "nsz"}


def _private(module: str, name: str, substitute: Any = None) -> Any:
    try:
        return getattr(import_module(f"numba.{module}"), name)
    except (ImportError, AttributeError):
        return substitute


@register_jitable
def _leading_zeros(bits: int) -> int:
    count = 0
    while count < 64 and not (bits >> (63 - count)) & 1:
        count += 1
    return count


@register_jitable
def _trailing_zeros(bits: int) -> int:
    count = 0
    while count < 64 and not (bits >> count) & 1:
        count += 1
    return count


# For compiled code only: the zeros at each end of a 64-bit integer, in one instruction.
leading_zeros = _private("cpython.unsafe.numbers", "leading_zeros", _leading_zeros)
trailing_zeros = _private("cpython.unsafe.numbers", "trailing_zeros", _trailing_zeros)

# A function that makes no arrays can do without numba's costly reference counts.
NO_ALLOCATION = {
    option: value
    for option, value in {"_nrt": False, "no_cfunc_wrapper": True}.items()
    if hasattr(_private("core.cpu", "CPUTargetOptions"), option)
}


@contextmanager
def _if_possible() -> Iterator[None]:
    with suppress(OSError):
        yield


@functools.cache
def _compiled_sources(folder: Path) -> str:
    sources = (path.read_bytes() for path in sorted(folder.glob("compiled_*.py")))
    return hashlib.sha256(b"".join(sources)).hexdigest()


def compiled(**options: Any) -> Callable[[Function], Function]:
    """Compile a function with numba, to run without the GIL, and cache the result.

    The cache goes beside the source or, if that folder is read-only, into the user's
    cache folder. If neither can be written, each process compiles afresh.

    numba refreshes a cache when the function's own file changes. We also refresh it
    when a `compiled_*.py` in the same folder does, so those files can call one another.
    """
    options = {"nogil": True, "error_model": "numpy", **options}

    def decorate(function: Function) -> Function:
        try:
            dispatcher = numba.njit(cache=True, **options)(function)
        except RuntimeError:  # numba found nowhere to write
            return numba.njit(**options)(function)
        with suppress(AttributeError):  # a full disk is no error either
            cache = dispatcher._cache
            cache.save_overload = _if_possible()(cache.save_overload)
        with suppress(AttributeError):
            index = dispatcher._cache._cache_file
            folder = Path(function.__code__.co_filename).parent
            index._source_stamp = index._source_stamp, _compiled_sources(folder)
        return dispatcher

    return decorate


@contextmanager
def announcing_calls(listener: Callable[[Callable[..., Any]], None]) -> Iterator[None]:
    """Give `listener` the source function of each compiled one that Python calls.

    Compiled functions have no Python frame, so a profiling hook misses them.
    """
    dispatcher = _private("core.registry", "CPUDispatcher")
    if dispatcher is None:
        yield
        return
    original = dispatcher.__call__

    def call(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        listener(self.py_func)
        return original(self, *args, **kwargs)

    dispatcher.__call__ = call
    try:
        yield
    finally:
        dispatcher.__call__ = original
