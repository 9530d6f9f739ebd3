"""Declare the number that answers an exercise, so that a reader can type it."""

import json
import math
from decimal import Decimal
from numbers import Integral


def answer(label: str, stated: float, computed: float, *, within: float = 0) -> None:
    """Print the line of JSON from which the site makes a field for one answer.

    Parameters
    ----------
    label : str
        What the reader is to type.
    stated : float
        The number as the solution's text gives it. An int must be typed exactly.
    computed : float
        The unrounded number from the solution's code, which must round to `stated`.
    within : float
        How far a reader may be from `computed`, where right answers vary.

    Examples
    --------
    >>> answer("Error", 0.12, 1 / 8)
    {"label": "Error", "value": 0.125, "within": 0, "whole": false}
    >>> answer("Error", 0.13, 1 / 7)
    Traceback (most recent call last):
    AssertionError: Error: the solution states 0.13, but its code gives 0.142857.
    """
    value, whole = float(computed), isinstance(stated, Integral)
    last_digit = 10.0 ** int(Decimal(str(stated)).as_tuple().exponent)
    rounding = 0 if whole and not within else last_digit / 2
    exact = math.isclose(stated, value, rel_tol=1e-6, abs_tol=0 if stated else 1e-9)
    if not (exact or abs(stated - value) <= rounding * (1 + 1e-6)):
        raise AssertionError(
            f"{label}: the solution states {stated:g}, but its code gives {value:g}."
        )
    if exact:
        value = float(stated)  # without the rounding errors of the code
    field = {"label": label, "value": value, "within": within, "whole": whole}
    print(json.dumps(field, allow_nan=False))
