"""Compiled twin of `lecturelib.plain.trees`, for two classes and binned inputs.

Weights are rounded to whole numbers, and the two classes' weights are kept in one
*pair*, as `compiled_gains` describes. A candidate split is the pair on its right side.

A large node keeps the pair above every edge. Only its smaller child is counted, as
the other is the difference. A small node, or one that may try only a few inputs, lists
just the edges that separate its own rows.
"""

import math
from typing import Any

import numpy as np

from lecturelib._jit import NO_ALLOCATION, compiled, leading_zeros
from lecturelib._typing import Floats, Ints
from lecturelib.models.trees.binning import Binned
from lecturelib.models.trees.compiled_gains import (
    best_by_ratio,
    best_candidate,
    i64,
    score,
    u64,
    weight_of,
)
from lecturelib.models.trees.compiled_growing import (
    ERROR,
    GAIN_RATIO,
    GINI,
    KEARNS_MANSOUR,
    Rules,
)

HALVES = np.array([0, 32])  # where the weights of the two classes start in a pair


@compiled(**NO_ALLOCATION)
def _count(data: Binned, rows: Ints, pairs: Ints, rights: Ints) -> None:
    """Set `rights` to the sum of the rows' pairs above each edge."""
    cells, starts, offsets = data.cells, data.starts, data.offsets
    for c in range(len(rights)):
        rights[c] = 0
    for n in rows:
        pair = pairs[n]
        for i in range(u64(starts[n]), u64(starts[n + 1])):
            rights[cells[i]] += pair
    for j in range(len(offsets) - 1):
        running = 0
        for c in range(offsets[j + 1] - 1, offsets[j] - 1, -1):
            running += rights[u64(c)]
            rights[u64(c)] = running


@compiled(**NO_ALLOCATION)
def _list(
    data: Binned,
    rows: Ints,
    pairs: Ints,
    total: int,
    rules: Rules,
    state: int,
    space: Ints,
) -> int:
    """List the candidates of randomly drawn inputs; return how many inputs had any.

    The rows of `space` are their pairs, their edges, where each input's candidates
    end, a permutation of the inputs, and zeros in which to count.
    """
    codes, offsets, d = data.codes, data.offsets, len(data.codes)
    rights, edges, ends, inputs, bins = space[0], space[1], space[2], space[3], space[4]
    size, varied, min_rows = 0, 0, rules.min_samples_leaf
    for drawn in range(d):
        if drawn >= rules.max_features and varied:
            break
        state = state * 6364136223846793005 + 1442695040888963407
        pick = drawn + (((state >> 33) & 0x7FFFFFFF) * (d - drawn) >> 31)
        inputs[drawn], inputs[pick] = inputs[pick], inputs[drawn]
        j = u64(inputs[drawn])
        first, n_edges = offsets[j], offsets[j + u64(1)] - offsets[j]
        if n_edges == 1 and min_rows == 1:  # two values need only one sum
            running = 0
            for n in rows:
                running += pairs[n] * codes[j, n]
            rights[size], edges[size] = running, first
            size += 0 < running < total
            varied += 0 < running < total
            ends[varied] = size
            continue
        shift = (n_edges >= 64) + (n_edges >= 128)
        occupied = 0  # one bit for each group of 2^shift bins
        for n in rows:
            code = codes[j, n]
            bins[code] += pairs[n]
            occupied |= 1 << (code >> shift)
        running, begin = 0, size
        while occupied:
            group = 63 - leading_zeros(occupied)
            occupied ^= 1 << group
            for b in range(((group + 1) << shift) - 1, (group << shift) - 1, -1):
                pair, bins[u64(b)] = bins[u64(b)], 0
                running += pair
                rights[u64(size)], edges[u64(size)] = running, first + b - 1
                size += pair != 0
        size -= 1  # the last candidate has every row on its right
        varied += size > begin
        if min_rows > 1:
            for n in rows:
                bins[codes[j, n]] += 1
            listed, size, n_right = size + 1, begin, 0
            for c in range(begin, listed):
                b = edges[c] - first + 1
                n_right, bins[b] = n_right + bins[b], 0
                rights[size], edges[size] = rights[c], edges[c]
                size += min_rows <= n_right <= len(rows) - min_rows
        ends[varied] = size
    return varied


@compiled(**NO_ALLOCATION)
def _partition(data: Binned, j: int, edge: int, rows: Ints, spare: Ints) -> Any:
    """Bring left rows to the front; return their number, and the edge mid-gap."""
    codes, gaps, last_left = data.codes[j], data.gaps, edge - data.offsets[j]
    n_left = n_right = u64(0)
    below = above = np.uint8(255)  # distances from the cut, which wrap on its far side
    for i in range(len(rows)):
        n = rows[i]
        rows[n_left] = spare[n_right] = n
        n_left += u64(codes[n] <= last_left)
        n_right += u64(codes[n] > last_left)
        below = min(below, np.uint8(last_left - codes[n]))
        above = min(above, np.uint8(codes[n] - last_left - 1))
    for i in range(n_right):
        rows[n_left + u64(i)] = spare[i]
    edge, last = edge - i64(below), edge + i64(above)
    middle = gaps[edge, 0] / 2 + gaps[last, 1] / 2
    while edge < last and gaps[edge, 1] <= middle:
        edge += 1
    return i64(n_left), edge


