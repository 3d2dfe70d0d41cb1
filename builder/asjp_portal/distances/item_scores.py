"""Scores of each item for each pair of lists, from which any resampling of items gives a distance."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels import lexicon
from asjp_portal.distances.kernels.levenshtein import LDN_UNIT, add_ldn_sums
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.lanes import LANES
from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds.segments import Column
from asjp_portal.wordlists.selection import Selection

# A value for each pair of lists: the lower triangle of their matrix, row after row.
Pairs = NDArray[np.float32]
# A row an item, a column a pair; NaN where one of the two lists lacks the item.
ItemScores = NDArray[np.float32]

# So many weightings share one pass through the scores, which are too many for any cache.
_WEIGHTINGS_A_PASS = 5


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


def pairs_of(matrix: NDArray[np.floating]) -> Pairs:
    return np.asarray(matrix[np.tri(len(matrix), k=-1, dtype=bool)], np.float32)


def square(pairs: Pairs) -> Matrix:
    size = int(np.sqrt(2 * len(pairs))) + 1
    matrix = np.zeros((size, size), np.float32)
    below = np.tri(size, k=-1, dtype=bool)
    matrix[below] = matrix.T[below] = pairs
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
            sums = np.zeros((stop, LANES))
            add_ldn_sums(self._spellings, entries.of_lists(first, stop), self._tries, position, sums)
            ldn[first:stop, :stop] = sums.T[: stop - first] / LDN_UNIT
        absent = np.bincount(entries.list, minlength=self._lists) == 0
        ldn[absent] = ldn[:, absent] = np.nan
        return ldn


def item_ldn(words: Words) -> ItemScores:
    distances, below = ItemDistances(words), np.tri(words.lists, k=-1, dtype=bool)
    scores = np.empty((len(words.items), pair_count(words.lists)), np.float32)
    for position in range(len(scores)):
        scores[position] = distances.matrix(position)[below]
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
    means, totals = np.empty((2, min(len(weightings), _WEIGHTINGS_A_PASS), scores.shape[1]), np.float32)
    for first in range(0, len(weightings), _WEIGHTINGS_A_PASS):
        some = weightings[first : first + _WEIGHTINGS_A_PASS].astype(np.float32)
        _weigh(scores, some, np.float32(cap), means, totals)
        yield from zip(means[: len(some)], totals, strict=False)


@kernel
def _weigh(scores: ItemScores, weightings: Matrix, cap: np.float32, means: Matrix, totals: Matrix) -> None:
    zero, stretch = np.float32(0), 1024
    for first in range(0, scores.shape[1], stretch):
        for row in range(len(weightings)):
            mean, total = means[row, first : first + stretch], totals[row, first : first + stretch]
            mean[:], total[:] = 0, 0
            for item, weight in enumerate(weightings[row]):
                if weight:
                    part = scores[item, first : first + stretch]
                    for pair in range(len(part)):
                        score = part[pair]
                        mean[pair] += weight * (cap if score > cap else score) if score == score else zero
                        total[pair] += weight if score == score else zero
            for pair in range(len(mean)):
                mean[pair] /= total[pair]
