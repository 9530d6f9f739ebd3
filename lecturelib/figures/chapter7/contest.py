"""The design of the study, and pictures of its tables.

A table has a row for each model and calibration, as `Results.by_metric` gives it.
"""

from collections.abc import Mapping
from functools import cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle

from lecturelib._material import material
from lecturelib._typing import Floats
from lecturelib.figures import diagram, style
from lecturelib.figures.controls import Choice
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels

if TYPE_CHECKING:
    from pandas import DataFrame, Series

CALIBRATIONS = {"none": "raw", "platt": "Platt", "isotonic": "isotonic"}
COLUMNS = ("MEAN", "ACC", "FSC", "LFT", "ROC", "APR", "BEP", "RMS", "MXE")


def one_trial() -> Panels:
    """Draw which examples each step of a trial may see."""
    figure = Panels(
        height=3.5,
        alt="The examples are split three ways. The training set fits the scaling and "
        "every setting. The validation set fits the calibrators and chooses a setting "
        "for each metric. The test set only scores the choice.",
    )
    (ax,) = figure.axes
    diagram.blank(ax, (0, 8.8), (0, 7))
    train, held, test = (
        style.tint(colour, 0.3) for colour in (style.SKY, style.ORANGE, style.GREEN)
    )
    folds = [(5.85 - 0.85 * k, 0.85, train) for k in range(4)]
    for bottom, height, fill in [*folds, (2.05, 0.95, held), (0.1, 1.3, test)]:
        ax.add_patch(Rectangle((0.1, bottom), 2.5, height, fc=fill, ec="white", lw=1.5))
    backing = {"facecolor": train, "edgecolor": "none", "pad": 2}
    diagram.label(ax, (1.35, 5.0), "training\n4,000 examples", bbox=backing)
    diagram.label(ax, (1.35, 2.52), "validation\n1,000 examples")
    diagram.label(ax, (1.35, 0.75), "test\nup to 25,000")
    steps = [
        (6.3, "fit the scaling", train, 6.3),
        (5.0, "train every setting", train, 5.0),
        (3.6, "fit Platt and isotonic\nmaps to each", held, 2.7),
        (2.1, "for each calibration and\nmetric, choose a setting", held, 2.3),
        (0.6, "score the choice", test, 0.6),
    ]
    for level, text, fill, source in steps:
        ax.add_patch(
            Rectangle((4.4, level - 0.45), 4.2, 0.9, fc=fill, ec=style.INK, lw=1)
        )
        diagram.label(ax, (6.5, level), text)
        diagram.arrow(ax, (2.65, source), (4.35, level), colour=style.GREY)
    for upper, lower in pairwise(steps):
        diagram.arrow(ax, (6.5, upper[0] - 0.45), (6.5, lower[0] + 0.45))
    return figure


def score_table(table: "DataFrame", marks: "DataFrame") -> Panels:
    """Draw normalised scores in hundredths. The best are boxed, and their ties bold."""
    figure = Panels(
        height=0.9 + 0.175 * len(table),
        width=4.6,
        alt="A shaded table of normalised scores, with the columns "
        f"{', '.join(table.columns)}. From the best row down: "
        + "; ".join(f"{_name(row)} {v:.2f}" for row, v in table["MEAN"].items()),
    )
    (ax,) = figure.axes
    colours = style.MAGNITUDE.with_extremes(bad="white")
    ax.imshow(table.to_numpy(), cmap=colours, vmin=0.6, vmax=1.05, aspect="auto")
    marked = marks.reindex(columns=table.columns, fill_value="").to_numpy()
    for (row, column), value in np.ndenumerate(table.to_numpy()):
        mark = marked[row, column]
        text = "–" if np.isnan(value) else f"{100 * value:z.0f}".replace("-", "−")
        weight = "bold" if mark else "normal"
        ax.text(
            column,
            row + 0.06,
            text,
            weight=weight,
            size=9 if len(text) < 4 else 7.5,  # so that it stays inside its cell
            ha="center",
            va="center",
            in_layout=False,
        )
        if mark == "best":
            corner = column - 0.5, row - 0.5
            ax.add_patch(Rectangle(corner, 1, 1, fill=False, lw=1, clip_on=False))
    ax.axvline(table.columns.get_loc("MEAN") - 0.5, color="white", lw=3, zorder=0.5)
    _label_grid(ax, [_name(row) for row in table.index], list(table.columns))
    ax.tick_params(axis="x", rotation=90)
    return figure


def rank_table(ranks: "DataFrame") -> Panels:
    """Draw how often each learner takes each rank, in percent."""
    figure = Panels(
        height=2.9,
        alt="A shaded table of learners against ranks, dark near its diagonal. "
        f"{ranks[1].idxmax()} comes first in {ranks[1].max():.0%} of the resamples.",
    )
    (ax,) = figure.axes
    ax.imshow(ranks.to_numpy(), cmap=style.MAGNITUDE, vmin=0, vmax=1, aspect="auto")
    for (row, column), share in np.ndenumerate(ranks.to_numpy()):
        if round(100 * share):
            diagram.label(ax, (column, row), f"{100 * share:.0f}", size=9)
    _label_grid(ax, list(ranks.index), list(ranks.columns))
    ax.set_title("rank")
    return figure


