"""The ways to infer a tree. They see words and places, and never a classification."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from asjp_portal.distances import geographic, pmi
from asjp_portal.distances.item_scores import (
    ItemScores,
    Pairs,
    each_weighted_means,
    item_ldn,
    pairs_of,
    square,
    weighted_means,
    words_of,
)
from asjp_portal.distances.ldnd import item_sets
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel, per_instance
from asjp_portal.trees.joining import neighbour_joining, without_blanks
from asjp_portal.trees.support import Support, bootstrap, item_draws
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.selection import Selection

# The best tree's constants, chosen on the families of ASJP v20 whose names start with A to M.
EVIDENCE_CAP = 5.5
GEOGRAPHY_WEIGHT = 0.06
NEAR_KM = 20

# From each pair's mean score and number of items to its distance.
_Formula = Callable[[Pairs, Pairs], Pairs]


class Inferred(NamedTuple):
    # Its leaves are indices of lists.
    tree: Tree
    support: Support


class Inference:
    """The trees of some lists. Those that blank distances keep out of one tree are in none."""

    def __init__(
        self,
        selection: Selection,
        lists: Indices,
        levenshtein: Matrix | None,
        replicates: int,
        *,
        overwrite: bool = False,
    ) -> None:
        """`levenshtein` is the LDND or LDN of `lists`, if its tree is wanted, which may `overwrite` it."""
        blanks = _blank_where_nothing_is_shared(selection, lists) if levenshtein is None else levenshtein
        rows = without_blanks(blanks, np.arange(len(lists)))
        self.lists = lists[rows]
        if levenshtein is not None:
            self.levenshtein = levenshtein if len(rows) == len(lists) else levenshtein[np.ix_(rows, rows)]
        self.words = words_of(selection, self.lists)
        self.replicates = replicates if len(rows) > 3 else 0
        self._selection, self._overwrite = selection, overwrite

    def levenshtein_tree(self) -> Inferred:
        """A replicate redraws the same-item distances. LDND's divisor, a mean of far more, stays."""
        if not self.replicates:
            return self._without_support(neighbour_joining(self.levenshtein, overwrite=self._overwrite))
        tree = neighbour_joining(self.levenshtein)
        scores, whole = item_ldn(self.words), pairs_of(self.levenshtein)
        ldn, _ = weighted_means(scores, np.ones(len(scores)))
        scale = np.divide(whole, ldn, out=np.ones_like(ldn), where=ldn > 0)
        return self._with_support(tree, whole, scores, lambda means, _: means * scale, bionj=False)

    @per_instance
    def pmi_distances(self) -> Pairs:
        return self._pmi(*self._mean_evidence(np.inf))

    def pmi_tree(self) -> Inferred:
        tree = neighbour_joining(square(self.pmi_distances))
        if not self.replicates:
            return self._without_support(tree)
        return self._with_support(tree, self.pmi_distances, self._evidence, self._pmi, bionj=False)

    def best_tree(self) -> Inferred:
        apart = self._geography()

        def formula(means: Pairs, _: Pairs) -> Pairs:
            return _capped_distance(means) + apart

        whole = formula(*self._capped_means)
        tree = neighbour_joining(square(whole), bionj=True)
        if not self.replicates:
            return self._without_support(tree)
        return self._with_support(tree, whole, self._evidence, formula, EVIDENCE_CAP, bionj=True)

    def words_only_tree(self) -> Inferred:
        """The best tree without geography, to show what that adds."""
        distances = _capped_distance(self._capped_means[0])
        return self._without_support(neighbour_joining(square(distances), bionj=True))

    @per_instance
    def _evidence(self) -> ItemScores:
        return pmi.item_evidence(self.words)

    @per_instance
    def _capped_means(self) -> tuple[Pairs, Pairs]:
        return self._mean_evidence(EVIDENCE_CAP)

    def _mean_evidence(self, cap: float) -> tuple[Pairs, Pairs]:
        if not self.replicates:
            return pmi.mean_evidence(self.words, cap)
        return weighted_means(self._evidence, np.ones(len(self.words.items)), cap)

    def _pmi(self, means: Pairs, shared: Pairs) -> Pairs:
        return pmi.pmi_distance(means, shared, len(self._selection.items))

    def _geography(self) -> Pairs:
        """A list without a place is equally far from all others, which favours no position for it."""
        places = geographic.places_of([self._selection.wordlists.lists[index] for index in self.lists])
        km = pairs_of(geographic.kilometre_matrix(places))
        apart = _weighted_logs(km, GEOGRAPHY_WEIGHT, NEAR_KM)
        known = apart[~np.isnan(apart)]
        return np.nan_to_num(apart, nan=float(np.median(known)) if len(known) else 0)

    def _without_support(self, tree: Tree) -> Inferred:
        return Inferred(tree._replace(leaves=self.lists[tree.leaves]), [None] * len(tree.lengths))

    def _with_support(
        self,
        tree: Tree,
        whole: Pairs,
        scores: ItemScores,
        formula: _Formula,
        cap: float = np.inf,
        *,
        bionj: bool,
    ) -> Inferred:
        def redrawn() -> Iterator[Pairs]:
            for means, shared in each_weighted_means(scores, item_draws(len(scores), self.replicates), cap):
                distances = formula(means, shared)
                # A pair that shares none of the drawn items keeps its distance.
                np.copyto(distances, whole, where=np.isnan(distances))
                yield distances

        return self._without_support(tree)._replace(support=bootstrap(tree, redrawn(), bionj=bionj))


@kernel
def _weighted_logs(km: Pairs, weight: float, near: float) -> Pairs:
    """In double precision, then rounded. numpy's log1p gives other last digits with AVX-512 than without."""
    apart = np.empty_like(km)
    for pair in range(len(km)):
        apart[pair] = weight * math.log1p(np.float64(km[pair]) / near)
    return apart


def _blank_where_nothing_is_shared(selection: Selection, lists: Indices) -> Matrix:
    present = np.unpackbits(item_sets(selection, lists).view(np.uint8), axis=1).astype(np.float32)
    shared = present @ present.T
    shared[shared == 0] = np.nan
    return shared


def _capped_distance(means: Pairs) -> Pairs:
    """0 if every item reaches the cap, and about 1 by chance."""
    return (EVIDENCE_CAP - means) / np.float32(EVIDENCE_CAP - 1)
