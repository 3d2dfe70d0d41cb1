"""Everything that the portal computes from a selection of lists, each part on first use."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from builder.cache import Cache
from builder.distances import geographic
from builder.distances.ldnd import Indices, ItemSets, Matrix, distance_matrices, item_sets, shared_item_counts
from builder.distances.nearest import nearest
from builder.trees.delta import delta_scores
from builder.trees.family_trees import FamilyTrees, World
from builder.trees.neighbour_joining import neighbour_joining, without_blanks
from builder.trees.tree import Tree
from builder.wordlists.classification import Classification, Group, Kind, classify, kind_of
from builder.wordlists.model import Doculect
from builder.wordlists.selection import Selection
from builder.wordlists.settings import CLASSIFICATIONS

T = TypeVar("T")

NEIGHBOURS = 10


class Neighbour(NamedTuple):
    list: int
    ldnd: float
    shared_items: int
    km: float


@dataclass(frozen=True)
class Analysis:
    selection: Selection
    # Without one, everything is computed afresh.
    cache: Cache | None = None

    def remembered(self, name: str, compute: Callable[[], T]) -> T:
        return self.cache.remember(name, compute, self._groups) if self.cache else compute()

    @cached_property
    def _groups(self) -> list[Group]:
        return [
            group for each in self.classifications.values() for top in each.top_groups for group in top.walk()
        ]

    @property
    def lists(self) -> list[Doculect]:
        return self.selection.wordlists.lists

    @cached_property
    def classifications(self) -> dict[str, Classification]:
        return {key: classify(self.lists, key) for key in CLASSIFICATIONS}

    @property
    def classification(self) -> Classification:
        return self.classifications[self.selection.settings.classification]

    @cached_property
    def family_numbers(self) -> Indices:
        """For each list its family's place among the top groups, or -1 if it has no family."""
        numbers = np.full(len(self.lists), -1)
        for number, top in enumerate(self.classification.top_groups):
            if top.is_genealogical:
                numbers[top.members] = number
        return numbers

    @cached_property
    def kinds(self) -> list[Kind]:
        return [kind_of(each) for each in self.lists]

    @cached_property
    def places(self) -> geographic.Places:
        return geographic.places_of(self.lists)

    @cached_property
    def item_sets(self) -> ItemSets:
        return item_sets(self.selection)

    @cached_property
    def ldnd(self) -> Matrix:
        """Of all lists, those left out too, so that a list's index is its row."""
        return self.remembered("ldnd", lambda: self._matrices[0])

    @property
    def ldn(self) -> Matrix:
        """Not kept between builds, since all that is made of it is."""
        return self._matrices[1]

    @cached_property
    def _matrices(self) -> list[Matrix]:
        return distance_matrices(self.selection, np.arange(len(self.lists)), ["ldnd", "ldn"])

    @cached_property
    def world_tree(self) -> Tree:
        return self.remembered("world-tree", lambda: neighbour_joining(self.ldnd, self.selection.used))

    @cached_property
    def family_trees(self) -> FamilyTrees:
        world = World(self.selection, self.classifications, self.ldnd, self.delta)
        return self.remembered("family-trees", lambda: FamilyTrees(world))

    @cached_property
    def delta(self) -> NDArray[np.float64]:
        """Each list's delta score within its family; NaN if it is in no family tree of four."""

        def scores() -> NDArray[np.float64]:
            found = np.full(len(self.lists), np.nan)
            for top in self.classification.top_groups:
                if top.is_genealogical:
                    rows = without_blanks(self.ldnd, self.used_in(top))
                    found[rows] = delta_scores(self.ldnd[np.ix_(rows, rows)])
            return found

        return self.remembered("delta", scores)

    def used_in(self, group: Group) -> Indices:
        return self.selection.used_among(group.members)

    @property
    def items_for_neighbours(self) -> int:
        """A list left out of the matrix still gets neighbours if it has this many items."""
        settings = self.selection.settings
        return min(settings.min_items, (len(settings.items) + 1) // 2)

    @cached_property
    def ordinary(self) -> Indices:
        """The lists that are offered as neighbours unasked."""
        return np.array(
            [i for i in self.selection.used if self.kinds[i] not in ("constructed", "proto-language")],
            np.intp,
        )

    @cached_property
    def neighbours(self) -> list[list[Neighbour]]:
        return self._nearest(self.ordinary, np.arange(len(self.lists)), NEIGHBOURS)

    @cached_property
    def special_neighbours(self) -> list[list[Neighbour]]:
        """Constructed, proto- and ancient languages that are as close as the ordinary neighbours."""
        full = np.flatnonzero(self.selection.attested >= self.selection.settings.min_items)
        found = self._nearest(np.setdiff1d(full, self.ordinary), np.arange(len(self.lists)), NEIGHBOURS // 2)
        return [
            [each for each in special if len(usual) < NEIGHBOURS or each.ldnd < usual[-1].ldnd]
            for special, usual in zip(found, self.neighbours, strict=True)
        ]

    @cached_property
    def nearest_outside_family(self) -> list[list[Neighbour]]:
        """One or none a list. A list of no family might be a relative, so it is never the outsider."""
        family = self.family_numbers
        found = self._nearest(self.ordinary[family[self.ordinary] >= 0], family, 1)
        return [outsider if number >= 0 else [] for outsider, number in zip(found, family, strict=True)]

    def _nearest(self, candidates: Indices, groups: Indices, count: int) -> list[list[Neighbour]]:
        found = nearest(self.ldnd, candidates, groups, groups, count)
        found[self.selection.attested < self.items_for_neighbours] = -1
        rows = np.nonzero(found >= 0)[0].copy()
        columns = found[found >= 0]
        facts = (
            columns,
            self.ldnd[rows, columns],
            shared_item_counts(self.item_sets, rows, columns),
            geographic.kilometres(self.places, rows, columns),
        )
        neighbours: list[list[Neighbour]] = [[] for _ in self.lists]
        for row, *values in zip(rows.tolist(), *(fact.tolist() for fact in facts), strict=True):
            neighbours[row].append(Neighbour(*values))
        return neighbours
