"""Which words are cognate, by the data or by our detection, and in what share of items two lists are."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.cognates import cognate_sets
from asjp_portal.distances.item_scores import Words, words_of
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.memory import require_memory
from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.selection import Selection

# Detection holds a matrix of an item's words.
MAX_LISTS_ACROSS_FAMILIES = 2000
Counts = NDArray[np.int32]


class Cognates(NamedTuple):
    """The compared words of some lists, each with its set."""

    # Ascending. `words` numbers the lists by their place here.
    lists: Indices
    words: Words
    # Numbered within the item from 1, by falling size. 0 is a word that the data leaves unjudged.
    sets: Indices

    @property
    def in_ipa(self) -> bool:
        return bool((self.words.table["ipa"] != "").all())

    @property
    def set_sizes(self) -> Indices:
        """For each word, how many its set holds; 0 if it has none."""
        keys = self.words.table["item"].to_numpy(np.intp) * (self.sets.max(initial=0) + 1) + self.sets
        return np.where(self.sets > 0, np.bincount(keys)[keys], 0)

    def judged(self) -> "Cognates":
        """Without the words that have no set."""
        if self.sets.all():
            return self
        table = self.words.table[self.sets > 0]
        kept, item = np.unique(table["item"], return_inverse=True)
        words = self.words._replace(table=table.assign(item=item), items=self.words.items[kept])
        return Cognates(self.lists, words, self.sets[self.sets > 0])

    def rows_of(self, lists: Indices) -> Indices:
        return np.searchsorted(self.lists, lists)


class Similarity(NamedTuple):
    """Square. A pair shares an item if both have a judged word, and it is cognate if any two words are."""

    cognate: Counts
    shared: Counts

    @property
    def share(self) -> Floats:
        share = np.full(self.shared.shape, np.nan)
        np.divide(self.cognate, self.shared, out=share, where=self.shared > 0)
        return share

    def among(self, rows: Indices) -> "Similarity":
        return Similarity(*(counts[np.ix_(rows, rows)] for counts in self))


def cognates_among(selection: Selection, lists: Indices) -> Cognates:
    words = words_of(selection, lists)
    is_given = selection.settings.cognates == "given"
    return Cognates(lists, words, _given_sets(words) if is_given else cognate_sets(words))


def cognates_by_family(selection: Selection, lists: Indices) -> list[Cognates]:
    """Among all of each family's lists in the matrix, and any others that are asked for."""
    tops = dict.fromkeys(selection.classification.ancestry[index][0] for index in lists.tolist())
    pools = [np.union1d(selection.used_in(top), np.intersect1d(lists, top.members)) for top in tops]
    return [cognates_among(selection, pool) for pool in pools]


def _given_sets(words: Words) -> Indices:
    """Words with a set for each morpheme are cognate only if all their sets agree."""
    table = pd.DataFrame({"item": words.table["item"], "label": words.table["cognate_set"].astype(object)})
    sizes = table[table["label"] != ""].groupby(["item", "label"]).size()
    numbers = sizes.groupby("item").rank(method="first", ascending=False)
    return np.array(numbers.reindex(pd.MultiIndex.from_frame(table), fill_value=0), np.intp)


def similarity_of(cognates: Cognates) -> Similarity:
    judged, table = cognates.sets > 0, cognates.words.table
    owner, item = (table[name].to_numpy(np.intp)[judged] for name in ("list", "item"))
    sets = cognates.sets[judged]
    has_item = np.zeros((len(cognates.lists), len(cognates.words.items)), np.float32)
    has_item[owner, item] = 1
    order = np.lexsort((sets, item))
    cognate = _cognate_items(owner[order], item[order], sets[order], len(cognates.lists))
    return Similarity(cognate, (has_item @ has_item.T).astype(np.int32))


@kernel
def _cognate_items(owner: Indices, item: Indices, sets: Indices, lists: int) -> Counts:
    """The words come sorted by item and set. Synonyms may match twice, and their item counts once."""
    counts, last_item = np.zeros((lists, lists), np.int32), np.full((lists, lists), -1, np.int32)
    start = 0
    for word in range(len(owner)):
        if item[word] != item[start] or sets[word] != sets[start]:
            start = word
        for other in range(start, word + 1):
            a, b = owner[word], owner[other]
            if last_item[a, b] != item[word]:
                last_item[a, b] = last_item[b, a] = item[word]
                counts[a, b] = counts[b, a] = counts[a, b] + 1
    return counts


def lexical_similarity(selection: Selection, lists: Indices) -> Similarity:
    """Of distinct lists, in ascending order."""
    require_memory(len(lists), 6)
    if selection.settings.cognates == "given":
        cognates = cognates_among(selection, lists)
        if unjudged := int((cognates.sets == 0).sum()):
            progress.say(
                f"Words without a cognate set are not counted: {unjudged:,} of {len(cognates.sets):,}."
            )
        return similarity_of(cognates)
    families = {selection.classification.ancestry[index][0] for index in lists.tolist()}
    if len(families) > 1 and len(lists) > MAX_LISTS_ACROSS_FAMILIES:
        raise UserError(
            f"Cognates are detected in up to {MAX_LISTS_ACROSS_FAMILIES:,} lists of several families, and"
            f" these are {len(lists):,}. Choose some with --family or --languages."
        )
    if len(families) > 1:
        progress.say("Between families, the words that are detected as cognate are loans or look-alikes.")
        whole = similarity_of(cognates_among(selection, lists))
    else:
        whole = Similarity(*np.zeros((2, len(lists), len(lists)), np.int32))
    pools, used = cognates_by_family(selection, lists), np.intersect1d(lists, selection.used)
    if len(used) < len(lists):
        # A list from outside the matrix must not change the values between the others.
        pools += cognates_by_family(selection, used)
    for family in pools:
        _, rows, in_family = np.intersect1d(lists, family.lists, return_indices=True)
        for counts, part in zip(whole, similarity_of(family).among(in_family), strict=True):
            counts[np.ix_(rows, rows)] = part
    return whole


def cognate_distances(selection: Selection, lists: Indices) -> Matrix:
    distinct, rows = np.unique(lists, return_inverse=True)
    distances = (1 - lexical_similarity(selection, distinct).among(rows).share).astype(np.float32)
    np.fill_diagonal(distances, 0)
    return distances
