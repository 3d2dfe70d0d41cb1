"""Lists as marks on a map."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from asjp_portal.distances.geographic import EARTH_RADIUS_KM, Places
from asjp_portal.site.figures import basemap

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_GAP = 21
_OUTLINE_STEPS = 32

Points = list[tuple[int, int]]


class Mark(NamedTuple):
    list: int
    # Where the mark is drawn, and the true place, which differs where marks would hide each other.
    x: int
    y: int
    true_x: int
    true_y: int


class Map(NamedTuple):
    window: basemap.Window
    land: str
    graticule: basemap.Graticule
    marks: list[Mark]
    unplaced: int


class Outline(NamedTuple):
    # Its centre, and its SVG path data.
    x: int
    y: int
    path: str


def neighbour_map(places: Places, lists: Sequence[int]) -> Map | None:
    """A few large marks, moved apart as far as needed. The first list keeps its place."""
    return _map(places, lists, lambda placed: basemap.window_around(placed, 520, 390, snap=True), moved_apart)


def group_map(places: Places, lists: Sequence[int], *, wide: bool) -> Map | None:
    """Many small marks. Those on one spot are fanned out."""
    size = (1040, 620) if wide else (480, 400)
    return _map(places, lists, lambda placed: basemap.window_around(placed, *size, snap=False), _fanned_out)


def region_on(window: basemap.Window, latitude: float, longitude: float, radius_km: float) -> Outline:
    """All within so many kilometres of a point. It is traced by latitude, so it may hold a pole."""
    [(x, y)] = window.pixels(np.array([(latitude, longitude)])).tolist()
    centre, arc = math.radians(latitude), min(radius_km / EARTH_RADIUS_KM, math.pi)
    east, west = [], []
    for step in range(_OUTLINE_STEPS + 1):
        north = min(max(centre + arc * math.cos(math.pi * step / _OUTLINE_STEPS), -math.pi / 2), math.pi / 2)
        cosine = (math.cos(arc) - math.sin(north) * math.sin(centre)) / (math.cos(north) * math.cos(centre))
        across = math.degrees(math.acos(min(max(cosine, -1), 1))) * window.x_scale
        down = y - math.degrees(north - centre) * window.y_scale
        east.append(f"{x + across:.1f} {down:.1f}")
        west.append(f"{x - across:.1f} {down:.1f}")
    return Outline(round(x), round(y), f"M{'L'.join(east + west[::-1])}z")


def world_map(places: Places, lists: Sequence[int]) -> Map | None:
    return _map(places, lists, lambda placed: basemap.world_window(1200, placed), lambda points, _: points)


def _map(
    places: Places,
    lists: Sequence[int],
    window_for: Callable[[Places], basemap.Window],
    arrange: Callable[[Points, basemap.Window], Points],
) -> Map | None:
    placed = [index for index in lists if not math.isnan(places[index, 0])]
    if not placed:
        return None
    window = window_for(places[placed])
    points = [(x, y) for x, y in np.rint(window.pixels(places[placed])).astype(int).tolist()]
    drawn = arrange(points, window)
    marks = [Mark(index, *at, *true) for index, at, true in zip(placed, drawn, points, strict=True)]
    return Map(window, basemap.land_path(window), basemap.graticule(window), marks, len(lists) - len(placed))


def _spiral(turn: int, spacing: float) -> tuple[int, int]:
    radius = spacing * math.sqrt(turn)
    return round(radius * math.cos(turn * _GOLDEN_ANGLE)), round(radius * math.sin(turn * _GOLDEN_ANGLE))


_OFFSETS = [_spiral(turn, 8) for turn in range(200)]


def moved_apart(points: Points, window: basemap.Window, gap: int = _GAP) -> Points:
    taken: list[complex] = []
    for x, y in points:
        for dx, dy in _OFFSETS:
            spot = complex(x + dx, y + dy)
            for other in taken:
                if abs(spot - other) < gap:
                    break
            else:
                if (
                    gap / 2 < spot.real < window.width - gap / 2
                    and gap / 2 < spot.imag < window.height - gap / 2
                ):
                    break
        taken.append(spot)
    return [(int(spot.real), int(spot.imag)) for spot in taken]


def _fanned_out(points: Points, _: basemap.Window) -> Points:
    seen: Counter[tuple[int, int]] = Counter()
    drawn = []
    for x, y in points:
        dx, dy = _spiral(seen[x, y], 5 if len(points) < 150 else 1.5)
        drawn.append((x + dx, y + dy))
        seen[x, y] += 1
    return drawn
