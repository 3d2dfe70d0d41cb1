"""Every family's trees with their support and scores, its delta scores and its cognate sets."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.cognates import cognate_sets
from asjp_portal.distances.item_scores import Pairs, Words
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import in_threads
from asjp_portal.trees.inference import Inference, Inferred
from asjp_portal.trees.quartets import Overlaps, Quartets, agreement, overlaps
from asjp_portal.trees.rooting import rooted_by_experts
from asjp_portal.trees.support import default_replicates
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.classification import Classification, Group
from asjp_portal.wordlists.model import Doculect
from asjp_portal.wordlists.selection import Selection

METHODS = {"ldnd": "LDND", "pmi": "PMI", "best": "Best", "words": "Best, words only"}
# The methods whose trees are drawn and offered for download.
PUBLISHED = ("ldnd", "pmi", "best")
MIN_LISTS = 3
MIN_LISTS_IN_MEAN = 10


class World(NamedTuple):
    """Of all lists."""

    selection: Selection
    ldnd: Matrix
    delta: NDArray[np.float64]
    with_support: bool


@dataclass(frozen=True)
class Family:
    # The lists in its trees, in the order of `pmi`, `delta` and `words`.
    lists: Indices
    trees: dict[str, Inferred]
    # The methods whose trees have the experts' root. The others are rooted at the midpoint.
    expert_root: frozenset[str]
    replicates: int
    # By classification, then by method.
    scores: dict[str, dict[str, Quartets]]
    # The lists that the site's classification scores.
    scored: int
    # Whether it is known to have had no part in choosing the best tree's method.
    held_out: bool
    pmi: Pairs
    delta: NDArray[np.float64]
    words: Words
    cognates: Indices


class FamilyTrees:
    """Of the families with at least `MIN_LISTS` lists in their tree, largest first."""

    def __init__(self, world: World) -> None:
        self._key = world.selection.settings.classification
        tops = [top for top in world.selection.classification.top_groups if top.is_genealogical]
        tops = [top for top in tops if len(world.selection.used_in(top)) >= MIN_LISTS]
        computed = in_threads(partial(_family, world), tops)
        found = zip(tops, progress.track(computed, "Inferring family trees", len(tops)), strict=True)
        self.families = {top: family for top, family in found if len(family.lists) >= MIN_LISTS}

    @property
    def scoring_set(self) -> dict[Group, Family]:
        return {
            top: family
            for top, family in self.families.items()
            if family.scored >= MIN_LISTS_IN_MEAN and family.scores[self._key]["ldnd"].resolved
        }

    def scores_by_half(self) -> dict[str, list[dict[str, float]]]:
        """Each scoring family's GQD by method: for all, the held-out ones, and the others."""
        halves: dict[str, list[dict[str, float]]] = {"all": [], "held_out": [], "others": []}
        for family in self.scoring_set.values():
            row = {method: score.gqd for method, score in family.scores[self._key].items()}
            halves["all"].append(row)
            halves["held_out" if family.held_out else "others"].append(row)
        return {half: rows for half, rows in halves.items() if rows}


def against(tree: Tree, classification: Classification, lists: list[Doculect]) -> Overlaps:
    """Lists of no family are not scored, nor are WALS's "other" languages, such as creoles."""

    def lineage(index: int) -> list[Hashable] | None:
        scored = classification.family_of(index) and lists[index].wals[:1] != ("Oth",)
        return [*classification.ancestry[index]] if scored else None

    return overlaps(tree, [lineage(index) for index in tree.leaves.tolist()])


def _is_held_out(lists: Indices, glottolog: Classification) -> bool:
    """The method was chosen on Glottolog's families A to M, whatever another classification calls them."""
    tops = {glottolog.family_of(index) for index in lists.tolist()}
    initials = [top.label[:1].upper() for top in tops if top]
    return bool(initials) and all("N" <= initial <= "Z" for initial in initials)


def _family(world: World, top: Group) -> Family:
    selection, ldnd, delta, with_support = world
    used, lists = selection.used_in(top), selection.lists
    own, classifications = selection.classification, selection.classifications
    replicates = default_replicates(len(used)) if with_support else 0
    inference = Inference(selection, used, ldnd[np.ix_(used, used)], replicates)
    trees = {
        "ldnd": inference.levenshtein_tree(),
        "pmi": inference.pmi_tree(),
        "best": inference.best_tree(),
        "words": inference.words_only_tree(),
    }
    scores = {
        key: {
            method: agreement(tree, against(tree, classification, lists))
            for method, (tree, _) in trees.items()
        }
        for key, classification in classifications.items()
    }
    rerooted = {
        method: rooted for method in PUBLISHED if (rooted := rooted_by_experts(trees[method], selection))
    }
    return Family(
        lists=inference.lists,
        trees=trees | rerooted,
        expert_root=frozenset(rerooted),
        replicates=inference.replicates,
        scores=scores,
        scored=int(against(trees["ldnd"].tree, own, lists).counts[-1, 0]),
        held_out=_is_held_out(inference.lists, classifications["glottolog"]),
        pmi=inference.pmi_distances,
        delta=delta[inference.lists],
        words=inference.words,
        cognates=cognate_sets(inference.words),
    )
