"""What networks with two inputs do to the plane."""

from functools import cache

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import Floats, Ints
from lecturelib.datasets.toy import make_xor
from lecturelib.figures import Choice, Panels, Slider, explorer, plot_classes, style
from lecturelib.figures.diagram import box
from lecturelib.figures.plane import shade_probability
from lecturelib.models import MLPClassifier
from lecturelib.plain.backprop import forward, objective, predict
from lecturelib.plain.network import Network

EPOCHS = [0, 1, 2, 4, 6, 7, 8, 9, 10, 30, 100]


def unit_outputs(net: Network, X: Floats, y: Ints) -> Panels:
    """Shade the plane by each of two hidden units, and by the output."""
    figure = Panels(
        3,
        alt="Each hidden unit is on above a diagonal line. The output is on in the "
        "band between the two lines, which holds the two positive clusters of "
        "XOR.",
    )
    for i, ax in enumerate(figure.axes):
        _square(ax, X, y, size=10)
        ax.set_title(["Hidden unit 1", "Hidden unit 2", "Output"][i])
    x1, x2 = np.meshgrid(*2 * [np.linspace(-2, 2, 150)])
    hidden = forward(net, np.column_stack([x1.ravel(), x2.ravel()]))[1][1]
    for ax, outputs in zip(figure.axes[:2], hidden.T, strict=True):
        x = outputs.reshape(x1.shape)
        ax.contourf(x1, x2, x, np.linspace(0, 1, 12), cmap=style.MAGNITUDE, vmax=1.8)
        ax.contour(x1, x2, x, [0.5], colors=style.GREY, linestyles="--")
    _shade(figure.axes[2], net)
    return figure


def hidden_planes(nets: dict[str, Network], X: Floats, y: Ints) -> Panels:
    """Draw each network's input plane beside the plane of its two hidden units."""
    figure = Panels(
        2 * len(nets),
        columns=2,
        alt="In a run that succeeds, the hidden layer brings two clusters of one class "
        "together, and a line separates the classes. In a run that fails, it brings "
        "clusters of different classes together.",
    )
    along = np.linspace(-2, 2, 200)
    for row, (name, net) in enumerate(nets.items()):
        inputs, hidden = figure.axes[2 * row : 2 * row + 2]
        _square(inputs, X, y)
        _shade(inputs, net)
        _hidden_lines(inputs, net)
        inputs.set_title(f"{name}: the inputs")
        hidden.set(xlim=(-0.06, 1.06), ylim=(-0.06, 1.06), aspect="equal")
        hidden.set(
            xlabel="$x_1(1)$", ylabel="$x_2(1)$", title=f"{name}: the hidden layer"
        )
        for level in np.linspace(-2, 2, 17):
            line = np.column_stack([along, np.full_like(along, level)])
            for points in (line, line[:, ::-1]):
                hidden.plot(
                    *forward(net, points)[1][1].T, color=style.GREY, linewidth=0.4
                )
        plot_classes(hidden, forward(net, X)[1][1], y, size=26)
        _count_corners(hidden, forward(net, X)[1][1], y)
        _shade(hidden, Network({1: net.W[2]}, {1: net.b[2]}))
    return figure


def boundaries(nets: dict[str, Network], X: Floats, y: Ints) -> Panels:
    """Draw each network's probabilities over the same training set."""
    figure = Panels(
        len(nets),
        alt="Without regularisation the boundary bends round single examples and the "
        "probabilities are extreme. With early stopping or weight decay it is smooth.",
    )
    for ax, (name, net) in zip(figure.axes, nets.items(), strict=True):
        plot_classes(ax, X, y, size=12)
        _shade(ax, net)
        ax.set_title(name)
    return figure


@explorer(
    units=Slider("Hidden units", [0, 1, 2, 3, 10], default=2, stops=3),
    epoch=Slider("Epoch", EPOCHS, default=100, stops=6),
    seed=Choice("Seed", [0, 1]),
)
def xor_explorer(units: int, epoch: int, seed: int) -> Panels:
    """The boundary of a network as it learns XOR online."""
    X, y, model, losses = _xor_run(units, seed)
    net = model.path_[epoch]
    right = np.mean((predict(net, X)[:, 0] > 0.5) == y)
    figure = Panels(
        2,
        alt=f"With {units} hidden units, after {epoch} epochs from seed {seed}, the "
        f"network classifies {right:.0%} of the XOR examples correctly.",
    )
    plane, curve = figure.axes
    _square(plane, X, y)
    _shade(plane, net)
    if units:
        _hidden_lines(plane, net)
    plane.set_title(f"{right:.0%} correct")
    curve.plot(losses, color=style.INK)
    curve.plot(epoch, losses[epoch], "o", color=style.GREEN, clip_on=False, zorder=3)
    curve.set_xscale("symlog", linthresh=10, linscale=1.5)
    curve.set_xticks([0, 5, 10, 30, 100], ["0", "5", "10", "30", "100"])
    curve.set(xlim=(0, 100), ylim=(0, 1.1), xlabel="Epoch", ylabel="Mean cross-entropy")
    return figure


@cache
def _xor_run(units: int, seed: int) -> tuple[Floats, Ints, MLPClassifier, list[float]]:
    X, y = make_xor(100, noise=0.25, random_state=0)
    model = MLPClassifier(
        units or (),
        "logistic",
        alpha=0,
        batch_size=1,
        learning_rate_init=0.5,
        momentum=0,
        max_iter=100,
        record_epochs=range(101),
        random_state=seed,
    ).fit(X, y)
    return (
        X,
        y,
        model,
        [objective(net, X, y) for net in model.path_.values()],
    )


def _square(ax: Axes, X: Floats, y: Ints, size: float = 18) -> None:
    ax.set(
        xlim=(-2, 2), ylim=(-2, 2), aspect="equal", xticks=[-1, 0, 1], yticks=[-1, 0, 1]
    )
    plot_classes(ax, X, y, size=size)


def _shade(ax: Axes, net: Network) -> None:
    shade_probability(ax, lambda P: predict(net, P)[:, 0], resolution=100)


def _hidden_lines(ax: Axes, net: Network) -> None:
    """Draw the line on which each hidden unit's z is zero."""
    for w, b in zip(net.W[1], net.b[1], strict=True):
        foot = -b * w / (w @ w)
        ends = foot + np.outer([-4, 4], [-w[1], w[0]]) / np.hypot(*w)
        ax.plot(*ends.T, color=style.GREY, linestyle="--", linewidth=1)


def _count_corners(ax: Axes, points: Floats, y: Ints) -> None:
    """Write how many of each class lie nearest each corner, since they pile up."""
    corners = points.round()
    for corner in np.unique(corners, axis=0):
        counts = np.bincount(y[(corners == corner).all(axis=1)], minlength=2)
        text = "\n".join(
            f"{n} {mark}" for n, mark in zip(counts, "●▲", strict=True) if n
        )
        box(ax, tuple(0.17 + 0.66 * corner), text, fontsize=9)