@compiled(**NO_ALLOCATION)
def _may_split(pair: int, n_rows: int, depth: int, rules: Rules, whole: int) -> bool:
    a, b = float(pair & 0xFFFFFFFF), float(pair >> 32)
    if depth >= rules.max_depth or n_rows < rules.min_samples_split:
        return False
    if min(a, b) <= whole * rules.negligible_error:
        return False
    if rules.criterion == GINI:
        risk = 2 * a * b / (a + b)
    elif rules.criterion == ERROR:
        risk = min(a, b)
    elif rules.criterion == KEARNS_MANSOUR:
        risk = 2 * math.sqrt(a * b)
    else:
        risk = a * math.log2(1 + b / a) + b * math.log2(1 + a / b)
    heavy = a + b >= 2 * whole * rules.min_leaf_weight
    return heavy and risk > whole * rules.negligible_impurity


@compiled(**NO_ALLOCATION)
def _split_nodes(
    data: Binned, y: Ints, units: Floats, rules: Rules, state: int, arrays: Any
) -> int:
    """Fill `nodes` with each one's input, edge, left child and pair; count them."""
    nodes, pairs, rows, spare, stack, counted, space, gains = arrays
    offsets, (d, N) = data.offsets, data.codes.shape
    n_rows = total = 0
    for n in range(N):
        pairs[n] = int(units[n] + 0.5) << (32 * y[n])
        rows[u64(n_rows)] = n
        n_rows, total = n_rows + (pairs[n] > 0), total + pairs[n]
    for i in range(max(d, 256)):
        space[2, i], space[3, i], space[4, i] = 0, i, 0
    whole = weight_of(total)
    low = max(1, math.ceil(whole * rules.min_leaf_weight))
    # From this many rows, it is faster to score every edge than to list them.
    unrestricted = rules.max_features >= d and rules.min_samples_leaf == 1
    many = offsets[d] // (2 * d) if unrestricted else N + 1

    nodes[0, 3], stack[0, 2] = total, n_rows
    top, size = 0, 1
    while top >= 0:
        at, top = top, top - 1
        node, start, stop, depth, is_counted = stack[at]
        total = nodes[node, 3]
        nodes[node, 0] = nodes[node, 1] = nodes[node, 2] = -1
        if not _may_split(total, stop - start, depth, rules, whole):
            continue

        state = state * 2862933555777941757 + 3037000493
        here, large = rows[start:stop], is_counted == 1 or stop - start >= many
        if large:
            rights, ends = counted[at], offsets
            if not is_counted:
                _count(data, here, pairs, rights)
        else:
            varied = _list(data, here, pairs, total, rules, state, space)
            rights, ends = space[0], space[2, : varied + 1]
        score(rights, total, rules.criterion, gains[: ends[-1]])
        high, salt = weight_of(total) - low, (state >> 33) & 0x7FFFFFFF
        if rules.criterion == GAIN_RATIO:
            c = best_by_ratio(rights, gains, ends, low, high, salt, space[5])
        else:
            c = best_candidate(rights, gains, ends[0], ends[-1], low, high, salt)
        if c < 0:
            continue

        edge, j = c if large else space[1, c], 0
        while offsets[j + 1] <= edge:
            j += 1
        n_left, edge = _partition(data, j, edge, here, spare)
        nodes[node, 0], nodes[node, 1], nodes[node, 2] = j, edge, size
        nodes[size, 3], nodes[size + 1, 3] = total - rights[c], rights[c]
        cut, top = start + n_left, at + 1
        for side in range(2):  # the larger child takes its parent's place
            slot = at + (side == (cut - start > stop - cut))
            stack[slot, 0], stack[slot, 3], stack[slot, 4] = size + side, depth + 1, 0
            stack[slot, 1], stack[slot, 2] = (cut, stop) if side else (start, cut)
        size += 2
        n_rows, total = stack[at, 2] - stack[at, 1], nodes[stack[at, 0], 3]
        if n_rows >= many and _may_split(total, n_rows, depth + 1, rules, whole):
            smaller = counted[top]
            _count(data, rows[stack[top, 1] : stack[top, 2]], pairs, smaller)
            for c in range(len(smaller)):
                rights[c] -= smaller[c]
            stack[at, 4] = stack[top, 4] = 1
    return size


def grow_binned(
    data: Binned, y: Ints, weights: Floats, unit: float, rules: Rules, seed: int
) -> tuple[Ints, Ints, Ints, Floats]:
    """Grow a tree; return each node's input, edge, left child and class counts.

    Weights are rounded to multiples of `unit`, and rows that round to 0 are left out.
    """
    (d, N), n_edges = data.codes.shape, len(data.gaps)
    height = N.bit_length() + 2  # of the stack: enough, as smaller children go first
    nodes = np.empty((2 * N, 4), np.int64)
    arrays = (
        nodes,
        np.empty(N, np.int64),
        np.empty(N, np.uint32),
        np.empty(N, np.uint32),
        np.zeros((height, 5), np.int64),
        np.empty((height, n_edges), np.int64),
        np.empty((6, n_edges + d + 256), np.int64),
        np.empty(n_edges, np.float32),
    )
    size = _split_nodes(data, y, weights * (1 / unit), rules, seed, arrays)
    links = nodes[:size, :3].T.astype(np.int32, order="C")
    halves = nodes[:size, 3:] >> HALVES & 0xFFFFFFFF
    return links[0], links[1], links[2], unit * halves
