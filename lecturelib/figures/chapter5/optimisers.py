"""Six optimisers on the way to one optimum."""

from collections.abc import Mapping, Sequence

import numpy as np

from lecturelib._typing import Array, Floats
from lecturelib.figures import diagram, style
from lecturelib.figures.panels import Panels
from lecturelib.models.linear.logistic import LogisticRegression

NAMES = {
    "gd": "gradient descent",
    "newton": "Newton",
    "cg": "conjugate gradient",
    "lbfgs": "L-BFGS",
    "gis": "GIS",
    "iis": "IIS",
}


def conjugate_directions(
    steepest: Sequence[Floats], conjugate: Sequence[Floats]
) -> Panels:
    """Draw two paths of line searches on the contours of (w₁² + 4 w₂²) / 2."""
    figure = Panels(
        2,
        height=2.5,
        alt="Two paths on elliptical contours, with the same first step. Steepest "
        "descent then follows a zigzag of right angles towards the centre. Conjugate "
        "gradient follows a dashed line straight to the centre, in one more step.",
    )
    w1, w2 = np.meshgrid(np.linspace(-1.4, 4.6, 120), np.linspace(-1.8, 1.8, 80))
    paths = {"Steepest descent": steepest, "Conjugate gradient": conjugate}
    levels = sorted((w[0] ** 2 + 4 * w[1] ** 2) / 2 for w in steepest[:5])
    v = steepest[1] - steepest[0]
    for ax, (title, path) in zip(figure.axes, paths.items(), strict=True):
        ax.contour(w1, w2, (w1**2 + 4 * w2**2) / 2, levels, colors=style.FAINT)
        zero_slope = -v[0] * w1[0] / (4 * v[1])  # where v₁ w₁ + 4 v₂ w₂ = 0
        ax.plot(w1[0], zero_slope, "--", color=style.PURPLE, lw=1.3, zorder=1)
        ax.plot(*np.transpose(path), "o-", color=style.INK, ms=3, linewidth=1.3)
        ax.plot(0, 0, "*", color=style.GREEN, ms=11)
        diagram.label(ax, (3.5, 0.1), r"$\mathbf{v}$")
        ax.set(title=title, xlabel="$w_1$", ylabel="$w_2$", aspect="equal")
    diagram.label(figure.axes[1], (1.2, -0.6), r"$\mathbf{v}'$")
    return figure


def scaling_bound(delta: Floats, changes: Mapping[str, Floats]) -> Panels:
    """Draw the change in J along one weight, and the bounds that lie above it."""
    figure = Panels(
        height=3.3,
        alt="Three bowl-shaped curves that touch at a step of zero. The true change in "
        "the objective is lowest and has its minimum furthest out; the IIS bound lies "
        "above it, and the GIS bound above that, with the nearest minimum.",
    )
    (ax,) = figure.axes
    ax.axhline(0, color=style.FAINT, zorder=0)
    for i, (name, change) in enumerate(changes.items()):
        ax.plot(delta, change, label=name, **style.series(i))
        best = change.argmin()
        ax.plot(delta[best], change[best], "o", color=style.SERIES_COLOURS[i])
    ax.set(xlabel=r"step $\delta_0$ in the bias", ylabel="change in $J$")
    ax.set_ylim(-0.25, 0.3)
    style.legend_below(ax, ncols=3)
    return figure


def solver_paths(
    models: Mapping[str, LogisticRegression], x: Floats, y: Array
) -> Panels:
    """Draw each solver's path over the contours of a one-input, unpenalised J."""
    figure = Panels(
        len(models),
        alt="Six paths from the origin to the same point of a tilted elliptical "
        "valley. Newton's goes almost straight there; conjugate gradient and L-BFGS "
        "take a few long steps; gradient descent, GIS and IIS take many tiny ones.",
    )
    w0, w1 = np.meshgrid(np.linspace(-2.7, 0.7, 90), np.linspace(-0.5, 3.8, 90))
    z = w0[..., None] + w1[..., None] * x
    J = np.sum(np.logaddexp(0, z) - y * z, axis=-1)
    levels = J.min() + np.array([0.03, 0.15, 0.4, 0.8, 1.3, 2, 3, 4.5])
    for ax, (solver, model) in zip(figure.axes, models.items(), strict=True):
        ax.contour(w0, w1, J, levels, colors=style.FAINT, linewidths=1)
        path = model.intercept_path_[:, 0], model.coef_path_[:, 0, 0]
        ax.plot(*path, "o-", color=style.INK, ms=2.5, linewidth=0.8)
        ax.plot(path[0][-1], path[1][-1], "*", color=style.GREEN, ms=10)
        title = f"{NAMES[solver]}: {model.n_iter_[0]}"
        ax.set(title=title, xlabel="$w_0$", ylabel="$w_1$")
    return figure


def race(gaps: Mapping[str, Floats]) -> Panels:
    """Draw how far each solver's objective is above the least, at each iteration."""
    figure = Panels(
        height=3.7,
        alt="Six falling curves on logarithmic axes. Newton's drops after a few "
        "iterations, L-BFGS and conjugate gradient after ten to twenty, gradient "
        "descent after hundreds, and IIS and GIS after thousands.",
    )
    (ax,) = figure.axes
    for i, (solver, gap) in enumerate(gaps.items()):
        steps = np.arange(1, len(gap))
        ax.loglog(steps, gap[1:].clip(1e-14), label=NAMES[solver], **style.series(i))
    ax.set(xlabel="iteration", ylabel="$J$ above its minimum", ylim=(1e-7, 500))
    style.legend_below(ax)
    return figure
