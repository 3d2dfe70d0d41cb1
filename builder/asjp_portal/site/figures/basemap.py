"""Map windows, and the land and graticule within them."""

import math
from functools import cache, lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

import geopandas
import numpy as np
import shapely
from numpy.typing import NDArray

from asjp_portal.distances.geographic import EARTH_RADIUS_KM, Places
from asjp_portal.runtime import resources
from asjp_portal.site.figures.svg_paths import path_data

# World maps are cut in the Atlantic, which separates few languages.
WORLD_WEST, WORLD_NORTH, WORLD_SOUTH = -28.0, 78.0, -58.0
_WORLD_STRETCH = 1.15
_NARROWEST_DEGREES = 7
_FULL_DETAIL = 4
_STEPS_A_DOUBLING = 3
_POSITIONS_A_WINDOW = 8
_GRID_STEPS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 30)
_BAR_KM = (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000)


class Window(NamedTuple):
    """An equirectangular view, in degrees and pixels. `west + width / x_scale` may pass 180."""

    west: float
    north: float
    x_scale: float
    y_scale: float
    width: int
    height: int

    def pixels(self, places: Places) -> NDArray[np.float64]:
        x = (places[:, 1] - self.west) % 360 * self.x_scale
        return np.column_stack([x, (self.north - places[:, 0]) * self.y_scale])

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        return (
            self.west,
            self.north - self.height / self.y_scale,
            self.west + self.width / self.x_scale,
            self.north,
        )


def world_window(width: int, places: Places, west: float = WORLD_WEST) -> Window:
    """Taller than usual only if some place needs it."""
    north = float(np.nanmax(places[:, 0] + 2, initial=WORLD_NORTH))
    south = float(np.nanmin(places[:, 0] - 2, initial=WORLD_SOUTH))
    y_scale = width / 360 * _WORLD_STRETCH
    return Window(west, north, width / 360, y_scale, width, round((north - south) * y_scale))


def window_around(places: Places, width: int, height: int, *, snap: bool) -> Window:
    """The smallest view of all the places, which may lie across 180 degrees.

    With `snap` it comes in steps of size and position, so that many pages share the work on its land.
    """
    latitudes, longitudes = places[:, 0].tolist(), sorted(places[:, 1].tolist())
    gap, west = max((b - a, b) for a, b in pairwise([longitudes[-1] - 360, *longitudes]))
    across = 360 - gap
    centre, middle = west + across / 2, (max(latitudes) + min(latitudes)) / 2
    squeeze = math.cos(math.radians(min(round(abs(middle) / 10) * 10, 70)))
    needed = max(max(latitudes) - min(latitudes), across * squeeze * height / width)
    down = max(needed * (1.25 if snap else 1.12), _NARROWEST_DEGREES)
    if snap:
        down = 2 ** (math.ceil(math.log2(down) * _STEPS_A_DOUBLING) / _STEPS_A_DOUBLING)
    wide = down * width / height / squeeze
    if wide > 340:
        return world_window(width, places, round(centre / 5) * 5 - 180)
    if snap:
        centre = round(centre / wide * _POSITIONS_A_WINDOW) * wide / _POSITIONS_A_WINDOW
        middle = round(middle / down * _POSITIONS_A_WINDOW) * down / _POSITIONS_A_WINDOW
    north = min(middle + down / 2, max(WORLD_NORTH + 6, *latitudes))
    south = max(north - down, min(WORLD_SOUTH, min(latitudes) - 2))
    y_scale = height / down
    return Window(centre - wide / 2, north, width / wide, y_scale, width, round((north - south) * y_scale))


@lru_cache(maxsize=8192)
def land_path(window: Window) -> str:
    """SVG path data, in half pixels."""
    polygons, index = _land(min(math.floor(math.log2(window.y_scale)), _FULL_DETAIL))
    west, south, east, north = window.bounds
    pad = 3 / window.x_scale  # keeps the cut edges out of sight
    box = west - pad, south - pad, east + pad, north + pad
    visible = shapely.clip_by_rect(polygons[np.sort(index.query(shapely.box(*box)))], *box)
    points, ring = shapely.get_coordinates(shapely.get_rings(shapely.get_parts(visible)), return_index=True)
    return path_data((points - (west, north)) * (2 * window.x_scale, -2 * window.y_scale), ring, closed=True)


@cache
def _land(zoom: int) -> tuple[NDArray[np.object_], shapely.STRtree]:
    """Polygons as detailed as 2**zoom pixels a degree can show, repeated to the east and west."""
    land = _outlines()
    if zoom < _FULL_DETAIL:
        land = land.simplify(0.5 / 2**zoom, preserve_topology=False)
    shifts = [partial(np.add, (degrees, 0)) for degrees in (-360, 0, 360, 720)]
    polygons = np.concatenate([shapely.transform(land.to_numpy(), shift) for shift in shifts])
    return polygons, shapely.STRtree(polygons)


@cache
def _outlines() -> geopandas.GeoSeries:
    return geopandas.read_file(resources.DATA / "land.zip").geometry.explode()


class Graticule(NamedTuple):
    # Pixel and label of each line.
    meridians: list[tuple[int, str]]
    parallels: list[tuple[int, str]]
    # A scale bar, true at the middle latitude; none for the whole world.
    bar_km: int
    bar_pixels: int


@lru_cache(maxsize=8192)
def graticule(window: Window) -> Graticule:
    west, south, east, north = window.bounds
    step = next((step for step in _GRID_STEPS if (east - west) / step < 7), 60)
    meridians = [
        (round((degrees - west) * window.x_scale), _degrees((degrees + 180) % 360 - 180, "E", "W"))
        for degrees in _multiples(step, west, east)
    ]
    parallels = [
        (round((north - degrees) * window.y_scale), _degrees(degrees, "N", "S"))
        for degrees in _multiples(step, max(south, -90), min(north, 90))
    ]
    km_a_pixel = math.radians(EARTH_RADIUS_KM) * math.cos(math.radians((north + south) / 2)) / window.x_scale
    fitting = [km for km in _BAR_KM if km / km_a_pixel < window.width / 5]
    bar = fitting[-1] if fitting and north - south < 70 else 0
    return Graticule(meridians, parallels, bar, round(bar / km_a_pixel))


def _multiples(step: float, start: float, stop: float) -> list[float]:
    return [round(count * step, 2) for count in range(math.ceil(start / step), math.ceil(stop / step))]


def _degrees(value: float, positive: str, negative: str) -> str:
    return f"{abs(value):g}°" + ("" if value % 180 == 0 else positive if value > 0 else negative)
