"""Question 9: when and where did each group begin to split?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.homelands import homelands
from asjp_portal.findings.statistics import TooThin
from asjp_portal.findings.towns import town_near
from asjp_portal.runtime import resources
from asjp_portal.runtime.arrays import Matrix
from asjp_portal.trees.dating import branches_at, is_first_split, lineage_of, sets_the_clock, years_apart
from asjp_portal.wordlists.classification import Group
from asjp_portal.wordlists.selection import Selection

# An age's range is from age / factor to age × factor. benchmarks/dates.py fits it to hold this share.
RANGE_FACTOR, COVERAGE = 1.45, 0.8
# The mean discrepancy of the formula's own dates (Holman et al. 2011).
_FORMULA_ERROR = 0.29


class Age(NamedTuple):
    years: int
    # The words then say only that the split is older than about `years`.
    is_within_chance: bool

    @property
    def low(self) -> float:
        return self.years / RANGE_FACTOR

    @property
    def high(self) -> float:
        return self.years * RANGE_FACTOR


class KnownAge(NamedTuple):
    low: int
    high: int
    # "history", "archaeology", or "estimate" for what specialists suppose.
    kind: str
    event: str


class Region(NamedTuple):
    # The list whose place is the centre.
    list: int
    latitude: float
    longitude: float
    radius_km: float
    town: str


class Origin(NamedTuple):
    """Of the lists of a group that set the clock."""

    lists: int
    # The smallest group that holds them all, and whether they are known to span its first split.
    parted: Group
    spans_parted: bool
    # The main branches of which the data has only extinct lists that are left out.
    ancient_branches: list[str]
    age: Age
    known: KnownAge | None
    homeland: Region | None
    # Over all pairs of lists in different branches, as Holman's program has it.
    pairs: int
    similarity: float

    def spans(self, group: Group) -> bool:
        return self.spans_parted and self.parted is group


@dataclass(frozen=True)
class Dates:
    # Of each family, and each subgroup with fewer lists than its parent, if it has two languages.
    origins: dict[Group, Origin]
    table: pd.DataFrame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"dates": self.table}


def dates(analysis: Analysis) -> Dates:
    origins = dict(each for family in analysis.chronologies for each in _origins(analysis, family))
    if not origins:
        raise TooThin("This needs a classified family with at least two languages.")
    return Dates(origins, pd.DataFrame([_row(analysis.selection, *each) for each in origins.items()]))


@cache
def known_ages() -> dict[str, KnownAge]:
    return {
        row["group"]: KnownAge(int(row["years_low"]), int(row["years_high"]), row["kind"], row["event"])
        for row in resources.table("known-ages.csv")
    }


def _origins(analysis: Analysis, family: Group) -> Iterator[tuple[Group, Origin]]:
    selection, chronology = analysis.selection, analysis.chronologies[family]
    lists = [index for index in family.members if sets_the_clock(selection, index)]
    row_of = {index: row for row, index in enumerate(lists)}
    lineages, places = [lineage_of(selection, index) for index in lists], analysis.places[lists]
    ldnd, homes = analysis.ldnd[np.ix_(lists, lists)], homelands(lineages, places)
    for group in family.walk():
        if group.parent and len(group.members) == len(group.parent.members):
            continue
        rows = [row_of[index] for index in group.members if index in row_of]
        if len({lineages[row][-1] for row in rows}) < 2:
            continue
        depth = len(group.ancestry)
        while len(branches := branches_at(lineages, rows, depth)) == 1:
            depth += 1
        pairs, similarity = _across_branches(ldnd, branches)
        if not pairs:
            continue
        parted = selection.classification.ancestry[lists[rows[0]]][depth - 1]
        spans = is_first_split(selection, [lineages[each[0]] for each in branches], depth)
        split, region = chronology.split_of[parted], None
        if home := homes.get(group):
            latitude, longitude = places[home.row].tolist()
            region = Region(
                lists[home.row], latitude, longitude, home.radius_km, town_near(latitude, longitude)
            )
        origin = Origin(
            lists=len(rows),
            parted=parted,
            spans_parted=spans,
            ancient_branches=_ancient_branches(selection, parted.ancestry[len(group.ancestry) - 1 :]),
            age=Age(chronology.years[split], chronology.splits[split].is_within_chance),
            known=known_ages().get(parted.name) if spans else None,
            homeland=region,
            pairs=pairs,
            similarity=similarity,
        )
        yield group, origin


def _across_branches(ldnd: Matrix, branches: list[list[int]]) -> tuple[int, float]:
    pairs, total, earlier = 0, 0.0, list(branches[0])
    for branch in branches[1:]:
        block = ldnd[np.ix_(branch, earlier)]
        pairs += int(np.isfinite(block).sum())
        total += float(np.nansum(block, dtype=np.float64))
        earlier += branch
    return pairs, 1 - total / pairs if pairs else math.nan


def _ancient_branches(selection: Selection, groups: list[Group]) -> list[str]:
    def is_ancient(index: int) -> bool:
        return "extinct" in selection.reasons[index] and not selection.kinds[index]

    names = []
    for group in groups:
        names += [
            child.name
            for child in group.children.values()
            if any(map(is_ancient, child.members))
            and not any(sets_the_clock(selection, index) for index in child.members)
        ]
        direct = [index for index in group.members if selection.classification.ancestry[index][-1] is group]
        living = {selection.languages[index] for index in direct if sets_the_clock(selection, index)}
        names += [
            selection.lists[index].glottolog_name or selection.lists[index].name
            for index in direct
            if is_ancient(index) and selection.languages[index] not in living
        ]
    return list(dict.fromkeys(names))


def _row(selection: Selection, group: Group, origin: Origin) -> dict[str, object]:
    home, age, by_formula = origin.homeland, origin.age, years_apart(origin.similarity)
    years, low, high = [math.nan] * 3 if age.is_within_chance else np.round([age.years, age.low, age.high])
    return {
        "family": group.ancestry[0].name,
        "subgroup": " > ".join(each.name for each in group.ancestry[1:]),
        "pairs": origin.pairs,
        "mean_similarity": origin.similarity,
        "years_bp": np.round(by_formula),
        "years_margin": np.round(by_formula * _FORMULA_ERROR),
        "homeland_list": selection.lists[home.list].id if home else "",
        "latitude": home.latitude if home else math.nan,
        "longitude": home.longitude if home else math.nan,
        "homeland_radius_km": np.round(home.radius_km) if home else math.nan,
        "homeland_near": home.town if home else "",
        "years": years,
        "years_low": low,
        "years_high": high,
        "older_than": age.years if age.is_within_chance else math.nan,
        "lists": origin.lists,
        "all_within": origin.parted.name,
        "spans_first_split": origin.spans(group),
        "ancient_left_out": "; ".join(origin.ancient_branches),
    }
