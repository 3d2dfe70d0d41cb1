"""Great-circle distances."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.model import Doculect

EARTH_RADIUS_KM = 6371.0088

# A row a list: latitude and longitude in degrees, NaN where unknown.
Places = NDArray[np.float64]


def places_of(lists: list[Doculect]) -> Places:
    return np.array([each.place or (np.nan, np.nan) for each in lists], np.float64).reshape(-1, 2)


def kilometres(places: Places, first: ArrayLike, second: ArrayLike) -> NDArray[np.float64]:
    """Between the lists at two arrays of indices, which broadcast against each other."""
    a, b = np.broadcast_arrays(np.asarray(first, np.intp), np.asarray(second, np.intp))
    return _between(_directions(places), a.flatten(), b.flatten()).reshape(a.shape)


def kilometre_matrix(places: Places) -> NDArray[np.float32]:
    return _all_pairs(_directions(places))


@kernel
def _directions(places: Places) -> Places:
    """Unit vectors, between which an arc takes one sine in place of five."""
    directions = np.empty((len(places), 3))
    for row in range(len(places)):
        # Not numpy's sine and cosine, whose last digit may depend on the processor.
        north, east = math.radians(places[row, 0]), math.radians(places[row, 1])
        directions[row, 0] = math.cos(north) * math.cos(east)
        directions[row, 1] = math.cos(north) * math.sin(east)
        directions[row, 2] = math.sin(north)
    return directions


@kernel
def _arc(directions: Places, a: int, b: int) -> float:
    squares = 0.0
    for axis in range(3):
        squares += (directions[a, axis] - directions[b, axis]) ** 2
    return 2 * EARTH_RADIUS_KM * math.asin(1.0 if squares > 4 else math.sqrt(squares) / 2)


@kernel
def _between(directions: Places, first: NDArray[np.intp], second: NDArray[np.intp]) -> NDArray[np.float64]:
    return np.array([_arc(directions, first[pair], second[pair]) for pair in range(len(first))])


@kernel
def _all_pairs(directions: Places) -> NDArray[np.float32]:
    km = np.empty((len(directions), len(directions)), np.float32)
    for a in range(len(km)):
        for b in range(a + 1):
            km[a, b] = km[b, a] = _arc(directions, a, b)
    return km
