"""The kernel: sums of normalised Levenshtein distances between 64 lists and many others.

Each of the 64 lists is a SIMD lane. Their words are stacked in slots as bit patterns (Myers 1999, in
Hyyrö's form), and the other side's words are walked as a trie, so a shared prefix is computed once.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.kernels.lexicon import Entries, Ints, Spellings, Tries
from asjp_portal.runtime.lanes import (
    LANES,
    Lanes,
    aligned_zeros,
    filled,
    load,
    store,
    top_bit,
    where_equal,
    widened,
)
from asjp_portal.runtime.threads import kernel

# An LDN of 1 in the sums. Every length up to 8 divides its half, so that short words with at most one
# synonym, which are nearly all, have whole weights.
LDN_UNIT = 2 * 840
# So many whole LDNs fit 16 bits.
_SLOTS_A_PART = 65_535 // LDN_UNIT

# [other list, lane]
Sums = NDArray[np.float64]
Numbers = NDArray[Any]


class Panel(NamedTuple):
    """The words of a block that have one width. The last axis of the first four is the lanes."""

    # [segment, slot]: the bits of the positions where the word has that segment.
    matches: Numbers
    # [depth, slot, 3]: the edit table's column after that many segments of the other word, as the bits of
    # its rises, the bits of its falls, and its last value.
    columns: Numbers
    # [length of the other word, slot]: what an edit adds to the sum, before it is multiplied by `scale`.
    weights: Numbers
    # [slot]
    item: NDArray[np.uint16]
    # [length of the other word]
    scale: Sums
    # [item]: the first slot that holds it, and one past the last.
    item_slots: Ints


def add_ldn_sums(
    spellings: Spellings, block: Entries, tries: Tries, group: int, sums: Sums, same_item: Sums | None = None
) -> None:
    """Add to `sums` the weighted LDN, in `LDN_UNIT`s, of all pairs of words.

    The pairs are those of `block`, which lies in one block of lanes, against a group's trie. Lists past the
    end of `sums` are skipped. `same_item` gets the pairs of words for one item, and is quickest when each
    list's entries are sorted by item.
    """
    lengths = spellings.start[block.word + 1] - spellings.start[block.word]
    for bits in np.uint8, np.uint16, np.uint32, np.uint64:
        width = 8 * bits().itemsize
        fits = (lengths <= width) & (lengths > (width // 2 if width > 8 else 0))
        # A width that no word needs is never compiled.
        if fits.any():
            words = block.take(fits)
            weight = np.uint16 if width == 8 and words.synonyms.max() <= 2 else np.float64
            panel = _panel(spellings, words, tries.items, np.empty(0, bits), np.empty(0, weight))
            _walk(spellings, tries, group, panel, sums, sums[:0] if same_item is None else same_item)


@kernel
def _panel(spellings: Spellings, words: Entries, items: int, bits: Numbers, weight: Numbers) -> Panel:
    """`bits` and `weight` only give their types."""
    width, lengths = 8 * bits.itemsize, spellings.longest + 1
    slot_of, taken, slots = np.empty(len(words.word), np.intp), np.zeros(LANES, np.intp), 0
    for entry, owner in enumerate(words.list):
        slot_of[entry] = taken[owner % LANES]
        taken[owner % LANES] += 1
        slots = max(slots, slot_of[entry] + 1)
    panel = Panel(
        aligned_zeros((spellings.alphabet_size, slots, LANES), bits.dtype),
        aligned_zeros((lengths, slots, 3, LANES), bits.dtype),
        aligned_zeros((lengths, slots, LANES), weight.dtype),
        aligned_zeros((slots, LANES), np.uint16),
        np.ones(lengths),
        np.zeros((items, 2), np.int32),
    )
    for entry, word in enumerate(words.word):
        slot, lane, item = slot_of[entry], words.list[entry] % LANES, words.item[entry]
        begin, end = spellings.start[word], spellings.start[word + 1]
        # Patterns end at the top bit, so the score is read there whatever their length.
        for position in range(begin, end):
            bit = np.uint64(1) << np.uint64(width - (end - position))
            panel.matches[spellings.segments[position], slot, lane] |= bit
            panel.columns[0, slot, 0, lane] |= bit
        panel.columns[0, slot, 2, lane], panel.item[slot, lane] = end - begin, item
        for other in range(1, lengths):
            # Against a word longer than all here, the division by its length can wait.
            unit = LDN_UNIT if other <= width else 2 * other
            panel.weights[other, slot, lane] = unit / (max(other, end - begin) * words.synonyms[entry])
            panel.scale[other] = LDN_UNIT / unit
        if item < items:
            low, high = panel.item_slots[item, 0], panel.item_slots[item, 1]
            panel.item_slots[item, 0] = min(low, slot) if high else slot
            panel.item_slots[item, 1] = max(high, slot + 1)
    return panel


@kernel
def _next_column(match: Lanes, up: Lanes, down: Lanes, score: Lanes, ones: Lanes) -> tuple[Lanes, ...]:
    same = ((match & up) + up) ^ up | match | down
    does_not_grow, shrinks = (same | up) & (down ^ ones), same & up
    score = score + top_bit(does_not_grow ^ ones) - top_bit(shrinks)
    does_not_grow, shrinks = does_not_grow + does_not_grow, shrinks + shrinks
    return shrinks | does_not_grow & (same ^ ones), same & (does_not_grow ^ ones), score


@kernel
def _walk(spellings: Spellings, tries: Tries, group: int, panel: Panel, sums: Sums, same_item: Sums) -> None:
    matches, columns, weights, item_of, scale, item_slots = panel
    slots, ones, depth = len(item_of), filled(columns, -1), 0
    for node in range(tries.group_start[group], tries.group_start[group + 1]):
        depth = min(depth, tries.shared_prefix[node])
        first = stop = tries.holder_start[node]
        while stop < tries.holder_start[node + 1] and tries.holder_list[stop] < len(sums):
            stop += 1
        if first == stop:
            continue
        begin = spellings.start[tries.word[node]]
        length = spellings.start[tries.word[node] + 1] - begin
        is_leaf = node + 1 == len(tries.word) or tries.shared_prefix[node + 1] < length
        while depth < length:
            symbol, goes_on = spellings.segments[begin + depth] * slots, depth + is_leaf < length
            for slot in range(slots):
                old, new = 3 * (depth * slots + slot), 3 * ((depth + 1) * slots + slot)
                up, down, score = load(columns, old), load(columns, old + 1), load(columns, old + 2)
                up, down, score = _next_column(load(matches, symbol + slot), up, down, score, ones)
                store(columns, new + 2, score)
                if goes_on:
                    store(columns, new, up)
                    store(columns, new + 1, down)
            depth += 1

        row, total = length * slots, filled(sums, 0)
        for low in range(row, row + slots, _SLOTS_A_PART):
            part = filled(weights, 0)
            for at in range(low, min(low + _SLOTS_A_PART, row + slots)):
                part = part + widened(weights, load(columns, 3 * at + 2)) * load(weights, at)
            total = total + widened(sums, part)
        for holder in range(first, stop):
            other, share = tries.holder_list[holder], scale[length] * tries.holder_weight[holder]
            store(sums, other, load(sums, other) + total * filled(sums, share))

        summed_item, part = -1, filled(weights, 0)
        for holder in range(first, stop if len(same_item) else first):
            item = tries.holder_item[holder]
            if not item_slots[item, 1]:
                continue
            # Each lane's words are in the order of the items, so one item lies within a few slots.
            if item != summed_item:
                summed_item, part = item, filled(weights, 0)
                for slot in range(item_slots[item, 0], item_slots[item, 1]):
                    term = widened(weights, load(columns, 3 * (row + slot) + 2)) * load(weights, row + slot)
                    part = part + where_equal(load(item_of, slot), filled(item_of, item), term)
            other, share = tries.holder_list[holder], scale[length] * tries.holder_weight[holder]
            store(same_item, other, load(same_item, other) + widened(sums, part) * filled(sums, share))
