"""Question 9: when and where did each group begin to split?"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.distances.geographic import kilometre_matrix
from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.levels import numbered
from asjp_portal.findings.statistics import TooThin, generator
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import in_threads
from asjp_portal.wordlists.classification import Group

# Holman et al. 2011: the similarity at a split, the share of it kept for 1,000 years, and the mean
# discrepancy of the resulting dates from known ones.
DATING = {"initial_similarity": 0.92, "retention": 0.72, "mean_error": 0.29}
FEWEST_PLACES = 3
HOMELAND_COVERAGE = 0.8
_HOMELAND_REDRAWS = 40


class Homeland(NamedTuple):
    list: int
    places: int
    # The distance within which most estimates from two thirds of the places fall.
    radius_km: float


class Origin(NamedTuple):
    pairs: int
    similarity: float
    years: float
    homeland: Homeland | None

    @property
    def margin(self) -> float:
        return self.years * DATING["mean_error"]


@dataclass(frozen=True)
class Dates:
    # Of each family, and each subgroup with fewer lists than its parent, if it has two languages.
    origins: dict[Group, Origin]
    table: pd.DataFrame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"dates": self.table}


def years_apart(similarity: float) -> float:
    """From 1 - LDND. There is no date at or below chance, and none in the future."""
    if not similarity > 0:
        return math.nan
    return max(
        0, 1000 * math.log(similarity / DATING["initial_similarity"]) / (2 * math.log(DATING["retention"]))
    )


def dates(analysis: Analysis) -> Dates:
    families = [top for top in analysis.selection.classification.top_groups if top.is_genealogical]
    _ = analysis.ldnd, analysis.selection.kinds, analysis.places  # once, before the threads ask for them
    found = in_threads(lambda family: list(_origins(analysis, family)), families)
    origins = {group: origin for family in found for group, origin in family}
    if not origins:
        raise TooThin("This needs a classified family with at least two languages.")
    return Dates(origins, pd.DataFrame([_row(analysis, *each) for each in origins.items()]))


def _origins(analysis: Analysis, family: Group) -> Iterator[tuple[Group, Origin]]:
    lists = np.array(
        [i for i in analysis.selection.used_in(family) if not analysis.selection.kinds[i]], np.intp
    )
    row_of = {index: row for row, index in enumerate(lists.tolist())}
    ldnd, km = analysis.ldnd[np.ix_(lists, lists)], kilometre_matrix(analysis.places[lists])
    place = numbered([analysis.selection.lists[index].place for index in lists])
    with np.errstate(divide="ignore", invalid="ignore"):
        diversity = np.nan_to_num(ldnd / km, posinf=0)
    for group in family.walk():
        rows = np.array([row_of[index] for index in group.members if index in row_of], np.intp)
        if len(rows) < 2 or (group.parent and len(group.members) == len(group.parent.members)):
            continue
        pairs, similarity = _across_branches(ldnd, rows, _branches(analysis, group, lists[rows]))
        if pairs:
            homeland = _homeland(diversity, km, rows[place[rows] >= 0], place, lists)
            yield group, Origin(pairs, similarity, years_apart(similarity), homeland)


def _branches(analysis: Analysis, group: Group, lists: Indices) -> Indices:
    """Each list's branch at the first level that parts them. The language is the last level."""
    paths = [[*analysis.selection.classification.ancestry[i], analysis.selection.languages[i]] for i in lists]
    depth = len(group.ancestry)
    while isinstance(paths[0][depth], Group) and all(path[depth] is paths[0][depth] for path in paths):
        depth += 1
    return numbered([path[depth] for path in paths])


def _across_branches(ldnd: Matrix, rows: Indices, branch: Indices) -> tuple[int, float]:
    pairs, total = 0, 0.0
    for number in range(1, branch.max() + 1):
        block = ldnd[np.ix_(rows[branch == number], rows[branch < number])]
        pairs += int(np.isfinite(block).sum())
        total += float(np.nansum(block, dtype=np.float64))
    return pairs, 1 - total / pairs if pairs else math.nan


def _homeland(
    diversity: Matrix, km: Matrix, rows: Indices, place: Indices, lists: Indices
) -> Homeland | None:
    """`diversity` is LDND/km, and 0 for lists at one place, which together weigh as much as one."""
    rows = rows[np.argsort(place[rows], kind="stable")]
    _, first, spot, sizes = np.unique(place[rows], return_index=True, return_inverse=True, return_counts=True)
    if len(sizes) < FEWEST_PLACES:
        return None
    kept = generator().random((len(sizes), _HOMELAND_REDRAWS + 1)).argsort(0) < math.ceil(len(sizes) * 2 / 3)
    kept[:, 0] = True
    by_list = diversity[np.ix_(rows, rows)].astype(np.float64) @ (kept / sizes[:, None])[spot]
    # Rounded, so that the order of summing cannot break a tie.
    score = (np.add.reduceat(by_list, first) / sizes[:, None]).round(10)
    best, *redrawn = rows[first[np.where(kept, score, -1).argmax(0)]]
    radius = np.quantile(km[best, redrawn], HOMELAND_COVERAGE, method="higher")
    return Homeland(int(lists[best]), len(sizes), float(radius))


def _row(analysis: Analysis, group: Group, origin: Origin) -> dict[str, object]:
    home = origin.homeland
    latitude, longitude = analysis.places[home.list] if home else (math.nan, math.nan)
    return {
        "family": group.ancestry[0].name,
        "subgroup": " > ".join(each.name for each in group.ancestry[1:]),
        "pairs": origin.pairs,
        "mean_similarity": origin.similarity,
        "years_bp": np.round(origin.years),
        "years_margin": np.round(origin.margin),
        "homeland_list": analysis.selection.lists[home.list].id if home else "",
        "latitude": latitude,
        "longitude": longitude,
        "homeland_radius_km": np.round(home.radius_km) if home else math.nan,
    }
