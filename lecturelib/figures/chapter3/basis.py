"""Basis functions, and what their number and width do to a fit."""

from functools import cache
from typing import Any

import numpy as np
from sklearn.pipeline import make_pipeline

from lecturelib._typing import Array, Floats
from lecturelib.datasets.toy import make_moons, make_sine
from lecturelib.figures import style
from lecturelib.figures.controls import Choice, Slider
from lecturelib.figures.explorers import explorer
from lecturelib.figures.panels import Panels
from lecturelib.figures.plane import plot_boundary, plot_classes
from lecturelib.models.linear.basis import PolynomialFeatures, RadialBasisFeatures
from lecturelib.models.linear.logistic import LogisticRegression
from lecturelib.models.linear.regression import LinearRegression

DEGREES = range(13)
SEEDS = range(20)


def basis_shapes() -> Panels:
    """Draw powers and Gaussian bumps of one input."""
    figure = Panels(
        2,
        alt="The first four powers of x, which all grow towards the ends, and five "
        "bell-shaped bumps, each of which is near zero away from its centre.",
        height=2.5,
    )
    powers, bumps = figure.axes
    x = np.linspace(-1, 1, 200)[:, None]
    for p in range(1, 5):
        powers.plot(
            x, x**p, label=f"$x^{p}$" if p > 1 else "$x$", **style.series(p - 1)
        )
    style.legend(powers, loc="lower right", ncols=2)
    basis = RadialBasisFeatures(np.linspace(-0.8, 0.8, 5)[:, None], width=0.2)
    for index, phi in enumerate(basis.fit_transform(x).T):
        bumps.plot(x, phi, **style.series(index))
    powers.set(xlabel="$x$", ylabel=r"$\phi_m(x)$", title="Polynomial")
    bumps.set(xlabel="$x$", ylabel=r"$\phi_m(x)$", title="Radial, width 0.2")
    return figure


def xor_lifted(X: Floats, y: Array, model: Any) -> Panels:
    """Draw XOR clusters against the product of their inputs, and a model's boundary."""
    figure = Panels(
        2,
        alt="Plotted against the product of the inputs, the XOR classes lie above and "
        "below zero. In the original plane the fitted boundary has two curved parts.",
    )
    lifted, plane = figure.axes
    plot_classes(lifted, np.column_stack([X[:, 0], X.prod(axis=1)]), y, size=18)
    lifted.axhline(0, color=style.GREY, linestyle="--", linewidth=1)
    lifted.set(ylabel="$x_1 x_2$", title="With the new feature")
    plot_classes(plane, X, y, size=18)
    plot_boundary(plane, model)
    plane.set_title("The fitted unit, in the plane")
    return figure


@cache
def _polynomial(N: int, degree: int, seed: int) -> tuple[Floats, float, float]:
    """Return a polynomial's coefficients, and its training and test RMS errors."""
    X, y = make_sine(N, random_state=seed)
    basis = PolynomialFeatures(degree).fit(X)
    unit = LinearRegression().fit(basis.transform(X), y)
    w = np.append(unit.intercept_, unit.coef_[1:])[::-1]
    train, test = (
        np.sqrt(np.mean((targets - np.polyval(w, inputs[:, 0])) ** 2))
        for inputs, targets in [(X, y), make_sine(2000, random_state=1000)]
    )
    return w, train, test


@explorer(
    degree=Slider("Degree", DEGREES, default=9),
    N=Choice("Training examples", [20, 100]),
)
def degree_explorer(degree: int, N: int) -> Panels:
    """Fit a polynomial to a noisy sine, and compare its training and test errors."""
    w, train, test = _polynomial(N, degree, 0)
    figure = Panels(
        2,
        alt=f"A polynomial of degree {degree} fitted to {N} noisy points of a sine "
        f"has RMS error {train:.2f} in training and {test:.2f} in testing.",
    )
    fit, errors = figure.axes
    x = np.linspace(-1, 1, 300)
    fit.scatter(*make_sine(N, random_state=0), s=14, color=style.GREY, zorder=3)
    fit.plot(x, np.polyval(w, x), label="fit", **style.series(0))
    fit.plot(x, np.sin(np.pi * x), label="truth", **style.series(3))
    fit.set(xlabel="$x$", ylabel="$y$", xlim=(-1, 1), ylim=(-2, 2))
    fit.set_title(f"One sample: train {train:.2f}, test {test:.2f}")
    style.legend(fit, loc="lower right")
    runs = np.array([[_polynomial(N, p, s)[1:] for p in DEGREES] for s in SEEDS])
    low, middle, high = np.percentile(runs, [25, 50, 75], axis=0)
    for k, name in enumerate(["train", "test"]):
        look = style.series(k)
        errors.plot(DEGREES, middle[:, k], label=name, **look)
        band = low[:, k], high[:, k]
        errors.fill_between(DEGREES, *band, color=look["color"], alpha=0.2, linewidth=0)
    errors.axhline(0.25, color=style.GREY, linewidth=0.8, linestyle=":", label="noise")
    errors.axvline(degree, color=style.PURPLE, linewidth=1)
    errors.set(xlabel="Degree", ylabel="RMS error", ylim=(0, 1.2), xlim=(-0.3, 12.3))
    errors.set(title="Twenty samples", xticks=DEGREES[::2])
    style.legend(errors, loc="upper left", bbox_to_anchor=(0.12, 1))
    return figure


@explorer(
    width=Slider("Width", [0.05, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0], default=0.5),
)
def width_explorer(width: float) -> Panels:
    """Fit a logistic unit on twelve radial basis functions to the moons."""
    X, y = make_moons(200, random_state=0)
    basis = RadialBasisFeatures(12, width=width)
    model = make_pipeline(basis, LogisticRegression(C=100)).fit(X, y)
    error = 1 - model.score(*make_moons(2000, random_state=1000))
    figure = Panels(
        alt=f"The boundary between two moons from twelve bumps of width {width}. "
        f"Its test error is {error:.1%}."
    )
    (ax,) = figure.axes
    plot_classes(ax, X, y, size=18)
    plot_boundary(ax, model)
    ax.plot(*basis.centers_.T, "+", color=style.INK, markersize=10, mew=1.5, zorder=4)
    ax.set_title(f"Width {width}: test error {error:.1%}")
    return figure
