"""Logistic regression as a model: its scales, its penalty and its entropy."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from scipy.special import expit

from lecturelib._typing import Array, Floats
from lecturelib.datasets import make_gaussians
from lecturelib.figures import style
from lecturelib.figures.controls import Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_boundary, plot_classes
from lecturelib.models.linear.logistic import LogisticRegression

PENALTIES = np.logspace(-3, 3, 25)


def odds_scales() -> Panels:
    """Draw equal steps in z as probability, odds and log-odds."""
    figure = Panels(
        3,
        alt="The same model on three scales: the probability is an S-shaped curve, the "
        "odds grow exponentially, and the log-odds are a straight line.",
    )
    x, marks = np.linspace(-4.3, 4.3, 200), np.arange(-4, 5)
    scales: list[tuple[str, str, Callable[[Floats], Floats]]] = [
        ("Probability", "$f$", expit),
        ("Odds", "$f/(1-f)$", np.exp),
        ("Log-odds", r"$\ln [f/(1-f)]$", np.positive),
    ]
    for ax, (title, name, scale) in zip(figure.axes, scales, strict=True):
        ax.plot(x, scale(np.log(2) * x), **style.series(0))
        ax.plot(marks, scale(np.log(2) * marks), "o", color=style.GREEN, ms=4)
        ax.set(title=title, xlabel="$x$", ylabel=name, xticks=marks[::2])
    return figure


def separable(objective: Callable[[Floats, float], Floats]) -> Panels:
    """Draw ever steeper sigmoids through two examples, and the objective J(w, λ)."""
    figure = Panels(
        2,
        height=3.3,
        alt="Left: sigmoids of growing steepness between two examples. Right: with no "
        "penalty the objective falls towards zero for ever; with a penalty it has a "
        "minimum.",
    )
    left, right = figure.axes
    x, w = np.linspace(-2, 2, 300), np.linspace(0, 6, 601)
    plot_classes(left, [[-1, 0], [1, 1]], [0, 1], size=60)
    for i, weight in enumerate([1, 3, 10]):
        left.plot(x, expit(weight * x), label=f"$w$ = {weight}", **style.series(i))
    left.set(xlabel="$x$", ylabel="$f(x)$", title="A steeper sigmoid fits better")
    for i, lam in enumerate([0, 0.1, 1]):
        J = objective(w, lam)
        right.plot(w, J, label=f"$\\lambda$ = {lam}", **style.series(i))
        if lam:
            right.plot(w[J.argmin()], J.min(), "o", color=style.SERIES_COLOURS[i])
    right.set(xlabel="$w$", ylabel="$J(w)$", ylim=(-0.05, 2))
    right.set_title("With a penalty, $J$ has a minimum")
    style.legend_below(left, ncols=3)
    style.legend_below(right, ncols=3)
    return figure


@cache
def penalty_path() -> tuple[Floats, Array, list[LogisticRegression]]:
    """Return a small separable sample, and a model for each of `PENALTIES`."""
    X, y = make_gaussians(
        24,
        [[-1.0, 0.0], [1.0, 0.0]],
        covariance=[[1, 0.88], [0.88, 1]],
        priors=[7 / 12, 5 / 12],
        random_state=0,
    )
    return X, y, [LogisticRegression(C=1 / lam).fit(X, y) for lam in PENALTIES]


@explorer(
    step=Slider(
        "Penalty λ",
        range(len(PENALTIES)),
        default=12,
        format=lambda step: f"{float(f'{PENALTIES[step]:.2g}'):g}",
        stops=13,
    )
)
def penalty_explorer(step: int) -> Panels:
    """Draw the boundary at one penalty, beside the weights at all of them."""
    X, y, models = penalty_path()
    model = models[step]
    figure = Panels(
        2,
        height=3.3,
        alt=f"With λ = {PENALTIES[step]:.2g}: two tilted classes and the fitted "
        "boundary, beside curves of the weights, which shrink towards zero as λ grows.",
    )
    left, right = figure.axes
    left.set(xlim=(-4, 4), ylim=(-3.5, 3.5))
    plot_classes(left, X, y, size=26, names=["$y=0$", "$y=1$"])
    plot_boundary(left, model, resolution=100)
    left.set_title(f"Training errors: {np.sum(model.predict(X) != y)} of {len(y)}")
    weights = np.array([[*each.intercept_, *each.coef_[0]] for each in models])
    right.axvline(PENALTIES[step], color=style.FAINT, linewidth=3)
    for j, path in enumerate(weights.T):
        right.plot(PENALTIES, path, label=f"$w_{j}$", **style.series(j))
        right.plot(PENALTIES[step], path[step], "o", color=style.SERIES_COLOURS[j])
    right.set(xscale="log", xlabel=r"penalty $\lambda$", ylabel="weight")
    right.minorticks_off()
    right.set_title(rf"$\|\mathbf{{w}}\|$ = {np.linalg.norm(model.coef_):.2f}")
    style.legend_below(left)
    style.legend_below(right, ncols=3)
    return figure


def lagrange_multiplier() -> Panels:
    """Draw the Lagrangian −(a² + b²) + w (a + 2b − 5) for three multipliers w."""
    figure = Panels(
        3,
        alt="Three panels of circular contours and the line a + 2b = 5. As the "
        "multiplier grows from 0 to 1 to 2, the centre of the circles moves from the "
        "origin to the point (1, 2), which is on the line.",
    )
    a, b = np.meshgrid(np.linspace(-1.5, 3.5, 101), np.linspace(-1.5, 3.5, 101))
    for w, ax in enumerate(figure.axes):
        L = -(a**2 + b**2) + w * (a + 2 * b - 5)
        levels = L.max() - (np.arange(6, 0, -1) * np.sqrt(5) / 4) ** 2
        ax.contour(a, b, L, levels, colors=style.FAINT, linewidths=1, linestyles="-")
        ax.plot(a[0], (5 - a[0]) / 2, color=style.INK)
        ax.text(2.35, 1.75, "$a + 2b = 5$", rotation=-26.6, ha="center", va="center")
        ax.plot(a.flat[L.argmax()], b.flat[L.argmax()], "o", color=style.GREEN, ms=7)
        ax.set(title=f"$w$ = {w}", xlabel="$a$", ylabel="$b$", aspect="equal")
        ax.set(xticks=range(-1, 4), yticks=range(-1, 4))
    return figure


def entropy_curve(t: Floats, entropy: Floats, fitted: float) -> Panels:
    """Draw the entropy of the models that match the totals, and mark the fitted one."""
    figure = Panels(
        height=2.8,
        alt="An arch of entropy against t. The value of t that logistic regression "
        "chooses is at the top of the arch, and the table of raw frequencies is at its "
        "left foot.",
    )
    (ax,) = figure.axes
    ax.plot(t, entropy, **style.series(0))
    marks = [
        ("logistic regression", fitted, style.GREEN, (0, 9), "center"),
        ("raw frequencies", t[0], style.PURPLE, (9, -3), "left"),
    ]
    for name, at, colour, offset, side in marks:
        point = (at, float(np.interp(at, t, entropy)))
        ax.plot(*point, "o", color=colour, ms=7)
        ax.annotate(name, point, offset, textcoords="offset points", ha=side)
    ax.margins(y=0.18)
    ax.set(xlabel="$t$, the spam expected with neither word", ylabel="entropy $H$")
    return figure


def softmax_regions(
    model: LogisticRegression, X: Floats, y: Array, names: Sequence[str], level: float
) -> Panels:
    """Draw three regions, and the probabilities along the line x₂ = level."""
    figure = Panels(
        2,
        height=3.3,
        alt="Three classes of wine in three regions, whose straight borders meet at a "
        "point. Along a horizontal line, the probability of one class falls, that of "
        "another rises, and that of the third rises and then falls.",
    )
    left, right = figure.axes
    classes = [f"cultivar {k + 1}" for k in range(3)]
    left.set(xlabel=names[0], ylabel=names[1], title="Most probable class")
    plot_classes(left, X, y, names=classes)
    plot_boundary(left, model, resolution=400)
    left.axhline(level, color=style.INK, linestyle=":")
    x = np.linspace(*left.get_xlim(), 200)
    p = model.predict_proba(np.column_stack([x, np.full_like(x, level)]))
    for k, name in enumerate(classes):
        look = {**style.series(k), "color": style.CLASS_COLOURS[k]}
        right.plot(x, p[:, k], label=name, **look)
    right.set(xlabel=names[0], ylabel="probability", title="Along the dotted line")
    style.legend_below(left)
    style.legend_below(right)
    return figure
