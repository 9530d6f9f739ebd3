"""The L1 penalty beside the L2 penalty: one weight, and whole paths."""

from collections.abc import Mapping, Sequence

import numpy as np

from lecturelib._typing import Floats
from lecturelib.figures import style
from lecturelib.figures.panels import Panels
from lecturelib.plain.optimisers import soft_threshold


def soft_thresholding() -> Panels:
    """Draw ½ (w − a)² + |w|, and the best w for each a under both penalties."""
    figure = Panels(
        2,
        height=3.3,
        alt="First, two curves that each have a corner at w = 0. For a = 0.6 the "
        "corner is the minimum; for a = 2 the minimum is at w = 1. Second, the best "
        "weight against a: a line through the origin for the L2 penalty, and for the "
        "L1 penalty a line that is flat at zero between −1 and 1.",
    )
    left, right = figure.axes
    w = np.arange(-100, 251) / 100
    left.axvline(0, color=style.FAINT, zorder=0)
    for i, a in enumerate([0.6, 2]):
        objective = (w - a) ** 2 / 2 + np.abs(w)
        left.plot(w, objective, label=f"$a$ = {a}", **style.series(i))
        left.plot(
            w[objective.argmin()], objective.min(), "o", color=style.SERIES_COLOURS[i]
        )
    left.set(xlabel="$w$", ylabel="loss + L1 penalty", ylim=(0, 3.5))
    left.set_title("A corner at zero")
    values = np.arange(-30, 31) / 10
    right.plot(values, soft_threshold(values, 1), label="L1", **style.series(0))
    right.plot(values, values / 2, label="L2", **style.series(2))
    right.plot(values, values, ":", color=style.GREY, lw=1, label="no penalty")
    right.set(xlabel="$a$", ylabel="best $w$", title="Soft thresholding")
    style.legend_below(left)
    style.legend_below(right, ncols=3)
    return figure


def regularisation_paths(
    lams: Floats, paths: Mapping[str, Sequence[Floats]], names: Sequence[str]
) -> Panels:
    """Draw a panel a penalty; `paths[penalty]` has a row of weights for each λ.

    The four inputs that the first path uses most often are named.
    """
    figure = Panels(
        len(paths),
        height=3.5,
        alt="Ten weights against the strength of the penalty. Under the L1 penalty "
        "they reach zero one after another, and stay there. Under the L2 penalty they "
        "all become small, but none stays at zero.",
    )
    weights = np.array(list(paths.values()))
    named = np.argsort(-np.count_nonzero(weights[0], axis=0), kind="stable")[:4]
    limits = (weights.min() - 0.05, weights.max() + 0.05)
    for ax, title, path in zip(figure.axes, paths, weights, strict=True):
        ax.plot(lams, np.delete(path, named, axis=1), color=style.GREY, lw=0.8)
        for i, j in enumerate(named):
            ax.plot(lams, path[:, j], label=names[j], **style.series(i))
        ax.set(title=title, xscale="log", xlabel=r"penalty $\lambda$")
        ax.set(ylabel="weight", ylim=limits)
        ax.minorticks_off()
        style.legend_below(ax, ncols=4)
    return figure
