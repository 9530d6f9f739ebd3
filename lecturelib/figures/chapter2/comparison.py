"""Shifting the decision beside weighting the training."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from lecturelib._typing import Floats, Ints
from lecturelib.figures import style
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import evaluate_on_plane, plot_classes

# results[inputs][method] has a row for each split and a column for each cost ratio.
Results = Mapping[str, Mapping[str, Floats]]

SERIES = {"NB shifted": 2, "LR shifted": 1, "LR weighted": 0}


def shifted_and_weighted(
    X: Floats,
    y: Ints,
    posterior: Callable[[Floats], Floats],
    plain: Any,
    weighted: Any,
    theta: float,
) -> Panels:
    """Draw the true contours of a posterior, and three boundaries for one threshold."""
    figure = Panels(
        2,
        height=3.6,
        alt="Left, the true contours of probability fan out from the origin. Right, "
        "the shifted boundary stays parallel to the diagonal, while the weighted one "
        "turns part of the way towards the Bayes boundary.",
    )
    left, right = figure.axes
    for ax in figure.axes:
        ax.set(xlim=(0.001, 1), ylim=(0.001, 1), xlabel="$x_1$", ylabel="$x_2$")
    plot_classes(left, X[:300], y[:300], names=["class 0", "class 1"], size=12)
    style.legend_below(left)
    levels = [theta, 0.5, 1 - theta]
    x1, x2, truth = evaluate_on_plane(left, posterior)
    lines = left.contour(x1, x2, truth, levels, colors=style.INK, linewidths=1.2)
    places = [(0.8, 0.38), (0.72, 0.72), (0.38, 0.8)]
    for text in left.clabel(lines, fontsize=10, manual=places):
        text.set(zorder=5, bbox={"facecolor": "white", "edgecolor": "none", "pad": 1})
    left.set_title("the true posterior")

    tints = [style.tint(colour) for colour in style.CLASS_COLOURS[:2]]
    right.contourf(x1, x2, truth, [-1, theta, 2], colors=tints)
    right.fill([], [], color=tints[1], label="Bayes rule flags")
    boundaries = [
        ("plain", plain, 0.5, 5),
        ("shifted", plain, theta, 1),
        ("weighted", weighted, 0.5, 0),
    ]
    ends = np.array([0.0, 1.0])
    for name, model, level, index in boundaries:
        (w1, w2), w0 = model.coef_[0], model.intercept_[0]
        line = (np.log(level / (1 - level)) - w0 - w1 * ends) / w2
        right.plot(ends, line, label=name, **style.series(index))
    right.set_title("boundaries of logistic regression")
    style.legend_below(right)
    return figure


def loss_by_split(results: Results, column: int, flag_all: float) -> Panels:
    """Draw every split's test loss for every method, at one cost ratio."""
    figure = Panels(
        len(results),
        alt="The test loss of five methods on each split. With two inputs, the three "
        "that use the costs are alike, and far better than the two that do not. With "
        "thirty, shifting hardly helps naive Bayes.",
    )
    jitter = np.random.default_rng(0)
    largest = max(
        v[:, column].max() for each in results.values() for v in each.values()
    )
    for ax, (inputs, methods) in zip(figure.axes, results.items(), strict=True):
        for row, (name, losses) in enumerate(methods.items()):
            values = losses[:, column]
            colour = style.series(SERIES.get(name, 5))["color"]
            heights = row + jitter.uniform(-0.25, 0.25, len(values))
            ax.scatter(values, heights, s=7, color=colour, alpha=0.45, linewidths=0)
            ax.vlines(values.mean(), row - 0.38, row + 0.38, color=style.INK)
        ax.axvline(flag_all, color=style.GREY, linewidth=1, linestyle=":")
        ax.text(flag_all + 0.02, len(methods) - 0.7, "flag all", fontsize=9)
        ax.set_yticks(range(len(methods)), [n.replace(" ", "\n") for n in methods])
        ax.set(xlim=(0, 1.03 * largest), ylim=(len(methods) - 0.5, -0.5))
        ax.set(title=inputs, xlabel="average loss on the test set")
    return figure


def loss_by_ratio(results: Results, ratios: Sequence[float], flag_all: float) -> Panels:
    """Draw the mean and the spread of the test loss as the cost of a miss grows."""
    figure = Panels(
        len(results),
        alt="Test loss against the cost of a miss. With two inputs, all three "
        "methods stay below the loss of flagging everyone. With thirty, the loss of "
        "naive Bayes rises far above it.",
    )
    for ax, (inputs, methods) in zip(figure.axes, results.items(), strict=True):
        for name, index in SERIES.items():
            look = style.series(index)
            low, high = np.quantile(methods[name], [0.1, 0.9], axis=0)
            ax.fill_between(ratios, low, high, color=look["color"], alpha=0.15, lw=0)
            ax.plot(ratios, methods[name].mean(axis=0), label=name, **look)
        ax.axhline(flag_all, color=style.GREY, linewidth=1, linestyle=":")
        ax.text(1.05 * ratios[0], 1.12 * flag_all, "flag all", fontsize=9)
        ax.set(xscale="log", yscale="log", ylim=(0.008, 5), title=inputs)
        ax.set(xlabel="cost of a miss, in false alarms", ylabel="average loss")
        ax.set_xticks(ratios, [f"{ratio:g}" for ratio in ratios])
        ax.set_yticks([0.01, 0.1, 1], ["0.01", "0.1", "1"])
        ax.tick_params(axis="x", which="minor", bottom=False)
        style.legend(ax, loc="lower right")
    return figure


def loss_by_threshold(
    thresholds: Floats, losses: Mapping[str, Floats], theta: float
) -> Panels:
    """Draw each model's test loss, a row for each split, against its threshold."""
    figure = Panels(
        alt="Test loss against the threshold, on a logarithmic axis. Logistic "
        "regression is best near the theoretical threshold. Naive Bayes is "
        "poor there, and is best at a threshold of about one in a million."
    )
    (ax,) = figure.axes
    for name, table in losses.items():
        look = style.series(SERIES[f"{name} shifted"])
        low, high = np.quantile(table, [0.1, 0.9], axis=0)
        ax.fill_between(thresholds, low, high, color=look["color"], alpha=0.15, lw=0)
        ax.plot(thresholds, table.mean(axis=0), label=name, **look)
    ax.axvline(theta, color=style.INK, linewidth=1, linestyle=":")
    ax.text(theta / 1.4, 0.66, rf"$\theta = {theta:g}$", ha="right")
    ax.set(xscale="log", ylim=(0, 0.72), xlim=(thresholds.min(), 1))
    ax.set(xlabel="threshold on the model's probability", ylabel="average loss")
    style.legend(ax, loc="lower left", ncols=2)
    return figure
