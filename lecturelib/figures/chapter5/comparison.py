"""Naive Bayes and logistic regression on the same data."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from scipy.stats import norm

from lecturelib._typing import Array, Floats
from lecturelib.datasets import make_gaussians
from lecturelib.figures import style
from lecturelib.figures.controls import Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_classes
from lecturelib.figures.reliability import plot_reliability
from lecturelib.models import GaussianNB
from lecturelib.models.linear.logistic import LogisticRegression


def linear_and_quadratic() -> Panels:
    """Draw two pairs of normal densities, and below each pair its log-odds."""
    figure = Panels(
        4,
        height=2.1,
        alt="Two normal densities of equal width have log-odds on a straight line. "
        "When one is twice as wide, the log-odds are a parabola, which crosses zero "
        "twice.",
    )
    x = np.linspace(-6, 6, 300)
    for top, bottom, sigma in zip(
        figure.axes[:2], figure.axes[2:], [1, 2], strict=True
    ):
        log_p = norm.logpdf(x, -1, 1), norm.logpdf(x, 1, sigma)
        for k in (0, 1):
            top.plot(x, np.exp(log_p[k]), label=f"$y={k}$", **style.class_line(k))
        title = rf"$\sigma_0 = 1$, $\sigma_1 = {sigma}$"
        top.set(xlabel="$x$", ylabel="density", title=title)
        style.legend(top, loc="upper right")
        bottom.axhline(0, color=style.FAINT)
        bottom.plot(x, log_p[1] - log_p[0], **style.series(0))
        bottom.set(xlabel="$x$", ylabel="log-odds", ylim=(-7, 12), title=title)
    return figure


@explorer(
    rho=Slider("Correlation ρ", np.arange(19) / 20, default=0.8, stops=5),
    N=Slider("Examples N", [6, 10, 20, 40, 100, 200, 400], default=400, stops=5),
)
def correlation_explorer(rho: float, N: int) -> Panels:
    """Draw each learner's boundaries from twelve training sets, and the best one."""
    figure = Panels(
        2,
        height=3.5,
        alt=f"Two classes side by side, with correlation {rho:g}, and the boundaries "
        f"that each learner finds in twelve samples of {N} examples. Naive Bayes's "
        "gather round the vertical; logistic regression's gather round the best "
        "boundary, which tilts with the correlation.",
    )
    mu, Sigma = np.array([1.0, 0.0]), np.array([[1, rho], [rho, 1]])
    samples = [
        make_gaussians(N, [-mu, mu], covariance=Sigma, random_state=seed)
        for seed in range(12)
    ]
    bayes = [GaussianNB(shared_variance=True).fit(*sample) for sample in samples]
    logistic = [LogisticRegression(C=1e4).fit(*sample) for sample in samples]
    weights = {
        "Naive Bayes": [model.logistic_weights() for model in bayes],
        "Logistic": [(model.coef_, model.intercept_) for model in logistic],
    }
    best = np.linalg.solve(Sigma, 2 * mu)
    for i, (ax, name) in enumerate(zip(figure.axes, weights, strict=True)):
        ax.set(xlim=(-4, 4), ylim=(-3.5, 3.5))
        plot_classes(ax, *samples[0], size=9 if N > 40 else 24)
        errors = []
        for seed, ((w,), (w0,)) in enumerate(weights[name]):
            label = None if seed else "12 fits"
            _line(ax, w, w0, label, style.SERIES_COLOURS[i], "-", 0.8)
            margins = np.array([w @ mu + w0, w @ mu - w0]) / np.sqrt(w @ Sigma @ w)
            errors.append(norm.sf(margins).mean())
        least = norm.sf(np.sqrt(best @ mu / 2))
        _line(ax, best, 0, f"best: {least:.1%}", style.ORANGE, "--", 2.2)
        ax.set_title(f"{name}: mean error {np.mean(errors):.1%}")
        style.legend_below(ax)
    return figure


def _line(
    ax: Axes,
    w: Floats,
    w0: float,
    label: str | None,
    colour: str,
    dash: str,
    width: float,
) -> None:
    """Draw the line w₀ + wᵀx = 0 right across the axes."""
    foot, along = -w0 * w / (w @ w), 20 * np.array([-w[1], w[0]]) / np.hypot(*w)
    ends = np.transpose([foot - along, foot + along])
    ax.plot(*ends, color=colour, ls=dash, lw=width, label=label, zorder=4)


def _band(ax: Axes, x: Sequence[int], runs: Floats, name: str, index: int) -> None:
    """Draw the median of the runs, one a column, with a band between the quartiles."""
    low, middle, high = np.percentile(runs, [25, 50, 75], axis=1)
    look = style.series(index)
    ax.fill_between(x, low, high, color=look["color"], alpha=0.16, linewidth=0)
    ax.plot(x, middle, label=name, **look)
    ax.set_xscale("log")
    ax.set_xticks(x, [str(value) for value in x])
    ax.minorticks_off()


def learning_curves(
    sizes: Sequence[int],
    errors: Mapping[str, Mapping[str, Floats]],
    *,
    alt: str,
    limits: Mapping[str, Sequence[float]] | None = None,
) -> Panels:
    """Draw a panel a problem; `errors[problem][learner]` has a row a size."""
    figure = Panels(len(errors), columns=min(len(errors), 2), height=3.4, alt=alt)
    for ax, (problem, curves) in zip(figure.axes, errors.items(), strict=True):
        for i, (name, runs) in enumerate(curves.items()):
            _band(ax, sizes, runs, name, i)
        for i, limit in enumerate(limits[problem] if limits else []):
            ax.axhline(limit, color=style.SERIES_COLOURS[i], linestyle=":", lw=1)
        ax.set(title=problem, xlabel="training examples $N$", ylabel="error")
        style.legend_below(ax)
    return figure


def examples_needed(
    dimensions: Sequence[int], needed: Mapping[str, Mapping[str, Floats]]
) -> Panels:
    """Draw a panel a problem; `needed[problem][learner]` has a row a dimension."""
    figure = Panels(
        len(needed),
        height=3.4,
        alt="Examples needed against the number of inputs, on logarithmic axes. When "
        "every input is informative, naive Bayes's curve is flat and logistic "
        "regression's rises in proportion. When most are noise, both rise.",
    )
    for ax, (problem, curves) in zip(figure.axes, needed.items(), strict=True):
        for i, (name, runs) in enumerate(curves.items()):
            _band(ax, dimensions, runs, name, i)
        ax.set(title=problem, xlabel="inputs $d$", ylabel="examples needed")
        ax.set(yscale="log", ylim=(6, 2500))
        style.legend_below(ax)
    return figure


def duplicates(y: Array, forecasts: Mapping[str, Mapping[str, Floats]]) -> Panels:
    """Draw a reliability diagram a learner, with a curve for each of its forecasts."""
    figure = Panels(
        len(forecasts),
        height=3.6,
        alt="Two reliability diagrams. Naive Bayes follows the diagonal with one copy "
        "of each input, and is far flatter than it with five. Logistic regression "
        "follows the diagonal both times.",
    )
    for ax, (name, curves) in zip(figure.axes, forecasts.items(), strict=True):
        plot_reliability(ax, y, curves)
        ax.set_title(name)
    return figure
