"""Where a group began: the middle of its branches, each of which weighs the same however it has grown."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np

from asjp_portal.distances.geographic import Places, kilometre_matrix
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.trees.dating import Lineage, branches_at

FEWEST_PLACES = 3
# A region's radius, in mean distances from its centre to the lists. In the simulated families of
# benchmarks/dates.py this holds the true place as often as COVERAGE says.
RADIUS_FACTOR, COVERAGE = 1.6, 0.8
# A list's point stands for a territory.
LEAST_RADIUS_KM = 100


class Homeland(NamedTuple):
    # Of the place at its centre.
    row: int
    spread_km: float

    @property
    def radius_km(self) -> float:
        return max(RADIUS_FACTOR * self.spread_km, LEAST_RADIUS_KM)


def homelands(lineages: Sequence[Lineage], places: Places) -> dict[Hashable, Homeland]:
    """Of each group whose lists have enough places. The lists, a row each, share their top group."""
    km, spots = kilometre_matrix(places), list(map(tuple, places.tolist()))
    found: dict[Hashable, Homeland] = {}

    def weighed(rows: list[int], depth: int) -> tuple[Indices, Floats]:
        if len(rows) == 1 or depth == len(lineages[rows[0]]) - 1:
            return np.array(rows), np.full(len(rows), 1 / len(rows))
        parts = [weighed(branch, depth + 1) for branch in branches_at(lineages, rows, depth + 1)]
        members = np.concatenate([members for members, _ in parts])
        weights = np.concatenate([weights for _, weights in parts]) / len(parts)
        lineage = lineages[rows[0]]
        if len(parts) == 1 and lineage[depth + 1] in found:
            found[lineage[depth]] = found[lineage[depth + 1]]
        elif len({spots[row] for row in rows}) >= FEWEST_PLACES:
            found[lineage[depth]] = _middle(km[members[:, None], members] @ weights, members)
        return members, weights

    if placed := np.flatnonzero(np.isfinite(places[:, 0])).tolist():
        weighed(placed, 0)
    return found


def _middle(mean_km: Floats, rows: Indices) -> Homeland:
    # Rounded, so that the order of summing cannot break a tie.
    mean_km = mean_km.round(3)
    return Homeland(int(rows[mean_km.argmin()]), float(mean_km.min()))
