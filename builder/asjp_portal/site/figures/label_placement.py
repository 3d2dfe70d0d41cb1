"""Horizontal names beside their dots, clear of each other and of the dots."""

import math
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import kernel

# In the drawing's units. A stylesheet may set names smaller than this, never larger.
FONT_SIZE = 12
LINE_HEIGHT = 14
# From the middle of a line of text to its baseline.
BASELINE = 4
_DIRECTIONS = 16
_RING_SPACING = 9
_ROUNDS = 3
# What each fault costs, as a length of leader line.
_LEADER, _MISLEADING, _LINES_CROSS, _LINE_OVER_NAME = 8.0, 22.0, 20.0, 70.0


class Label(NamedTuple):
    x: int
    y: int
    # SVG's text-anchor, and the degrees by which the text is turned about x, y.
    anchor: str
    angle: int = 0


class Placed(NamedTuple):
    labels: list[Label]
    # The lines to those names that had to move away from their dots, as rows of x, y, x, y.
    leaders: Floats
    # A row a name: left, top, right and bottom.
    boxes: Floats


def text_widths(names: Sequence[str]) -> Floats:
    return np.array([FONT_SIZE * sum(map(_letter_width, name)) for name in names], float)


@cache
def _letter_width(letter: str) -> float:
    """In ems, for the widest of the usual system fonts, since the reader's is not known."""
    if unicodedata.combining(letter):
        return 0
    base = unicodedata.normalize("NFD", letter)[0]
    if base in "mwMW@%" or unicodedata.east_asian_width(letter) in "WF":
        return 1
    if base in "ijlIJ.,:;'’ ":
        return 0.32
    if base in "frt-()/!":
        return 0.42
    return 0.64 if base.isascii() and not base.isupper() else 0.76


def place_labels(
    dots: Floats,
    names: Sequence[str],
    *,
    radius: float,
    frame: tuple[float, float, float, float],
    towards: Floats | None = None,
    lines: Floats | None = None,
) -> Placed | None:
    """None if `frame` (left, top, right, bottom) has no room for them all.

    A name prefers its unit vector in `towards`, else the right, and avoids `lines` (rows of x, y, x, y).
    """
    boxes, leaders, sides = _place(
        dots,
        text_widths(names),
        float(radius),
        np.array(frame, float),
        np.tile((0.2, -0.05), (len(dots), 1)) if towards is None else towards,
        np.empty((0, 4)) if lines is None else lines,
    )
    if np.isnan(boxes).any():
        return None
    labels = [
        Label(
            round((left, (left + right) / 2, right)[side]),
            round((top + bottom) / 2) + BASELINE,
            ("start", "middle", "end")[side],
        )
        for (left, top, right, bottom), side in zip(boxes.tolist(), sides.tolist(), strict=True)
    ]
    return Placed(labels, leaders[~np.isnan(leaders[:, 0])], boxes)


@kernel
def _place(
    dots: Floats, widths: Floats, radius: float, frame: Floats, towards: Floats, lines: Floats
) -> tuple[Floats, Floats, Indices]:
    """Each name in turn takes its cheapest free spot, the crowded ones first; later rounds let them move.

    Returns boxes, leaders (NaN for none), and whether the text holds to the box's left, middle or right.
    """
    count = len(dots)
    boxes, leaders = np.full((count, 4), np.nan), np.full((count, 4), np.nan)
    sides, room = np.zeros(count, np.intp), np.zeros(count)
    for a in range(count):
        for b in range(count):
            room[a] -= 1 / (400 + (dots[a, 0] - dots[b, 0]) ** 2 + (dots[a, 1] - dots[b, 1]) ** 2)
    by_room = np.argsort(room, kind="mergesort")
    rings = int(max(frame[2] - frame[0], frame[3] - frame[1]) / 2 / _RING_SPACING)
    box, leader = np.empty(4), np.empty(4)
    for turn in range(_ROUNDS * count):
        own, best = by_room[turn % count], np.inf
        for spot in range(rings * _DIRECTIONS):
            away, angle = spot // _DIRECTIONS * _RING_SPACING, spot % _DIRECTIONS * 2 * math.pi / _DIRECTIONS
            cost = away + _LEADER if away else 0.0
            if cost >= best:
                break
            east, south = math.cos(angle), math.sin(angle)
            cost += 12 * (1 - east * towards[own, 0] - south * towards[own, 1])
            reach = radius + 2 + away
            x, y = dots[own, 0] + reach * east, dots[own, 1] + reach * south
            side = 0 if east > 0.1 else 2 if east < -0.1 else 1
            box[0], box[1] = x - side * widths[own] / 2, y - (1 - south) * LINE_HEIGHT / 2
            box[2], box[3] = box[0] + widths[own], box[1] + LINE_HEIGHT
            if cost >= best or not _is_free(box, own, boxes, dots, radius, frame):
                continue
            leader[0] = dots[own, 0] + radius * east if away else np.nan
            leader[1], leader[2], leader[3] = dots[own, 1] + radius * south, x - east, y - south
            cost += _clutter(box, leader, own, boxes, leaders, dots, radius, lines)
            if cost < best:
                best, sides[own] = cost, side
                for edge in range(4):
                    boxes[own, edge], leaders[own, edge] = box[edge], leader[edge]
    return boxes, leaders, sides


