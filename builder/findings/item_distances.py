"""LDN item by item, on lists as long as the data has them."""

from dataclasses import asdict, dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from builder.analysis import Analysis
from builder.distances import lexicon
from builder.distances.ldnd import Indices, Matrix
from builder.distances.levenshtein import LANES, UNIT, add_ldn_sums
from builder.findings.sample import Sample, one_per_language
from builder.wordlists.items import GLOSSES
from builder.wordlists.representatives import preference
from builder.wordlists.selection import Selection, select

LONG_LIST = 70
_FEWEST_LONG_LISTS = 20


class ItemDistances:
    def __init__(self, selection: Selection, lists: Indices) -> None:
        words = words_of(selection.words, lists)
        self.items: list[int] = sorted(set(words["item"].tolist()))
        self._size = len(lists)
        self._spellings, self._entries = lexicon.encode(words, selection.settings.transcription)
        self._tries = lexicon.tries(self._spellings, self._entries, self._entries.item)

    def matrix(self, position: int) -> Matrix:
        """The LDN of `items[position]` in the lower triangle, blank where either list lacks the item."""
        chosen = np.flatnonzero(self._entries.item == position).astype(np.int32)
        holders = self._entries.list[chosen]
        ldn = np.zeros((self._size, self._size), np.float32)
        for first in range(0, self._size, LANES):
            stop = min(first + LANES, self._size)
            sums = np.zeros((stop, LANES))
            block = chosen[slice(*np.searchsorted(holders, [first, stop]))]
            add_ldn_sums(self._spellings, self._entries, block, self._tries, position, sums)
            ldn[first:stop, :stop] = sums.T[: stop - first] / UNIT
        absent = np.bincount(holders, minlength=self._size) == 0
        ldn[absent] = ldn[:, absent] = np.nan
        return ldn


@dataclass(frozen=True)
class LongLists:
    """The languages whose lists go well beyond the 40 items or, if there are few, the usual sample."""

    sample: Sample
    selection: Selection
    least_items: int

    @cached_property
    def distances(self) -> ItemDistances:
        return ItemDistances(self.selection, self.sample.lists)


def long_lists(usual: Sample) -> LongLists:
    analysis = usual.analysis
    wide = _with_all_swadesh_items(analysis)
    long = [index for index in analysis.selection.used.tolist() if wide.attested[index] >= LONG_LIST]
    sample = one_per_language(analysis, sorted(long, key=lambda i: (-wide.attested[i], preference(wide, i))))
    if len(sample.lists) >= min(_FEWEST_LONG_LISTS, len(usual.lists)):
        return LongLists(sample, wide, LONG_LIST)
    return LongLists(usual, analysis.selection, analysis.selection.settings.min_items)


def words_of(words: pd.DataFrame, lists: Indices) -> pd.DataFrame:
    """The words of some lists, sorted by list and with the lists renumbered from 0."""
    position = pd.Index(lists).get_indexer(pd.Index(words["list"]))
    return words.assign(list=position)[position >= 0].sort_values("list", kind="stable")


def _with_all_swadesh_items(analysis: Analysis) -> Selection:
    selection = analysis.selection
    items = tuple(sorted({*selection.settings.items, *GLOSSES}))
    return select(selection.wordlists, asdict(selection.settings) | {"items": items})
