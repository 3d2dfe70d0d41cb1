"""A map fitted to a few places, each with its name and a cell around it to colour."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import shapely

from asjp_portal.distances.geographic import Places
from asjp_portal.runtime.arrays import Floats, Matrix
from asjp_portal.site.figures import basemap
from asjp_portal.site.figures.label_placement import Label, Placed, place_labels
from asjp_portal.site.figures.maps import moved_apart
from asjp_portal.site.figures.speech_colours import SpeechColours, speech_colours
from asjp_portal.site.figures.svg_paths import path_data, straight_lines

# More names than this bury the map.
MAX_LISTS = 40
DOT_RADIUS = 3.5
_DOT_GAP = 8
_MARGIN = 52
# A map whose leader lines are longer than this on average grows, until it is so wide.
_CROWDED_LEADER, _WIDE_ENOUGH = 9, 660
# With so few places it would rather fit a phone.
_FEW = 20
# Of height to width.
_FLATTEST, _TALLEST = 0.62, 1.15
# Across, around several spots and around a single one.
_NARROWEST_DEGREES, _DEGREES_AROUND_ONE = 0.1, 4
# The least and most by which cells reach beyond the outer places.
_REACH = (18, 30)
# A place this near the coast may be at sea on the coarse base map, so its cell shows as far as this anyway.
_ISLET_RADIUS = 9


class Place(NamedTuple):
    list: int
    x: int
    y: int
    label: Label
    # Path data, in half pixels.
    cell: str
    # By multidimensional scaling; empty without distances.
    colour: str
    # To each of the map's places in their order, in thousandths, with commas between; nothing for a blank.
    distances: str


class DialectMap(NamedTuple):
    window: basemap.Window
    land: str
    graticule: basemap.Graticule
    places: list[Place]
    # Path data: the lines to distant names, those from moved dots to their true places, and discs that count
    # as land.
    leaders: str
    moves: str
    islets: str
    # How well the colours show the distances: see `SpeechColours`.
    correlation: float | None
    unplaced: int
    dot_radius: float = DOT_RADIUS


def dialect_map(
    places: Places, lists: Sequence[int], names: Sequence[str], distances: Matrix | None = None
) -> DialectMap | None:
    """None if no list has a place, or more than MAX_LISTS have.

    `places` and `names` are indexed by list. `distances` is among `lists`, in their order.
    """
    rows = [row for row, index in enumerate(lists) if not math.isnan(places[index, 0])]
    if not 0 < len(rows) <= MAX_LISTS:
        return None
    shown = [lists[row] for row in rows]
    window, true, dots, placed = _arranged(places[shown], [names[index] for index in shown])
    colours, away = SpeechColours({}, None), [""] * len(rows)
    if distances is not None:
        among = distances[np.ix_(rows, rows)]
        colours, away = speech_colours(among), _in_thousandths(among)
    spots, cells = dots.astype(int).tolist(), _cells(dots, window)
    disc = f"m-{_ISLET_RADIUS} 0a1 1 0 0 0 {2 * _ISLET_RADIUS} 0a1 1 0 0 0-{2 * _ISLET_RADIUS} 0"
    return DialectMap(
        window,
        basemap.land_path(window),
        basemap.graticule(window),
        [
            Place(index, x, y, placed.labels[row], cells[row], colours.of_row.get(row, ""), away[row])
            for row, (index, (x, y)) in enumerate(zip(shown, spots, strict=True))
        ],
        straight_lines(placed.leaders),
        straight_lines(np.hstack([dots, true])[(dots != true).any(axis=1)]),
        "".join(f"M{x} {y}{disc}" for x, y in spots),
        colours.correlation,
        len(lists) - len(rows),
    )


def _in_thousandths(distances: Matrix) -> list[str]:
    form = ",".join(["%.0f"] * len(distances))
    return [(form % tuple(row)).replace("nan", "") for row in (1000 * distances).tolist()]


def _arranged(places: Places, names: list[str]) -> tuple[basemap.Window, Floats, Floats, Placed]:
    """The window, the true places, the dots and the names. The map grows until the names have room."""
    width = max(420, 260 + 9 * len(places))
    while True:
        window = _fitted_window(places, width)
        true = np.rint(window.pixels(places))
        dots = np.array(moved_apart([(x, y) for x, y in true.astype(int).tolist()], window, _DOT_GAP), float)
        # The degrees and the scale bar lie along the edges.
        frame = (4, 17, window.width - 4, window.height - 22)
        placed = place_labels(dots, names, radius=DOT_RADIUS, frame=frame)
        if placed and (width >= _WIDE_ENOUGH or not _is_crowded(placed)):
            return window, true, dots, placed
        width += width // 3


def _is_crowded(placed: Placed) -> bool:
    lengths = np.linalg.norm(placed.leaders[:, 2:] - placed.leaders[:, :2], axis=1)
    return len(placed.labels) > _FEW and bool(lengths.sum() > _CROWDED_LEADER * len(placed.labels))


def _fitted_window(places: Places, width: int) -> basemap.Window:
    """True to scale at its middle latitude, and about as tall as the places need."""
    rough_west = basemap.window_around(places, width, width, snap=False).west
    longitudes, latitudes = (places[:, 1] - rough_west) % 360 + rough_west, places[:, 0]
    centre, middle = (longitudes.min() + longitudes.max()) / 2, (latitudes.min() + latitudes.max()) / 2
    squeeze = math.cos(math.radians(min(abs(middle), 85)))
    across, down = np.ptp(longitudes) * squeeze, np.ptp(latitudes)
    narrowest = _NARROWEST_DEGREES if across or down else _DEGREES_AROUND_ONE
    degrees_a_pixel = max(
        across / (width - 2 * _MARGIN), down / (width * _TALLEST - 2 * _MARGIN), narrowest / width
    )
    y_scale = float(1 / degrees_a_pixel)
    x_scale = max(y_scale * squeeze, width / 360)
    height = round(max(down * y_scale + 2 * _MARGIN, width * _FLATTEST))
    west, north = float(centre - width / 2 / x_scale), float(middle + height / 2 / y_scale)
    return basemap.Window(west, north, x_scale, y_scale, width, height)


def _cells(dots: Floats, window: basemap.Window) -> list[str]:
    """Voronoi cells, cut off where no place is near, so that far-flung lists do not paint a continent."""
    gaps = np.sort(np.linalg.norm(dots[:, None] - dots, axis=2), axis=1)
    reach = float(np.clip(np.median(gaps[:, 1]), *_REACH)) if len(dots) > 1 else _REACH[1]
    points = shapely.MultiPoint(dots)
    # Growing too far and shrinking back fills the gaps between neighbours.
    grown = points.buffer(3 * reach, quad_segs=8).simplify(0.1, preserve_topology=False)
    hull = grown.buffer(-2 * reach, quad_segs=6).simplify(0.2, preserve_topology=False)
    if len(dots) == 1:
        cells = np.array([hull])
    else:
        frame = shapely.box(0, 0, window.width, window.height)
        whole = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=frame, ordered=True))
        cells = shapely.intersection(whole, hull)
    parts, cell_of_part = shapely.get_parts(cells, return_index=True)
    rings, part_of_ring = shapely.get_rings(parts, return_index=True)
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    ring_paths = path_data(2 * corners, ring, closed=True).split("z")[:-1]
    paths = [""] * len(dots)
    for cell, path in zip(cell_of_part[part_of_ring].tolist(), ring_paths, strict=True):
        paths[cell] += path + "z"
    return paths
