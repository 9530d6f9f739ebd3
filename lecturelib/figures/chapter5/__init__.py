"""The drawings of chapter 5, naive Bayes versus logistic regression."""

from lecturelib.figures.chapter5.comparison import (
    correlation_explorer,
    duplicates,
    examples_needed,
    learning_curves,
    linear_and_quadratic,
)
from lecturelib.figures.chapter5.densities import (
    bandwidth_explorer,
    gaussian_boundaries,
    three_forms,
    xor_marginals,
)
from lecturelib.figures.chapter5.generative import (
    digit_model,
    evidence,
    independence,
    two_directions,
)
from lecturelib.figures.chapter5.logistic import (
    entropy_curve,
    lagrange_multiplier,
    odds_scales,
    penalty_explorer,
    penalty_path,
    separable,
    softmax_regions,
)
from lecturelib.figures.chapter5.optimisers import (
    conjugate_directions,
    race,
    scaling_bound,
    solver_paths,
)
from lecturelib.figures.chapter5.sparsity import regularisation_paths, soft_thresholding

__all__ = [
    "bandwidth_explorer",
    "conjugate_directions",
    "correlation_explorer",
    "digit_model",
    "duplicates",
    "entropy_curve",
    "evidence",
    "examples_needed",
    "gaussian_boundaries",
    "independence",
    "lagrange_multiplier",
    "learning_curves",
    "linear_and_quadratic",
    "odds_scales",
    "penalty_explorer",
    "penalty_path",
    "race",
    "regularisation_paths",
    "scaling_bound",
    "separable",
    "soft_thresholding",
    "softmax_regions",
    "solver_paths",
    "three_forms",
    "two_directions",
    "xor_marginals",
]
