"""Small pictures of the playground's presets, which need neither scripts nor Python.

They are SVG within the page, so `_static/playground/plot.css` colours them.
"""

from base64 import b64decode, b64encode
from io import BytesIO
from math import isqrt
from typing import Any

import numpy as np
from PIL import Image, ImageColor

from lecturelib.figures.style import BLUE, VERMILION
from lecturelib.playground.data import EDGE

WIDTH = 600  # in the units of the SVG
PIXELS = 32  # along a side of the shading
MARKERS = {"negative": "h0", "positive": "m0-13l12 21h-24z"}


def thumbnails(still: dict[str, Any]) -> str:
    """Return the markup for a preset: a picture for each of its learners."""
    table = np.array(still["drawn"]["training"])
    points = "".join(
        path(
            name, [f"M{place}{marker}" for place in places(table[table[:, 2] == y, :2])]
        )
        for y, (name, marker) in enumerate(MARKERS.items())
    )
    names = "AB" if len(still["pictures"]) > 1 else [""]
    pictures = "".join(
        f'<span data-name="{name}"><svg viewBox="0 0 {WIDTH} {WIDTH}">'
        f"{model(picture['regions'])}{points}</svg></span>"
        for name, picture in zip(names, still["pictures"], strict=True)
    )
    return f'<div class="pg-thumbnails" aria-hidden="true">{pictures}</div>'


def places(rows: Any) -> list[str]:
    on_picture = (np.multiply(rows, [1, -1]) + EDGE) * WIDTH / (2 * EDGE)
    return [f"{x:.0f} {y:.0f}" for x, y in on_picture]


def path(kind: str, pieces: list[str]) -> str:
    return f'<path class="{kind}" d="{"".join(pieces)}"/>'


def model(regions: dict[str, Any]) -> str:
    image = f'<image width="100%" height="100%" href="{shading(regions["shading"])}"/>'
    lines = ["M" + " ".join(places(line)) for line in regions["boundary"]]
    return image + path("pg-boundary", lines)


def shading(packed: str) -> str:
    """Return the address of a PNG, in the colours that `drawing.js` gives the plot."""
    values = np.frombuffer(b64decode(packed), np.int8).astype(np.float32) / 127
    square = Image.fromarray(values.reshape(isqrt(len(values)), -1))
    shades = np.asarray(square.resize((PIXELS, PIXELS), Image.Resampling.BOX))
    colours = np.array([ImageColor.getrgb(each) for each in (BLUE, VERMILION)])
    opacity = 4 * np.round(16 * np.abs(shades))  # few levels make a small file
    pixels = np.dstack([colours[(shades > 0).astype(int)], opacity]).astype(np.uint8)
    file = BytesIO()
    Image.fromarray(pixels).save(file, "png", optimize=True)
    return f"data:image/png;base64,{b64encode(file.getvalue()).decode()}"