@kernel
def _is_free(box: Floats, own: int, boxes: Floats, dots: Floats, radius: float, frame: Floats) -> bool:
    if box[0] < frame[0] or box[1] < frame[1] or box[2] > frame[2] or box[3] > frame[3]:
        return False
    for other in range(len(dots)):
        if other != own:
            # Names in one line need a space between them.
            beside = box[0] < boxes[other, 2] + 5 and boxes[other, 0] < box[2] + 5
            if beside and box[1] < boxes[other, 3] and boxes[other, 1] < box[3]:
                return False
            if _squared_gap(box, dots[other, 0], dots[other, 1]) < radius**2:
                return False
    return True


@kernel
def _clutter(
    box: Floats,
    leader: Floats,
    own: int,
    boxes: Floats,
    leaders: Floats,
    dots: Floats,
    radius: float,
    lines: Floats,
) -> float:
    cost, led = 0.0, not math.isnan(leader[0])
    for other in range(len(dots)):
        if other == own:
            continue
        x, y = dots[other, 0], dots[other, 1]
        if _squared_gap(box, x, y) < (radius + 5) ** 2:
            cost += _MISLEADING / 2 if led else _MISLEADING
        if not math.isnan(leaders[other, 0]):
            cost += _LINE_OVER_NAME * _enters(leaders[other], box[0], box[1], box[2], box[3])
            cost += _LINES_CROSS * (led and _cross(leader, leaders[other]))
        if led:
            left, top, right, bottom = boxes[other, 0], boxes[other, 1], boxes[other, 2], boxes[other, 3]
            cost += _LINE_OVER_NAME * _enters(leader, left, top, right, bottom)
            cost += _MISLEADING * _enters(leader, x - radius, y - radius, x + radius, y + radius)
    for line in range(len(lines)):
        cost += _LINE_OVER_NAME * _enters(lines[line], box[0], box[1], box[2], box[3])
        cost += _LINES_CROSS / 2 * (led and _cross(leader, lines[line]))
    return cost


@kernel
def _squared_gap(box: Floats, x: float, y: float) -> float:
    return float(max(box[0] - x, x - box[2], 0) ** 2 + max(box[1] - y, y - box[3], 0) ** 2)


@kernel
def _enters(line: Floats, left: float, top: float, right: float, bottom: float) -> bool:
    x1, y1, x2, y2 = line[0], line[1], line[2], line[3]
    if not (max(x1, x2) > left and min(x1, x2) < right and max(y1, y2) > top and min(y1, y2) < bottom):
        return False
    off_centre = (x2 - x1) * (top + bottom - 2 * y1) - (y2 - y1) * (left + right - 2 * x1)
    return bool(abs(off_centre) < abs(x2 - x1) * (bottom - top) + abs(y2 - y1) * (right - left))


@kernel
def _cross(a: Floats, b: Floats) -> bool:
    ax, ay, bx, by = a[2] - a[0], a[3] - a[1], b[2] - b[0], b[3] - b[1]
    x, y, area = b[0] - a[0], b[1] - a[1], ax * by - ay * bx
    return bool(0 < (x * by - y * bx) / area < 1 and 0 < (x * ay - y * ax) / area < 1)
