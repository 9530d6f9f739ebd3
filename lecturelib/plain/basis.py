"""Basis functions: fixed features φ(x) to give to a unit (chapter 3).

Each function returns a table with a row for each row of X, and a column a feature.
"""

from collections.abc import Iterable
from itertools import combinations_with_replacement

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain.units import with_ones


def monomials(X: NDArray, terms: Iterable[tuple[int, ...]]) -> NDArray:
    """Multiply the columns that each term lists: (1, 1, 2) is X[:, 1]² X[:, 2]."""
    return np.column_stack([X[:, term].prod(axis=1) for term in terms])


def polynomial_basis(X: ArrayLike, p: int) -> NDArray:
    """Return every product of up to p inputs, starting with the constant 1.

    Examples
    --------
    >>> polynomial_basis([[2, 3]], p=2)
    array([[1., 2., 3., 4., 6., 9.]])
    """
    X = with_ones(X)
    # A product of up to p inputs is a product of exactly p of 1, x₁, …, x_d.
    return monomials(X, combinations_with_replacement(range(X.shape[1]), p))


def radial_basis(X: ArrayLike, centres: ArrayLike, r: float) -> NDArray:
    """Return exp(−‖x − c‖² / (2 r²)) for each centre c."""
    distances = [np.linalg.norm(X - c, axis=1) for c in np.asarray(centres)]
    return np.exp(-((np.column_stack(distances) / r) ** 2) / 2)
