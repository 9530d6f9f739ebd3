"""Forward-mode automatic differentiation, for sums and products (chapter 4).

Examples
--------
>>> w = Dual(3, dot=1)
>>> w * w + 2 * w
Dual(value=15, dot=8)
"""

from __future__ import annotations

from dataclasses import dataclass


@dataclass
class Dual:
    """A number, and `dot`, its derivative with respect to one chosen input."""

    value: float
    dot: float = 0  # right for a constant

    def __add__(self, v: Dual | float) -> Dual:
        v = v if isinstance(v, Dual) else Dual(v)
        return Dual(self.value + v.value, self.dot + v.dot)

    def __mul__(self, v: Dual | float) -> Dual:
        v = v if isinstance(v, Dual) else Dual(v)
        return Dual(self.value * v.value, self.dot * v.value + self.value * v.dot)

    __radd__, __rmul__ = __add__, __mul__  # for a constant on the left
