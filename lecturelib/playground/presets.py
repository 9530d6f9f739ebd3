"""The experiments of the playground's page, which chapters link to.

Each is a section of `book/playground.md`, with its settings as TOML in a comment.
"""

import re
import tomllib
from typing import Any

from lecturelib.playground import data, page
from lecturelib.playground.controls import settle
from lecturelib.playground.learners import LEARNERS

SECTION = re.compile(
    r"^## ([^\n]+)\s*(?:<!-- preset\n(.*?)-->)?", re.MULTILINE | re.DOTALL
)

Scene = dict[str, Any]  # as in the page's `types.d.ts`


def read_presets(text: str) -> dict[str, Scene]:
    """Return each section's scene, by the anchor of its heading."""
    presets = {}
    for title, settings in SECTION.findall(text):
        name = re.sub(r"[^\w-]", "", title.lower().replace(" ", "-"))
        try:
            presets[name] = scene(**tomllib.loads(settings)) | {"experiment": name}
        except (TypeError, ValueError) as error:
            raise ValueError(f'The preset "{title}" is wrong: {error}') from error
    return presets


def scene(a: dict[str, Any], b: dict[str, Any] | None = None, **options: Any) -> Scene:
    """Fill in the defaults. Each of a and b has a `learner` and its settings."""

    def side(learner: str, **settings: Any) -> dict[str, Any]:
        if learner not in LEARNERS:
            raise ValueError(f"learner must be one of {', '.join(LEARNERS)}.")
        controls = LEARNERS[learner].controls
        return {"learner": learner, "settings": settle(controls, settings)}

    return {
        "options": settle(data.CONTROLS, options),
        "points": None,
        "sides": [side(**each) for each in (a, b) if each],
    }


def jobs(scene: Scene) -> list[dict[str, Any]]:
    """Return what the page asks Python to do for each side of a scene."""
    points = scene["points"]
    if points is None:
        points = page.points(scene["options"])["training"]
    shared = {"options": scene["options"], "points": points}
    shared |= {"edits": {}, "run": 0, "step": None}
    return [
        shared | side | {"side": name}
        for name, side in zip("ab", scene["sides"], strict=False)
    ]


def still(scene: Scene) -> dict[str, Any]:
    """Return what the page shows of a scene before Python has started."""
    pictures = [page.finished(job) for job in jobs(scene)]
    for picture in pictures:
        if "problem" in picture:
            raise ValueError(f"{picture['problem']}\n{picture.get('traceback', '')}")
    return {"drawn": page.points(scene["options"]), "pictures": pictures}
