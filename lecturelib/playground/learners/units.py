"""The linear unit and the logistic unit, on the inputs or on basis functions."""

from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain import optimisers
from lecturelib.plain.activations import sigmoid
from lecturelib.plain.basis import polynomial_basis, radial_basis
from lecturelib.plain.logistic import logistic_objective, penalties
from lecturelib.plain.units import least_squares, with_ones
from lecturelib.playground.controls import Control
from lecturelib.playground.learner import LINEAR, Learner, Line, Stage, Working, signed

MOST_STEPS = 2000
TOLERANCE = 1e-4

Descent = tuple[
    Callable, optimisers.Steps
]  # an objective, and steps towards its minimum


class Features(NamedTuple):
    basis: str
    degree: int
    across: int

    def centres(self) -> NDArray:
        """Spread the centres of radial basis functions evenly over the plot."""
        along = 6 * (np.arange(self.across) + 0.5) / self.across - 3
        return np.array(list(product(along, along)))

    def __call__(self, X: NDArray) -> NDArray:
        if self.basis == "polynomial":
            return polynomial_basis(X / 2, self.degree)  # halved, to keep powers small
        if self.basis == "radial":
            return with_ones(radial_basis(X, self.centres(), r=4 / self.across))
        return with_ones(X)

    def describe(self, w: NDArray) -> str:
        if self.basis == "none":
            return "Weights: w₀ = {}, w₁ = {}, w₂ = {}.".format(*map(signed, w))
        centres = " Crosses mark the centres." if self.basis == "radial" else ""
        zeros = f", and {np.sum(w == 0)} of them are 0" if np.sum(w == 0) > 1 else ""
        largest = f"The largest has size {np.abs(w).max():.2f}."
        return f"There are {len(w)} weights{zeros}. {largest}{centres}"

    def crosses(self) -> list[Line]:
        if self.basis != "radial":
            return []
        arms = 0.07 * np.eye(2)
        return [Line("cut", [c - a, c + a]) for c in self.centres() for a in arms]


def linear(X: NDArray, y: NDArray, penalty: float, **basis: Any) -> Iterator[Stage]:
    phi = Features(**basis)
    # A penalty is the same as one more example for each weight, with the target 0.
    extra = np.diag(np.sqrt(penalties(phi(X), penalty)))
    w = least_squares(np.vstack([phi(X), extra]), np.append(y, np.zeros(len(extra))))
    note = f"{phi.describe(w)} The output is 0 and 1 on the dashed lines."
    working = Working(note, phi.crosses(), levels=[0, 1])
    yield Stage(0, lambda Z: phi(Z) @ w, lambda: working)


def logistic(
    X: NDArray, y: NDArray, norm: str, penalty: float, optimiser: str, **basis: Any
) -> Iterator[Stage]:
    phi = Features(**basis)
    J, steps = (
        lasso_steps(phi(X), y, penalty)
        if norm == "l1"
        else ridge_steps(phi(X), y, penalty, optimiser)
    )

    def stage(step: int, w: NDArray) -> Stage:
        def working() -> Working:
            note = f"{phi.describe(w)} The objective is J = {J(w):.3f}."
            if step == MOST_STEPS:
                note += f" It has not converged in {MOST_STEPS:,} steps."
            note += " The probability is 0.1 and 0.9 on the dashed lines."
            return Working(note, phi.crosses(), levels=[0.1, 0.9])

        return Stage(step, lambda Z: sigmoid(phi(Z) @ w), working)

    for step, w in enumerate(steps):
        yield stage(step, w)


def ridge_steps(X: NDArray, y: NDArray, lam: float, optimiser: str) -> Descent:
    J, g, H = logistic_objective(X, y, lam)
    start = np.zeros(X.shape[1])
    eta = 1 / np.linalg.norm(H(start), 2)  # J is nowhere more curved than at the start
    steps = {
        "newton": optimisers.newton(J, g, H, start),
        "descent": optimisers.gradient_descent(g, start, eta),
        "conjugate": optimisers.conjugate_gradient(g, start),
        "lbfgs": optimisers.lbfgs(g, start),
    }[optimiser]
    return J, optimisers.until_converged(steps, g, TOLERANCE, MOST_STEPS)


def lasso_steps(X: NDArray, y: NDArray, lam: float) -> Descent:
    """Do as `lasso` does, but keep each step."""
    cross_entropy, g, H = logistic_objective(X, y)
    start, lams = np.zeros(X.shape[1]), penalties(X, lam)
    steps = optimisers.proximal_descent(g, start, 1 / np.linalg.norm(H(start), 2), lams)

    def J(w: NDArray) -> float:
        return cross_entropy(w) + lams @ np.abs(w)

    def slope(w: NDArray) -> NDArray:
        return optimisers.l1_slope(g(w), w, lams)

    return J, optimisers.until_converged(steps, slope, TOLERANCE, MOST_STEPS)


BASES = {"none": "None", "polynomial": "Polynomial", "radial": "Radial"}
OPTIMISERS = {
    "newton": "Newton’s method",
    "descent": "Gradient descent",
    "conjugate": "Conjugate gradients",
    "lbfgs": "L-BFGS",
}
SHARED = {
    "basis": Control("Basis functions", BASES, "none"),
    "degree": Control("Degree", range(1, 10), 3, ("basis", ["polynomial"])),
    "across": Control("Centres in a row", range(2, 9), 4, ("basis", ["radial"])),
    # Never 0: separable points, or more weights than points, have no one best fit.
    "penalty": Control("Penalty λ", [0.0001, 0.001, 0.01, 0.1, 1, 10, 100], 0.01),
}
LINEAR_UNIT = Learner(
    "Linear unit", linear, SHARED, ["units", "basis"], "least_squares", scale=LINEAR
)
LOGISTIC_UNIT = Learner(
    "Logistic regression",
    logistic,
    {
        **SHARED,
        "norm": Control("Kind of penalty", {"l2": "L2", "l1": "L1 (lasso)"}, "l2"),
        "optimiser": Control("Optimiser", OPTIMISERS, "newton", ("norm", ["l2"])),
    },
    ["logistic", "optimisers", "activations", "basis", "units"],
    "logistic_objective",
    step="Step",
)
