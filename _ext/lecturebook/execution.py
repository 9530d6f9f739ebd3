"""Run the notebooks side by side before Sphinx reads them; reuse no stale output."""

import hashlib
import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from importlib.metadata import version
from pathlib import Path
from typing import Any

import nbformat
from jupyter_cache import get_cache
from jupyter_cache.base import CacheBundleIn
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.errors import SphinxError
from sphinx.util import logging

import lecturelib
from lecturelib.figures.explorers import PUBLISHING

logger = logging.getLogger(__name__)
NUMERICS = ("numpy", "scipy", "numba", "scikit-learn", "matplotlib")


class NotebookFailed(SphinxError):
    category = "A notebook failed"


def fingerprint(*folders: Path) -> str:
    """Hash everything outside a notebook that its outputs depend on."""
    digest = hashlib.sha256(" ".join(map(version, NUMERICS)).encode())
    for folder in folders:
        for file in sorted(folder.rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.relative_to(folder).as_posix().encode())
                digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def choose_cache(app: Sphinx, config: Config) -> None:
    """Name the cache after the package. A new name makes Sphinx read every page."""
    caches = Path(app.outdir).parent / ".jupyter_cache"
    results = sorted(Path(app.srcdir).glob("book/*/results"))
    current = caches / fingerprint(Path(lecturelib.__file__).parent, *results)
    for cache in caches.glob("*"):
        if cache != current:
            shutil.rmtree(cache)
    config.nb_execution_cache_path = str(current)


def run_notebooks(app: Sphinx, env: BuildEnvironment, docnames: list[str]) -> None:
    cache = get_cache(app.config.nb_execution_cache_path)
    waiting = {}
    for path in (Path(env.doc2path(name)) for name in docnames):
        if path.suffix == ".ipynb":
            notebook = nbformat.read(path, 4)
            try:
                cache.match_cache_notebook(notebook)
            except KeyError:
                waiting[path] = notebook
    failures = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        timeout = app.config.nb_execution_timeout
        runs = {
            pool.submit(execute, nb, path, timeout): path
            for path, nb in waiting.items()
        }
        for run in as_completed(runs):
            path = runs[run]
            try:
                logger.info(f"ran {path.name} in {run.result():.0f} s")
            except CellExecutionError as error:
                failures.append(f"{path}\n{error}")
                continue
            bundle = CacheBundleIn(waiting[path], str(path))
            cache.cache_notebook_bundle(bundle, check_validity=False, overwrite=True)
    if failures:
        raise NotebookFailed("\n".join(failures))


def execute(notebook: Any, path: Path, timeout: int) -> float:
    """Fill in the notebook's outputs, and return the seconds that it took."""
    start = time.perf_counter()
    # Each notebook has a core to itself.
    threads = dict.fromkeys(
        ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"], "1"
    )
    client = NotebookClient(
        notebook,
        timeout=timeout,
        record_timing=False,
        coalesce_streams=True,  # myst-nb would break a line that came in two messages
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    client.execute(cwd=str(path.parent), env={**os.environ, **threads, PUBLISHING: "1"})
    return time.perf_counter() - start


def forget_failed_build(app: Sphinx, error: Exception | None) -> None:
    """Make the next build read every page again, or it would pass over the warnings."""
    if error or app._warncount:
        (Path(app.doctreedir) / "environment.pickle").unlink(missing_ok=True)


def setup(app: Sphinx) -> None:
    app.connect("config-inited", choose_cache)
    app.connect("env-before-read-docs", run_notebooks)
    app.connect("build-finished", forget_failed_build)
