"""A computational graph, and the derivatives that pass through it."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from lecturelib._typing import ArrayLike
from lecturelib.figures import Choice, Panels, Slider, explorer, style
from lecturelib.figures.diagram import arrow, blank, box, label, node
from lecturelib.plain.autodiff import Variable, adjoints
from lecturelib.plain.forward_mode import Dual

W, B = 3, -4
RADIUS = 0.42
# Each node's place, and the side of its label: left, above or right.
PLACES = {
    "w": ((1.6, 0.0), 1),
    "b": ((-1.6, 0.0), -1),
    "a": ((0.1, 1.0), 0),
    "z": ((-1.6, 2.1), -1),
    "s": ((-1.6, 3.6), -1),
    "q": ((1.6, 3.6), 1),
    "J": ((0.0, 4.7), 1),
}
FORMULAS = {"a": "2w", "z": "a + b", "s": "z^2", "q": "w^2", "J": "s + q"}
EDGES = ["wa", "az", "bz", "zs", "wq", "sJ", "qJ"]


def _run(w: Any, b: Any) -> dict[str, Any]:
    """Return every node of the chapter's example, for either kind of number."""
    a = 2 * w
    z = a + b
    s = z * z
    q = w * w
    return {"w": w, "b": b, "a": a, "z": z, "s": s, "q": q, "J": s + q}


def _slope(edge: str) -> float:
    """Return an arrow's local derivative. No other path joins its two ends."""
    nodes = _run(Variable(W), Variable(B))
    return float(adjoints(nodes[edge[1]])[nodes[edge[0]]])


def _number(value: float) -> str:
    return f"{value:zg}".replace("-", "−")


def _sheet(ax: Axes) -> None:
    blank(ax, (-3.7, 3.7), (-0.6, 5.3))
    for name, value in _run(W, B).items():
        text, fill = f"${name}$\n{_number(value)}", style.tint(style.GREEN)
        fill = fill if name in FORMULAS else "white"
        node(ax, PLACES[name][0], text, radius=RADIUS, fill=fill, fontsize=9.5)


def _edge(ax: Axes, edge: str, text: str = "", **options: Any) -> None:
    start, end = (PLACES[name][0] for name in edge)
    arrow(ax, start, end, text, gaps=(RADIUS, RADIUS), along=0.45, **options)


def _beside(name: str) -> tuple[float, float]:
    (across, up), side = PLACES[name]
    return (across + 1.25 * side, up) if side else (across + 0.3, up + 0.85)


def computational_graph() -> Panels:
    """Draw the graph of J = (2w + b)² + w², with its values and local derivatives."""
    figure = Panels(
        alt="A graph with the inputs w and b at the bottom and the loss J at the top. "
        "Two paths lead from w to J: one through a, z and s, and one through q.",
        height=3.5,
    )
    (ax,) = figure.axes
    _sheet(ax)
    for edge in EDGES:
        _edge(ax, edge, _number(_slope(edge)), colour=style.GREY)
    for name, formula in FORMULAS.items():
        label(ax, _beside(name), f"${name} = {formula}$", fontsize=9.5)
    return figure


def _reverse(step: int) -> tuple[dict[str, float], str]:
    """Return the adjoints after some steps, and the node that was visited last."""
    visited = [*reversed(FORMULAS)][:step]
    bar = {"J": 1.0}
    for r in visited:
        for edge in [edge for edge in EDGES if edge[1] == r]:
            bar[edge[0]] = bar.get(edge[0], 0) + bar[r] * _slope(edge)
    return bar, visited[-1] if visited else ""


def _forward(step: int, by: str) -> tuple[dict[str, float], str]:
    """Return the tangents after some steps, and the node that was visited last."""
    visited = [*FORMULAS][:step]
    nodes = _run(Dual(W, by == "w"), Dual(B, by == "b"))
    dot = {name: float(nodes[name].dot) for name in ["w", "b", *visited]}
    return dot, visited[-1] if visited else ""


@explorer(
    step=Slider("Step", range(len(FORMULAS) + 1), default=len(FORMULAS)),
    mode=Choice("Mode", ["Reverse", "Forward from w", "Forward from b"]),
)
def graph_explorer(step: int, mode: str) -> Panels:
    """Both modes of automatic differentiation, a node at a time."""
    reverse = mode == "Reverse"
    known, visited = _reverse(step) if reverse else _forward(step, mode[-1])
    colour, accent = (style.PURPLE, "bar") if reverse else (style.ORANGE, "dot")
    found = ", ".join(f"{name}: {_number(value)}" for name, value in known.items())
    figure = Panels(
        alt=f"{mode}, after step {step}. The derivatives so far are {found}.",
        height=3.7,
    )
    (ax,) = figure.axes
    _sheet(ax)
    ax.set_title(f"{mode}: " + (f"visit ${visited}$" if visited else "the start"))
    for edge in EDGES:
        active = edge[1] == visited
        _edge(
            ax,
            edge[::-1] if reverse and active else edge,
            _number(_slope(edge)),
            colour=style.INK if active else style.GREY,
            linewidth=2.4 if active else 0.9,
        )
    for name, derivative in known.items():
        text = rf"$\{accent}{{{name}}}$ = {_number(derivative)}"
        box(ax, _beside(name), text, fill=style.tint(colour, 0.35), fontsize=9.5)
    return figure


def memory_by_depth(depths: ArrayLike, megabytes: dict[str, list[float]]) -> Panels:
    """Draw the peak memory of some computations against the number of layers."""
    figure = Panels(
        alt="The memory needed for the loss alone is the same at every depth. The "
        "memory needed for the gradient grows in proportion to the depth.",
        height=2.7,
    )
    (ax,) = figure.axes
    for index, (name, sizes) in enumerate(megabytes.items()):
        ax.plot(depths, sizes, marker="o", ms=4, label=name, **style.series(index))
    ax.set(xlabel="Hidden layers", ylabel="Peak memory (MB)", xlim=0, ylim=0)
    ax.set_xticks(np.asarray(depths))
    style.legend(ax, loc="upper left")
    return figure
