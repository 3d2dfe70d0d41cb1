"""Words as the arrays that the kernels read."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds.segments import Column, pack

Ints = NDArray[np.int32]


class Spellings(NamedTuple):
    """The distinct words in alphabetical order: word w is `segments[start[w]:start[w + 1]]`."""

    segments: Ints
    start: Ints
    alphabet_size: int
    longest: int


class Entries(NamedTuple):
    """Every word of every list, sorted by list. `synonyms` counts the words of the same list and item."""

    list: Ints
    item: Ints
    word: Ints
    synonyms: Ints

    def take(self, rows: slice | NDArray[np.bool_] | NDArray[np.intp]) -> "Entries":
        return Entries(*(column[rows] for column in self))

    def of_lists(self, first: int, stop: int) -> "Entries":
        return self.take(slice(*np.searchsorted(self.list, np.array([first, stop], np.int32))))


class Tries(NamedTuple):
    """Groups of distinct words, each in alphabetical order, and the lists that hold them.

    Group g has the nodes `group_start[g]:group_start[g + 1]`. Node k is the word `word[k]`, which begins
    with `shared_prefix[k]` segments of the node before it. Its holders are
    `holder_start[k]:holder_start[k + 1]`, in the order of the lists.
    """

    group_start: Ints
    word: Ints
    shared_prefix: Ints
    holder_start: Ints
    holder_list: Ints
    holder_item: Ints
    holder_weight: NDArray[np.float64]
    # One more than the highest item that is held.
    items: int


def encode(words: pd.DataFrame, column: Column) -> tuple[Spellings, Entries]:
    """The entries come in the order of the table's rows, with the items renumbered from 0."""
    form_index, codes = pd.factorize(words[column].cat.codes.to_numpy())
    forms = words[column].cat.categories.take(codes)
    packed, _ = pack(forms.tolist(), column)
    order = np.array(sorted(range(len(packed)), key=packed.__getitem__), np.intp)
    in_order = np.array(packed, object)[order]
    is_new = np.append(True, in_order[1:] != in_order[:-1])[: len(order)]
    distinct, position = in_order[is_new].tolist(), np.empty(len(order), np.int32)
    position[order] = np.cumsum(is_new) - 1
    characters = np.frombuffer("".join(distinct).encode("utf-32-le", "surrogatepass"), np.uint32)
    segments, alphabet = pd.factorize(characters)
    lengths = [0, *map(len, distinct)]
    spellings = Spellings(_ints(segments), _ints(np.cumsum(lengths)), len(alphabet), max(lengths))
    item = pd.factorize(words["item"].to_numpy(), sort=True)[0]
    slot = pd.factorize(words["list"].to_numpy(np.int64) * (item.max(initial=0) + 1) + item)[0]
    entries = Entries(
        list=_ints(words["list"]),
        item=_ints(item),
        word=position[form_index],
        synonyms=_ints(np.bincount(slot)[slot]),
    )
    return spellings, entries


def tries(spellings: Spellings, entries: Entries, group: Ints) -> Tries:
    """One trie for each group; `group` has a number from 0 for every entry."""
    key = group.astype(np.int64) * len(spellings.start) + entries.word
    order = np.argsort(key * (int(entries.list.max()) + 1) + entries.list)
    first = np.flatnonzero(np.diff(key[order], prepend=-1))
    word = entries.word[order[first]]
    return Tries(
        group_start=_ints(np.searchsorted(group[order[first]], np.arange(group.max() + 2))),
        word=word,
        shared_prefix=_shared_prefixes(spellings, word),
        holder_start=_ints(np.append(first, len(order))),
        holder_list=entries.list[order],
        holder_item=entries.item[order],
        holder_weight=1 / entries.synonyms[order],
        items=int(entries.item.max()) + 1,
    )


def _ints(values: object) -> Ints:
    return np.array(values, np.int32)


@kernel
def _shared_prefixes(spellings: Spellings, words: Ints) -> Ints:
    segments, start = spellings.segments, spellings.start
    shared = np.zeros(len(words), np.int32)
    for node in range(1, len(words)):
        a, b = words[node - 1], words[node]
        shorter = min(start[a + 1] - start[a], start[b + 1] - start[b])
        while (
            shared[node] < shorter and segments[start[a] + shared[node]] == segments[start[b] + shared[node]]
        ):
            shared[node] += 1
    return shared
