"""The kernel: sums of normalised Levenshtein distances between 64 lists and many others.

Each of the 64 lists is a SIMD lane. Their words are stacked in slots as bit patterns (Myers 1999, in
Hyyrö's form), and the other side's words are walked as a trie, so a shared prefix is computed once.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.lexicon import Entries, Ints, Spellings, Tries

LANES = 64
# Sums are whole multiples of 1/UNIT, so they do not depend on the order of words or on which other
# lists are present. 1/length is exact for up to 18 segments, and within about a millionth beyond that.
UNIT = 2 * 12_252_240
# So that a lane's sum fits a signed 32-bit integer.
MAX_SLOTS = 80

# [other list, lane]
Sums = NDArray[np.float64]
Bits = NDArray[Any]


@intrinsic  # type: ignore[untyped-decorator]
def _prefetch(_: Any, array: Any, position: Any) -> Any:
    """Ask the processor for a cell that is about to be written. It changes no value."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        address = builder.bitcast(builder.gep(data, [arguments[1]]), cgutils.voidptr_t)
        number = cgutils.int32_t
        kind = ir.FunctionType(ir.VoidType(), [address.type, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(hint, [address, number(1), number(3), number(1)])

    return types.void(array, types.intp), emit


class Panel(NamedTuple):
    """Words of a block in cells: slot after slot, each of `LANES` cells."""

    # [segment, cell]: the bits of the positions where the word has that segment.
    matches: Bits
    # [depth, cell]: the edit table's column after that many segments of the other word, as the bits of its
    # rises and its last value.
    plus: Bits
    scores: NDArray[np.uint8]
    # [length of the other word, cell]: what an edit adds to the sum.
    weights: Ints
    item: Ints
    # [item]: the first slot that holds it, and one past the last.
    item_slots: Ints


def add_ldn_sums(
    spellings: Spellings,
    entries: Entries,
    chosen: Ints,
    tries: Tries,
    group: int,
    sums: Sums,
    same_item: Sums | None = None,
) -> None:
    """Add to `sums` the weighted LDN, in `UNIT`s, of all pairs of words.

    The pairs are the `chosen` entries, which lie in one block of lanes, against a group's trie. Lists past
    the end of `sums` are skipped. `same_item` gets the pairs of words for one item, and
    is quickest when each list's entries are sorted by item.
    """
    block = Entries(*(column[chosen] for column in entries))
    lengths = spellings.start[block.word + 1] - spellings.start[block.word]
    for kind in np.uint8, np.uint16, np.uint32, np.uint64:
        # A width that no word needs is never compiled.
        if kind is np.uint8 or lengths.max(initial=0) > np.iinfo(kind).bits // 2:
            _add_width(
                spellings,
                block,
                tries,
                group,
                sums,
                sums[:0] if same_item is None else same_item,
                np.zeros(1, kind),
            )


@kernel
def _add_width(
    spellings: Spellings, block: Entries, tries: Tries, group: int, sums: Sums, same_item: Sums, kind: Bits
) -> None:
    """Handle the words for which the type of `kind` is the narrowest that fits."""
    width = 8 * kind.itemsize
    slot_of = np.full(len(block.word), -1, np.int32)
    filled = np.zeros(LANES, np.int32)
    slots = 0
    for entry, word in enumerate(block.word):
        length, lane = spellings.start[word + 1] - spellings.start[word], block.list[entry] % LANES
        if length <= width and (width == 8 or 2 * length > width):
            slot_of[entry] = filled[lane]
            filled[lane] += 1
            slots = max(slots, filled[lane])

    for first in range(0, slots, MAX_SLOTS):
        cells = min(MAX_SLOTS, slots - first) * LANES
        panel = Panel(
            np.zeros((spellings.alphabet_size, cells), kind.dtype),
            np.zeros((spellings.longest + 1, cells), kind.dtype),
            np.zeros((spellings.longest + 1, cells), np.uint8),
            np.zeros((spellings.longest + 1, cells), np.int32),
            np.zeros(cells, np.int32),
            np.zeros((tries.items, 2), np.int32),
        )
        for entry, word in enumerate(block.word):
            slot, item = slot_of[entry] - first, block.item[entry]
            if not 0 <= slot < MAX_SLOTS:
                continue
            cell = slot * LANES + block.list[entry] % LANES
            begin, end = spellings.start[word], spellings.start[word + 1]
            # Patterns end at the top bit, so the score is read there whatever their length.
            for position in range(begin, end):
                bit = np.uint64(1) << np.uint64(width - (end - position))
                panel.matches[spellings.segments[position], cell] |= bit
                panel.plus[0, cell] |= bit
            panel.scores[0, cell], panel.item[cell] = end - begin, item
            for other in range(1, spellings.longest + 1):
                panel.weights[other, cell] = round(UNIT / (max(other, end - begin) * block.synonyms[entry]))
            if len(same_item) and item < tries.items:
                low, high = panel.item_slots[item, 0], panel.item_slots[item, 1]
                panel.item_slots[item, 0] = min(low, slot) if high else slot
                panel.item_slots[item, 1] = max(high, slot + 1)
        _walk(spellings, tries, group, panel, sums, same_item)


@kernel
def _walk(spellings: Spellings, tries: Tries, group: int, panel: Panel, sums: Sums, same_item: Sums) -> None:
    matches, plus, scores, weights, item_of, item_slots = panel
    # Casting every step back to the narrow type, and unsigned indices, are what let the loops vectorise.
    narrow, index = plus.dtype.type, np.uintp
    one = narrow(1)
    # A shift, since numba divides 64 unsigned bits by a signed number as floats.
    below_top_bit = narrow(narrow(np.iinfo(plus.dtype).max) >> one)
    cells = plus.shape[1]
    minus = np.zeros(plus.shape, plus.dtype)
    total, of_item = np.zeros(LANES, np.int32), np.zeros(LANES, np.int32)
    depth = 0
    for node in range(tries.group_start[group], tries.group_start[group + 1]):
        depth = min(depth, tries.shared_prefix[node])
        if tries.holder_list[tries.holder_start[node]] >= len(sums):
            continue
        # The holders' rows lie far apart, and can be on their way while the word is compared.
        for holder in range(
            tries.holder_start[node], min(tries.holder_start[node + 1], tries.holder_start[node] + 3)
        ):
            if tries.holder_list[holder] < len(sums):
                for lane in range(0, LANES, 8):
                    _prefetch(sums, tries.holder_list[holder] * LANES + lane)
                    _prefetch(same_item if len(same_item) else sums, tries.holder_list[holder] * LANES + lane)
        begin = spellings.start[tries.word[node]]
        length = spellings.start[tries.word[node] + 1] - begin
        is_leaf = node + 1 == len(tries.word) or tries.shared_prefix[node + 1] < length
        while depth < length:
            symbol, old, new = index(spellings.segments[begin + depth]), index(depth), index(depth + 1)
            depth += 1
            if depth == length and is_leaf:  # no word goes on from here, so only the score is needed
                for cell in range(cells):
                    match, up, down = matches[symbol, cell], plus[old, cell], minus[old, cell]
                    same = narrow(narrow(narrow(match & up) + up) ^ up | match | down)
                    grows, shrinks = narrow(down | narrow(~(same | up))), narrow(same & up)
                    scores[new, cell] = (
                        scores[old, cell] + (grows > below_top_bit) - (shrinks > below_top_bit)
                    )
                break
            for cell in range(cells):
                match, up, down = matches[symbol, cell], plus[old, cell], minus[old, cell]
                same = narrow(narrow(narrow(match & up) + up) ^ up | match | down)
                grows, shrinks = narrow(down | narrow(~(same | up))), narrow(same & up)
                scores[new, cell] = scores[old, cell] + (grows > below_top_bit) - (shrinks > below_top_bit)
                grows = narrow(narrow(grows << one) | one)
                plus[new, cell] = narrow(shrinks << one) | narrow(~(same | grows))
                minus[new, cell] = grows & same

        row = index(depth)
        for lane in range(LANES):
            total[lane] = 0
        # Four slots a pass spare most of the loads and stores of `total`.
        for slot in range(0, cells // LANES - 3, 4):
            for lane in range(LANES):
                part = 0
                for step in range(4):
                    at = index((slot + step) * LANES + lane)
                    part += np.int32(scores[row, at]) * weights[row, at]
                total[lane] += part
        for slot in range(cells // LANES // 4 * 4, cells // LANES):
            for lane in range(LANES):
                at = index(slot * LANES + lane)
                total[lane] += np.int32(scores[row, at]) * weights[row, at]
        summed_item = -1
        for holder in range(tries.holder_start[node], tries.holder_start[node + 1]):
            other, item, weight = (
                index(tries.holder_list[holder]),
                tries.holder_item[holder],
                tries.holder_weight[holder],
            )
            if other >= len(sums):
                break
            for lane in range(LANES):
                sums[other, lane] += weight * total[lane]
            if not item_slots[item, 1]:
                continue
            # Each lane's words are in the order of the items, so one item lies within a few slots.
            if item != summed_item:
                summed_item = item
                for lane in range(LANES):
                    of_item[lane] = 0
                for slot in range(item_slots[item, 0], item_slots[item, 1]):
                    base = index(slot) * index(LANES)
                    for lane in range(LANES):
                        at = base + index(lane)
                        term = np.int32(np.int32(scores[row, at]) * weights[row, at])
                        of_item[lane] += term if item_of[at] == item else np.int32(0)
            for lane in range(LANES):
                same_item[other, lane] += weight * of_item[lane]
