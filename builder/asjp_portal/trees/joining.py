"""Exact neighbour-joining (Saitou & Nei 1987) and BIONJ (Gascuel 1997), skipping rows that cannot be next."""

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.lanes import LANES, larger, largest, load_from
from asjp_portal.runtime.threads import kernel
from asjp_portal.trees.tree import Lengths, Tree, rooted_at_midpoint

# The lower triangle of a matrix, row after row.
Triangle = NDArray[np.float64]


def neighbour_joining(
    matrix: Matrix, rows: Indices | None = None, *, bionj: bool = False, overwrite: bool = False
) -> Tree:
    """The midpoint-rooted tree of the given rows, with negative branch lengths set to zero.

    No tree can hold a blank distance, so the rows with most blanks are left out until none remains.
    `overwrite` halves the memory by working in the matrix itself; `rows` must then be ascending.
    """
    rows = without_blanks(matrix, np.arange(len(matrix)) if rows is None else rows)
    pairs = len(rows) * (len(rows) - 1) // 2
    # In the matrix, the triangle's row i ends before the matrix's row i begins. Otherwise it is allocated
    # here, because numpy asks for huge pages, which the walks down columns need.
    triangle = matrix.reshape(-1)[: 2 * pairs].view(np.float64) if overwrite else np.empty(pairs)
    _gather(matrix, rows, triangle)
    joins, lengths = join(triangle, len(rows), bionj=bionj)
    return rooted_at_midpoint(rows, joins, np.maximum(lengths, 0))


def join(triangle: Triangle, count: int, *, bionj: bool) -> tuple[Indices, Lengths]:
    """The joins and branch lengths of `count` rows, laid out like `Tree`. It overwrites `triangle`."""
    return _join(count, triangle, triangle.copy() if bionj else np.empty(0))


@kernel
def _gather(matrix: Matrix, rows: Indices, triangle: Triangle) -> None:
    for i in range(len(rows)):
        for j in range(i):
            triangle[_cell(i, j)] = matrix[rows[i], rows[j]]


@kernel
def without_blanks(matrix: Matrix, rows: Indices) -> Indices:
    blanks = np.zeros(len(rows), np.intp)
    for i in range(len(rows)):
        for j in range(i):
            if np.isnan(matrix[rows[i], rows[j]]):
                blanks[i] += 1
                blanks[j] += 1
    while len(rows) and blanks.max() > 0:
        worst = blanks.argmax()
        blanks[worst] = -1
        for j in range(len(rows)):
            if blanks[j] > 0 and np.isnan(matrix[rows[worst], rows[j]]):
                blanks[j] -= 1
    return rows[np.flatnonzero(blanks == 0)]


@kernel
def _cell(i: int, j: int) -> np.uintp:
    high = max(i, j)
    return np.uintp((high * (high - 1) >> 1) + min(i, j))


