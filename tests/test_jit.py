"""Compiled code is cached where it can be, and runs where it cannot.

Permissions do not stop root, so a folder is made unwritable by putting a file where the
cache's folder would have to go. Either way, numba tries and gets an OSError.
"""

import importlib
import os
import pkgutil
import subprocess
import sys
from pathlib import Path

import numba
import pytest
from numba.core.dispatcher import Dispatcher

import lecturelib
from lecturelib import _jit

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(os.name == "nt", reason="Windows fixes the user's cache folder"),
]

MODULE = """
from lecturelib._jit import compiled

@compiled()
def double(x):
    return 2 * x
"""
REPORT = "from loops import double; print(double(21), len(double.stats.cache_hits))"
COMPILED, LOADED = ["42", "0"], ["42", "1"]


@pytest.fixture
def install(tmp_path):
    (tmp_path / "install").mkdir()
    (tmp_path / "install/loops.py").write_text(MODULE)
    return tmp_path / "install"


def run(install, home, code=REPORT):
    environment = {k: v for k, v in os.environ.items() if not k.startswith("NUMBA_")}
    environment |= {
        "HOME": str(home),
        "XDG_CACHE_HOME": str(home / "cache"),
        "PYTHONPATH": str(Path(lecturelib.__file__).parents[1]),
    }
    child = subprocess.run(
        [sys.executable, "-B", "-c", code],
        cwd=install,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (child.returncode, child.stderr) == (0, "")
    return child.stdout.split()


def test_a_second_process_loads_what_the_first_compiled(install, tmp_path):
    assert [run(install, tmp_path / "home") for _ in range(2)] == [COMPILED, LOADED]
    assert list(install.rglob("*.nbc"))


CALLER = """
from compiled_inner import double
from lecturelib._jit import compiled

@compiled()
def outer(x):
    return double(x)
"""


def test_an_edit_reaches_a_caller_in_another_file(install, tmp_path):
    (install / "compiled_outer.py").write_text(CALLER)
    report = REPORT.replace("loops", "compiled_outer").replace("double", "outer")
    printed = []
    for factor in ("2", "20"):
        (install / "compiled_inner.py").write_text(MODULE.replace("2", factor))
        printed.append(run(install, tmp_path / "home", report))
    assert printed == [COMPILED, ["420", "0"]]


def test_a_read_only_install_uses_the_users_cache(install, tmp_path):
    (install / "__pycache__").touch()
    assert [run(install, tmp_path / "home") for _ in range(2)] == [COMPILED, LOADED]
    assert list((tmp_path / "home").rglob("*.nbc"))


def test_code_runs_when_there_is_nowhere_to_cache_it(install, tmp_path):
    (install / "__pycache__").touch()
    (tmp_path / "home").touch()
    assert run(install, tmp_path / "home") == COMPILED
    assert not list(tmp_path.rglob("*.nbc"))


def test_code_runs_when_the_disk_is_full(install, tmp_path):
    # As on a full disk, files can be made but nothing can be written in them.
    limit = (
        "import numba, resource; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)); "
    )
    assert run(install, tmp_path / "home", limit + REPORT) == COMPILED


WITHOUT_PRIVATE_PARTS = """
import sys, numba, numba.core.caching

# Hide them while our package is imported. numba needs them back in order to compile.
hidden = ["numba.cpython.unsafe.numbers", "numba.core.cpu", "numba.core.registry"]
numba.njit(lambda: 0)()
real = {name: sys.modules[name] for name in hidden}
sys.modules.update(dict.fromkeys(hidden))
del numba.core.caching.Cache.save_overload, numba.core.caching._Cache.save_overload
import lecturelib.models
from lecturelib._jit import NO_ALLOCATION, announcing_calls
from lecturelib._jit import leading_zeros, trailing_zeros
with announcing_calls(print):
    print(NO_ALLOCATION, leading_zeros.__module__, trailing_zeros.__module__)
sys.modules.update(real)

zeros = numba.njit(lambda bits: (leading_zeros(bits), trailing_zeros(bits)))
for bits in [0, 1, 40, -8, -(2**63)]:
    print("{},{}".format(*zeros(bits)))
"""


def test_the_learners_import_without_the_private_parts_of_numba(install, tmp_path):
    printed = run(install, tmp_path / "home", WITHOUT_PRIVATE_PARTS)
    assert printed[:3] == ["{}", "lecturelib._jit", "lecturelib._jit"]
    assert printed[3:] == ["64,64", "63,0", "58,3", "0,3", "0,63"]


def test_the_installed_numba_needs_no_substitute():
    """Otherwise the trees are slower: mend `_jit` before allowing this version."""
    assert len(_jit.NO_ALLOCATION) == 2
    assert _jit.leading_zeros is not _jit._leading_zeros
    assert _jit.trailing_zeros is not _jit._trailing_zeros


def test_calls_of_compiled_functions_are_announced_only_inside_the_block():
    function, heard = numba.njit(lambda x: x + 1), []
    with _jit.announcing_calls(heard.append):
        assert function(1) == 2
    function(1)
    assert heard == [function.py_func]


def test_every_compiled_function_of_the_learners_is_cached():
    models = importlib.import_module("lecturelib.models")
    functions = [
        value
        for module in pkgutil.walk_packages(models.__path__, "lecturelib.models.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Dispatcher)
    ]
    assert functions
    assert [f.__name__ for f in functions if f.stats.cache_path is None] == []
