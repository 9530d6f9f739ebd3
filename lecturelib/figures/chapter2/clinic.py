"""Two classes: a marker that is N(0, 1) in the healthy and N(2, 1) in the ill."""

from collections.abc import Callable

import numpy as np
from matplotlib.axes import Axes
from scipy.special import ndtr

from lecturelib._typing import Floats
from lecturelib.figures import style
from lecturelib.figures.controls import Choice, Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels

HEALTHY, ILL = style.CLASS_COLOURS[:2]
LIMITS = (-3.2, 5.2)
X = np.linspace(*LIMITS, 300)
PEAK = (2 * np.pi) ** -0.5  # of the standard normal density


def two_costs(loss: Floats, prevalence: float) -> Panels:
    """Draw the two conditional risks, and the threshold that they set on the marker."""
    figure = Panels(
        2,
        alt="Left, a rising and a falling line of risk cross at a small probability. "
        "Right, two bell curves weighted by prior and cost cross at the threshold.",
    )
    left, right = figure.axes
    c_fn, c_fp = loss[0, 1], loss[1, 0]
    _risk_lines(left, loss)
    theta = c_fp / (c_fp + c_fn)
    left.vlines(theta, 0, c_fn * theta, color=style.INK, linewidth=1, linestyle=":")
    left.text(theta + 0.015, 0.06, rf"$\theta = {theta:g}$")
    _weighted_densities(right, c_fp * (1 - prevalence), c_fn * prevalence)
    right.set(ylabel="cost × prior × density")
    return figure


@explorer(
    ratio=Slider(
        "Cost of a miss, in false alarms",
        3 ** np.linspace(-1, 4, 21),
        default=9,
        format="{:.2g}",
        stops=6,
    ),
    prevalence=Choice(
        "Prevalence", [0.02, 0.1, 0.2, 0.5], default=0.2, format="{:.0%}"
    ),
)
def cost_explorer(ratio: float, prevalence: float) -> Panels:
    """Draw the best threshold, and the equal-cost line that touches the ROC curve."""
    slope = (1 - prevalence) / (ratio * prevalence)
    cut = 1 + np.log(slope) / 2
    fpr, tpr = ndtr(-cut), ndtr(2 - cut)
    figure = Panels(
        2,
        alt=f"The best threshold is {cut:.2f}. A line of slope {slope:.2g} touches the "
        f"ROC curve at false positive rate {fpr:.2f} and sensitivity {tpr:.2f}.",
    )
    left, right = figure.axes
    taller = max(slope, 1) * PEAK
    _weighted_densities(left, slope / taller, 1 / taller)
    left.set(ylabel="cost × prior × density (relative)", yticks=[0, 0.5, 1])
    left.set_title(rf"$\theta = {1 / (1 + ratio):.3f}$,  $x^* = {cut:.2f}$")

    sweep, ends = np.linspace(-4, 6, 200), np.array([-0.03, 1.03])
    for gap in 0.2 * np.hypot(1, slope) * np.arange(-2, 8):
        right.plot(ends, tpr + slope * (ends - fpr) - gap, color=style.FAINT, lw=0.8)
    right.plot(ndtr(-sweep), ndtr(2 - sweep), label="ROC curve", **style.series(0))
    touching = tpr + slope * (ends - fpr)
    right.plot(ends, touching, label=f"slope {slope:.3g}", **style.series(1))
    right.plot(fpr, tpr, "o", color=style.INK, markeredgecolor="white", markersize=8)
    right.set(xlim=(-0.03, 1.03), ylim=(-0.03, 1.05), aspect="equal")
    right.set(xlabel="FPR", ylabel="TPR", title=f"FPR {fpr:.3f},  TPR {tpr:.3f}")
    style.legend(right, loc="lower right")
    return figure


