"""Lists as marks on a map."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from builder.distances.geographic import Places
from builder.pages import basemap

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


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


def neighbour_map(places: Places, lists: Sequence[int]) -> Map | None:
    """A few large marks, moved apart as far as needed. The first list keeps its place."""
    return _map(places, lists, (520, 390), gap=21)


def group_map(places: Places, lists: Sequence[int]) -> Map | None:
    """Many small marks. Those on one spot are fanned out."""
    return _map(places, lists, (960, 480), gap=0)


def world_map(places: Places, lists: Sequence[int]) -> Map | None:
    return _map(places, lists, None, gap=0)


def _map(places: Places, lists: Sequence[int], size: tuple[int, int] | None, gap: int) -> Map | None:
    placed = [index for index in lists if not math.isnan(places[index, 0])]
    if not placed:
        return None
    window = (
        basemap.window_around(places[placed], *size) if size else basemap.world_window(1200, places[placed])
    )
    points = [(x, y) for x, y in np.rint(window.pixels(places[placed])).astype(int).tolist()]
    drawn = _moved_apart(points, gap, window) if gap else _fanned_out(points) if size else points
    marks = [Mark(index, *at, *true) for index, at, true in zip(placed, drawn, points, strict=True)]
    return Map(window, basemap.land_path(window), basemap.graticule(window), marks, len(lists) - len(placed))


def _spiral(turn: int, spacing: float) -> tuple[int, int]:
    radius = spacing * math.sqrt(turn)
    return round(radius * math.cos(turn * _GOLDEN_ANGLE)), round(radius * math.sin(turn * _GOLDEN_ANGLE))


_OFFSETS = [_spiral(turn, 8) for turn in range(200)]


def _moved_apart(points: list[tuple[int, int]], gap: int, window: basemap.Window) -> list[tuple[int, int]]:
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


def _fanned_out(points: list[tuple[int, int]]) -> list[tuple[int, int]]:
    seen: Counter[tuple[int, int]] = Counter()
    drawn = []
    for x, y in points:
        dx, dy = _spiral(seen[x, y], 4 if len(points) < 150 else 1.5)
        drawn.append((x + dx, y + dy))
        seen[x, y] += 1
    return drawn
