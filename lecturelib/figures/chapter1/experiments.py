"""Hold-out tests, the bootstrap and cross-validation."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.patches import Rectangle

from lecturelib._typing import ArrayLike, Floats
from lecturelib.figures import Panels, diagram, style


def training_and_test_error(sizes: Sequence[int], errors: Floats) -> Panels:
    """Plot errors of shape (sizes, splits, 2), the training error first."""
    figure = Panels(
        alt="Error against the number of training examples. The solid training error "
        "starts at zero and rises a little. The dashed test error starts far above it "
        "and falls."
    )
    (ax,) = figure.axes
    for k, name in enumerate(["training examples", "test examples"]):
        values, look = errors[:, :, k], style.series(k)
        low, high = np.quantile(values, [0.1, 0.9], axis=1)
        ax.fill_between(sizes, low, high, color=look["color"], alpha=0.15, lw=0)
        ax.plot(sizes, values.mean(axis=1), marker="o", label=f"on {name}", **look)
    ax.set(xscale="log", xlabel="number of training examples", ylabel="error")
    ax.set_xticks(sizes, map(str, sizes))
    ax.minorticks_off()
    style.legend(ax)
    return figure


def bootstrap_histograms(samples: Mapping[str, Floats]) -> Panels:
    """Draw each named set of bootstrap values, with its middle 95% marked."""
    figure = Panels(
        len(samples),
        height=2.6,
        alt=f"Histograms over bootstrap resamples of: {'; '.join(samples)}. Dashed "
        "lines enclose the middle 95% of each.",
    )
    for ax, (name, values) in zip(figure.axes, samples.items(), strict=True):
        ax.hist(values, 30, color=style.tint(style.GREEN, 0.55), edgecolor="white")
        low, high = np.quantile(values, [0.025, 0.975])
        for end in (low, high):
            ax.axvline(end, color=style.INK, linestyle="--", linewidth=1.2)
        if 0 < values.min() < np.ptp(values):
            ax.set_xlim(left=0)  # a difference is judged against zero
        ax.set(xlabel=name, ylabel="resamples", title=f"95%: {low:.3f} to {high:.3f}")
    return figure


def fold_diagram(k: int = 5) -> Panels:
    """Draw the rounds of k-fold cross-validation."""
    figure = Panels(
        height=2.3,
        alt=f"{k} copies of a data set cut into {k} folds. In each copy a different "
        "fold is the test set, and the others are the training set.",
    )
    (ax,) = figure.axes
    for row, fold in np.ndindex(k, k):
        tested = row == fold
        fill = style.tint(style.GREEN, 0.55) if tested else style.tint(style.GREY, 0.15)
        ax.add_patch(Rectangle((fold + 0.53, row + 0.6), 0.94, 0.8, facecolor=fill))
        diagram.label(ax, (fold + 1, row + 1), "test" if tested else "train")
    ticks = np.arange(1, k + 1)
    ax.set(xlim=(0.5, k + 0.5), ylim=(k + 0.5, 0.5), xticks=ticks, yticks=ticks)
    ax.set(xlabel="fold of the data", ylabel="round")
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0)
    return figure


def accuracies(
    results: Mapping[str, ArrayLike], *, truth: float | None = None
) -> Panels:
    """Draw a row of dots for each named set of estimates, and a bar at its mean."""
    values = [np.asarray(each, dtype=float) for each in results.values()]
    summary = "; ".join(
        f"{name}, from {each.min():.2f} to {each.max():.2f}"
        for name, each in zip(results, values, strict=True)
    )
    figure = Panels(height=2.3, alt=f"Rows of estimated accuracies: {summary}.")
    (ax,) = figure.axes
    for row, (name, each) in enumerate(zip(results, values, strict=True)):
        heights = row + np.linspace(-0.2, 0.2, len(each))
        ax.plot(each, heights, "o", color=style.GREEN, markersize=4, alpha=0.8)
        ax.vlines(each.mean(), row - 0.27, row + 0.27, color=style.INK, linewidth=2)
        place = ax.get_yaxis_transform()
        backing = {"facecolor": "white", "edgecolor": "none", "pad": 1}
        ax.text(0.02, row - 0.36, name, transform=place, bbox=backing)
    if truth is not None:
        ax.axvline(truth, color=style.GREY, linestyle=":", zorder=0)
        ax.text(truth, -0.68, "truth", color=style.GREY, ha="center", size=9)
        ax.set_xlim(0.25, 1.02)
    ax.set(ylim=(len(values) - 0.6, -0.62), yticks=[], xlabel="estimated accuracy")
    ax.spines["left"].set_visible(False)
    return figure
