"""A name for a point on the map."""

from functools import cache
from typing import NamedTuple

import numpy as np
from babel import Locale

from asjp_portal.distances.geographic import Places, kilometres
from asjp_portal.runtime import resources

# A larger town within the first distance is named in place of the nearest, and none beyond the second.
_ALIKE_KM, _FURTHEST_KM = 60, 400
_KM_A_DEGREE = 111


class _Towns(NamedTuple):
    """Largest first."""

    names: list[str]
    countries: list[str]
    places: Places


@cache
def town_near(latitude: float, longitude: float) -> str:
    """With its country, or "" if there is none nearby."""
    towns = _towns()
    reach = _FURTHEST_KM / _KM_A_DEGREE
    east = abs((towns.places[:, 1] - longitude + 180) % 360 - 180) * np.cos(np.radians(latitude))
    rows = np.flatnonzero((abs(towns.places[:, 0] - latitude) < reach) & (east < 2 * reach))
    km = kilometres(np.vstack([towns.places[rows], (latitude, longitude)]), len(rows), np.arange(len(rows)))
    if not len(rows) or km.min() > _FURTHEST_KM:
        return ""
    row = rows[(km <= max(km.min(), _ALIKE_KM)).argmax()]
    return f"{towns.names[row]}, {Locale('en').territories[towns.countries[row]]}"


@cache
def _towns() -> _Towns:
    rows = resources.table("towns.csv")
    places = np.array([(float(row["latitude"]), float(row["longitude"])) for row in rows])
    return _Towns([row["name"] for row in rows], [row["country"] for row in rows], places)
