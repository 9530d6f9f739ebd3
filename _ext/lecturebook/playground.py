"""Put the playground in its page, and publish what its scripts read.

That is a catalogue of controls and presets, the learners' code, and a still of each
preset, which the page shows until Python has started.
"""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from lecturebook import runtime
from lecturebook.execution import fingerprint
from lecturelib import plain
from lecturelib.playground import page as python
from lecturelib.playground.presets import read_presets, still

PAGE = "book/playground"
# What stands between these two comments is for print, and for a student's copy.
PLACE = re.compile(r"<!-- playground -->.*<!-- end of playground -->", re.DOTALL)


def insert(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    if page == PAGE:
        markup = app.builder.templates.render("playground.html", context)
        context["body"] = PLACE.sub(lambda _: markup, context["body"])
        context["display_toc"] = False  # the playground has a menu, and needs the room


def publish(app: Sphinx, error: Exception | None) -> None:
    if error or PAGE not in app.env.found_docs or not runtime.available(app):
        return
    presets = read_presets(Path(app.env.doc2path(PAGE)).read_text(encoding="utf-8"))
    code = fingerprint(Path(plain.__file__).parent, Path(python.__file__).parent)
    catalogue = as_json(python.catalogue() | {"presets": presets, "code": code})
    folder = Path(app.outdir, "_static", "playground", "built")
    last = folder / "catalogue.json"  # so that it stands for all the others
    if last.exists() and last.read_text(encoding="utf-8") == catalogue:
        return
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "stills").mkdir(parents=True)
    for name, scene in presets.items():
        (folder / "stills" / f"{name}.json").write_text(as_json(still(scene)), "utf-8")
    (folder / "sources.json").write_text(as_json(python.sources()), "utf-8")
    last.write_text(catalogue, "utf-8")


def as_json(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", insert)
    app.connect("build-finished", publish)
