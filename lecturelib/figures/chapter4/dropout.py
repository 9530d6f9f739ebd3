"""The networks that dropout trains, and its effect on overfitting."""

from itertools import product

import numpy as np

from lecturelib._typing import ArrayLike, Floats
from lecturelib.figures import Panels, style
from lecturelib.figures.diagram import arrow, blank, node
from lecturelib.plain.dropout import dropout


def dropout_masks() -> Panels:
    """Draw a network with two random masks on its hidden layer, and with none."""
    figure = Panels(
        3,
        alt="A network with six hidden units, three times. In each of two training "
        "steps, different units are removed and the others are multiplied by 2. For "
        "prediction all six are used, multiplied by 1.",
    )
    rng = np.random.default_rng(0)
    uses = {"One training step": 0.5, "Another step": 0.5, "Prediction": 0}
    inputs, output = [(0.0, -1.0), (0.0, 1.0)], (4.4, 0.0)
    for ax, (title, p) in zip(figure.axes, uses.items(), strict=True):
        blank(ax, (-0.6, 5), (-3.1, 3.1))
        ax.set_title(title)
        for at in [*inputs, output]:
            node(ax, at, "", radius=0.3)
        for i, factor in enumerate(dropout(np.ones(6), p, rng)):
            at, fill = (2.2, 2.5 - i), style.tint(style.GREEN) if factor else "white"
            node(ax, at, f"×{factor:g}", radius=0.43, fill=fill, fontsize=8.5)
            if factor:
                for start, end in [*product(inputs, [at]), (at, output)]:
                    arrow(ax, start, end, gaps=(0.4, 0.45), colour=style.GREY)
    return figure


def dropout_curves(steps: ArrayLike, losses: dict[str, Floats]) -> Panels:
    """Draw losses of shape (training sets, steps, training or test), a panel each."""
    figure = Panels(
        len(losses),
        alt="Without dropout the training loss falls towards zero, while the test loss "
        "rises steeply. With dropout the training loss stays higher, and the test loss "
        "rises much less.",
    )
    for ax, (title, runs) in zip(figure.axes, losses.items(), strict=True):
        for part, name in enumerate(["Training", "Test"]):
            look, curves = style.series(part), runs[:, :, part]
            ax.plot(steps, np.median(curves, axis=0), label=name, **look)
            low, high = curves.min(axis=0), curves.max(axis=0)
            ax.fill_between(steps, low, high, color=look["color"], alpha=0.15, lw=0)
        ax.set(xscale="log", xlabel="Steps", ylabel="Mean cross-entropy", title=title)
        ax.set_ylim(0, 1.5)
        style.legend(ax, loc="upper left")
    return figure
