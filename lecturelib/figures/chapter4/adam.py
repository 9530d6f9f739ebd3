"""Adam's steps, and the choice of a learning rate."""

from collections.abc import Callable

import numpy as np
from matplotlib.ticker import PercentFormatter

from lecturelib._typing import ArrayLike, Floats
from lecturelib.figures import Choice, Panels, Slider, explorer, style
from lecturelib.plain.training import Adam

ETA, STEPS = 0.1, 60
START = np.array([-2.0, 0.7])  # along the valley, and across it


def first_steps(sizes: dict[str, Floats]) -> Panels:
    """Draw the sizes of some steps, in units of η, against the number of the step."""
    figure = Panels(
        alt="With bias correction every step has size eta. Without it the first step "
        "is three times as large, the twelfth is over six times as large, and the "
        "size returns to eta only after thousands of steps.",
        height=2.7,
    )
    (ax,) = figure.axes
    for index, (name, size) in enumerate(sizes.items()):
        ax.plot(np.arange(len(size)) + 1, size, label=name, **style.series(index))
    ax.set(xscale="log", xlabel="Step $t$", ylabel=r"Size of the step / $\eta$", ylim=0)
    style.legend(ax, loc="upper right")
    return figure


def _descend(step: Callable[[Floats], Floats], H: Floats, start: Floats) -> Floats:
    """Return the path of an optimiser on the loss wᵀHw / 2."""
    path = [start]
    for _ in range(STEPS):
        path.append(path[-1] + step(H @ path[-1]))
    return np.array(path)


def _valley(kappa: float, degrees: float) -> tuple[Floats, dict[str, Floats]]:
    """Return the loss's matrix H, and each optimiser's path."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    turn = np.array([[cos, -sin], [sin, cos]])
    H = turn @ np.diag([1, kappa]) @ turn.T
    steps = {"Gradient descent": lambda g: -ETA * g, "Adam": Adam(ETA).step}
    return H, {name: _descend(step, H, turn @ START) for name, step in steps.items()}


@explorer(
    kappa=Slider(
        "Curvature κ", [1, 2, 5, 10, 15, 18, 21, 50, 100], default=21, stops=5
    ),
    degrees=Choice("Valley turned by", [0, 45], format="{}°".format),
)
def adam_explorer(kappa: float, degrees: float) -> Panels:
    """Gradient descent and Adam in a valley."""
    H, paths = _valley(kappa, degrees)
    ends = {name: np.linalg.norm(path[-1]) for name, path in paths.items()}
    results = {
        name: f"ends {end:.3f} from the minimum" if end < 10 else "diverges"
        for name, end in ends.items()
    }
    figure = Panels(
        2,
        alt=f"Two paths in a valley of curvature {kappa}, turned by {degrees} degrees. "
        + " ".join(f"{name} {result}." for name, result in results.items()),
        height=3.2,
    )
    grid = np.stack(np.meshgrid(*2 * [np.linspace(-2.4, 2.4, 120)]))
    loss = np.einsum("iab,ij,jab->ab", grid, H, grid) / 2
    for index, (ax, name) in enumerate(zip(figure.axes, paths, strict=True)):
        ax.contour(*grid, loss, 0.1 * 3.0 ** np.arange(8), colors=style.FAINT)
        far = np.flatnonzero(np.abs(paths[name]).max(axis=1) > 2.4)
        path = paths[name][: far[0] + 1] if far.size else paths[name]
        ax.plot(*path.T, ".-", color=style.SERIES_COLOURS[index], ms=4, lw=0.9)
        ax.plot(*path[0], "o", color=style.INK, markerfacecolor="white")
        ax.plot(0, 0, "+", color=style.PURPLE, markersize=12, markeredgewidth=2)
        ax.set(xlim=(-2.4, 1.6), ylim=(-1.7, 1.7), aspect="equal", yticks=[-1, 0, 1])
        ax.set(xlabel="$w_1$", ylabel="$w_2$", title=f"{name}\n{results[name]}")
    return figure


def rate_search(errors: dict[str, tuple[ArrayLike, ArrayLike]]) -> Panels:
    """Draw each method's validation errors against its rates, and ring the least."""
    figure = Panels(
        alt="Validation error against the learning rate, for three methods. Each has "
        "its least error between its smallest and its largest rate. Adam's best rate "
        "is much smaller than that of SGD.",
        height=3.3,
    )
    (ax,) = figure.axes
    for index, (name, pair) in enumerate(errors.items()):
        rates, error = np.asarray(pair)
        look = style.series(index)
        look.update(linestyle="--", marker="os^"[index % 3])
        ax.plot(rates, error, label=name, markersize=5, **look)
        best = error.argmin()
        ax.scatter(rates[best], error[best], 170, "none", edgecolors=look["color"])
    ax.set(xscale="log", xlabel=r"Learning rate $\eta$", ylabel="Validation error")
    ax.set(ylim=(0.04, 0.12), yticks=np.arange(4, 13, 2) / 100)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    style.legend(ax, loc="upper left")
    return figure
