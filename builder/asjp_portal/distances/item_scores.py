"""Scores of each item for each pair of lists, from which any resampling of items gives a distance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels import lexicon
from asjp_portal.distances.kernels.levenshtein import LDN_UNIT, add_ldn_sums
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.lanes import LANES, aligned_zeros, filled, load, store
from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds.segments import Column
from asjp_portal.wordlists.selection import Selection

# A value for each pair of lists: the lower triangle of their matrix, row after row.
Pairs = NDArray[np.float32]
# A row an item, a column a pair; NaN where one of the two lists lacks the item.
ItemScores = NDArray[np.float32]

# So many weightings share one pass through the scores, which are too many for any cache.
_WEIGHTINGS_A_PASS = 9
_VECTORS_A_STRETCH = 8


class Words(NamedTuple):
    """The compared words of some lists, and all that a tree's builder may know of them but their places."""

    # Sorted by list. `list` and `item` are numbered from 0 without gaps.
    table: pd.DataFrame
    lists: int
    # The key of each item.
    items: Indices
    # The column that LDN compares.
    compared: Column = "form"


def words_of(selection: Selection, lists: Indices) -> Words:
    chosen = selection.words_of(lists)
    items, item = np.unique(chosen["item"], return_inverse=True)
    return Words(chosen.assign(item=item), len(lists), items.astype(np.intp), selection.compared)


def pair_count(lists: int) -> int:
    return lists * (lists - 1) // 2


@kernel
def pairs_of(matrix: NDArray[np.floating]) -> Pairs:
    pairs = np.empty(len(matrix) * (len(matrix) - 1) // 2, np.float32)
    for a in range(len(matrix)):
        row = pairs[a * (a - 1) // 2 :]
        for b in range(a):
            row[b] = matrix[a, b]
    return pairs


@kernel
def square(pairs: Pairs) -> Matrix:
    size = int(np.sqrt(2 * len(pairs))) + 1
    matrix = np.zeros((size, size), np.float32)
    # A few rows at a time, so that their mirror image is written along rows too.
    for first in range(0, size, 16):
        for b in range(min(first + 16, size)):
            for a in range(max(first, b + 1), min(first + 16, size)):
                matrix[a, b] = matrix[b, a] = pairs[a * (a - 1) // 2 + b]
    return matrix


class ItemDistances:
    """The LDN of each item on its own."""

    def __init__(self, words: Words) -> None:
        self.items: list[int] = words.items.tolist()
        self._lists = words.lists
        self._spellings, self._entries = lexicon.encode(words.table, words.compared)
        self._tries = lexicon.tries(self._spellings, self._entries, self._entries.item)

    def matrix(self, position: int) -> Matrix:
        """The LDN of `items[position]` in the lower triangle, blank where either list lacks the item."""
        entries = self._entries.take(np.flatnonzero(self._entries.item == position))
        ldn = np.zeros((self._lists, self._lists), np.float32)
        for first in range(0, self._lists, LANES):
            stop = min(first + LANES, self._lists)
            sums = aligned_zeros((stop, LANES), np.float64)
            add_ldn_sums(self._spellings, entries.of_lists(first, stop), self._tries, position, sums)
            ldn[first:stop, :stop] = sums.T[: stop - first] / LDN_UNIT
        absent = np.bincount(entries.list, minlength=self._lists) == 0
        ldn[absent] = np.nan
        ldn += np.where(absent, np.float32(np.nan), np.float32(0))
        return ldn


def item_ldn(words: Words) -> ItemScores:
    distances = ItemDistances(words)
    scores = np.empty((len(words.items), pair_count(words.lists)), np.float32)
    for position in range(len(scores)):
        scores[position] = pairs_of(distances.matrix(position))
    return scores


def weighted_means(
    scores: ItemScores, weights: NDArray[np.number], cap: float = np.inf
) -> tuple[Pairs, Pairs]:
    """Each pair's mean over the items that it shares, NaN if it has none, and those items' total weight."""
    return next(each_weighted_means(scores, weights[None], cap))


def each_weighted_means(
    scores: ItemScores, weightings: NDArray[np.number], cap: float = np.inf
) -> Iterator[tuple[Pairs, Pairs]]:
    """For each row of weights, with the scores cut to `cap`. Later results overwrite earlier ones."""
    if weightings.shape[1] != len(scores):
        raise ValueError("one weight an item is needed")
    pairs = scores.shape[1]
    shape = 2, min(len(weightings), _WEIGHTINGS_A_PASS), -(-pairs // LANES) * LANES
    means, totals = np.empty(shape, np.float32)
    for first in range(0, len(weightings), _WEIGHTINGS_A_PASS):
        some = weightings[first : first + _WEIGHTINGS_A_PASS].astype(np.float32)
        _weigh(scores, some, np.float32(cap), means, totals)
        yield from zip(means[: len(some), :pairs], totals[: len(some), :pairs], strict=True)


@kernel
def _weigh(scores: ItemScores, weightings: Matrix, cap: np.float32, means: Matrix, totals: Matrix) -> None:
    """The rows of `means` and `totals` are padded to whole vectors of lanes."""
    zero, vectors, stretch = np.float32(0), means.shape[1] // LANES, _VECTORS_A_STRETCH * LANES
    values = aligned_zeros((len(scores), stretch), np.float32)
    known = aligned_zeros((len(scores), stretch), np.float32)
    for first in range(0, vectors, _VECTORS_A_STRETCH):
        for item in range(len(scores)):
            part = scores[item, first * LANES : first * LANES + stretch]
            for pair in range(len(part)):
                score = part[pair]
                values[item, pair] = (cap if score > cap else score) if score == score else zero
                known[item, pair] = score == score
        for vector in range(min(_VECTORS_A_STRETCH, vectors - first)):
            for row in range(len(weightings)):
                weighted = total = filled(means, 0)
                for item in range(len(scores)):
                    if weightings[row, item]:
                        weight, at = filled(means, weightings[row, item]), item * _VECTORS_A_STRETCH + vector
                        weighted = weighted + weight * load(values, at)
                        total = total + weight * load(known, at)
                store(means, row * vectors + first + vector, weighted / total)
                store(totals, row * vectors + first + vector, total)
