"""A list's likeliest families and subgroup, with the words that speak for them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from threadpoolctl import threadpool_limits

from asjp_portal.distances.kernels.word_odds import word_odds
from asjp_portal.findings.affiliation_model import Model, probabilities
from asjp_portal.findings.affiliation_scores import BLOCK, Scorer, Scores, with_places
from asjp_portal.findings.known_families import KnownFamilies, Mask
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import in_threads
from asjp_portal.wordlists.classification import Group

T = TypeVar("T")

FAMILIES_NAMED = 5
ITEMS_SHOWN = 8
WORDS_SHOWN = 2
# From this probability on, an answer counts as sure.
SURE = 0.9


class Choice(NamedTuple):
    group: Group
    probability: float


class Match(NamedTuple):
    list: int
    form: str


class TellingItem(NamedTuple):
    item: int
    form: str
    # How many times likelier the word is if the list belongs to the family.
    ratio: float
    matches: list[Match]


class Verdict(NamedTuple):
    # The likeliest first.
    families: list[Choice]
    # The probability that the list is in no family of the data.
    none: float
    # The deepest that is more likely than not. Its probability includes that of the family.
    subgroup: Choice | None
    # For the likeliest family.
    telling: list[TellingItem]
    list: int

    @property
    def family(self) -> Choice | None:
        """None if "none of these" is likelier than any family."""
        return self.families[0] if self.families and self.families[0].probability > self.none else None

    @property
    def is_sure(self) -> bool:
        return bool(self.families) and self.families[0].probability >= SURE


class Classifier:
    def __init__(self, known: KnownFamilies, model: Model, *, with_coordinates: bool = False) -> None:
        self.with_coordinates = with_coordinates
        self.known, self.model, self.scorer = known, model, Scorer(known, model.lexical)

    def verdicts(
        self, lists: Indices, hide_language: Mask | bool = True, visible: Mask | bool = True
    ) -> list[Verdict]:
        """Where `hide_language` holds, a list does not see its own language. `visible` may hide more."""
        sees_itself = ~np.broadcast_to(hide_language, len(lists))
        shown = np.broadcast_to(visible, (len(lists), len(self.known.lists)))

        def of_block(block: slice) -> list[Verdict]:
            others = self.known.other_languages(lists[block]) | sees_itself[block, None]
            scores = self.scores(lists[block], others & shown[block])
            return [
                self._verdict(scores, lane, int(index), row)
                for lane, (index, row) in enumerate(
                    zip(lists[block], self.families(scores, lists[block]), strict=True)
                )
            ]

        return [verdict for some in in_blocks(of_block, len(lists)) for verdict in some]

    def scores(self, lists: Indices, visible: Mask) -> Scores:
        return Scores(self.scorer, self.known.vocabulary.cells[lists], visible)

    def families(self, scores: Scores, lists: Indices) -> Floats:
        """[list, family]: the probabilities."""
        offered = scores.offered & scores.attested.any(1, keepdims=True)
        features = scores.family_features()
        log_odds = self.model.family.log_odds(features)
        if self.with_coordinates:
            kilometres = self.known.kilometres(lists, scores.visible)
            placed = self.model.placed_family.log_odds(with_places(features, kilometres))
            log_odds = np.where(np.isnan(kilometres), log_odds, placed)
        return probabilities(np.where(offered, log_odds, -np.inf))

    def descent(self, scores: Scores, lane: int, start: Choice) -> Iterator[Choice]:
        """The likeliest subgroup of a group, then its likeliest, and so on."""
        node, probability = self.known.node_of[start.group], start.probability
        while True:
            children, features = scores.subgroup_features(lane, node)
            if not len(children):
                return
            shares = probabilities(self.model.subgroup.log_odds(features))
            node, probability = int(children[shares.argmax()]), probability * float(shares.max())
            yield Choice(self.known.group_at[node], probability)

    def _verdict(self, scores: Scores, lane: int, index: int, shares: Floats) -> Verdict:
        ranked = np.argsort(-shares, kind="stable")[: min(FAMILIES_NAMED, scores.offered[lane].sum())]
        ranked = ranked[shares[ranked] > 0]
        families = [Choice(self.known.families[each], float(shares[each])) for each in ranked]
        none = max(0.0, 1 - float(shares.sum()))
        if not families:
            return Verdict([], none, None, [], index)
        subgroup = None
        for deeper in self.descent(scores, lane, families[0]):
            if deeper.probability <= 0.5:
                break
            subgroup = deeper
        return Verdict(families, none, subgroup, self._telling(scores, lane, index, int(ranked[0])), index)

    def _telling(self, scores: Scores, lane: int, index: int, family: int) -> list[TellingItem]:
        ratios = scores.item_ratios[:, family, lane]
        languages = np.flatnonzero((self.known.family_of_language == family) & scores.visible[lane])
        return [
            self._telling_item(index, position, float(ratios[position]), self.known.lists[languages])
            for position in np.argsort(-ratios, kind="stable")[:ITEMS_SHOWN].tolist()
            if ratios[position] > 1 and scores.attested[lane, position]
        ]

    def _telling_item(self, index: int, position: int, ratio: float, relatives: Indices) -> TellingItem:
        """With the family's most similar words, to the list's synonym that has the best match."""
        vocabulary = self.known.vocabulary
        own, cells = vocabulary.cells[index, position], vocabulary.cells[relatives, position]
        language, synonym = np.nonzero(cells >= 0)
        words, first = np.unique(cells[language, synonym].astype(np.intp), return_index=True)
        odds = word_odds(vocabulary.sounds, self.model.lexical.words, words, own[own >= 0].astype(np.intp))
        best = int(odds.max(0, initial=0).argmax())
        alike = [
            each for each in np.argsort(-odds[:, best], kind="stable")[:WORDS_SHOWN] if odds[each, best] > 1
        ]
        matches = [
            Match(int(other), vocabulary.form(other, position, which))
            for other, which in zip(relatives[language[first[alike]]], synonym[first[alike]], strict=True)
        ]
        return TellingItem(vocabulary.items[position], vocabulary.form(index, position, best), ratio, matches)


def in_blocks(function: Callable[[slice], T], count: int) -> list[T]:
    # BLAS's threads would compete with ours, and vary its sums.
    with threadpool_limits(1, "blas"):
        return list(in_threads(function, [slice(at, at + BLOCK) for at in range(0, count, BLOCK)]))
