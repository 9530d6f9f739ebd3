"""Publish Python with the site: what `fetching` brings, and our own NumPy code."""

import json
import shutil
import zipfile
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.util import logging

from lecturebook import fetching

logger = logging.getLogger(__name__)

SHIPPED = [
    "lecturelib/__init__.py",
    "lecturelib/plain/*.py",
    "lecturelib/playground/**/*.py",
    "lecturelib/practice/*.py",
]


def prepare(app: Sphinx) -> None:
    if not isinstance(app.builder, StandaloneHTMLBuilder):
        return
    try:
        fetching.fetch()
    except fetching.NotFetched as reason:
        warning = f"{reason}, so the practice problems and playground will not run."
        # At the end it is seen. As a real warning, it would fail the build.
        app.connect("build-finished", lambda *_: logger.info(warning), priority=900)
    app.config.html_context["python"] = fetching.cached().exists()
    # If that has changed since the last build, Sphinx must write every page again.
    app.builder.build_info = app.builder.create_build_info()


def available(app: Sphinx) -> bool:
    return bool(app.config.html_context.get("python"))


def copy_to(folder: Path) -> None:
    shutil.copytree(fetching.fetch(), folder, dirs_exist_ok=True)
    with zipfile.ZipFile(folder / "lecturelib.zip", "w", zipfile.ZIP_DEFLATED) as ours:
        for pattern in SHIPPED:
            for path in sorted(fetching.ROOT.glob(pattern)):
                ours.write(path, path.relative_to(fetching.ROOT))
    fetched = [*fetching.PYODIDE_DATA, "numpy.zip", "lecturelib.zip"]
    size = sum((folder / name).stat().st_size for name in fetched)
    (folder / "size.json").write_text(json.dumps(size))  # for the progress bar


def publish(app: Sphinx, error: Exception | None) -> None:
    if not error and available(app):
        copy_to(Path(app.outdir, "_static", "runtime"))


def setup(app: Sphinx) -> None:
    app.connect("builder-inited", prepare)
    app.connect("build-finished", publish)
