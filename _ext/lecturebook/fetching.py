"""Fetch what the browser needs of others' work: Pyodide, NumPy and CodeMirror.

npm and pip check each against a hash, in `package-lock.json` or below. The result is
kept in `.runtime_cache`, so that later builds need neither of them, nor a network.
"""

import hashlib
import json
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock
from sphinx.util import logging

logger = logging.getLogger(__name__)

ROOT = Path(__file__).parents[2]
CACHE = ROOT / ".runtime_cache"
NPM_FILES = [ROOT / name for name in ("package.json", "package-lock.json", ".npmrc")]
BUNDLES = sorted(ROOT.glob("_static/js/bundles/*.js"))
# The wheel must be the one for the Python and the platform of Pyodide's version.
NUMPY = (
    "numpy==2.6.0 --hash=sha256:"
    "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"
)
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
NOTICE = """\
This folder holds the work of others, under their licences.

pyodide*, python_stdlib.zip: Pyodide (MPL-2.0, https://github.com/pyodide/pyodide),
    with CPython (PSF-2.0, https://docs.python.org/3/license.html).
numpy.zip: NumPy, less its tests and type stubs. Its licences are in the archive.
*.js: parts of the following packages.
"""


class NotFetched(Exception):
    """Its message says what is missing."""


def cached() -> Path:
    """Return the folder for the runtime, named after all that it is made from."""
    digest = hashlib.sha256()
    for path in [Path(__file__), *NPM_FILES, *BUNDLES]:
        digest.update(path.read_bytes())
    return CACHE / digest.hexdigest()[:16]


def run(what: str, command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode:
        log = CACHE / "failure.log"
        log.write_bytes(done.stdout + done.stderr)
        raise NotFetched(f"{what} failed (see {log})")


def bundle(npm: str, work: Path, into: Path) -> None:
    """Make one file of each library, and publish the licences of what went into it."""
    options = ["--bundle", "--minify", "--format=esm", "--metafile=used.json"]
    esbuild = [npm, "exec", "--no", "--", "esbuild", *options, f"--outdir={into}"]
    run("Bundling the editor", [*esbuild, *(path.name for path in BUNDLES)], work)
    used = "\n".join(json.loads((work / "used.json").read_bytes())["inputs"])
    notice = NOTICE
    for name in sorted(set(re.findall(r"^node_modules/((?:@.+?/)?.+?)/", used, re.M))):
        licence = next((work / "node_modules" / name).glob("LICENSE*"))
        notice += f"\n\n== {name} ==\n\n{licence.read_text('utf-8')}"
    (into / "NOTICE.txt").write_text(notice, "utf-8")


def fetch_with_npm(npm: str, work: Path, into: Path) -> None:
    for path in [*NPM_FILES, *BUNDLES]:
        shutil.copy(path, work)
    run("Fetching Pyodide with npm", [npm, "ci", "--omit=dev"], work)
    bundle(npm, work, into)
    for name in [*PYODIDE, *PYODIDE_DATA]:
        shutil.copyfile(work / "node_modules/pyodide" / name, into / name)


def fetch_numpy(work: Path, into: Path) -> None:
    """Fetch the wheel, and drop its tests and type stubs, which no reader needs."""
    (work / "numpy.txt").write_text(NUMPY)
    options = ["--no-deps", "--only-binary=:all:", *PLATFORM, "--requirement=numpy.txt"]
    pip = [sys.executable, "-m", "pip", "download", *options]
    run("Fetching NumPy with pip", pip, work)
    with (
        zipfile.ZipFile(next(work.glob("numpy-*.whl"))) as wheel,
        zipfile.ZipFile(into / "numpy.zip", "w") as smaller,
    ):
        for entry in wheel.infolist():
            name = entry.filename
            if "/tests/" not in name and not name.endswith((".pyi", ".a", ".h")):
                smaller.writestr(entry, wheel.read(entry))


def fetch() -> Path:
    """Return the folder of fetched files, and fill it first if need be."""
    folder = cached()
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"):
        if folder.exists():
            return folder
        npm = shutil.which("npm")
        if npm is None:
            raise NotFetched("npm (part of Node.js) is not installed")
        logger.info("Fetching Python for the browser; this happens once.")
        with tempfile.TemporaryDirectory(dir=CACHE) as name:
            work = Path(name)
            into = work / "runtime"
            into.mkdir()
            fetch_with_npm(npm, work, into)
            fetch_numpy(work, into)
            for older in CACHE.glob("?" * len(folder.name)):
                shutil.rmtree(older)
            into.rename(folder)  # last, so that a folder of this name is complete
    return folder
