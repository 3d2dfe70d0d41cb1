"""Great-circle distances."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from builder.compiled import kernel
from builder.wordlists.model import Doculect

EARTH_RADIUS_KM = 6371.0088

# A row a list: latitude and longitude in degrees, NaN where unknown.
Places = NDArray[np.float64]


def places_of(lists: list[Doculect]) -> Places:
    return np.array([each.place or (np.nan, np.nan) for each in lists], np.float64).reshape(-1, 2)


def kilometres(places: Places, first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """Between the lists at two arrays of indices, which broadcast against each other."""
    a, b = np.broadcast_arrays(np.asarray(first, np.intp), np.asarray(second, np.intp))
    return _haversine(np.radians(places), a.flatten(), b.flatten()).reshape(a.shape)


@kernel
def _haversine(radians: Places, first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    out = np.empty(len(first))
    for pair in range(len(first)):
        north, east = radians[first[pair], 0], radians[first[pair], 1]
        other_north, other_east = radians[second[pair], 0], radians[second[pair], 1]
        across = np.cos(north) * np.cos(other_north) * np.sin((east - other_east) / 2) ** 2
        half_chord = np.sqrt(np.sin((north - other_north) / 2) ** 2 + across)
        out[pair] = 2 * EARTH_RADIUS_KM * np.arcsin(1.0 if half_chord > 1 else half_chord)
    return out
