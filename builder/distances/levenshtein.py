"""The kernel: sums of normalised Levenshtein distances between 64 lists and many others.

Each of the 64 lists is a SIMD lane. Their words are stacked in slots as bit patterns (Myers 1999, in
Hyyrö's form), and the other side's words are walked as a trie, so a shared prefix is computed once.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.lexicon import Entries, Ints, Spellings, Tries

LANES = 64
# Sums are whole multiples of 1/UNIT, so they do not depend on the order of words or on which other
# lists are present. 1/length is exact for up to 18 segments, and within about a millionth beyond that.
UNIT = 2 * 12_252_240
# So that a lane's sum fits a signed 32-bit integer.
MAX_SLOTS = 80

Sums = NDArray[np.float64]
Bits = NDArray[Any]


@kernel
def add_ldn_sums(
    spellings: Spellings, entries: Entries, chosen: Ints, tries: Tries, group: int, sums: Sums
) -> None:
    """Add to `sums[other list, lane]` the weighted LDN, in `UNIT`s, of all pairs of words.

    The pairs are the `chosen` entries, which lie in one block of lanes, against a group's trie.
    Lists past the end of `sums` are skipped.
    """
    _add_width(spellings, entries, chosen, tries, group, sums, np.zeros(1, np.uint8))
    _add_width(spellings, entries, chosen, tries, group, sums, np.zeros(1, np.uint16))
    _add_width(spellings, entries, chosen, tries, group, sums, np.zeros(1, np.uint32))
    _add_width(spellings, entries, chosen, tries, group, sums, np.zeros(1, np.uint64))


@kernel
def _add_width(
    spellings: Spellings, entries: Entries, chosen: Ints, tries: Tries, group: int, sums: Sums, kind: Bits
) -> None:
    """Handle the words for which the type of `kind` is the narrowest that fits."""
    width = 8 * kind.itemsize
    slot_of = np.full(len(chosen), -1, np.int32)
    filled = np.zeros(LANES, np.int32)
    slots = 0
    for k, entry in enumerate(chosen):
        word, lane = entries.word[entry], entries.list[entry] % LANES
        length = spellings.start[word + 1] - spellings.start[word]
        if length <= width and (width == 8 or 2 * length > width):
            slot_of[k] = filled[lane]
            filled[lane] += 1
            slots = max(slots, filled[lane])

    for first in range(0, slots, MAX_SLOTS):
        cells = min(MAX_SLOTS, slots - first) * LANES
        matches = np.zeros((spellings.alphabet_size, cells), kind.dtype)
        plus = np.zeros((spellings.longest + 1, cells), kind.dtype)
        scores = np.zeros((spellings.longest + 1, cells), np.uint8)
        weights = np.zeros((spellings.longest + 1, cells), np.int32)
        for k, entry in enumerate(chosen):
            if not first <= slot_of[k] < first + MAX_SLOTS:
                continue
            cell = (slot_of[k] - first) * LANES + entries.list[entry] % LANES
            begin, end = spellings.start[entries.word[entry]], spellings.start[entries.word[entry] + 1]
            # Patterns end at the top bit, so the score is read there whatever their length.
            for position in range(begin, end):
                bit = np.uint64(1) << np.uint64(width - (end - position))
                matches[spellings.segments[position], cell] |= bit
                plus[0, cell] |= bit
            scores[0, cell] = end - begin
            for other in range(1, spellings.longest + 1):
                weights[other, cell] = round(UNIT / (max(other, end - begin) * entries.synonyms[entry]))
        _walk(spellings, tries, group, matches, plus, scores, weights, sums)


@kernel
def _walk(
    spellings: Spellings,
    tries: Tries,
    group: int,
    matches: Bits,
    plus: Bits,
    scores: NDArray[np.uint8],
    weights: NDArray[np.int32],
    sums: Sums,
) -> None:
    """Row d of `plus`, `minus` and `scores` is the edit table's column after d segments of a word."""
    # Casting every step back to the narrow type, and unsigned indices, are what let the loops vectorise.
    narrow, index = plus.dtype.type, np.uintp
    one = narrow(1)
    # A shift, since numba divides 64 unsigned bits by a signed number as floats.
    below_top_bit = narrow(narrow(np.iinfo(plus.dtype).max) >> one)
    cells = plus.shape[1]
    minus = np.zeros(plus.shape, plus.dtype)
    total = np.zeros(LANES, np.int32)
    depth = 0
    for node in range(tries.group_start[group], tries.group_start[group + 1]):
        depth = min(depth, tries.shared_prefix[node])
        if tries.holder_list[tries.holder_start[node]] >= len(sums):
            continue
        begin = spellings.start[tries.word[node]]
        while begin + depth < spellings.start[tries.word[node] + 1]:
            symbol, old, new = index(spellings.segments[begin + depth]), index(depth), index(depth + 1)
            for cell in range(cells):
                match, up, down = matches[symbol, cell], plus[old, cell], minus[old, cell]
                same = narrow(narrow(narrow(match & up) + up) ^ up | match | down)
                grows, shrinks = narrow(down | narrow(~(same | up))), narrow(same & up)
                scores[new, cell] = scores[old, cell] + (grows > below_top_bit) - (shrinks > below_top_bit)
                grows = narrow(narrow(grows << one) | one)
                plus[new, cell] = narrow(shrinks << one) | narrow(~(same | grows))
                minus[new, cell] = grows & same
            depth += 1

        row = index(depth)
        for lane in range(LANES):
            total[lane] = 0
        for slot in range(cells // LANES):
            for lane in range(LANES):
                at = index(slot * LANES + lane)
                total[lane] += np.int32(scores[row, at]) * weights[row, at]
        for holder in range(tries.holder_start[node], tries.holder_start[node + 1]):
            other, weight = index(tries.holder_list[holder]), tries.holder_weight[holder]
            if other >= len(sums):
                break
            for lane in range(LANES):
                sums[other, lane] += weight * total[lane]
