"""The classified languages with which a list is compared: their words, and their tree as arrays."""

from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances import geographic
from asjp_portal.distances.kernels.pmi_alignment import base_symbols, sounds_of
from asjp_portal.distances.kernels.word_odds import LONGEST
from asjp_portal.findings.statistics import TooThin
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.wordlists.classification import Classification, Group
from asjp_portal.wordlists.items import FORTY
from asjp_portal.wordlists.representatives import best_of_languages
from asjp_portal.wordlists.selection import Selection

# The probabilities are calibrated up to these two, so no more is used.
MOST_ITEMS = len(FORTY)
MOST_SYNONYMS = 2

# [list, item, synonym]: a word of `Vocabulary.sounds`, or -1.
Cells = NDArray[np.int32]
Mask = NDArray[np.bool_]


class Vocabulary:
    """The words of all lists of a selection, as the classifier reads them."""

    def __init__(self, selection: Selection) -> None:
        self.selection = selection
        self.items = _items(selection)
        words = selection.words[selection.words["item"].isin(self.items)]
        synonym = words.groupby(["list", "item"]).cumcount().to_numpy()
        words, synonym = words[synonym < MOST_SYNONYMS], synonym[synonym < MOST_SYNONYMS]
        form, distinct = pd.factorize(words["form"])
        self._forms: list[str] = distinct.tolist()
        self.sounds, word = sounds_of(base_symbols(each)[:LONGEST] for each in self._forms)
        shape = len(selection.lists), len(self.items), MOST_SYNONYMS
        self._form_at = np.full(shape, -1, np.int32)
        self._form_at[words["list"], np.searchsorted(self.items, words["item"]), synonym] = form
        self.cells: Cells = np.append(word, -1).astype(np.int32)[self._form_at]

    def form(self, index: int, position: int, synonym: int) -> str:
        """As the list writes it, modifiers and all."""
        return self._forms[int(self._form_at[index, position, synonym])]

    def forms_of(self, index: int) -> list[list[str]]:
        return [[self._forms[each] for each in cell if each >= 0] for cell in self._form_at[index].tolist()]


def _items(selection: Selection) -> list[int]:
    """Of a longer list, ASJP's 40 and then the best attested. Beside a database, those that both have."""
    if len(selection.items) <= MOST_ITEMS:
        return sorted(selection.items)
    words = selection.words
    sides = [side["item"].value_counts() for _, side in words.groupby(selection.own[words["list"]])]
    counts = {item: min(side.get(item, 0) for side in sides) for item in selection.items}
    ranked = sorted(counts, key=lambda item: (not counts[item], item not in FORTY, -counts[item]))
    return sorted(ranked[:MOST_ITEMS])


class ItemWords(NamedTuple):
    """The known languages' words for one item, in the order of the nodes."""

    distinct: Indices
    # For each word its place in `distinct`, its language's node, and which synonym it is.
    row: Indices
    node: Indices
    synonym: Indices


class KnownFamilies:
    """One list a natural language. Node 0 is the root, and each node is followed by all under it."""

    def __init__(
        self, vocabulary: Vocabulary, among: Iterable[int], classification: Classification | None = None
    ) -> None:
        self.vocabulary, self.selection = vocabulary, vocabulary.selection
        selection = vocabulary.selection
        self.classification = classification = classification or selection.classification
        usable = (each for each in among if classification.family_of(each) and not selection.kinds[each])
        chosen = best_of_languages(selection, usable).values()
        if not chosen:
            raise TooThin(
                f"Classifying needs lists whose {classification.name} family is known,"
                " and the data has none. See --classification."
            )
        paths = {each: classification.ancestry[each] for each in chosen}
        self.lists = np.array(sorted(chosen, key=lambda each: [group.label for group in paths[each]]))
        self.node_of: dict[Group, int] = {}
        parents, leaves = [0], []
        for index in self.lists.tolist():
            above = 0
            for group in paths[index]:
                if group not in self.node_of:
                    self.node_of[group] = len(parents)
                    parents.append(above)
                above = self.node_of[group]
            leaves.append(len(parents))
            parents.append(above)
        self.parent, self.leaves = np.array(parents, np.intp), np.array(leaves, np.intp)
        self.group_at = {node: group for group, node in self.node_of.items()}
        self.families = [group for group in self.node_of if not group.parent]
        self.family_nodes = np.array([self.node_of[each] for each in self.families], np.intp)
        self.item_words = [self._words(position) for position in range(len(vocabulary.items))]

    def _words(self, position: int) -> ItemWords:
        cells = self.vocabulary.cells[self.lists, position]
        language, synonym = np.nonzero(cells >= 0)
        distinct, row = np.unique(cells[language, synonym], return_inverse=True)
        return ItemWords(distinct.astype(np.intp), row, self.leaves[language], synonym)

    @cached_property
    def children(self) -> list[Indices]:
        order = np.argsort(self.parent[1:], kind="stable") + 1
        return np.split(order, np.searchsorted(self.parent[order], np.arange(1, len(self.parent))))

    @cached_property
    def family_of_language(self) -> Indices:
        """For each of `lists`, its place in `families`."""
        return np.searchsorted(self.family_nodes, self.leaves) - 1

    @cached_property
    def places(self) -> geographic.Places:
        return geographic.places_of(self.selection.lists)

    def kilometres(self, lists: Indices, visible: Mask) -> Floats:
        """[one of `lists`, family]: to the nearest visible language, or NaN for want of coordinates."""
        apart = np.where(visible, geographic.kilometres(self.places, lists[:, None], self.lists), np.nan)
        starts = np.searchsorted(self.family_of_language, np.arange(len(self.families)))
        return np.asarray(np.fmin.reduceat(apart, starts, axis=1), np.float64)

    @cached_property
    def _languages(self) -> Indices:
        return pd.factorize(np.array(self.selection.languages, object))[0]

    def other_languages(self, lists: Indices) -> Mask:
        """[one of `lists`, known language]: whether the two are different languages."""
        return np.asarray(self._languages[lists, None] != self._languages[self.lists])