def reject_option(loss: Floats, prevalence: float) -> Panels:
    """Draw three conditional risks, and the band of markers that are referred."""
    figure = Panels(
        2,
        alt="Left, the risk of referring is a horizontal line, which is the lowest "
        "risk for a middle range of probabilities. Right, the referred patients form "
        "a band where the two densities overlap.",
    )
    left, right = figure.axes
    _risk_lines(left, loss)
    theta = np.array([loss[2, 0] / loss[0, 1], 1 - loss[2, 0] / loss[1, 0]])
    left.vlines(theta, 0, loss[2, 0], color=style.INK, linewidth=1, linestyle=":")
    low, high = 1 + np.log(theta / (1 - theta) * (1 - prevalence) / prevalence) / 2
    edges = [LIMITS[0], low, high, LIMITS[1]]
    bands = [("clear", HEALTHY), ("refer", style.GREY), ("flag", ILL)]
    for k, (name, colour) in enumerate(bands):
        right.axvspan(edges[k], edges[k + 1], color=style.tint(colour, 0.15), lw=0)
        middle = (edges[k] + edges[k + 1]) / 2
        right.text(middle, 0.37, name, ha="center", style="italic")
    right.plot(X, (1 - prevalence) * _normal(X), color=HEALTHY, linestyle="--")
    right.plot(X, prevalence * _normal(X - 2), color=ILL)
    right.text(-0.9, 0.25, "healthy", color=HEALTHY, ha="right")
    right.text(2.9, 0.065, "ill", color=ILL)
    right.set(xlim=LIMITS, ylim=(0, 0.4), xlabel="marker $x$", ylabel="prior × density")
    return figure


def changed_priors(
    posterior: Callable[[Floats, float], Floats],
    prevalences: Floats,
    kept: Floats,
    corrected: Floats,
) -> Panels:
    """Draw the posterior at three prevalences, and the risk of two policies."""
    figure = Panels(
        2,
        alt="Left, the posterior curve moves right as prevalence falls. Right, the "
        "risk of a fixed rule is a straight line that touches the curve of the Bayes "
        "risk at a prevalence of 0.2.",
    )
    left, right = figure.axes
    for index, prevalence in [(1, 0.5), (0, 0.2), (2, 0.02)]:
        p = posterior(X, prevalence)[:, 1]
        left.plot(X, p, label=rf"$\pi = {prevalence}$", **style.series(index))
    left.axhline(0.1, color=style.GREY, linewidth=0.8)
    left.text(5.1, 0.12, r"$\theta = 0.1$", ha="right")
    left.set(xlim=LIMITS, xlabel="marker $x$", ylabel=r"$P(y = 1 \mid x)$")
    style.legend(left, loc="upper left")
    right.plot(prevalences, kept, label="rule unchanged", **style.series(0))
    right.plot(prevalences, corrected, label="priors corrected", **style.series(1))
    right.plot(0.2, np.interp(0.2, prevalences, kept), "o", color=style.INK)
    right.set(xlim=(0, 1), ylim=(0, 0.85), ylabel="risk $R$")
    right.set(xlabel="prevalence where the rule is used")
    style.legend(right, loc="upper left")
    return figure


def _normal(x: Floats) -> Floats:
    return PEAK * np.exp(-(x**2) / 2)


def _risk_lines(ax: Axes, loss: Floats) -> None:
    p = np.linspace(0, 1, 901)
    risk = loss @ np.stack([1 - p, p])
    looks = [("clear", HEALTHY, "--"), ("flag", ILL, "-"), ("refer", style.GREY, "-.")]
    for line, (name, colour, dash) in zip(risk, looks, strict=False):
        ax.plot(p, line, color=colour, linestyle=dash, label=name)
    least = risk.min(axis=0)
    (band,) = ax.plot(p, least, color=style.FAINT, label="lowest risk")
    band.set(linewidth=7, solid_capstyle="butt", zorder=1)
    ax.set(xlim=(0, 1), ylim=(0, 2), yticks=[0, 0.5, 1, 1.5, 2])
    ax.set(xlabel=r"$p = P(y = 1 \mid x)$", ylabel="conditional risk")
    style.legend(ax, loc="upper right")


def _weighted_densities(ax: Axes, weight_0: float, weight_1: float) -> None:
    """Draw both weighted densities, and shade the loss of cutting where they cross."""
    cut = 1 + np.log(weight_0 / weight_1) / 2
    classes = [
        ("healthy", "false alarms", HEALTHY, "--", weight_0, 0, LIMITS[1]),
        ("ill", "misses", ILL, "-", weight_1, 2, LIMITS[0]),
    ]
    for name, mistake, colour, dash, weight, mean, end in classes:
        ax.plot(X, weight * _normal(X - mean), color=colour, linestyle=dash, label=name)
        tail = np.linspace(cut, end, 100)
        height = weight * _normal(tail - mean)
        ax.fill_between(tail, height, color=style.tint(colour, 0.4), label=mistake)
    peak = max(weight_0, weight_1) * PEAK
    ax.vlines(cut, 0, 1.03 * peak, color=style.INK, linewidth=1.2)
    ax.text(cut, 1.05 * peak, "$x^*$", ha="center")
    ax.set(xlim=LIMITS, ylim=(0, 1.45 * peak), xlabel="marker $x$")
    style.legend(ax, loc="upper center", ncols=2, borderaxespad=0)
