"""The ages of a family's splits, on the experts' tree."""

import heapq
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from typing import NamedTuple, cast

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.classification import Group
from asjp_portal.wordlists.combine import ends_in_release
from asjp_portal.wordlists.selection import Selection

# Holman et al. 2011: the similarity at a split, and the share of it kept for 1,000 years.
INITIAL_SIMILARITY, RETENTION = 0.92, 0.72
# Equal lists must not share a tip, which would make a PGLS singular.
YOUNGEST_YEARS = 50
# Of the similarity of unrelated lists: its mean, and its standard deviation times the root of the items.
CHANCE_MEAN, CHANCE_SPREAD = 0.007, 0.15
_ONE_SIDED_95 = 1.645
# The weight of what is fitted to the other ages and must not move them.
_SLIGHT = 1e-6

# A list's groups from the family down, and last its language.
Lineage = Sequence[Hashable]


class Split(NamedTuple):
    """A node, as the words alone have it."""

    first: int
    second: int
    # The group or language whose branches it joins. One with three branches or more has several nodes.
    group: Hashable
    similarity: float
    # Unrelated lists, as many and as varied as these, stay below this 19 times in 20.
    chance: float
    weight: float

    @property
    def is_within_chance(self) -> bool:
        return not self.similarity > self.chance


class Chronology(NamedTuple):
    """Nodes 0 to n-1 are `lists`, and node n+k is `splits[k]`, which comes after its children."""

    lists: Indices
    splits: list[Split]
    # For each split, in whole years; always more than its children's.
    years: list[int]
    # For each group in which the lists that set the clock part, the index of the split that parts them.
    split_of: dict[Hashable, int]


def years_apart(similarity: float) -> float:
    """Holman's formula, from 1 - LDND. There is no date at or below 0, and none in the future."""
    if not similarity > 0:
        return math.nan
    return max(0, 1000 * math.log(similarity / INITIAL_SIMILARITY) / (2 * math.log(RETENTION)))


def sets_the_clock(selection: Selection, index: int) -> bool:
    """The formula is made for natural languages that have gone on changing until about today."""
    return not selection.reasons[index] and not selection.kinds[index]


def lineage_of(selection: Selection, index: int) -> Lineage:
    return [*selection.classification.ancestry[index], selection.languages[index]]


def with_enough_items(selection: Selection, lists: Iterable[int]) -> Indices:
    least = selection.settings.min_items
    return np.array([index for index in lists if selection.attested[index] >= least], np.intp)


def branches_at(lineages: Sequence[Lineage], rows: Sequence[int], depth: int) -> list[list[int]]:
    """The rows by their group at that depth. Below a language, each list is a branch."""
    branches = defaultdict(list)
    for row in rows:
        branches[lineages[row][depth] if depth < len(lineages[row]) else row].append(row)
    return list(branches.values())


def is_first_split(selection: Selection, branches: Sequence[Lineage], depth: int) -> bool:
    """Whether the experts say that these lineages part at that depth.

    Outside ASJP's releases a path may stop short, and lists without subgroups may all be of one twig.
    """
    if not cast(Group, branches[0][0]).is_genealogical:
        return False
    return ends_in_release(selection.wordlists) or any(isinstance(each[depth], Group) for each in branches)


def chronology(selection: Selection, lists: Indices, ldnd: Matrix) -> Chronology:
    """`lists` share their top group, and `ldnd` is their matrix."""
    builder = _Builder(selection, lists, ldnd)
    builder.join(range(len(lists)), 0)
    return Chronology(lists, builder.splits, _fitted_years(builder.splits), builder.split_of)


def family_chronologies(selection: Selection, ldnd: Matrix) -> dict[Group, Chronology]:
    """`ldnd` is of all lists."""
    return {
        top: chronology(selection, lists, ldnd[np.ix_(lists, lists)])
        for top in selection.classification.top_groups
        if top.is_genealogical and len(lists := with_enough_items(selection, top.members))
    }


class _Branch(NamedTuple):
    node: int
    # Its row of the similarities, which holds the mean of its own branches.
    row: int
    # Those that set the clock.
    languages: int


