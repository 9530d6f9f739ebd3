"""Dropout, as an operation that can be differentiated automatically (chapter 4).

Examples
--------
>>> dropout(np.ones(6), 0.5, np.random.default_rng(0))
array([2., 0., 0., 0., 2., 2.])
"""

import numpy as np

from lecturelib.plain.autodiff import Operand, multiply, value


def dropout(x: Operand, p: float, rng: np.random.Generator) -> Operand:
    """Set each element to 0 with probability p, and divide the others by 1 − p."""
    if not 0 <= p < 1:
        raise ValueError(f"p must be at least 0 and less than 1, but is {p}.")
    if p == 0:  # as when predicting
        return x
    keep = rng.random(value(x).shape) >= p
    return multiply(x, keep / (1 - p))  # the backward pass uses the same mask
