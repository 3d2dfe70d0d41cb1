"""A tree as SVG paths: in rows with room for names, or as a circle when it is large."""

import math
from collections import defaultdict
from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from asjp_portal.trees.support import Support
from asjp_portal.trees.tree import Tree

ROW_HEIGHT = 24
# Of the drawing in rows, which the page stretches, and of the circle.
WIDTH = 1000
MIXED = -1
# A branch with less bootstrap support is dashed.
WEAK_SUPPORT = 70
_RADIUS, _RING = 455, 480
# In years, and in distances.
_BAR_LENGTHS = (1000, 500, 200, 100, 50, 20, 5, 0.2, 0.1, 0.05, 0.02, 0.01, 0.005)
_Paths = defaultdict[int, list[str]]


class Drawing(NamedTuple):
    # Path data for each colour; a branch above lists of several colours is MIXED.
    branches: dict[int, str]
    # In rows, the dotted lines from the tips to the names; in a circle, the ring of colours.
    guides: dict[int, str]
    scale_length: float
    scale_pixels: int
    # Like `branches`, for those of weak support.
    weak: dict[int, str]
    # In rows: each supported node's share of the width, its y and its support.
    support: list[tuple[float, int, int]]
    # In a circle, for the page's script: the angle from one list to the next, and the radius of the ring.
    turn: float = 0
    ring_radius: int = _RING


def in_rows(tree: Tree, colour_of: Mapping[int, int], support: Support = ()) -> Drawing:
    depths, rows, colours = _layout(tree, colour_of)
    scale = WIDTH / (max(depths) or 1)
    x, y = [round(depth * scale) for depth in depths], [round((row + 0.5) * ROW_HEIGHT) for row in rows]
    branches, weak, doubted = _Paths(list), _Paths(list), _doubted(support)
    for node, pair in enumerate(tree.children.tolist(), len(tree.leaves)):
        for child in pair:
            paths = weak if child in doubted else branches
            paths[colours[child]].append(f"M{x[node]} {y[node]}V{y[child]}H{x[child]}")
    labels = [
        (x[node] / WIDTH, y[node], value) for node, value in enumerate(support) if isinstance(value, int)
    ]
    leaders = "".join(f"M{x[leaf]} {y[leaf]}H{WIDTH}" for leaf in range(len(tree.leaves)))
    return Drawing(_joined(branches), {MIXED: leaders}, *scale_bar(scale), _joined(weak), labels)


def in_circle(tree: Tree, colour_of: Mapping[int, int], support: Support = ()) -> Drawing:
    """Centred on 0,0."""
    depths, rows, colours = _layout(tree, colour_of)
    scale = _RADIUS / (max(depths) or 1)
    turn = 2 * math.pi * 0.985 / len(tree.leaves)

    def point(radius: float, row: float) -> str:
        return f"{radius * math.sin(row * turn):.1f} {-radius * math.cos(row * turn):.1f}"

    def arc(radius: float, start: float, stop: float) -> str:
        flags = f"{int(abs(stop - start) * turn > math.pi)} {int(stop > start)}"
        if abs(stop - start) * turn < 0.05:
            return f"M{point(radius, start)}L{point(radius, stop)}"
        return f"M{point(radius, start)}A{radius:.1f} {radius:.1f} 0 {flags} {point(radius, stop)}"

    branches, weak, doubted = _Paths(list), _Paths(list), _doubted(support)
    ring = defaultdict(list)
    for node, pair in enumerate(tree.children.tolist(), len(tree.leaves)):
        for child in pair:
            tip = point(depths[child] * scale, rows[child])
            paths = weak if child in doubted else branches
            paths[colours[child]].append(f"{arc(depths[node] * scale, rows[node], rows[child])}L{tip}")
    changes = np.flatnonzero(np.diff(colours[: len(tree.leaves)], prepend=MIXED, append=MIXED)).tolist()
    for start, stop in pairwise(changes):
        ring[colours[start]].append(arc(_RING, start - 0.5, stop - 0.5))
    return Drawing(_joined(branches), _joined(ring), *scale_bar(scale, room=150), _joined(weak), [], turn)


def _doubted(support: Support) -> set[int]:
    """Those of weak support, and in a dated tree those that only the words have resolved."""
    return {
        node
        for node, value in enumerate(support)
        if isinstance(value, str) or (value is not None and value < WEAK_SUPPORT)
    }


def _layout(tree: Tree, colour_of: Mapping[int, int]) -> tuple[list[float], list[float], list[int]]:
    """Each node's depth, row and colour."""
    rows: list[float] = list(range(len(tree.leaves)))
    colours = [colour_of[leaf] for leaf in tree.leaves.tolist()]
    for first, second in tree.children.tolist():
        rows.append((rows[first] + rows[second]) / 2)
        colours.append(colours[first] if colours[first] == colours[second] else MIXED)
    return tree.depths().tolist(), rows, colours


def _joined(paths: dict[int, list[str]]) -> dict[int, str]:
    return {colour: "".join(paths[colour]) for colour in sorted(paths)}


def scale_bar(scale: float, room: int = 350) -> tuple[float, int]:
    length = next((each for each in _BAR_LENGTHS if each * scale <= room), 0.001)
    return length, min(round(length * scale), WIDTH)
