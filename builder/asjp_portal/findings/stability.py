"""Question 1: which items keep their words longest?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.findings.checks import Check, check
from asjp_portal.findings.levels import COUNT, SUM, Levels, means
from asjp_portal.findings.long_lists import LongLists
from asjp_portal.findings.statistics import TooThin, estimate, ratio, spearman
from asjp_portal.runtime.arrays import Floats, Matrix
from asjp_portal.runtime.threads import in_threads
from asjp_portal.wordlists.items import FORTY
from asjp_portal.wordlists.model import Doculect

FEWEST_GENERA = 3
_LIKE_RANKINGS = 0.5
_AMERICAN_LONGITUDES = -170, -30


@dataclass(frozen=True)
class Stability:
    # A row an item, the most stable first.
    items: pd.DataFrame
    languages: int
    least_items: int
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"stability": self.items}


def stability_index(levels: Levels, differences: Matrix) -> Floats:
    """S = (R - U) / (1 - U) for each draw, from one item's or feature's differences between 0 and 1."""
    sums = levels.sums(differences)
    genera, families = sums.genera[:, 0], sums.families[:, :, 0]
    families[np.diag_indices(levels.families)] = 0
    paired = genera[:, COUNT] > 0
    weights = levels.genus_weights[:, paired] * np.sqrt(genera[paired, COUNT])
    within = ratio((weights * means(genera[paired])).sum(1), weights.sum(1))
    total, count = (
        (levels.family_weights @ families[..., moment].copy() * levels.family_weights).sum(1)
        for moment in (SUM, COUNT)
    )
    # R and U are 1 minus the mean differences, which makes this the same formula.
    index = 1 - ratio(within, ratio(total, count))
    return index if paired.sum() >= FEWEST_GENERA else np.full_like(index, np.nan)


def item_stability(long: LongLists) -> Stability:
    sample = long.sample
    sample.require_families(2)
    levels, distances = sample.levels, long.distances
    side = np.array([_hemisphere(sample.analysis.selection.lists[index]) for index in sample.lists])
    regions = [levels, levels.only(side == "west"), levels.only(side == "east")]

    def measure(position: int) -> tuple[int, list[Floats]]:
        ldn = distances.matrix(position)
        return np.isfinite(ldn.diagonal()).sum(), [stability_index(each, ldn) for each in regions]

    languages, draws = zip(*in_threads(measure, range(len(distances.items))), strict=True)
    everywhere, west, east = np.moveaxis(np.array(draws), 0, -1)
    if np.isnan(everywhere[0]).all():
        raise TooThin(f"This needs at least {FEWEST_GENERA} genera with two or more languages each.")
    table = pd.DataFrame(
        {
            "item": distances.items,
            "gloss": [long.selection.wordlists.glosses[item] for item in distances.items],
            "in_forty": np.isin(distances.items, FORTY),
            "languages": languages,
            **estimate("stability", everywhere),
            **estimate("west", west),
            **estimate("east", east),
        }
    ).sort_values("stability", ascending=False, kind="stable", ignore_index=True)
    table.insert(2, "rank", table["stability"].rank(ascending=False, method="first").astype("Int64"))
    checks = [
        *_forty_against_rest(everywhere, np.isin(distances.items, FORTY), levels.families_with_pairs),
        *_across_hemispheres(west, east, min(each.families_with_pairs for each in regions)),
    ]
    return Stability(table, len(sample.lists), long.least_items, checks)


def _forty_against_rest(draws: Floats, in_forty: NDArray[np.bool_], units: int) -> Iterator[Check]:
    forty, rest = (draws[:, side & np.isfinite(draws[0])] for side in (in_forty, ~in_forty))
    if forty.size and rest.size:
        yield check("more_stable", forty.mean(1) - rest.mean(1), "above", 0, units=units)


def _across_hemispheres(west: Floats, east: Floats, units: int) -> Iterator[Check]:
    rho = np.array([spearman(*draw) for draw in zip(west, east, strict=True)])
    if np.isfinite(rho[0]):
        # A redraw adds noise to both rankings, which lowers their correlation. Mirroring evens that out.
        mirrored = np.concatenate([rho, np.clip(2 * rho[0] - rho[1:], -1, 1)])
        yield check("hemispheres", mirrored, "above", _LIKE_RANKINGS, units=units)


def _hemisphere(doculect: Doculect) -> str:
    """The west is the Americas. Longitude alone would put Polynesia there, so the macroarea comes first."""
    if doculect.macroarea:
        return "west" if "america" in doculect.macroarea.lower() else "east"
    if doculect.place:
        return "west" if _AMERICAN_LONGITUDES[0] < doculect.place[1] < _AMERICAN_LONGITUDES[1] else "east"
    return ""