class _Builder:
    def __init__(self, selection: Selection, lists: Indices, ldnd: Matrix) -> None:
        self.splits: list[Split] = []
        self.split_of: dict[Hashable, int] = {}
        self._selection = selection
        self._lineages = [lineage_of(selection, index) for index in lists]
        self._counts = [sets_the_clock(selection, index) for index in lists]
        self._similarity = 1 - ldnd.astype(np.float64)
        # Like lists resemble a stranger by the same accidents. So the diagonal, once averaged with the
        # similarities inside a branch, says how much of a single full list's noise the branch keeps.
        items = len(selection.items)
        np.fill_diagonal(self._similarity, items / np.maximum(selection.attested[lists], 1))
        self._margin = _ONE_SIDED_95 * CHANCE_SPREAD / math.sqrt(items)

    def join(self, rows: Sequence[int], depth: int) -> _Branch:
        """The rows share their lineage down to `depth`."""
        lineage = self._lineages[rows[0]]
        if len(rows) == 1:
            return _Branch(rows[0], rows[0], int(self._counts[rows[0]]))
        branches = [self.join(each, depth + 1) for each in branches_at(self._lineages, rows, depth + 1)]
        if len(branches) == 1:
            return branches[0]
        slots = np.array([each.row for each in branches])
        weights = np.array([1 if each.languages else _SLIGHT for each in branches], np.float64)
        among = self._similarity[slots[:, None], slots]
        sizes, is_language = [each.languages for each in branches], depth == len(lineage) - 1
        parting = self._resolve(branches, among.copy(), weights.copy(), lineage[depth])
        if parting is not None and not is_language:
            weight = math.sqrt(max(sizes) * (sum(sizes) - max(sizes)))
            split = self.splits[parting]._replace(weight=weight)
            if is_first_split(self._selection, [self._lineages[row] for row in slots], depth + 1):
                # All pairs of branches count alike: the words' deepest split is deepest partly by accident.
                similarity, noise = _across(among, np.flatnonzero(sizes))
                split = split._replace(similarity=similarity, chance=self._chance(noise))
            self.splits[parting], self.split_of[split.group] = split, parting
        _merge(self._similarity, slots, weights)
        node = len(self._lineages) + len(self.splits) - 1
        return _Branch(node, branches[0].row, max(sizes) if is_language else sum(sizes))

    def _resolve(
        self, branches: list[_Branch], among: Floats, weights: Floats, group: Hashable
    ) -> int | None:
        """Adds the splits. Returns the last that has lists which set the clock on both sides."""
        nodes, counts = [each.node for each in branches], [each.languages > 0 for each in branches]
        pairs, values = _average_linkage(among, weights)
        parting = None
        for (kept, gone), (similarity, noise) in zip(pairs.tolist(), values.tolist(), strict=True):
            both = counts[kept] and counts[gone]
            parting = len(self.splits) if both else parting
            weight = _SLIGHT if both else _SLIGHT**2
            self.splits.append(
                Split(nodes[kept], nodes[gone], group, similarity, self._chance(noise), weight)
            )
            nodes[kept] = len(self._lineages) + len(self.splits) - 1
            counts[kept] |= counts[gone]
        return parting

    def _chance(self, noise: float) -> float:
        return CHANCE_MEAN + self._margin * math.sqrt(max(noise, 0))


def _fitted_years(splits: list[Split]) -> list[int]:
    """Weighted isotonic regression of the log ages: a split is pooled with those below it that are older."""
    count = len(splits) + 1
    means: list[float] = []
    weights: list[float] = []
    # For each pool, those just below it as a heap with the oldest first; and the pool that took it in.
    below: list[list[tuple[float, int]]] = []
    pool_of = list(range(len(splits)))
    for index, split in enumerate(splits):
        years = years_apart(split.chance if split.is_within_chance else split.similarity)
        mean, weight = math.log(max(years, YOUNGEST_YEARS)), split.weight
        heap = sorted((-means[node - count], node - count) for node in split[:2] if node >= count)
        while heap and -heap[0][0] > mean:
            _, older = heapq.heappop(heap)
            weight += weights[older]
            mean += (means[older] - mean) * weights[older] / weight
            pool_of[older] = index
            for each in below[older]:
                heapq.heappush(heap, each)
        means.append(mean)
        weights.append(weight)
        below.append(heap)
    for index in reversed(range(len(splits))):
        means[index] = means[pool_of[index]]
    # A year between pooled splits keeps every group a branch of its own.
    ages = [0] * count
    for split, mean in zip(splits, means, strict=True):
        ages.append(max(round(math.exp(mean)), ages[split.first] + 1, ages[split.second] + 1))
    return ages[count:]


@kernel
def _merge(similarity: Floats, rows: Indices, weights: Floats) -> None:
    """The first of the rows, and its column, become their weighted mean. Blanks are passed over."""
    for column in range(len(similarity)):
        similarity[rows[0], column] = _mean(similarity[:, column], rows, weights)
    within = _mean(similarity[rows[0]], rows, weights)
    for column in range(len(similarity)):
        similarity[column, rows[0]] = similarity[rows[0], column]
    similarity[rows[0], rows[0]] = within


@kernel
def _mean(values: Floats, rows: Indices, weights: Floats) -> float:
    total = weight = 0.0
    for place, row in enumerate(rows):
        if not math.isnan(values[row]):
            total += weights[place] * values[row]
            weight += weights[place]
    return total / weight


@kernel
def _across(among: Floats, rows: Indices) -> tuple[float, float]:
    """The mean similarity of the pairs of rows, and its variance by chance as a share of one pair's."""
    total = noise = pairs = 0.0
    for place, a in enumerate(rows):
        for b in rows[:place]:
            if not math.isnan(among[a, b]):
                total += among[a, b]
                noise += among[a, a] * among[b, b]
                pairs += 1
    return total / pairs, noise / pairs**2 if pairs else 1.0


@kernel
def _average_linkage(among: Floats, weights: Floats) -> tuple[Indices, Floats]:
    """For each join the row kept and the row gone, and `_across` of the two, by a chain of nearest rows."""
    count = len(among)
    pairs, values = np.empty((count - 1, 2), np.intp), np.empty((count - 1, 2))
    chain, length, is_open = np.zeros(count, np.intp), 0, np.ones(count, np.bool_)
    for join in range(count - 1):
        while True:
            if not length:
                chain[0], length = 0, 1
            last, nearest, highest = chain[length - 1], -1, -np.inf
            before = chain[length - 2] if length > 1 else -1
            for other in range(count):
                value = -1.0 if math.isnan(among[last, other]) else among[last, other]
                is_free = is_open[other] or other == before
                if is_free and other != last and (value > highest or (value == highest and other == before)):
                    nearest, highest = other, value
            if nearest == before:
                break
            is_open[last] = False
            chain[length] = nearest
            length += 1
        length -= 2
        pair = pairs[join]
        pair[0], pair[1] = min(last, before), max(last, before)
        values[join, 0], values[join, 1] = _across(among, pair)
        _merge(among, pair, weights[pair])
        weights[pair[0]] += weights[pair[1]]
        is_open[pair[0]], is_open[pair[1]] = True, False
    return pairs, values