@kernel
def _join(count: int, distance: Triangle, variance: Triangle) -> tuple[Indices, Lengths]:
    """Join the pair with the least d(i, j) - mean(i) - mean(j), again and again.

    A scan of row i finds the least d(i, j) - mean(j). That can fall later only as far as some mean rises,
    and `drift` adds up the largest rise of each step. So `floor[i] - drift` stays a lower bound, whether
    or not the distances are a metric.

    Given variances, a new node's distances `tilt` towards the better measured of its two children.
    """
    total = np.zeros(count)
    for i in range(count):
        row, own = distance[_cell(i, 0) :], 0.0
        for j in range(i):
            own += row[j]
            total[j] += row[j]
        total[i] = own
    joins = np.zeros((max(count - 1, 0), 2), np.intp)
    lengths = np.zeros(max(2 * count - 1, 0))
    active, node = np.arange(count), np.arange(count)
    mean = total / max(count - 2, 1)
    floor = np.full(count, -np.inf)
    drift = 0.0
    # By place among the active rows: the lower bound, and the distance to the newest node.
    bound, to_new = np.empty(count), np.empty(count)

    for step in range(count - 1):
        left = count - step
        likeliest, lowest = 1, np.inf
        for place in range(1, left):
            bound[place] = floor[np.uintp(active[place])] - drift - mean[np.uintp(active[place])]
            if bound[place] < lowest:
                likeliest, lowest = place, bound[place]
        best, high, nearest = np.inf, 1, np.inf
        for turn in range(left):
            place = turn if turn else likeliest
            if bound[place] < best:
                i = active[place]
                least = _least(distance, mean, active, place)
                floor[i], bound[place] = least + drift, np.inf
                if least - mean[i] < best:
                    best, high, nearest = least - mean[i], place, least
        low = 0
        while low < high - 1 and distance[_cell(active[high], active[low])] - mean[active[low]] != nearest:
            low += 1

        gone, kept = active[high], active[low]
        between = distance[_cell(gone, kept)]
        joins[step, 0], joins[step, 1] = node[kept], node[gone]
        lengths[node[kept]] = (between + (mean[kept] - mean[gone] if left > 2 else 0.0)) / 2
        lengths[node[gone]] = between - lengths[node[kept]]
        longer = lengths[node[kept]] - lengths[node[gone]]
        node[kept], mean[gone] = count + step, -np.inf
        for place in range(high, left - 1):
            active[place] = active[place + 1]

        tilt = _merge_variances(variance, active[: left - 1], kept, gone) if len(variance) else 0.0
        rise, new_total, divisor = -np.inf, 0.0, max(left - 3, 1)
        for place in range(left - 1):
            k = np.uintp(active[place])
            if place != low:
                cell = _cell(active[place], kept)
                to_kept, to_gone = distance[cell], distance[_cell(active[place], gone)]
                both, shift = to_kept + to_gone, tilt * (to_kept - to_gone - longer)
                distance[cell] = to_new[place] = (both - between) / 2 + shift
                new_total += to_new[place]
                total[k] -= (both + between) / 2 - shift
                new_mean = total[k] / divisor
                rise, mean[k] = max(rise, new_mean - mean[k]), new_mean
        total[kept], mean[kept], floor[kept] = new_total, new_total / divisor, -np.inf
        drift += rise
        for place in range(low + 1, left - 1):
            k = np.uintp(active[place])
            floor[k] = min(floor[k], to_new[place] - mean[kept] + drift)
    return joins, lengths


@kernel
def _merge_variances(variance: Triangle, active: Indices, kept: int, gone: int) -> float:
    """Give the new node in row `kept` the least variance. Returns that child's weight less one half."""
    between, excess = variance[_cell(kept, gone)], 0.0
    if len(active) < 2:
        return 0.0
    for k in active:
        if k != kept:
            excess += variance[_cell(k, gone)] - variance[_cell(k, kept)]
    tilt = min(max(excess / (2 * (len(active) - 1) * between), -0.5), 0.5) if between > 0 else 0.0
    for k in active:
        if k != kept:
            mixed = (0.5 + tilt) * variance[_cell(k, kept)] + (0.5 - tilt) * variance[_cell(k, gone)]
            variance[_cell(k, kept)] = mixed - (0.25 - tilt * tilt) * between
    return tilt


@kernel
def _least(distance: Triangle, mean: Lengths, active: Indices, place: int) -> float:
    """Of d(i, j) - mean(j) over the active rows j before row i, which has that place among them."""
    i = active[place]
    start = i * (i - 1) >> 1
    if i < LANES or 8 * place < i:
        least = np.inf
        for j in active[:place]:
            least = min(least, distance[np.uintp(start + j)] - mean[np.uintp(j)])
        return least
    # While few rows have gone, it is quicker not to skip them. Their mean is minus infinity.
    highest = load_from(mean, i - LANES) - load_from(distance, start + i - LANES)
    for j in range(0, i - LANES, LANES):
        highest = larger(highest, load_from(mean, j) - load_from(distance, start + j))
    return -float(largest(highest))
