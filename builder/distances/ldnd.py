"""LDN, LDND and shared items for pairs of lists."""

from collections.abc import Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from builder import progress
from builder.compiled import in_threads, kernel
from builder.distances import lexicon
from builder.distances.levenshtein import LANES, UNIT, Sums, add_ldn_sums
from builder.distances.lexicon import Entries, Spellings
from builder.wordlists.selection import Selection

# "chance" is the mean LDN of different items, by which LDND divides.
MEASURES = ("ldnd", "ldn", "chance")

Matrix = NDArray[np.float32]
Indices = NDArray[np.intp]
# A row a list, with a bit for each item that it attests.
ItemSets = NDArray[np.uint64]


def distance_matrices(
    selection: Selection, lists: Indices, measures: Sequence[str] = ("ldnd",)
) -> list[Matrix]:
    """For each measure a square matrix in the order of `lists`. A pair with no distance is NaN."""
    spellings, entries = _encode(selection, lists)
    order = _fullest_first(spellings, entries, len(lists))
    rank = np.argsort(order)
    entries = entries._replace(list=rank[entries.list].astype(np.int32))
    by_list = np.argsort(entries.list, kind="stable")
    entries = Entries(*(column[by_list] for column in entries))
    all_words = lexicon.tries(spellings, entries, np.zeros_like(entries.item))
    by_item = lexicon.tries(spellings, entries, entries.item)
    attested = item_sets(selection)[lists[order]]
    matrices = [np.zeros((len(lists), len(lists)), np.float32) for _ in measures]

    def fill_block(first: int) -> None:
        stop = min(first + LANES, len(lists))
        block = np.arange(*np.searchsorted(entries.list, [first, stop]), dtype=np.int32)
        every_pairing, same_item = np.zeros((2, stop, LANES))
        add_ldn_sums(spellings, entries, block, all_words, 0, every_pairing)
        for item in np.unique(entries.item[block]).tolist():
            add_ldn_sums(spellings, entries, block[entries.item[block] == item], by_item, item, same_item)
        for measure, matrix in zip(measures, matrices, strict=True):
            _divide(same_item, every_pairing, attested, first, order, MEASURES.index(measure), matrix)

    blocks = range(0, len(lists), LANES)[::-1]
    filled = in_threads(fill_block, blocks)
    list(
        progress.track(filled, f"Comparing {len(lists):,} lists", len(blocks)) if len(blocks) > 1 else filled
    )
    for matrix in matrices:
        list(in_threads(partial(_mirror, matrix), blocks))
    return matrices


def item_sets(selection: Selection) -> ItemSets:
    words = selection.words
    position = np.searchsorted(np.sort(selection.settings.items), words["item"])
    present = np.zeros((len(selection.wordlists.lists), -(-len(selection.settings.items) // 64) * 64), bool)
    present[words["list"], position] = True
    return np.packbits(present, axis=1).view(np.uint64)


def _encode(selection: Selection, lists: Indices) -> tuple[Spellings, Entries]:
    position = np.full(len(selection.wordlists.lists), -1)
    position[lists] = np.arange(len(lists))
    words = selection.words
    words = words.assign(list=position[words["list"]])
    return lexicon.encode(words[words["list"] >= 0])


def _fullest_first(spellings: Spellings, entries: Entries, lists: int) -> Indices:
    """Like lists share a block, to spare padding. Costly ones lead, as early blocks meet fewest others."""
    length = np.diff(spellings.start)[entries.word]
    counts = [np.bincount(entries.list[length > limit], minlength=lists) for limit in (0, 8, 16, 32)]
    return np.lexsort(-np.array(counts))


@kernel
def _shared(attested: ItemSets, a: int, b: int) -> int:
    count = 0
    for part in range(attested.shape[1]):
        both = attested[a, part] & attested[b, part]
        while both:
            both &= both - np.uint64(1)
            count += 1
    return count


@kernel
def shared_item_counts(attested: ItemSets, first: Indices, second: Indices) -> Indices:
    """For the pairs of lists at two equally long arrays of indices."""
    return np.array([_shared(attested, first[pair], second[pair]) for pair in range(len(first))])


@kernel
def _divide(
    same_item: Sums,
    every_pairing: Sums,
    attested: ItemSets,
    first: int,
    order: Indices,
    measure: int,
    out: Matrix,
) -> None:
    """Turn a block's sums into distances, each in one of its two places in `out`."""
    stop = len(same_item)
    size = np.array([_shared(attested, a, a) for a in range(stop)])
    values = np.empty((stop - first, stop), np.float32)
    for b in range(stop):
        for a in range(max(first, b + 1), stop):
            shared = _shared(attested, a, b)
            same = same_item[b, a - first]
            ldn = same / (shared * UNIT)
            different = every_pairing[b, a - first] - same
            # Less than half a unit is rounding: all pairings of different items were of identical words.
            chance = different / ((size[a] * size[b] - shared) * UNIT) if different > 0.5 else np.nan
            values[a - first, b] = (ldn / chance, ldn, chance)[measure]
    for a in range(first, stop):
        for b in range(a):
            out[order[a], order[b]] = values[a - first, b]


@kernel
def _mirror(matrix: Matrix, first: int) -> None:
    """Complete a band of rows and its mirror image. Of each two mirrored cells, one is still zero."""
    for tile in range(0, first + 1, LANES):
        for row in range(first, min(first + LANES, len(matrix))):
            for column in range(tile, min(tile + LANES, row)):
                matrix[row, column] = matrix[column, row] = matrix[row, column] + matrix[column, row]
