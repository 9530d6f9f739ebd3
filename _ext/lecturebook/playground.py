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
from lecturebook.thumbnails import thumbnails
from lecturelib.playground import page as python
from lecturelib.playground.presets import read_presets, still

PAGE = "book/playground"
STYLES = ["page", "learners", "plot"]
# What stands between these two comments is for print, and for a student's copy.
PLACE = re.compile(r"<!-- playground -->.*<!-- end of playground -->", re.DOTALL)
PRESET = re.compile(r"<!-- preset\n.*?-->", re.DOTALL)


def insert(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: Any
) -> None:
    """Sphinx writes the page again whenever it, or the package, has changed."""
    if page != PAGE:
        return
    presets = read_presets(Path(app.env.doc2path(PAGE)).read_text(encoding="utf-8"))
    stills = {name: still(scene) for name, scene in presets.items()}
    if runtime.available(app):
        publish(Path(app.outdir, "_static", "playground", "built"), presets, stills)
    opening, experiments = PLACE.split(context["body"])
    pictures = map(thumbnails, stills.values())
    experiments = PRESET.sub(lambda _: next(pictures), experiments)
    experiments, end, rest = experiments.rpartition("</section>")
    parts = context | {"experiments": experiments}
    playground = app.builder.templates.render("playground.html", parts)
    context["body"] = opening + playground + end + rest
    context["display_toc"] = False  # the playground has a menu, and needs the room
    for name in STYLES:
        app.add_css_file(f"playground/{name}.css", priority=900)


def publish(folder: Path, presets: dict[str, Any], stills: dict[str, Any]) -> None:
    files = {
        "catalogue": python.catalogue() | {"presets": presets},
        "sources": python.sources(),
        **{f"stills/{name}": each for name, each in stills.items()},
    }
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "stills").mkdir(parents=True)
    for name, value in files.items():
        text = json.dumps(value, separators=(",", ":"), allow_nan=False)
        (folder / f"{name}.json").write_text(text, "utf-8")


def setup(app: Sphinx) -> None:
    app.connect(
        "html-page-context", insert, priority=950
    )  # after `layout` drops styles
