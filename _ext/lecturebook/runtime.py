"""Publish Python with the site: Pyodide, NumPy, the editor, and our own NumPy code.

npm and pip fetch the first three once, and check them against the hashes in
`package-lock.json` and below. They are then kept in `.runtime_cache`.
"""

import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

from filelock import FileLock
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging

import lecturelib

logger = logging.getLogger(__name__)

ROOT = Path(lecturelib.__file__).parents[1]
CACHE = ROOT / ".runtime_cache"
NPM_FILES = ["package.json", "package-lock.json", ".npmrc"]
EDITOR = "_static/python/codemirror.js"
# The wheel must be the one for the Python and the platform of Pyodide's version.
NUMPY = (
    "numpy==2.6.0rc1 --hash=sha256:"
    "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8"
)
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
SHIPPED = [
    "lecturelib/__init__.py",
    "lecturelib/course/__init__.py",
    "lecturelib/course/testcells/__init__.py",
    "lecturelib/course/testcells/hints.py",
    "lecturelib/plain/*.py",
    "lecturelib/playground/**/*.py",
    "lecturelib/practice/*.py",
]
NOTICE = """\
This folder holds the work of others, under their licences.

pyodide*, python_stdlib.zip: Pyodide (MPL-2.0, https://github.com/pyodide/pyodide),
    with CPython (PSF-2.0, https://docs.python.org/3/license.html).
numpy.zip: NumPy, less its tests and type stubs. Its licences are in the archive.
codemirror.js: CodeMirror and Lezer, under this licence:

"""


class NotFetched(Exception):
    """Its message says what is missing."""


def cached() -> Path:
    """Return the folder for the runtime, named after all that it is made from."""
    digest = hashlib.sha256(Path(__file__).read_bytes())
    for name in [*NPM_FILES, EDITOR]:
        digest.update((ROOT / name).read_bytes())
    return CACHE / digest.hexdigest()[:16]


def run(what: str, command: list[str | Path], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    if done.returncode:
        log = CACHE / "failure.log"
        log.write_text(done.stdout + done.stderr, encoding="utf-8")
        raise NotFetched(f"{what} failed (see {log})")


def fetch_with_npm(npm: str, work: Path, into: Path) -> None:
    for name in [*NPM_FILES, EDITOR]:
        shutil.copy(ROOT / name, work)
    run("Fetching Pyodide with npm", [npm, "ci", "--omit=dev"], work)
    bundle = ["codemirror.js", "--bundle", "--minify", "--format=esm"]
    esbuild: list[str | Path] = [npm, "exec", "--no", "--", "esbuild", *bundle]
    run("Bundling the editor", [*esbuild, f"--outdir={into}"], work)
    for name in [*PYODIDE, *PYODIDE_DATA]:
        shutil.copyfile(work / "node_modules/pyodide" / name, into / name)
    licence = (work / "node_modules/@codemirror/view/LICENSE").read_text("utf-8")
    (into / "NOTICE.txt").write_text(NOTICE + licence, "utf-8")


def fetch_numpy(work: Path, into: Path) -> None:
    """Fetch the wheel, and drop its tests and type stubs, which no reader needs."""
    (work / "numpy.txt").write_text(NUMPY)
    options = ["--no-deps", "--only-binary=:all:", *PLATFORM, "--requirement=numpy.txt"]
    pip: list[str | Path] = [sys.executable, "-m", "pip", "download", *options]
    run("Fetching NumPy with pip", pip, work)
    with (
        zipfile.ZipFile(next(work.glob("numpy-*.whl"))) as wheel,
        zipfile.ZipFile(into / "numpy.zip", "w") as smaller,
    ):
        for entry in wheel.infolist():
            name = entry.filename
            if "/tests/" not in name and not name.endswith((".pyi", ".a", ".h")):
                smaller.writestr(entry, wheel.read(entry))


def fetch(folder: Path) -> None:
    npm = shutil.which("npm")
    if npm is None:
        raise NotFetched("npm is not installed")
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


def prepare(app: Sphinx) -> None:
    if not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    CACHE.mkdir(exist_ok=True)
    try:
        with FileLock(CACHE / "lock"):
            if not cached().exists():
                fetch(cached())
    except NotFetched as reason:
        logger.info(f"{reason}, so the practice problems and playground will not run.")
    app.config.html_context["python"] = cached().exists()
    # If that has changed since the last build, Sphinx must write every page again.
    app.builder.build_info = app.builder.create_build_info()


def available(app: Sphinx) -> bool:
    return bool(app.config.html_context.get("python"))


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or not available(app):
        return
    folder = Path(app.outdir, "_static", "runtime")
    shutil.copytree(cached(), folder, dirs_exist_ok=True)
    with zipfile.ZipFile(folder / "lecturelib.zip", "w", zipfile.ZIP_DEFLATED) as ours:
        for pattern in SHIPPED:
            for path in sorted(ROOT.glob(pattern)):
                ours.write(path, path.relative_to(ROOT))
    fetched = [*PYODIDE_DATA, "numpy.zip", "lecturelib.zip"]
    size = sum((folder / name).stat().st_size for name in fetched)
    (folder / "size.json").write_text(json.dumps(size))  # for the progress bar


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare)
    app.connect("build-finished", publish)
