"""Compiled twin of `lecturelib.plain.splits`: which of a node's candidates is best.

There are two classes, with whole weights that sum to less than 2³¹. One 64-bit *pair*
holds the weight of class 0 in its low half and that of class 1 in its high half, and
one exact addition updates both. A candidate split is the pair on its right side.
"""

import math
from typing import Any

import numpy as np

from lecturelib._jit import NO_ALLOCATION, REORDER_SUMS, compiled
from lecturelib._typing import Array, Ints
from lecturelib.models.trees.compiled_growing import ERROR, GINI, KEARNS_MANSOUR

# Single precision doubles the candidates that one instruction scores, and numba skips
# its test for a negative index if the index is unsigned.
f32: Any = np.float32
i32: Any = np.int32
i64: Any = np.int64
u64: Any = np.uint64


@compiled(fastmath=REORDER_SUMS, **NO_ALLOCATION)
def _log(x: Any) -> Any:
    """Return ln x in single precision. Unlike the library's, this one vectorises."""
    bits = f32(x).view(np.int32)
    exponent = i32(bits - 0x3F3504F3) >> 23  # x = m 2^exponent, with √½ ≤ m < √2
    m = i32(bits - (exponent << 23)).view(np.float32)
    s = (m - f32(1)) / (m + f32(1))
    q = s * s
    series = s * (f32(2) + q * (f32(2 / 3) + q * (f32(2 / 5) + q * f32(2 / 7))))
    return f32(i32(exponent)) * f32(math.log(2)) + series


@compiled(fastmath=REORDER_SUMS, **NO_ALLOCATION)
def _nats(a: Any, b: Any) -> Any:
    """Return the weight of two classes times their entropy."""
    scale = f32(1) / (a + b)
    return -a * _log(a * scale) - b * _log(b * scale)


@compiled(**NO_ALLOCATION)
def _halves(pair: int) -> tuple[Any, Any]:
    return f32(i32(pair)), f32(i32(pair >> 32))


@compiled(**NO_ALLOCATION)
def weight_of(pair: int) -> int:
    return (pair & 0xFFFFFFFF) + (pair >> 32)


@compiled(fastmath=REORDER_SUMS, **NO_ALLOCATION)
def score(rights: Ints, total: int, criterion: int, gains: Array) -> None:
    """Set `gains` in proportion to the impurity that each candidate removes."""
    t0, t1 = _halves(total)
    if criterion == GINI:
        for c in range(len(gains)):
            (l0, l1), (r0, r1) = _halves(total - rights[c]), _halves(rights[c])
            cross = l0 * r1 - l1 * r0
            gains[c] = cross * cross / ((l0 + l1) * (r0 + r1))
    elif criterion == ERROR:
        for c in range(len(gains)):
            (l0, l1), (r0, r1) = _halves(total - rights[c]), _halves(rights[c])
            cross = l0 * r1 - l1 * r0
            gini = cross * cross / ((l0 + l1) * (r0 + r1))
            saved = max(l0 - l1, r0 - r1) if t1 > t0 else max(l1 - l0, r1 - r0)
            gains[c] = max(saved, gini * f32(2.0**-64))  # Gini, if no error is saved
    elif criterion == KEARNS_MANSOUR:
        before = np.sqrt(t0 * t1)
        for c in range(len(gains)):
            (l0, l1), (r0, r1) = _halves(total - rights[c]), _halves(rights[c])
            gains[c] = before - np.sqrt(l0 * l1) - np.sqrt(r0 * r1)
    else:
        before = _nats(t0, t1)
        for c in range(len(gains)):
            (l0, l1), (r0, r1) = _halves(total - rights[c]), _halves(rights[c])
            gains[c] = before - _nats(l0, l1) - _nats(r0, r1)


@compiled(**NO_ALLOCATION)
def best_candidate(
    rights: Ints, gains: Array, start: int, stop: int, low: int, high: int, salt: int
) -> int:
    """Return the candidate of most gain whose weight is from low to high, or −1.

    Positive floats sort as their bits do, so gain and index form one integer, whose
    maximum vectorises. `salt` scrambles the index, to settle ties at random.
    """
    best = -1
    for c in range(u64(start), u64(stop)):
        weight = weight_of(rights[c])
        key = max(f32(gains[c]).view(np.int32), 0) << 32 | (i64(c) ^ salt)
        best = max(best, key if (low <= weight) & (weight <= high) else -1)
    return (best & 0xFFFFFFFF) ^ salt if best >= 0 else -1


@compiled(**NO_ALLOCATION)
def best_by_ratio(
    rights: Ints, gains: Array, ends: Ints, low: int, high: int, salt: int, offers: Ints
) -> int:
    """Choose among each input's best candidate as `best_ratio_split` does."""
    n_offers, summed = 0, 0.0
    for i in range(len(ends) - 1):
        c = best_candidate(rights, gains, ends[i], ends[i + 1], low, high, salt)
        if c >= 0:
            offers[n_offers] = c
            n_offers, summed = n_offers + 1, summed + max(gains[c], 0.0)
    best, chosen = -1, -1
    for c in offers[:n_offers]:
        gain = max(gains[c], f32(0))
        if gain >= summed / n_offers:
            right = weight_of(rights[c])
            ratio = f32(gain / _nats(f32(right), f32(low + high - right)))
            key = ratio.view(np.int32) << 32 | (c ^ salt)
            if key > best:
                best, chosen = key, c
    return chosen
