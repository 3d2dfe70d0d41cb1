"""Exact neighbour-joining (Saitou & Nei 1987) that skips the rows which cannot hold the next pair."""

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.ldnd import Matrix
from builder.trees.tree import Indices, Lengths, Tree, rooted_at_midpoint

# The lower triangle of a matrix, row after row.
Triangle = NDArray[np.float64]


def neighbour_joining(matrix: Matrix, rows: Indices | None = None) -> Tree:
    """The midpoint-rooted tree of the given rows, with negative branch lengths set to zero.

    No tree can hold a blank distance, so the rows with most blanks are left out until none remains.
    """
    rows = _without_blanks(matrix, np.arange(len(matrix)) if rows is None else rows)
    # Allocated here because numpy asks for huge pages, which the walks down columns need.
    triangle = np.empty(len(rows) * (len(rows) - 1) // 2)
    joins, lengths = _join(matrix, rows, triangle)
    return rooted_at_midpoint(rows, joins, np.maximum(lengths, 0))


@kernel
def _without_blanks(matrix: Matrix, rows: Indices) -> Indices:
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
    return np.uintp(high * (high - 1) // 2 + min(i, j))


@kernel
def _join(matrix: Matrix, rows: Indices, distance: Triangle) -> tuple[Indices, Lengths]:
    """Join the pair with the least d(i, j) - mean(i) - mean(j), again and again.

    A scan of row i finds the least d(i, j) - mean(j). That can fall later only as far as some mean rises,
    and `drift` adds up the largest rise of each step. So `floor[i] - drift` stays a lower bound, whether
    or not the distances are a metric.
    """
    count = len(rows)
    total = np.zeros(count)
    for i in range(count):
        for j in range(i):
            distance[_cell(i, j)] = value = np.float64(matrix[rows[i], rows[j]])
            total[i] += value
            total[j] += value
    joins = np.zeros((max(count - 1, 0), 2), np.intp)
    lengths = np.zeros(max(2 * count - 1, 0))
    active, node = np.arange(count), np.arange(count)
    mean = total / max(count - 2, 1)
    floor = np.full(count, -np.inf)
    drift = 0.0

    for step in range(count - 1):
        left = count - step
        likeliest = 1
        for place in range(2, left):
            if (
                floor[active[place]] - mean[active[place]]
                < floor[active[likeliest]] - mean[active[likeliest]]
            ):
                likeliest = place
        best, high, low = np.inf, 1, 0
        for turn in range(left):
            place = turn if turn else likeliest
            i = active[place]
            if floor[i] - drift - mean[i] >= best:
                continue
            least, partner, start = np.inf, 0, i * (i - 1) // 2
            for other in range(place):
                value = distance[np.uintp(start + active[other])] - mean[np.uintp(active[other])]
                if value < least:
                    least, partner = value, other
            floor[i] = least + drift
            if least - mean[i] < best:
                best, high, low = least - mean[i], place, partner

        gone, kept = active[high], active[low]
        between = distance[_cell(gone, kept)]
        joins[step, 0], joins[step, 1] = node[kept], node[gone]
        lengths[node[kept]] = (between + (mean[kept] - mean[gone] if left > 2 else 0.0)) / 2
        lengths[node[gone]] = between - lengths[node[kept]]
        node[kept] = count + step
        for place in range(high, left - 1):
            active[place] = active[place + 1]

        rise, new_total, divisor = -np.inf, 0.0, max(left - 3, 1)
        for k in active[: left - 1]:
            if k != kept:
                both = distance[_cell(k, kept)] + distance[_cell(k, gone)]
                distance[_cell(k, kept)] = (both - between) / 2
                new_total += (both - between) / 2
                total[k] -= (both + between) / 2
                rise = max(rise, total[k] / divisor - mean[k])
                mean[k] = total[k] / divisor
        total[kept], mean[kept], floor[kept] = new_total, new_total / divisor, -np.inf
        drift += rise
        for k in active[low + 1 : left - 1]:
            floor[k] = min(floor[k], distance[_cell(k, kept)] - mean[kept] + drift)
    return joins, lengths
