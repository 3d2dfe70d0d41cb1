"""Non-negative least-squares weights for all splits of a circular order.

Split (i, j), with i < j < n, parts the lists i to j - 1 from the rest. Few splits get a weight, about four a
list. So Lawson and Hanson's active-set method finds the exact optimum quickly, with a Cholesky factor of
those splits' normal equations that is updated as they come and go.
"""

import math

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import kernel

# Relative to the largest distance: a weight that float32's rounding could make, and a slope that counts as 0.
_NEGLIGIBLE = 1e-6
_FLAT = 1e-9


def split_weights(distances: Floats) -> Floats:
    """Of a matrix whose rows are in circular order. The weight of split (i, j) is in cell i, j."""
    largest = distances.max(initial=0)
    weights = _unconstrained(distances)
    if weights.min(initial=0) < -_NEGLIGIBLE * largest:
        weights = _non_negative(distances, _FLAT * largest)
    weights[weights <= _NEGLIGIBLE * largest] = 0
    return weights


@kernel
def path_lengths(weights: Floats) -> Floats:
    """For each pair of lists, the summed weight of the splits that part them."""
    # The splits that part lists a and b have just one of their two cuts among a + 1 to b.
    upper = _sums_across(weights + weights.T)[1:, 1:]
    return upper + upper.T


@kernel
def _sums_across(values: Floats) -> Floats:
    """In cell i, j, the sum of a symmetric matrix over the pairs with just one member among i to j - 1."""
    count = len(values)
    sums = np.zeros((count + 1, count + 1))
    for i in range(count - 1, -1, -1):
        change = values[i].sum()
        for j in range(i + 1, count + 1):
            change -= 2 * values[i, j - 1]
            sums[i, j] = sums[i + 1, j] + change
    return sums


@kernel
def _unconstrained(distance: Floats) -> Floats:
    """The weights that fit exactly, which may be negative."""
    weights = np.zeros_like(distance)
    for j in range(len(distance)):
        for i in range(j):
            crossed = distance[i - 1, j - 1] + distance[i, j]
            weights[i, j] = (crossed - distance[i - 1, j] - distance[i, j - 1]) / 2
    return weights


@kernel
def _non_negative(distances: Floats, flat: float) -> Floats:
    count = len(distances)
    targets = _sums_across(distances)
    weights = np.zeros((count, count))
    # The first `size` rows are those of the splits in use. `solved` is their targets over the factor.
    splits, solved = np.empty((count * count, 2), np.intp), np.empty(count * count)
    factor, size = np.empty((0, 0)), 0
    entering = [(i, i + 1) for i in range(count - 1)] + [(0, count - 1)]
    least_error = np.inf
    while entering:
        if size + len(entering) > len(factor):
            room = max(2 * (size + len(entering)), 5 * count) | 1
            larger = np.empty((room, room))
            for row in range(size):
                for column in range(row, size):
                    larger[row, column] = factor[row, column]
            factor = larger
        for i, j in entering:
            splits[size, 0], splits[size, 1] = i, j
            _add(factor, solved, splits, size, targets[i, j], count)
            size += 1
        size = _descend(factor, solved, splits, size, weights)
        residuals = distances - path_lengths(weights)
        error = (residuals * residuals).sum()
        if error >= least_error:  # only rounding is left
            break
        least_error = error
        entering = _steepest(_sums_across(residuals), weights, flat)
    return weights


@kernel
def _steepest(slopes: Floats, weights: Floats, flat: float) -> list[tuple[int, int]]:
    """The unused splits that would lower the error, and faster than any split that differs by a step."""
    count = len(weights)
    found = []
    for i in range(count):
        for j in range(i + 1, count):
            if slopes[i, j] > flat and weights[i, j] == 0:
                around = slopes[max(i - 1, 0) : i + 2, j - 1 : min(j + 2, count)]
                if slopes[i, j] >= around.max():
                    found.append((i, j))
    return found


@kernel
def _descend(factor: Floats, solved: Floats, splits: Indices, size: int, weights: Floats) -> int:
    """Move `weights` to the optimum of the splits in use, dropping any at 0. Returns how many stay."""
    while True:
        optimum = _back_substituted(factor, solved, size)
        step, blocking = 1.0, -1
        for k in range(size):
            if optimum[k] <= 0:
                weight = weights[splits[k, 0], splits[k, 1]]
                reach = weight / (weight - optimum[k]) if weight > 0 else 0.0
                if reach <= step:
                    step, blocking = reach, k
        for k in range(size):
            i, j = splits[k, 0], splits[k, 1]
            weights[i, j] += step * (optimum[k] - weights[i, j])
        if blocking < 0:
            return size
        for k in range(size - 1, -1, -1):
            i, j = splits[k, 0], splits[k, 1]
            if k == blocking or (optimum[k] <= 0 and weights[i, j] <= 0):
                weights[i, j] = 0
                _remove(factor, solved, splits, size, k)
                size -= 1


@kernel
def _add(factor: Floats, solved: Floats, splits: Indices, new: int, target: float, count: int) -> None:
    """Give the upper triangular factor a column for the split in row `new`."""
    start, stop = splits[new, 0], splits[new, 1]
    column = np.empty(new + 1)
    for k in range(new + 1):
        # How many pairs of lists both splits part.
        both = max(min(stop, splits[k, 1]) - max(start, splits[k, 0]), 0)
        only_new, only_old = stop - start - both, splits[k, 1] - splits[k, 0] - both
        column[k] = both * (count - both - only_new - only_old) + only_new * only_old
    for k in range(new):
        value = factor[k, new] = column[k] / factor[k, k]
        target -= value * solved[k]
        rest, row = column[k + 1 :], factor[k, k + 1 : new + 1]
        for place in range(len(rest)):
            rest[place] -= value * row[place]
    factor[new, new] = math.sqrt(column[new])
    solved[new] = target / factor[new, new]


@kernel
def _remove(factor: Floats, solved: Floats, splits: Indices, size: int, gone: int) -> None:
    """Close the gap of a column, and make the factor triangular again by Givens rotations."""
    for k in range(size):
        row = factor[k, max(gone, k - 1) : size]
        for place in range(len(row) - 1):
            row[place] = row[place + 1]
    for k in range(gone, size - 1):
        splits[k, 0], splits[k, 1] = splits[k + 1, 0], splits[k + 1, 1]
        upper, lower = factor[k, k : size - 1], factor[k + 1, k : size - 1]
        length = math.sqrt(upper[0] ** 2 + lower[0] ** 2)
        cos, sin = upper[0] / length, lower[0] / length
        for place in range(len(upper)):
            a, b = upper[place], lower[place]
            upper[place], lower[place] = cos * a + sin * b, cos * b - sin * a
        a, b = solved[k], solved[k + 1]
        solved[k], solved[k + 1] = cos * a + sin * b, cos * b - sin * a


@kernel
def _back_substituted(factor: Floats, solved: Floats, size: int) -> Floats:
    optimum = np.empty(size)
    for k in range(size - 1, -1, -1):
        row, known = factor[k, k + 1 : size], optimum[k + 1 :]
        # Four sums that need not wait for each other.
        a = b = c = d = 0.0
        for quarter in range(len(row) // 4):
            place = 4 * quarter
            a, b = a + row[place] * known[place], b + row[place + 1] * known[place + 1]
            c, d = c + row[place + 2] * known[place + 2], d + row[place + 3] * known[place + 3]
        for place in range(len(row) - len(row) % 4, len(row)):
            a += row[place] * known[place]
        optimum[k] = (solved[k] - (a + b + c + d)) / factor[k, k]
    return optimum
