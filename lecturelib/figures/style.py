"""The course's one visual style, on Okabe and Ito's colour-blind-safe palette."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb

BLUE = "#0072B2"
VERMILION = "#D55E00"
GREEN = "#009E73"
PURPLE = "#CC79A7"
ORANGE = "#E69F00"
SKY = "#56B4E9"
INK = "#222222"
GREY = "#6B6B6B"
FAINT = "#D9D9D9"

# Class 0 (negative, t = −1) is a blue disc; class 1 (positive), a vermilion triangle.
CLASS_COLOURS = (BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY)
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P")

# Curves that are not classes (models, optimisers) differ in dash as well as colour.
SERIES_COLOURS = (INK, GREEN, PURPLE, ORANGE, SKY, GREY)
SERIES_DASHES = ("-", "--", "-.", (0, (1, 1)), (0, (6, 1)), (0, (3, 1, 1, 1, 1, 1)))


def tint(colour: str, strength: float = 0.2) -> str:
    """Mix a colour with white: strength 0 is white, 1 is the colour."""
    red, green, blue = (1 - strength * (1 - channel) for channel in to_rgb(colour))
    return to_hex((red, green, blue))


# From class 0 through undecided to class 1, pale enough to draw points on.
PROBABILITY = LinearSegmentedColormap.from_list(
    "probability", [tint(BLUE, 0.45), "white", tint(VERMILION, 0.45)]
)
# For a magnitude, such as a count or a loss.
MAGNITUDE = LinearSegmentedColormap.from_list("magnitude", ["white", tint(GREEN, 0.7)])


def series(index: int) -> dict[str, Any]:
    """Return the `plot` keywords of the index-th curve in a comparison."""
    index %= len(SERIES_COLOURS)
    return {
        "color": SERIES_COLOURS[index],
        "linestyle": SERIES_DASHES[index],
        "linewidth": 1.8,
    }


def prepare(ax: Axes) -> None:
    """Style new axes. Nothing global changes, so other plots keep their look."""
    ax.set_prop_cycle(color=SERIES_COLOURS)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(GREY)
    ax.tick_params(color=GREY, labelsize=9)


def finish(ax: Axes) -> None:
    """Style what has been drawn since `prepare`."""
    ax.title.set_fontsize(10.5)


def legend(ax: Axes, *args: Any, **options: Any) -> None:
    """Add a compact legend; the arguments are those of `Axes.legend`."""
    compact = {
        "fontsize": 9,
        "framealpha": 0.85,
        "edgecolor": "none",
        "borderpad": 0.3,
        "labelspacing": 0.3,
        "handletextpad": 0.5,
        "columnspacing": 1.0,
    }
    ax.legend(*args, **{**compact, **options})


def legend_below(ax: Axes, ncols: int = 2, **options: Any) -> None:
    """Put the legend under the axis label, where it cannot hide data."""
    place = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.22), "borderaxespad": 0}
    legend(ax, ncols=ncols, **place, **options)


def class_line(k: int) -> dict[str, Any]:
    """Return the `plot` keywords of class k's curve. The negative class is dashed."""
    dash = SERIES_DASHES[1 - k if k < 2 else k]
    return {"color": CLASS_COLOURS[k], "linestyle": dash}
