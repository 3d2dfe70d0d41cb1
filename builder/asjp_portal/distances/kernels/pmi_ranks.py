"""The kernel: where the scores of same-item words rank among those of different items."""

import math

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.kernels.pmi_alignment import NO_SCORE, Scores
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.lanes import LANES, aligned_zeros, load, store, where_at_least
from asjp_portal.runtime.threads import kernel

# Up to so many items, comparing each score with each item's in SIMD lanes beats a histogram.
_MOST_ITEMS_IN_LANES = 128
_CELLS_A_ROW = 4096
# So many vectors stay in the processor's first cache.
_STRETCH = 128

Counts = NDArray[np.int32]
Singles = NDArray[np.float32]


def block_width(items: int) -> int:
    """How many lists are ranked side by side."""
    return LANES if items <= _MOST_ITEMS_IN_LANES else max(_CELLS_A_ROW // items, 1)


@kernel
def logarithms(count: int) -> Singles:
    """Of 1 to `count`. Not numpy's, whose last digit depends on the processor."""
    logs = np.empty(count, np.float32)
    for k in range(count):
        logs[k] = math.log(k + 1)
    return logs


@kernel
def rank(
    scores: Scores,
    cell_of_further: Indices,
    attested: Indices,
    table: Scores,
    row_of: Indices,
    item_of: Indices,
    start: Indices,
    lanes: Indices,
    pair_at: Indices,
    logs: Singles,
    out: Singles,
) -> None:
    """The evidence of each item for some lists against a block. `attested` counts the items of its lanes.

    `scores` has a column for each item and lane, and then one for each further synonym. List a has the
    entries `start[a]:start[a + 1]`, meets the first `lanes[a]` lanes, and its pairs begin at `pair_at[a]`.
    `table` is room for one list's scores: a row for each item, and a column for each item and lane.
    A rank is 1 plus the scores of different items that are at least as high.
    """
    items, width = len(out), len(attested)
    cells = items * width
    same = aligned_zeros((items + 3, width), np.int16)
    higher, different = np.empty(same.shape, np.int32), np.empty(width, np.int32)
    held, place_of = np.empty(items, np.intp), np.empty(items, np.intp)
    for a in range(len(lanes)):
        count, place_of[:] = 0, -1
        for entry in range(start[a], start[a + 1]):
            item, source = item_of[entry], scores[row_of[entry]]
            if place_of[item] < 0:
                place_of[item], held[count] = count, item
                table[count] = NO_SCORE
                count += 1
            target = table[place_of[item]]
            for cell in range(cells):
                target[cell] = max(target[cell], source[cell])
            for further, cell in enumerate(cell_of_further):
                target[np.uintp(cell)] = max(target[np.uintp(cell)], source[np.uintp(cells + further)])
        for lane in range(width):
            different[lane] = count * attested[lane]
        for place in range(count):
            own = table[place, held[place] * width :]
            for lane in range(width):
                same[place, lane], own[lane] = own[lane], NO_SCORE
                different[lane] -= same[place, lane] != NO_SCORE
        others = table[:count].reshape(-1, width)
        if width == LANES:
            _count_in_lanes(others, same[:count], higher)
        else:
            _count_by_histogram(others, same[:count], lanes[a], higher)
        for item in range(items):
            place, evidence = place_of[item], out[item, pair_at[a] :]
            for lane in range(lanes[a]):
                if place < 0 or same[place, lane] == NO_SCORE:
                    evidence[lane] = np.nan
                else:
                    evidence[lane] = logs[np.uint32(different[lane])] - logs[np.uint32(higher[place, lane])]


@kernel
def _count_in_lanes(scores: Scores, least: Scores, out: Counts) -> None:
    """For each row of `least`, the scores that reach it. Four rows go at once, so three more are read."""
    counts = aligned_zeros((len(least) + 4, LANES), np.int16)
    # A 1 that the compiler cannot see gives a masked addition: two instructions in place of three.
    counts[-1] = 1
    for first in range(0, len(scores), _STRETCH):
        for row in range(0, len(least), 4):
            a, b, c, d = (
                load(counts, row),
                load(counts, row + 1),
                load(counts, row + 2),
                load(counts, row + 3),
            )
            one = load(counts, len(counts) - 1)
            for at in range(first, min(first + _STRETCH, len(scores))):
                score = load(scores, at)
                a = a + where_at_least(score, load(least, row), one)
                b = b + where_at_least(score, load(least, row + 1), one)
                c = c + where_at_least(score, load(least, row + 2), one)
                d = d + where_at_least(score, load(least, row + 3), one)
            store(counts, row, a)
            store(counts, row + 1, b)
            store(counts, row + 2, c)
            store(counts, row + 3, d)
    for row in range(len(least)):
        for lane in range(LANES):
            out[row, lane] = counts[row, lane]


@kernel
def _count_by_histogram(scores: Scores, least: Scores, lanes: int, out: Counts) -> None:
    for lane in range(lanes):
        low, high = -NO_SCORE, NO_SCORE
        for score in least[:, lane]:
            if score != NO_SCORE:
                low, high = min(low, score - 1), max(high, score)
        if low > high:
            continue
        # By how far a score lies below the highest that matters.
        bins = np.zeros(high - low + 1, np.int32)
        for at in range(len(scores)):
            bins[np.uintp(high - min(max(scores[at, lane], low), high))] += 1
        for step in range(1, len(bins)):
            bins[step] += bins[step - 1]
        for row in range(len(least)):
            out[row, lane] = bins[high - max(least[row, lane], low)]
