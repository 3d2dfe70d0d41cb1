"""How well the words of some lists fit each known family and subgroup. affiliation.js repeats this."""

from typing import NamedTuple

import numpy as np

from asjp_portal.distances.kernels import group_scores
from asjp_portal.distances.kernels.pmi_alignment import Sounds
from asjp_portal.distances.kernels.word_odds import LONGEST, Odds, word_odds
from asjp_portal.findings.affiliation_model import Lexical, SoundProfile
from asjp_portal.findings.known_families import MOST_ITEMS, Cells, KnownFamilies, Mask
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import per_instance
from asjp_portal.sounds.asjpcode import SYMBOLS

# A branch weighs as its number of languages to this power.
BRANCH_POWER = 0.75
# A word's odds are divided by their mean over all families, so that a word like "mama" counts little.
# So many imagined families with odds of 1 steady that mean.
IMAGINED_FAMILIES = 20
# The share of words that close relatives are taken to have in common.
CLOSE_RETENTION = 0.85
# Scores are compressed beyond about this, so that the network is never far from what it was fitted on.
SCORE_SCALE = 8
# In one of the scores no item's ratio counts for more than this, so it takes many to raise it.
CAPPED_RATIO = 2.7
# Lists scored at a time.
BLOCK = 128
_NEARBY_KM = 100


class NodeScores(NamedTuple):
    """Likelihood ratios by [node, list], for a distant and for a close relative."""

    distant: Floats
    # Mixtures of the node's own ratio and those of all under it.
    distant_within: Floats
    close_within: Floats
    closest_language: Floats


class Scorer:
    def __init__(self, known: KnownFamilies, lexical: Lexical) -> None:
        self.known, self.lexical = known, lexical
        self.profiles = np.zeros((len(known.parent), len(lexical.profile.spread)), np.float32)
        self.profiles[known.leaves] = self.profile_of(known.vocabulary.cells[known.lists])

    def profile_of(self, cells: Cells) -> Floats:
        centre, axes, _ = self.lexical.profile
        return (sound_frequencies(self.known.vocabulary.sounds, cells) - centre) @ axes

    def echoes(self, cells: Cells) -> Floats:
        """[list, item]: how much a word resembles the list's other words, about 1 as a rule.

        A word with a common affix also resembles other languages' words, whatever they mean.
        """
        likeness = np.ones(cells.shape[:2])
        for own, row in zip(cells[:, :, 0].astype(np.intp), likeness, strict=True):
            if len(words := own[own >= 0]):
                odds = word_odds(self.known.vocabulary.sounds, self.lexical.words, words, words)
                np.fill_diagonal(odds, 1)
                row[own >= 0] = np.sqrt(odds).mean(1)
        return ((1 + likeness) / 2) ** 2

    def odds(self, position: int, cells: Cells) -> Odds:
        """[distinct known word of an item, list]: with the list's best synonym, or 1 if it has none."""
        rows, sounds = self.known.item_words[position].distinct, self.known.vocabulary.sounds
        first, second = cells[:, position].T.astype(np.intp)
        further = np.flatnonzero(second >= 0)
        columns = np.append(np.where(first >= 0, first, first.max()), second[further])
        return group_scores.best_synonyms(
            word_odds(sounds, self.lexical.words, rows, columns), further, np.flatnonzero(first < 0)
        )


