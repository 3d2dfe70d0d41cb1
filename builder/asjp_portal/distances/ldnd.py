"""LDN, LDND and shared items for pairs of lists."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.kernels import lexicon
from asjp_portal.distances.kernels.levenshtein import LDN_UNIT, Sums, add_ldn_sums
from asjp_portal.distances.kernels.lexicon import Entries, Spellings
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.lanes import LANES, aligned_zeros
from asjp_portal.runtime.memory import require_memory
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.wordlists.selection import Selection

# "chance" is the mean LDN of different items, by which LDND divides.
QUANTITIES = ("ldnd", "ldn", "chance")

# A row a list, with a bit for each item that it attests.
ItemSets = NDArray[np.uint64]


def distance_matrices(
    selection: Selection, lists: Indices, measures: Sequence[str] = ("ldnd",), *, quiet: bool = False
) -> list[Matrix]:
    """For each measure a square matrix in the order of `lists`. A pair with no distance is NaN."""
    require_memory(len(lists), len(measures))
    spellings, entries = _encode(selection, lists)
    order = _in_blocks(spellings, entries, len(lists))
    rank = np.argsort(order)
    entries = _by_list(entries._replace(list=rank[entries.list].astype(np.int32)))
    summing = _Summing(spellings, entries, entries)
    attested = item_sets(selection, lists[order])
    matrices = [np.zeros((len(lists), len(lists)), np.float32) for _ in measures]

    def fill_block(first: int) -> None:
        stop = min(first + LANES, len(lists))
        same_item, every_pairing = summing.block(first, stop, stop)
        for measure, matrix in zip(measures, matrices, strict=True):
            values = _divide(same_item, every_pairing, attested, first, QUANTITIES.index(measure))
            _place(values, first, order, matrix)

    blocks = range(0, len(lists), LANES)[::-1]
    filled = in_threads(fill_block, blocks)
    shown = len(blocks) > 1 and not quiet
    list(progress.track(filled, f"Comparing {len(lists):,} lists", len(blocks)) if shown else filled)
    for matrix in matrices:
        list(in_threads(partial(_mirror, matrix), blocks))
    return matrices


def ldnd_rectangle(selection: Selection, rows: Indices, columns: Indices) -> Iterator[Matrix]:
    """The LDND of each of `rows` to each of `columns`, which are other lists, in bands of rows."""
    lists = np.concatenate([rows, columns])
    spellings, entries = _encode(selection, lists)
    entries = _by_list(entries)
    others = entries.of_lists(len(rows), len(lists))
    summing = _Summing(spellings, entries, others)
    attested = item_sets(selection, lists)

    def band(first: int) -> Matrix:
        stop = min(first + LANES, len(rows))
        ldnd = _divide(*summing.block(first, stop, len(lists)), attested, first, QUANTITIES.index("ldnd"))
        return ldnd[len(rows) :, : stop - first].T.copy()

    return in_threads(band, range(0, len(rows), LANES))


class _Summing:
    """Sums of LDN between blocks of the lists in `entries` and the lists in `others`."""

    def __init__(self, spellings: Spellings, entries: Entries, others: Entries) -> None:
        self.spellings, self.entries = spellings, entries
        self.all_words = lexicon.tries(spellings, others, np.zeros_like(others.item))

    def block(self, first: int, stop: int, others: int) -> tuple[Sums, Sums]:
        """Over the same item, and over every pairing, against the lists before `others`."""
        every_pairing, same_item = aligned_zeros((2, others, LANES), np.float64)
        block = self.entries.of_lists(first, stop)
        add_ldn_sums(self.spellings, block, self.all_words, 0, every_pairing, same_item)
        return same_item, every_pairing


def item_sets(selection: Selection, lists: Indices | None = None) -> ItemSets:
    """Of all lists, or of those given."""
    words = selection.words if lists is None else selection.words_of(lists)
    position = np.searchsorted(np.sort(selection.items), words["item"])
    count = len(selection.wordlists.lists if lists is None else lists)
    present = np.zeros((count, -(-len(selection.items) // 64) * 64), bool)
    present[words["list"], position] = True
    return np.packbits(present, axis=1).view(np.uint64)


def _encode(selection: Selection, lists: Indices) -> tuple[Spellings, Entries]:
    return lexicon.encode(selection.words_of(lists), selection.compared)


def _by_list(entries: Entries) -> Entries:
    order = np.argsort(entries.list * (entries.item.max(initial=0) + 1) + entries.item, kind="stable")
    return entries.take(order)


def _in_blocks(spellings: Spellings, entries: Entries, lists: int) -> Indices:
    """Lists with like numbers of words share a block, to spare padding.

    A block meets the words of all before it, so those lead that have many slots and add few segments.
    """
    length = np.diff(spellings.start)[entries.word]
    segments = np.bincount(entries.list, length, lists)
    counts = np.array([np.bincount(entries.list, length > limit, lists) for limit in (0, 8, 16, 32)])
    order = np.lexsort((segments, *-counts))
    blocks = order[: lists - lists % LANES].reshape(-1, LANES)
    slots = (counts[0] + 2 * counts[1])[blocks].max(1) + 1
    return np.append(blocks[np.argsort(segments[blocks].sum(1) / slots, kind="stable")], order[blocks.size :])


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
def _divide(same_item: Sums, every_pairing: Sums, attested: ItemSets, first: int, measure: int) -> Matrix:
    """A block's sums as one of `QUANTITIES`, in the same layout."""
    lanes = min(LANES, len(attested) - first)
    shared, size = np.zeros((2, LANES))
    for lane in range(lanes):
        size[lane] = _shared(attested, first + lane, first + lane)
    values = np.empty(same_item.shape, np.float32)
    for other in range(len(values)):
        other_size = _shared(attested, other, other)
        for lane in range(lanes):
            shared[lane] = _shared(attested, first + lane, other)
        for lane in range(LANES):
            same, different = same_item[other, lane], every_pairing[other, lane] - same_item[other, lane]
            ldn = same / (shared[lane] * LDN_UNIT)
            # Any less is rounding: all pairings of different items were of identical words.
            different = different if different > 1e-7 else np.nan
            chance = different / ((size[lane] * other_size - shared[lane]) * LDN_UNIT)
            values[other, lane] = ldn / chance if measure == 0 else ldn if measure == 1 else chance
    return values


@kernel
def _place(values: Matrix, first: int, order: Indices, out: Matrix) -> None:
    """Put each of a block's distances in one of its two cells."""
    # A few rows at a time, which stay in the processor's cache.
    for low in range(first, len(values), 8):
        for b in range(min(low + 8, len(values))):
            for a in range(max(low, b + 1), min(low + 8, len(values))):
                out[np.uintp(order[a]), np.uintp(order[b])] = values[b, np.uintp(a - first)]


@kernel
def _mirror(matrix: Matrix, first: int) -> None:
    """Complete a band of rows and its mirror image. Of each two mirrored cells, one is still zero."""
    for tile in range(0, first + 1, LANES):
        for row in range(first, min(first + LANES, len(matrix))):
            for column in range(tile, min(tile + LANES, row)):
                matrix[row, column] = matrix[column, row] = matrix[row, column] + matrix[column, row]
