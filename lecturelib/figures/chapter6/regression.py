"""The ε-insensitive loss and its tube."""

import numpy as np

from lecturelib.datasets import make_sine
from lecturelib.figures import Choice, Panels, Slider, diagram, explorer, style
from lecturelib.figures.chapter6._common import ring
from lecturelib.models.svm.svr import SVR

TUBE = style.tint(style.GREEN, 0.2)


def tube() -> Panels:
    figure = Panels(
        2,
        alt="Left: the ε-insensitive loss is zero near zero and then rises in straight "
        "lines, while half the squared loss is a parabola. Right: a curve inside a "
        "tube of half-height ε; one point above and one below it have slack.",
    )
    left, right = figure.axes
    r = np.linspace(-2.5, 2.5, 201)
    left.axvspan(-0.6, 0.6, ymax=0.75, color=TUBE, linewidth=0)
    left.plot(r, np.maximum(0, abs(r) - 0.6), label="ε-insensitive", **style.series(0))
    left.plot(r, r**2 / 2, label="half squared", **style.series(2))
    left.set_xticks([-0.6, 0, 0.6], [r"$-\epsilon$", "0", r"$\epsilon$"])
    left.set(xlabel=r"Residual $y - f(\mathbf{x})$", ylabel="Loss", yticks=[0])
    style.legend(left, loc="upper center")

    right.fill_between(r, np.tanh(r) - 0.6, np.tanh(r) + 0.6, color=TUBE, linewidth=0)
    right.plot(r, np.tanh(r), color=style.INK)
    x = np.array([-2.2, -1.6, -1.0, -0.5, 0.2, 0.9, 1.3, 1.7])
    residual = np.array([0.3, -0.35, 1.6, -0.6, 0.3, -1.6, 0.6, -0.3])
    points = np.column_stack([x, np.tanh(x) + residual])
    right.scatter(x, points[:, 1], s=14, color=style.INK, zorder=3)
    ring(right, points[abs(residual) >= 0.6])
    for at, start, end, text in [
        (-1.0, 0.6, 1.5, r"$\xi$"),
        (0.9, -0.6, -1.5, r"$\hat\xi$"),
        (2.1, 0.0, 0.6, r"$\epsilon$"),
    ]:
        f = np.tanh(at)
        diagram.arrow(right, (at, f + start), (at, f + end), arrowstyle="<|-|>")
        diagram.label(right, (at + 0.22, f + (start + end) / 2 + 0.05 * end), text)
    right.set(xlabel="$x$", ylabel="$y$", xticks=[], yticks=[])
    return figure


@explorer(
    epsilon=Slider("ε", np.linspace(0, 1, 21), default=0.3, stops=6),
    C=Choice("C", [0.1, 3, 1000], default=3),
)
def tube_explorer(epsilon: float, C: float) -> Panels:
    """A noisy sine, and the tube that support vector regression lays along it."""
    X, y = make_sine(40, random_state=0)
    model = SVR(C=C, epsilon=epsilon, gamma=5).fit(X, y)
    grid = np.linspace(-1, 1, 200)
    f, truth = model.predict(grid[:, None]), np.sin(np.pi * grid)
    summary = (
        f"{len(model.support_)} support vectors\n"
        f"RMS distance from the sine {np.sqrt(np.mean((f - truth) ** 2)):.2f}"
    )
    figure = Panels(
        alt=f"Forty points about a sine, with ε = {epsilon:.2f} and C = {C}: "
        + summary.replace("\n", ", "),
        height=3.7,
    )
    (ax,) = figure.axes
    ax.fill_between(grid, f - epsilon, f + epsilon, color=TUBE, linewidth=0)
    ax.plot(grid, f, label="$f(x)$", **style.series(0))
    ax.plot(grid, truth, label=r"$\sin \pi x$", **style.series(2))
    ax.scatter(X, y, s=12, color=style.INK, zorder=3)
    ring(ax, np.column_stack([X, y])[model.support_], label="support vector")
    ax.set(xlabel="$x$", ylabel="$y$", ylim=(-1.8, 1.8), title=summary)
    ax.set_xticks([-1, -0.5, 0, 0.5, 1])
    style.legend_below(ax, 3)
    return figure