class Scores:
    """Of a block of lists, each of which is compared with the languages that are `visible` to it."""

    def __init__(self, scorer: Scorer, cells: Cells, visible: Mask) -> None:
        self.scorer, self.cells, self.visible = scorer, cells, visible
        self.known = known = scorer.known
        shown = np.zeros((len(known.parent), len(cells)), bool)
        shown[known.leaves] = visible.T
        self.sizes, self.shares = group_scores.branch_shares(known.parent, shown, BRANCH_POWER)
        # [list, family]
        self.offered = self.sizes[known.family_nodes].T > 0
        in_use = np.array([len(each.row) > 0 for each in known.item_words])
        self.attested = (cells[:, :, 0] >= 0) & in_use
        # [item, family, list]: the likelihood ratio of one item.
        self.item_ratios = np.ones((len(in_use), len(known.families), len(cells)), np.float32)
        self.echoes = scorer.echoes(cells)
        distant, close = self._products()
        self.nodes = NodeScores(
            distant,
            group_scores.subtree_sums(known.parent, self.shares, distant),
            group_scores.subtree_sums(known.parent, self.shares, close),
            group_scores.subtree_maxima(known.parent, close * shown),
        )

    def _products(self) -> tuple[Floats, Floats]:
        known, families = self.known, self.offered.sum(1)
        distant, close = np.ones((2, *self.sizes.shape))
        excess = np.empty_like(self.sizes)
        for position in np.flatnonzero(self.attested.any(0)).tolist():
            words, odds = known.item_words[position], self.scorer.odds(position, self.cells)
            group_scores.group_odds(odds, words.row, words.node, known.parent, self.shares, excess)
            worldwide = 1 + excess[0] * families / (families + IMAGINED_FAMILIES)
            retention = self.scorer.lexical.retention_of(known.vocabulary.items[position])
            for products, kept in (close, CLOSE_RETENTION), (distant, retention):
                slope = (kept / worldwide / self.echoes[:, position]).astype(np.float32)
                base = slope + np.float32(1 - kept)
                group_scores.multiply(excess, base, slope, products)
            self.item_ratios[position] = base + slope * excess[known.family_nodes]
        return distant, close

    def family_features(self) -> Floats:
        """[list, family, feature]"""
        known, nodes = self.known, self.known.family_nodes
        means = group_scores.family_means(known.parent, self.shares, nodes, self.scorer.profiles)
        profile = _profile_fit(self.scorer.lexical.profile, self.scorer.profile_of(self.cells), means)
        features = (
            *(_compressed(_log(each[nodes])) for each in self.nodes),
            _compressed(np.log(np.minimum(self.item_ratios, CAPPED_RATIO)).sum(0, np.float64)),
            _compressed(profile),
            _compressed(np.log(self.echoes).sum(1)),
            np.log(np.maximum(self.sizes[nodes], 1)) / 4,
            np.log(np.maximum(self.offered.sum(1), 1)) / 4,
            self.attested.sum(1) / MOST_ITEMS,
            1.0,
        )
        return np.stack(np.broadcast_arrays(*features), -1).transpose(1, 0, 2)

    @per_instance
    def _levels(self) -> Floats:
        """[node, list]: the mean number of groups on the way from the node down to a language."""
        steps = group_scores.subtree_sums(
            self.known.parent, np.ones_like(self.shares), self.sizes.astype(float)
        )
        return steps / np.maximum(self.sizes, 1) - 1

    def subgroup_features(self, lane: int, node: int) -> tuple[Indices, Floats]:
        """The visible subgroups of a group, and their features."""
        children = self.known.children[node]
        children = children[self.sizes[children, lane] > 0]
        is_group = np.array([each in self.known.group_at for each in children.tolist()], bool)
        if not is_group.any():
            return children[is_group], np.empty(0)
        scores = _log(np.array([each[children, lane] for each in self.nodes]))
        # The best of the other children, languages among them; an only child has no rival.
        ranked = np.sort(scores, axis=1)
        best, second = ranked[:, -1:], ranked[:, -min(2, len(children)), None]
        rival = np.where(scores == best, second, best)
        features = (
            *_compressed(scores - rival),
            *_compressed(scores),
            np.log(self.sizes[children, lane]) / 4,
            np.log(self.sizes[node, lane]) / 4,
            # A group of a fine classification is more easily missed than one of a coarse classification.
            np.log(np.maximum(self._levels[children, lane], 1)),
            np.log(self._levels[0, lane] - 1),
            np.log(len(children)) / 2,
            float(len(children) == 1),
            float(not self.known.parent[node]),
            self.attested[lane].sum() / MOST_ITEMS,
            1.0,
        )
        table = np.empty((len(features), len(children)))
        for row, values in enumerate(features):
            table[row] = values
        return children[is_group], table.T[is_group]


def with_places(features: Floats, kilometres: Floats) -> Floats:
    """The families' features, then how far away each is, and how many are nearer. NaN without coordinates."""
    nearer = np.argsort(np.argsort(kilometres, axis=1, kind="stable"), axis=1)
    return np.dstack([features, np.log1p(kilometres / _NEARBY_KM) / 2, np.log1p(nearer) / 2])


def sound_frequencies(sounds: Sounds, cells: Cells) -> Floats:
    """[list, symbol]: the square root of how often a word has the symbol."""
    owner, words = np.nonzero(cells >= 0)[0], cells[cells >= 0]
    spoken = np.arange(LONGEST) < sounds.length[words, None]
    slots = (owner[:, None] * len(SYMBOLS) + sounds.symbols[words, :LONGEST])[spoken]
    counts = np.bincount(slots, minlength=len(cells) * len(SYMBOLS)).reshape(len(cells), -1)
    return np.asarray(np.sqrt(counts / np.maximum((cells >= 0).sum((1, 2)), 1)[:, None]))


def _profile_fit(profile: SoundProfile, own: Floats, means: Odds) -> Floats:
    """[family, list]: the log ratio of two normal densities, about the family's mean and the world's."""
    trust = (profile.spread / (1 + profile.spread))[:, None]
    apart = (own.T - trust * means) ** 2 / (1 + trust)
    return np.asarray((own.T**2 * (1 - trust) - apart).sum(1) / 2)


def _log(ratios: Floats) -> Floats:
    """A hidden family has the ratio 0."""
    return np.log(np.maximum(ratios, np.finfo(float).tiny))


def _compressed(scores: Floats) -> Floats:
    return np.arcsinh(scores / SCORE_SCALE)
