"""Naive Bayes on real inputs: normal curves, kernel estimates and intervals."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Ellipse

from lecturelib._typing import Array, Floats
from lecturelib.datasets import load_indian_pines
from lecturelib.figures import style
from lecturelib.figures.controls import Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_boundary, plot_classes
from lecturelib.models import GaussianNB, KernelNB

BAND = 72  # the column of Indian Pines that the chapter studies
BRIGHTNESS = f"brightness in band {BAND + 1}"
SPAN = (2000, 6000)
COVERS = ("other", "soybean")


def gaussian_boundaries(
    models: Mapping[str, GaussianNB], X: Floats, y: Array, names: Sequence[str]
) -> Panels:
    """Draw each model's boundary, and its classes at two standard deviations."""
    figure = Panels(
        len(models),
        height=3.3,
        alt="Benign and malignant lumps in a plane, each class with an upright "
        "ellipse. With variances per class the ellipses differ in size and the "
        "boundary curves; with shared variances they match and the boundary is "
        "straight.",
    )
    for ax, (title, model) in zip(figure.axes, models.items(), strict=True):
        ax.set(title=title, xlabel=names[0], ylabel=names[1])
        plot_classes(ax, X, y, size=13, names=["benign", "malignant"])
        plot_boundary(ax, model)
        for mu, var in zip(model.theta_, model.var_, strict=True):
            outline = Ellipse(mu, *4 * np.sqrt(var), fill=False, zorder=4)
            outline.set(edgecolor=style.INK, linestyle="--")
            ax.add_patch(outline)
        style.legend_below(ax)
    return figure


@cache
def _band() -> tuple[Floats, Array]:
    pines = load_indian_pines()
    return pines.X[:, BAND].copy(), pines.y


def _observed_shares(ax: Axes, x: Floats, y: Array) -> None:
    """Mark the share of class 1 in each bin that holds at least 20 examples."""
    counts, edges = np.histogram(x, 50, SPAN)
    full = counts >= 20
    middles = (edges[1:] + edges[:-1])[full] / 2
    shares = np.histogram(x[y == 1], edges)[0][full] / counts[full]
    ax.plot(middles, shares, "o", color=style.GREY, ms=3, label="all pixels")
    ax.set(xlim=SPAN, ylim=(-0.03, 1.03), xlabel=BRIGHTNESS, ylabel="$P$(soybean$|x$)")


@explorer(
    h=Slider(
        "Bandwidth h", [5, 10, 20, 40, 60, 100, 150, 250, 400, 700, 1200], default=100
    )
)
def bandwidth_explorer(h: float) -> Panels:
    """Draw kernel estimates from 300 pixels, and the posterior that they imply."""
    figure = Panels(
        2,
        height=3.3,
        alt=f"Kernel density estimates of two classes with bandwidth {h}, over "
        "histograms of all the pixels, and the resulting probability of soybean. Small "
        "bandwidths give spikes, and large ones flatten the peaks.",
    )
    left, right = figure.axes
    x, y = _band()
    rows = np.random.default_rng(0).choice(len(y), 300, replace=False)
    model = KernelNB(bandwidth=h).fit(x[rows, None], y[rows])
    grid = np.linspace(*SPAN, 800)[:, None]
    densities = np.exp(model.predict_joint_log_proba(grid)) / model.class_prior_
    for k, name in enumerate(COVERS):
        heights, edges = np.histogram(x[y == k], 50, SPAN, density=True)
        left.stairs(
            1000 * heights, edges, fill=True, color=style.CLASS_COLOURS[k], alpha=0.2
        )
        left.plot(grid, 1000 * densities[:, k], label=name, **style.class_line(k))
    left.set(xlim=SPAN, ylim=(0, 3), xlabel=BRIGHTNESS, ylabel="density × 1000")
    left.set_title(f"Class densities, $h$ = {h}")
    _observed_shares(right, x, y)
    right.plot(grid, model.predict_proba(grid)[:, 1], label="model", **style.series(0))
    right.set_title("Posterior")
    style.legend_below(left)
    style.legend_below(right)
    return figure


def three_forms(models: Mapping[str, Any], x: Floats, y: Array) -> Panels:
    """Draw each one-input model's posterior over the shares seen in all the data."""
    figure = Panels(
        len(models),
        alt="The probability of soybean against brightness, three times. The normal "
        "model is one smooth hump that misses the observed shares, the kernel model "
        "follows their peaks, and the discretised model has three flat levels.",
    )
    grid = np.linspace(*SPAN, 800)[:, None]
    for ax, (title, model) in zip(figure.axes, models.items(), strict=True):
        _observed_shares(ax, x, y)
        ax.plot(grid, model.predict_proba(grid)[:, 1], **style.series(0))
        ax.set(title=title, xlabel="brightness")
    return figure


def xor_marginals(X: Floats, y: Array) -> Panels:
    """Draw XOR, and the histograms of each input alone."""
    figure = Panels(
        3,
        alt="The four clusters of XOR, then histograms of each input alone, in which "
        "the two classes have the same two peaks.",
    )
    plane, *alone = figure.axes
    plot_classes(plane, X, y, size=7)
    plane.set_title("Both inputs")
    for j, ax in enumerate(alone):
        for k in (0, 1):
            counts, edges = np.histogram(X[y == k, j], 16, (-2, 2))
            ax.stairs(counts, edges, linewidth=1.6, **style.class_line(k))
        ax.set(title=f"$x_{j + 1}$ alone", xlabel=f"$x_{j + 1}$", ylabel="examples")
    return figure