def beside_the_paper(ours: "DataFrame", paper: "DataFrame") -> Panels:
    """Draw our scores against the paper's: the means of the rows, then every entry."""
    figure = Panels(
        2,
        height=3.3,
        alt="Two scatter plots of our normalised scores against the paper's, along "
        "the diagonal. The row means lie closer to it than the single entries do.",
    )
    left, right = figure.axes
    for index, (calibration, title) in enumerate(CALIBRATIONS.items()):
        x, y = (table.xs(calibration, level="calibration") for table in (paper, ours))
        left.scatter(x.mean(axis=1), y.mean(axis=1), s=18, label=title, **_look(index))
        right.scatter(x.to_numpy(), y.to_numpy(), s=7, alpha=0.7, **_look(index))
    for ax, title in zip(figure.axes, ["row means", "single entries"], strict=True):
        ends = max(0.1, min(ax.get_xlim()[0], ax.get_ylim()[0])), 1.02
        ax.plot(ends, ends, color=style.FAINT, zorder=0)
        ax.set(xlim=ends, ylim=ends, xlabel="the paper", ylabel="ours", title=title)
    style.legend(left, loc="upper left")
    return figure


def cost_and_merit(seconds: "Series", merit: "Series") -> Panels:
    """Draw each learner's mean score beside the time that its grid took."""
    figure = Panels(
        height=3.0,
        alt="Bars of processor time for each learner's grid, from the best learner "
        f"down. {seconds.idxmax()} takes the longest.",
    )
    (ax,) = figure.axes
    bars = ax.barh(range(len(merit)), seconds[merit.index], color=style.GREY)
    ax.bar_label(bars, fmt="{:.1f}", padding=3, size=9)
    ax.set_yticks(range(len(merit)), [f"{k}  {v:.2f}" for k, v in merit.items()])
    ax.set(xlabel="processor seconds a trial", ylabel="learner and mean score")
    ax.set(xmargin=0.12, ylim=(len(merit) - 0.4, -0.6))
    return figure


def areas_by_split(areas: Mapping[str, Floats]) -> Panels:
    """Draw each trial's ROC area, and their mean, for each way of splitting."""
    figure = Panels(
        height=2.4,
        alt="A row of dots for each split, one dot for each trial's ROC area. "
        + "; ".join(
            f"{name}: from {each.min():.2f} to {each.max():.2f}"
            for name, each in areas.items()
        ),
    )
    (ax,) = figure.axes
    for row, each in enumerate(areas.values()):
        rows = row + np.linspace(-0.2, 0.2, len(each))  # so that equal areas show
        ax.scatter(each, rows, s=14, color=style.GREEN)
        ax.vlines(each.mean(), row - 0.33, row + 0.33, color=style.INK)
    ax.set_yticks(range(len(areas)), list(areas))
    ax.set(xlabel="test ROC area", xlim=(0.45, 1.02), ylim=(len(areas) - 0.5, -0.5))
    return figure


@cache
def _by_metric() -> "DataFrame":
    import pandas as pd

    file = material("book/07-comparison/results") / "by_metric.csv"
    return pd.read_csv(file, index_col=["model", "calibration"])


@explorer(
    metric=Choice("Metric", COLUMNS, default="RMS"),
    order=Choice("Rank by", ["raw output", "best calibration"], default="raw output"),
)
def ranking_explorer(metric: str, order: str) -> Panels:
    """Draw the ten learners in order of one column of the table by metric."""
    scores = _by_metric()[metric].unstack()
    merit = scores["none"] if order == "raw output" else scores.max(axis=1)
    scores = scores.loc[merit.sort_values(ascending=False, kind="stable").index]
    figure = Panels(
        height=3.4,
        alt=f"By {metric} with {order}, the order is {', '.join(scores.index)}.",
    )
    (ax,) = figure.axes
    rows, floor = np.arange(len(scores)), 0.2
    ax.hlines(rows, floor, scores.max(axis=1), color=style.FAINT, linewidth=1)
    for index, (calibration, title) in enumerate(CALIBRATIONS.items()):
        values = scores[calibration]
        look = {**_look(index), "markersize": 8 - 2 * index, "linestyle": "none"}
        ax.plot(values.where(values >= floor), rows, label=title, **look)
        for row in rows[values < floor]:
            text = f"← {title} {values.iloc[row]:.2f}".replace("-", "−")
            ax.text(floor + 0.005, row - 0.08, text, size=9)
    ax.set_yticks(rows, scores.index)
    ax.set(xlim=(floor, 1), ylim=(len(rows) - 0.4, -0.6))
    ax.set_xlabel(f"normalised score, {metric}")
    style.legend(ax, loc="lower center", bbox_to_anchor=(0.5, 1), ncols=3)
    return figure


def _look(index: int) -> dict[str, Any]:
    return {"color": style.SERIES_COLOURS[index], "marker": "osD"[index]}


def _name(row: tuple[str, str]) -> str:
    return f"{row[0]} {CALIBRATIONS[row[1]]}"


def _label_grid(ax: Axes, rows: list[str], columns: list[str]) -> None:
    ax.set_yticks(range(len(rows)), rows)
    ax.set_xticks(range(len(columns)), columns)
    ax.tick_params(length=0, labeltop=True, labelbottom=False)
    ax.spines[:].set_visible(False)
