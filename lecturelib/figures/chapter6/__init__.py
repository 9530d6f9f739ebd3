"""The figures and explorers of chapter 6, on support vector machines."""

from lecturelib.figures.chapter6.duality import (
    active_constraint,
    closing_gap,
    lower_bounds,
    smo_step,
)
from lecturelib.figures.chapter6.gaussian import (
    bump_surface,
    bumps,
    points_as_functions,
)
from lecturelib.figures.chapter6.kernels import (
    error_grid,
    intrinsic_dimension,
    kernel_explorer,
    lift_explorer,
    lifted_line,
    smallest_eigenvalues,
)
from lecturelib.figures.chapter6.limits import (
    boundaries,
    cost,
    overfitting,
    platt,
    regions,
)
from lecturelib.figures.chapter6.margins import (
    c_explorer,
    distance_to_hyperplane,
    hard_margin,
    losses,
    separating_lines,
    slack,
)
from lecturelib.figures.chapter6.regression import tube, tube_explorer

__all__ = [
    "active_constraint",
    "boundaries",
    "bump_surface",
    "bumps",
    "c_explorer",
    "closing_gap",
    "cost",
    "distance_to_hyperplane",
    "error_grid",
    "hard_margin",
    "intrinsic_dimension",
    "kernel_explorer",
    "lift_explorer",
    "lifted_line",
    "losses",
    "lower_bounds",
    "overfitting",
    "platt",
    "points_as_functions",
    "regions",
    "separating_lines",
    "slack",
    "smallest_eigenvalues",
    "smo_step",
    "tube",
    "tube_explorer",
]
