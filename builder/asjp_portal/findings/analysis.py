"""Everything that the portal computes from a selection of lists, each part on first use."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances import geographic
from asjp_portal.distances.chance import chance_level, luck_among
from asjp_portal.distances.ldnd import ItemSets, distance_matrices, item_sets, shared_item_counts
from asjp_portal.distances.nearest import nearest
from asjp_portal.findings.levels import numbered
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.cache import Cache
from asjp_portal.runtime.memory import require_memory
from asjp_portal.runtime.threads import in_threads
from asjp_portal.trees.dating import Chronology, family_chronologies
from asjp_portal.trees.delta import delta_scores
from asjp_portal.trees.family_trees import FamilyTrees, World
from asjp_portal.trees.joining import neighbour_joining, without_blanks
from asjp_portal.trees.support import default_replicates
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.classification import Group
from asjp_portal.wordlists.representatives import best_of_languages
from asjp_portal.wordlists.selection import Selection

T = TypeVar("T")

NEIGHBOURS = 10
# More than the world has. Of yet more languages, the findings take so many at random.
MOST_IN_SAMPLE = 8_000
MOST_LISTS_WITH_COPIES = 15_000


class Neighbour(NamedTuple):
    list: int
    ldnd: float
    shared_items: int
    km: float
    # No closer than the nearest of so many unrelated languages might be.
    like_chance: bool


@dataclass(frozen=True)
class Analysis:
    selection: Selection
    # Without one, everything is computed afresh.
    cache: Cache | None = None
    # The bootstrap of the family trees, which their scores do not need.
    with_support: bool = True

    def remembered(self, name: str, compute: Callable[[], T]) -> T:
        return self.cache.remember(name, compute, self._groups) if self.cache else compute()

    @cached_property
    def _groups(self) -> list[Group]:
        return [
            group
            for each in self.selection.classifications.values()
            for top in each.top_groups
            for group in top.walk()
        ]

    @cached_property
    def places(self) -> geographic.Places:
        return geographic.places_of(self.selection.lists)

    @cached_property
    def item_sets(self) -> ItemSets:
        return item_sets(self.selection)

    @cached_property
    def ldnd(self) -> Matrix:
        """Of all lists, those left out too, so that a list's index is its row."""
        return self._whole("ldnd")[0] if self.is_large else self.remembered("ldnd", lambda: self._matrices[0])

    @property
    def is_large(self) -> bool:
        """Then only one matrix of all lists is ever in memory, and some distances are computed twice."""
        return len(self.selection.lists) > MOST_LISTS_WITH_COPIES

    def require_memory(self) -> None:
        """For LDND, LDN and the tree's triangle, the findings' sample, and the largest family's trees."""
        selection, lists = self.selection, len(self.selection.lists)
        tops = (top for top in selection.classification.top_groups if top.is_genealogical)
        family = max((len(selection.used_in(top)) for top in tops), default=0)
        scores = len(selection.items) / 2 + 12 if self.with_support and default_replicates(family) else 0
        cells = 4 * min(lists, MOST_IN_SAMPLE) ** 2 + (8 + scores) * family**2
        require_memory(lists, (1 if self.is_large else 3) + cells / lists**2)

    def ldnd_of(self, lists: Indices) -> Matrix:
        """From the whole matrix if that is at hand."""
        if "ldnd" in vars(self):
            return self.ldnd[np.ix_(lists, lists)]
        return distance_matrices(self.selection, lists, quiet=True)[0]

    def ldn_of(self, lists: Indices) -> Matrix:
        """The whole matrix of LDN is not kept between builds, since all that is made of it is."""
        if "_matrices" in vars(self):
            return self._matrices[1][np.ix_(lists, lists)]
        return distance_matrices(self.selection, lists, ["ldn"], quiet=True)[0]

    @cached_property
    def _matrices(self) -> list[Matrix]:
        return self._whole("ldnd", "ldn")

    def _whole(self, *measures: str) -> list[Matrix]:
        return distance_matrices(self.selection, np.arange(len(self.selection.lists)), measures)

    @cached_property
    def world_tree(self) -> Tree:
        """Of large data it uses up a matrix of its own, so ask for it before `ldnd`."""

        def joined() -> Tree:
            matrix = self._whole("ldnd")[0] if self.is_large else self.ldnd
            return neighbour_joining(matrix, self.selection.used, overwrite=self.is_large)

        return self.remembered("world-tree", joined)

    @property
    def not_in_tree(self) -> list[str]:
        """The IDs of the lists that blank distances kept out of the world tree."""
        return self.selection.ids(np.setdiff1d(self.selection.used, self.world_tree.leaves))

    @cached_property
    def family_trees(self) -> FamilyTrees:
        world = World(self.selection, self.ldnd, self.delta, self.with_support)
        return self.remembered("family-trees", lambda: FamilyTrees(world))

    @cached_property
    def chronologies(self) -> dict[Group, Chronology]:
        return self.remembered("chronologies", lambda: family_chronologies(self.selection, self.ldnd))

    def ldnd_trees(self, groups: Iterable[Group]) -> dict[Group, Tree]:
        """Of those groups that are genealogical and have a list in the matrix."""
        known = {top: family.trees["ldnd"].tree for top, family in self.family_trees.families.items()}
        rows = {
            group: used
            for group in groups
            if group.is_genealogical and group not in known and len(used := self.selection.used_in(group))
        }
        joined = in_threads(lambda used: neighbour_joining(self.ldnd, used), rows.values())
        return known | self.remembered("group-trees", lambda: dict(zip(rows, joined, strict=True)))

    def family_ldn(self, most_lists: int) -> dict[Group, Matrix]:
        """Of the families that have from two to so many lists in the matrix."""

        def blocks() -> dict[Group, Matrix]:
            return {
                top: self.ldn_of(used)
                for top in self.selection.classification.top_groups
                if top.is_genealogical and 1 < len(used := self.selection.used_in(top)) <= most_lists
            }

        return self.remembered("family-ldn", blocks)

    @cached_property
    def delta(self) -> NDArray[np.float64]:
        """Each list's delta score within its family; NaN if it is in no family tree of four."""

        def scores() -> NDArray[np.float64]:
            found = np.full(len(self.selection.lists), np.nan)
            for top in self.selection.classification.top_groups:
                if top.is_genealogical:
                    rows = without_blanks(self.ldnd, self.selection.used_in(top))
                    found[rows] = delta_scores(self.ldnd[np.ix_(rows, rows)])
            return found

        return self.remembered("delta", scores)

    @cached_property
    def neighbours(self) -> list[list[Neighbour]]:
        return self._nearest(self.selection.ordinary, np.arange(len(self.selection.lists)), NEIGHBOURS)

    @cached_property
    def natural_languages(self) -> Indices:
        """One list for each language in the matrix that is no creole, mixture or construct."""
        selection = self.selection
        chosen = best_of_languages(selection, (each for each in selection.used if not selection.kinds[each]))
        return np.array(sorted(chosen.values()), np.intp)

    @cached_property
    def nearest_languages(self) -> list[list[Neighbour]]:
        """Other natural languages. In data of so few languages, as in a dialect survey, simply lists."""
        if len(self.natural_languages) <= NEIGHBOURS:
            return self.neighbours
        return self._nearest(self.natural_languages, numbered(self.selection.languages), NEIGHBOURS)

    @cached_property
    def luck(self) -> float:
        return luck_among(self.selection, self.selection.ordinary)

    @cached_property
    def special_neighbours(self) -> list[list[Neighbour]]:
        """Constructed, proto- and ancient languages that are as close as the ordinary neighbours."""
        full = np.flatnonzero(self.selection.attested >= self.selection.settings.min_items)
        found = self._nearest(
            np.setdiff1d(full, self.selection.ordinary), np.arange(len(self.selection.lists)), NEIGHBOURS // 2
        )
        return [
            [each for each in special if len(usual) < NEIGHBOURS or each.ldnd < usual[-1].ldnd]
            for special, usual in zip(found, self.neighbours, strict=True)
        ]

    @cached_property
    def nearest_outside_family(self) -> list[list[Neighbour]]:
        """One or none a list. A list of no family might be a relative, so it is never the outsider."""
        family = self.selection.family_numbers
        found = self._nearest(self.selection.ordinary[family[self.selection.ordinary] >= 0], family, 1)
        return [outsider if number >= 0 else [] for outsider, number in zip(found, family, strict=True)]

    def _nearest(self, candidates: Indices, groups: Indices, count: int) -> list[list[Neighbour]]:
        found = nearest(self.ldnd, candidates, groups, groups, count)
        found[self.selection.attested < self.selection.items_for_neighbours] = -1
        rows = np.nonzero(found >= 0)[0].copy()
        columns = found[found >= 0]
        ldnd, shared = self.ldnd[rows, columns], shared_item_counts(self.item_sets, rows, columns)
        km = geographic.kilometres(self.places, rows, columns)
        facts = columns, ldnd, shared, km, ldnd >= chance_level(self.luck, shared)
        neighbours: list[list[Neighbour]] = [[] for _ in self.selection.lists]
        for row, *values in zip(rows.tolist(), *(fact.tolist() for fact in facts), strict=True):
            neighbours[row].append(Neighbour(*values))
        return neighbours
