"""The support vector machine. This is `fit_classifier`, but keeps each step of SMO."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from numpy.typing import NDArray

from lecturelib.plain.kernels import gaussian_kernel, linear_kernel, polynomial_kernel
from lecturelib.plain.smo import smo_steps
from lecturelib.plain.svm import Kernel, Machine, output
from lecturelib.playground.controls import Control
from lecturelib.playground.learner import MARGIN, Learner, Stage, Working, counted

MOST_STEPS = 20_000


def fit(
    X: NDArray, y: NDArray, kernel: str, C: float, gamma: float, degree: int
) -> Iterator[Stage]:
    kernels: dict[str, Kernel] = {
        "linear": linear_kernel,
        "polynomial": partial(polynomial_kernel, p=degree, gamma=0.25),
        "gaussian": partial(gaussian_kernel, gamma=gamma),
    }
    k, t = kernels[kernel], 2 * y - 1
    K = k(X, X)

    def stage(step: int, a: NDArray, b: float) -> Stage:
        def score(Z: NDArray) -> NDArray:
            return output(Machine(X[a > 0], (a * t)[a > 0], b, k), Z)

        def working() -> Working:
            note = (
                f"Rings mark {counted(int(np.sum(a > 0)), 'support vector')}, "
                f"{np.isclose(a, C).sum() or 'none'} of them with a = C. "
                "The output is −1 and 1 on the dashed lines."
            )
            squared_norm = (a * t) @ K @ (a * t)
            if kernel == "linear" and squared_norm > 1e-9:
                note += f" They are 2 / ‖w‖ = {2 / np.sqrt(squared_norm):.2f} apart."
            if step == MOST_STEPS:
                note += f" SMO has not converged in {MOST_STEPS:,} steps. Lower C."
            return Working(note, rings=a > 0, levels=[-1, 1])

        return Stage(step, score, working)

    for step, (a, b) in enumerate(smo_steps(K, t, C, max_iter=MOST_STEPS)):
        yield stage(step, a, b)


KERNELS = {"linear": "Linear", "polynomial": "Polynomial", "gaussian": "Gaussian"}
GAMMAS = [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30]
SVM = Learner(
    "Support vector machine",
    fit,
    {
        "kernel": Control("Kernel", KERNELS, "gaussian"),
        "gamma": Control("Gamma γ", GAMMAS, 1, ("kernel", ["gaussian"])),
        "degree": Control("Degree", range(1, 7), 3, ("kernel", ["polynomial"])),
        "C": Control("C", [0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 1000], 1),
    },
    ["smo", "kernels", "svm"],
    "smo_steps",
    step="Step",
    scale=MARGIN,
    grid=40,
    rows=2400,
)
