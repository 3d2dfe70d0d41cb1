"""LDN, LDND and shared items for pairs of lists."""

from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from builder import progress
from builder.compiled import in_threads, kernel
from builder.distances import lexicon
from builder.distances.levenshtein import LANES, UNIT, Sums, add_ldn_sums
from builder.distances.lexicon import Entries, Spellings
from builder.distances.memory import require_memory
from builder.wordlists.selection import Selection

# "chance" is the mean LDN of different items, by which LDND divides.
MEASURES = ("ldnd", "ldn", "chance")

Matrix = NDArray[np.float32]
Indices = NDArray[np.intp]
# A row a list, with a bit for each item that it attests.
ItemSets = NDArray[np.uint64]


def distance_matrices(
    selection: Selection, lists: Indices, measures: Sequence[str] = ("ldnd",), *, quiet: bool = False
) -> list[Matrix]:
    """For each measure a square matrix in the order of `lists`. A pair with no distance is NaN."""
    require_memory(len(lists), len(measures))
    spellings, entries = _encode(selection, lists)
    order = _fullest_first(spellings, entries, len(lists))
    rank = np.argsort(order)
    entries = _by_list(entries._replace(list=rank[entries.list].astype(np.int32)))
    summing = _Summing(spellings, entries, entries, with_chance=set(measures) != {"ldn"})
    attested = item_sets(selection, lists[order])
    matrices = [np.zeros((len(lists), len(lists)), np.float32) for _ in measures]

    def fill_block(first: int) -> None:
        stop = min(first + LANES, len(lists))
        same_item, every_pairing = summing.block(first, stop, stop)
        for measure, matrix in zip(measures, matrices, strict=True):
            _divide(same_item, every_pairing, attested, first, order, MEASURES.index(measure), matrix)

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
    others = Entries(*(column[entries.list >= len(rows)] for column in entries))
    summing = _Summing(spellings, entries, others, with_chance=True)
    attested = item_sets(selection, lists)

    def band(first: int) -> Matrix:
        stop = min(first + LANES, len(rows))
        return _divide_band(*summing.block(first, stop, len(lists)), attested, first, stop, len(rows))

    return in_threads(band, range(0, len(rows), LANES))


class _Summing:
    """Sums of LDN between blocks of the lists in `entries` and the lists in `others`."""

    def __init__(self, spellings: Spellings, entries: Entries, others: Entries, *, with_chance: bool) -> None:
        self.spellings, self.entries = spellings, entries
        self.by_item = lexicon.tries(spellings, others, others.item)
        self.all_words = lexicon.tries(spellings, others, np.zeros_like(others.item)) if with_chance else None

    def block(self, first: int, stop: int, others: int) -> tuple[Sums, Sums]:
        """Over the same item, and over every pairing, against the lists before `others`."""
        spellings, entries = self.spellings, self.entries
        block = np.arange(*np.searchsorted(entries.list, [first, stop]), dtype=np.int32)
        every_pairing, same_item = np.zeros((2, others, LANES))
        if self.all_words:
            add_ldn_sums(spellings, entries, block, self.all_words, 0, every_pairing)
        items = entries.item[block]
        for item in np.unique(items[items < len(self.by_item.group_start) - 1]).tolist():
            add_ldn_sums(spellings, entries, block[items == item], self.by_item, item, same_item)
        return same_item, every_pairing


def item_sets(selection: Selection, lists: Indices | None = None) -> ItemSets:
    """Of all lists, or of those given."""
    words = selection.words if lists is None else _words_of(selection, lists)
    position = np.searchsorted(np.sort(selection.settings.items), words["item"])
    count = len(selection.wordlists.lists if lists is None else lists)
    present = np.zeros((count, -(-len(selection.settings.items) // 64) * 64), bool)
    present[words["list"], position] = True
    return np.packbits(present, axis=1).view(np.uint64)


def _words_of(selection: Selection, lists: Indices) -> pd.DataFrame:
    """With the lists numbered by their position in `lists`."""
    rows = [selection.rows_by_list[index] for index in lists.tolist()]
    renumbered = np.repeat(np.arange(len(lists)), [len(each) for each in rows])
    return selection.words.take(np.concatenate([np.empty(0, np.intp), *rows])).assign(list=renumbered)


def _encode(selection: Selection, lists: Indices) -> tuple[Spellings, Entries]:
    return lexicon.encode(_words_of(selection, lists), selection.settings.transcription)


def _by_list(entries: Entries) -> Entries:
    order = np.argsort(entries.list, kind="stable")
    return Entries(*(column[order] for column in entries))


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
def _measures(same: float, every: float, shared: int, pairings: int) -> tuple[float, float, float]:
    ldn = same / (shared * UNIT)
    # Less than half a unit is rounding: all pairings of different items were of identical words.
    chance = (every - same) / ((pairings - shared) * UNIT) if every - same > 0.5 else np.nan
    return ldn / chance, ldn, chance


@kernel
def _divide_band(
    same_item: Sums, every_pairing: Sums, attested: ItemSets, first: int, stop: int, first_column: int
) -> Matrix:
    size = np.array([_shared(attested, a, a) for a in range(len(attested))])
    out = np.empty((stop - first, len(attested) - first_column), np.float32)
    for b in range(first_column, len(attested)):
        for a in range(first, stop):
            same, every = same_item[b, a - first], every_pairing[b, a - first]
            out[a - first, b - first_column] = _measures(
                same, every, _shared(attested, a, b), size[a] * size[b]
            )[0]
    return out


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
            same, every = same_item[b, a - first], every_pairing[b, a - first]
            values[a - first, b] = _measures(same, every, _shared(attested, a, b), size[a] * size[b])[measure]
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
