"""Reverse-mode automatic differentiation on arrays (chapter 4).

Each operation computes its result, and records a rule for each of its inputs. A rule
takes `bar`, which is ∂J/∂r for the loss J and the result r, and returns one term of
∂J/∂u for the input u. The records are `Variable`s, which form a graph, and `adjoints`
applies their rules from J back to the weights. Anything that is not a `Variable` is a
constant. Do not change a value or an adjoint in place: nodes share their arrays.

Examples
--------
>>> w, b = Variable(3.0), Variable(-4.0)
>>> J = (2 * w + b) ** 2 + w**2
>>> bar = adjoints(J)
>>> print(J.value, bar[w], bar[b])
13.0 14.0 4.0
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from lecturelib.plain import activations

Operand = Any  # a Variable, or a constant: an array or a number
Rule = Callable[[NDArray], NDArray]


def value(u: Operand) -> NDArray:
    """Return the numbers in a variable or in a constant."""
    return u.value if isinstance(u, Variable) else np.asarray(u, float)


def record(result: NDArray, *inputs: tuple[Operand, Rule]) -> Operand:
    """Return the result, with a rule for each input that is a variable."""
    parents = [(u, rule) for u, rule in inputs if isinstance(u, Variable)]
    return Variable(result, parents) if parents else result


def add(u: Operand, v: Operand) -> Operand:
    """Return u + v."""
    return record(value(u) + value(v), (u, lambda bar: bar), (v, lambda bar: bar))


def subtract(u: Operand, v: Operand) -> Operand:
    """Return u − v."""
    return record(value(u) - value(v), (u, lambda bar: bar), (v, lambda bar: -bar))


def multiply(u: Operand, v: Operand) -> Operand:
    """Return u times v, element by element."""
    U, V = value(u), value(v)
    return record(U * V, (u, lambda bar: bar * V), (v, lambda bar: bar * U))


def divide(u: Operand, v: Operand) -> Operand:
    """Return u / v, element by element."""
    U, V = value(u), value(v)
    return record(U / V, (u, lambda bar: bar / V), (v, lambda bar: -bar * U / V**2))


def power(u: Operand, n: float) -> Operand:
    """Raise each element of u to a constant power n."""
    U = value(u)
    return record(U**n, (u, lambda bar: bar * n * U ** (n - 1) if n else 0 * bar))


def matmul(u: Operand, v: Operand) -> Operand:
    """Return the matrix product u @ v."""
    U, V = value(u), value(v)
    if U.ndim != 2 or V.ndim != 2:
        raise ValueError(f"@ needs two matrices, not shapes {U.shape} and {V.shape}.")
    return record(U @ V, (u, lambda bar: bar @ V.T), (v, lambda bar: U.T @ bar))


def transpose(u: Operand) -> Operand:
    """Exchange the rows and the columns of u."""
    return record(value(u).T, (u, lambda bar: bar.T))


def total(u: Operand, axis: int | None = None) -> Operand:
    """Add up all of u, or add along one axis, which then has length 1."""
    U = value(u)
    R = U.sum(axis, keepdims=axis is not None)
    return record(R, (u, lambda bar: bar * np.ones(U.shape)))


def exp(u: Operand) -> Operand:
    """Return the exponential of each element."""
    R = np.exp(value(u))
    return record(R, (u, lambda bar: bar * R))


def log(u: Operand) -> Operand:
    """Return the natural logarithm of each element."""
    U = value(u)
    return record(np.log(U), (u, lambda bar: bar / U))


def sigmoid(u: Operand) -> Operand:
    """Return σ of each element."""
    R = activations.sigmoid(value(u))
    return record(R, (u, lambda bar: bar * R * (1 - R)))


def tanh(u: Operand) -> Operand:
    """Return tanh of each element."""
    R = np.tanh(value(u))
    return record(R, (u, lambda bar: bar * (1 - R**2)))


def relu(u: Operand) -> Operand:
    """Return max(0, u) for each element. We take the slope at 0 to be 0."""
    R = activations.relu(value(u))
    return record(R, (u, lambda bar: bar * (R > 0)))


def log_sum_exp(u: Operand) -> Operand:
    """Return ln Σ exp(u) for each row, as a column, without overflow."""
    U = value(u)
    R = np.logaddexp.reduce(U, axis=-1, keepdims=True)
    return record(R, (u, lambda bar: bar * np.exp(U - R)))  # exp(U − R) is the softmax


class Variable:
    """A node of the graph: a value, and the variables that it was computed from."""

    numbers = count()

    def __init__(self, value: ArrayLike, parents: Iterable[tuple[Variable, Rule]] = ()):
        self.value = np.asarray(value, float)
        self.parents = list(parents)
        self.number = next(Variable.numbers)  # greater than those of its parents

    # Python calls these for u + v, u * v and so on, when u is a variable.
    __add__, __sub__, __mul__, __truediv__ = add, subtract, multiply, divide
    __pow__, __matmul__, T = power, matmul, property(transpose)

    # It calls the "reflected" methods when only v is a variable.
    __array_ufunc__ = None  # tells NumPy's arrays to allow that
    __radd__, __rmul__ = add, multiply

    def __rsub__(self, u: Operand) -> Operand:
        return subtract(u, self)

    def __rtruediv__(self, u: Operand) -> Operand:
        return divide(u, self)

    def __rmatmul__(self, u: Operand) -> Operand:
        return matmul(u, self)

    def __neg__(self) -> Operand:
        return subtract(0, self)


def graph(J: Variable) -> list[Variable]:
    """Return J and every variable that it depends on, in the order of computation."""
    found, waiting = {J}, [J]
    while waiting:
        new = {u for u, _ in waiting.pop().parents} - found
        found |= new
        waiting += new
    return sorted(found, key=lambda u: u.number)


def unbroadcast(bar: NDArray, shape: tuple[int, ...]) -> NDArray:
    """Add up `bar` over the copies that broadcasting made of an array of this shape."""
    while bar.ndim > len(shape):  # axes that were added at the front
        bar = bar.sum(axis=0)
    for axis, length in enumerate(shape):
        if length != bar.shape[axis]:  # an axis of length 1 that was repeated
            bar = bar.sum(axis, keepdims=True)
    return bar


def adjoints(J: Variable) -> dict[Variable, NDArray]:
    """Return ∂J/∂u, with the shape of u, for every variable u that J depends on."""
    if J.value.size != 1:
        raise ValueError(f"J must be one number, but has the shape {J.value.shape}.")
    bar = {J: np.ones(J.value.shape)}
    for r in reversed(graph(J)):  # every use of r has already been added to bar[r]
        for u, rule in r.parents:
            part = unbroadcast(rule(bar[r]), u.value.shape)
            bar[u] = bar[u] + part if u in bar else part
    return bar


def gradient(f: Callable, arrays: Iterable[ArrayLike], *others: Any) -> list[NDArray]:
    """Return the gradient of the number f(arrays, *others), an array for each array."""
    variables = [Variable(array) for array in arrays]
    J = f(variables, *others)
    bar = adjoints(J if isinstance(J, Variable) else Variable(J))
    # Two adjoints can be the same array, so return copies.
    return [np.array(bar[u]) if u in bar else np.zeros_like(u.value) for u in variables]
