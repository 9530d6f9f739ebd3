"""The logistic unit: why it squashes, what it minimises, and what it learns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy.special import expit, log_expit

from lecturelib._typing import Array, Floats
from lecturelib.figures import style
from lecturelib.figures.diagram import arrow
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_classes, shade_probability


def fits_to_labels(
    X: Floats,
    y: Array,
    fits: Mapping[str, Mapping[str, Any]],
    enlarge: tuple[float, float] | None = None,
) -> Panels:
    """Draw a panel for each kind of unit, with its fits to 0/1 labels on one input.

    `enlarge` is a range of the input, over which the first panel is drawn again.
    """
    panels = [(title, models, False) for title, models in fits.items()]
    if enlarge:
        title, models, _ = panels[0]
        panels.insert(1, (f"{title}, enlarged", models, True))
    figure = Panels(
        len(panels),
        alt="Labels against dose. One far positive example flattens the least-squares "
        "line and moves its crossing of one half. The logistic curve does not move.",
    )
    x = np.linspace(-1, X.max() + 1, 1000)[:, None]
    for ax, (title, models, enlarged) in zip(figure.axes, panels, strict=True):
        ax.axhline(0.5, color=style.FAINT, linewidth=1)
        plot_classes(ax, np.column_stack([X, y]), y, size=36)
        for index, (name, model) in enumerate(models.items()):
            logistic = hasattr(model, "predict_proba")
            f = model.predict_proba(x)[:, 1] if logistic else model.predict(x)
            look = style.series(index)
            ax.plot(x, f, label=name, **look)
            if enlarged:
                crossing = x[np.argmin(np.abs(f - 0.5)), 0]
                ax.axvline(crossing, color=look["color"], linestyle=":", linewidth=1)
        ax.set(xlabel="Dose $x$", ylabel="$y$ and $f(x)$", title=title)
        ax.set(ylim=(-0.2, 1.4), yticks=[0, 0.5, 1])
        if enlarged:
            ax.set_xlim(enlarge)
        else:
            style.legend(ax, loc="lower right")
    return figure


def two_losses() -> Panels:
    """Draw cross-entropy and squared error behind a sigmoid, for a positive example."""
    figure = Panels(
        2,
        alt="For very negative z, cross-entropy keeps rising and its slope nears 1 in "
        "size, while squared error levels off at one half and its slope nears 0.",
    )
    loss, gradient = figure.axes
    z = np.linspace(-6, 6, 200)
    f = expit(z)
    curves = {
        "cross-entropy": (-log_expit(z), 1 - f),
        "half squared error": ((1 - f) ** 2 / 2, (1 - f) ** 2 * f),
    }
    for index, (name, (value, slope)) in enumerate(curves.items()):
        loss.plot(z, value, label=name, **style.series(index))
        gradient.plot(z, slope, label=name, **style.series(index))
    loss.set(xlabel="$z$", ylabel="$J_n$", title="The loss when $y = 1$")
    gradient.set(xlabel="$z$", ylabel=r"$-\partial J_n / \partial z$")
    gradient.set(ylim=(-0.05, 1.3), title="The negative gradient")
    style.legend(loss)
    style.legend(gradient)
    return figure


def cancer_boundary(X: Floats, y: Array, w: Floats) -> Panels:
    """Draw a logistic unit with weights w, bias first, over two standardised inputs."""
    figure = Panels(
        alt="Benign and malignant lumps by radius and texture. A straight boundary "
        "divides them, with the weight vector at right angles to it.",
        height=3.9,
    )
    (ax,) = figure.axes
    ax.set(xlabel="Mean radius (standardised)", ylabel="Mean texture (standardised)")
    ax.set(xlim=(-2.6, 4.4), ylim=(-2.6, 4.4), aspect="equal")
    plot_classes(ax, X, y, names=["benign", "malignant"], size=20)
    shade_probability(ax, lambda points: expit(w[0] + points @ w[1:]))
    foot = np.array([-(w[0] - 2.1 * w[2]) / w[1], -2.1])
    tip = foot + 1.3 * w[1:] / np.hypot(*w[1:])
    arrow(ax, tuple(foot), tuple(tip))
    ax.text(tip[0] + 0.05, tip[1] - 0.1, "$(w_1, w_2)$")
    style.legend(ax, loc="upper right")
    return figure
