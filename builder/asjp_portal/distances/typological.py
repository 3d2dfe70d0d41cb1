"""The share of typological features in which two languages differ, and its mix with LDND."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel

TYPOLOGY_WEIGHT = 0.25
FEWEST_SHARED = 10

# [language, feature], with -1 for unknown.
Values = NDArray[np.int32]


class FeatureDistances(NamedTuple):
    # Blank where fewer than FEWEST_SHARED features are shared.
    distance: Matrix
    shared: NDArray[np.int16]


class StableFeatures(NamedTuple):
    """The features on which the measures of grammar rest."""

    # With a row for every list.
    values: Values
    # See `equalising_scale`.
    scale: float
    # What a manifest needs for the measures to be reproduced.
    record: dict[str, object]

    def distances(self, lists: Indices) -> FeatureDistances:
        return feature_distances(self.values[lists])

    def combined(self, lists: Indices, ldnd_of: Callable[[Indices], Matrix]) -> Matrix:
        distance, rows = self.distances(lists).distance, np.flatnonzero(has_enough(self.values[lists]))
        if len(rows):
            cells = np.ix_(rows, rows)
            distance[cells] = combined(ldnd_of(lists[rows]), distance[cells], self.scale)
        return distance


def has_enough(values: Values) -> NDArray[np.bool_]:
    return np.asarray((values >= 0).sum(1) >= FEWEST_SHARED)


def feature_distances(values: Values) -> FeatureDistances:
    size = len(values), len(values)
    found = FeatureDistances(np.full(size, np.nan, np.float32), np.zeros(size, np.int16))
    _compare(np.ascontiguousarray(values), *found)
    np.fill_diagonal(found.distance, 0)
    return found


def equalising_scale(ldnd: Matrix, typological: Matrix) -> float:
    """The factor that gives the typological distances the standard deviation of LDND, over the same pairs.

    Without it the far wider spread of the typological distances would outweigh the words at any weight.
    """
    both = np.tril(np.isfinite(ldnd + typological), -1)
    spread = float(typological[both].std(dtype=np.float64)) if both.any() else 0
    return float(ldnd[both].std(dtype=np.float64)) / spread if spread else 1.0


def combined(ldnd: Matrix, typological: Matrix, scale: float, weight: float = TYPOLOGY_WEIGHT) -> Matrix:
    return np.float32(1 - weight) * ldnd + np.float32(weight * scale) * typological


@kernel
def _compare(values: Values, distance: Matrix, shared: NDArray[np.int16]) -> None:
    rows = np.flatnonzero((values >= 0).sum(axis=1) >= FEWEST_SHARED)
    for place, a in enumerate(rows):
        for b in rows[: place + 1]:
            both = differing = 0
            for feature in range(values.shape[1]):
                known = (values[a, feature] | values[b, feature]) >= 0
                both += known
                differing += known & (values[a, feature] != values[b, feature])
            shared[a, b] = shared[b, a] = both
            if both >= FEWEST_SHARED:
                distance[a, b] = distance[b, a] = differing / both
