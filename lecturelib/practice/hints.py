"""Compare a result with the right one, and give a hint if they differ."""

import traceback
from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np


def expect(
    actual: Any,
    expected: Any,
    hint: str = "",
    *,
    mistakes: Mapping[str, Any] | None = None,
    tolerance: float = 1e-6,
) -> None:
    """Raise an AssertionError that carries a hint, unless a result is as expected.

    Parameters
    ----------
    actual, expected : numbers, arrays, or tuples, lists or dicts of them
        Shapes must agree, but types need not: a list will do for an array. NaN
        matches NaN.
    hint : str
        What to look at if they differ.
    mistakes : dict, optional
        Sharper hints, each with the wrong result that calls for it.
    tolerance : float
        The difference allowed, as a share of 1 + abs(expected).

    Examples
    --------
    >>> expect([0.1 + 0.2, 1], [0.3, 1])
    >>> expect(3, 0.75, mistakes={"Divide the count by N.": 3})
    Traceback (most recent call last):
    AssertionError: Expected 0.75, but got 3.
    Hint: Divide the count by N.
    """
    if _matches(actual, expected, tolerance):
        return
    if actual is None:
        hint = "The function returned nothing. Is a `return` missing?"
    for sharper, wrong in (mistakes or {}).items():
        if _matches(actual, wrong, tolerance):
            hint = sharper
            break
    message = f"Expected {_shown(expected)}, but got {_shown(actual)}."
    error = AssertionError(f"{message}\nHint: {hint}" if hint else message)
    test = traceback.extract_stack(limit=2)[0]
    lines = [f"Hint: {hint}"] * bool(hint) + [
        message,
        f"The test is on line {test.lineno}.",
    ]
    # Jupyter shows these lines in place of a traceback.
    error._render_traceback_ = partial(list, lines)  # type: ignore[attr-defined]
    raise error


def _matches(actual: Any, expected: Any, tolerance: float) -> bool:
    try:
        if isinstance(expected, Mapping):
            return set(actual.keys()) == set(expected) and all(
                _matches(actual[key], expected[key], tolerance) for key in expected
            )
        if isinstance(expected, tuple | list):
            return len(actual) == len(expected) and all(
                _matches(a, e, tolerance) for a, e in zip(actual, expected, strict=True)
            )
        actual, expected = np.asarray(actual), np.asarray(expected)
        if actual.shape != expected.shape:
            return False
        if expected.dtype.kind not in "biuf":
            return bool(np.all(actual == expected))
        return actual.dtype.kind in "biuf" and np.allclose(
            actual, expected, rtol=tolerance, atol=tolerance, equal_nan=True
        )
    except (TypeError, ValueError, AttributeError):
        return False


def _shown(value: Any) -> str:
    if isinstance(value, np.ndarray) and value.size > 24:
        return f"an array of shape {value.shape} that starts {_shown(value.flat[:3])}"
    if isinstance(value, np.ndarray | np.generic):
        return _shown(value.tolist())
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{k!r}: {_shown(v)}" for k, v in value.items()) + "}"
    if isinstance(value, tuple | list):
        items = ", ".join(map(_shown, value[:24])) + ", ..." * (len(value) > 24)
        return f"({items})" if isinstance(value, tuple) else f"[{items}]"
    return f"{value:.7g}" if isinstance(value, float) else repr(value)[:200]
