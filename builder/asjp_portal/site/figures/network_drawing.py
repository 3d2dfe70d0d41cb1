"""A network as SVG paths, in the equal-angle layout (Dress & Huson 2004), with the names of its lists."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import kernel
from asjp_portal.site.figures.label_placement import (
    BASELINE,
    LINE_HEIGHT,
    Label,
    Placed,
    place_labels,
    text_widths,
)
from asjp_portal.site.figures.svg_paths import path_data, straight_lines
from asjp_portal.site.figures.tree_drawing import scale_bar
from asjp_portal.trees.network import Network

# With more lists, names point away from the centre, which takes less room.
MAX_LISTS_WITH_LEVEL_NAMES = 24
# With more, only the outline is drawn (Bagci et al. 2021). It has every split too.
MAX_BOXES = 3000
DOT_RADIUS = 3
# The outline and the mesh are in finer units than the rest.
FINER = 3
_MARGIN = 6
_SCALE_BAR_ROOM = 30


class Tip(NamedTuple):
    list: int
    x: int
    y: int
    label: Label


class NetworkDrawing(NamedTuple):
    # The viewBox.
    left: int
    top: int
    width: int
    height: int
    # Path data: the network's rim, the edges within it, and the lines from tips to distant names.
    outline: str
    mesh: str
    leaders: str
    outline_only: bool
    tips: list[Tip]
    scale_length: float
    scale_pixels: int
    fit: float
    dot_radius: int = DOT_RADIUS
    finer: int = FINER


def draw_network(network: Network, names: Sequence[str]) -> NetworkDrawing:
    """Of one list or more. `names` is indexed by the rows in the network's order."""
    count, lists = len(network.order), network.order.tolist()
    angles, edges, scale = _layout(network)
    outline, tips, mesh, mesh_line, boxes = _sweep(network.splits, edges, count, MAX_BOXES)
    own_names, rays = [names[index] for index in lists], _unit_vectors(angles)
    if count > MAX_LISTS_WITH_LEVEL_NAMES:
        placed = _along_rays(tips, rays, angles, text_widths(own_names))
    else:
        placed = _level(tips, rays, own_names, outline)

    extent = np.concatenate([outline, placed.boxes.reshape(-1, 2)])
    left, top = (math.floor(edge) - _MARGIN for edge in extent.min(axis=0))
    right, bottom = (math.ceil(edge) + _MARGIN for edge in extent.max(axis=0))
    spots = np.rint(tips).astype(int).tolist()
    return NetworkDrawing(
        left,
        top,
        right - left,
        bottom - top + _SCALE_BAR_ROOM,
        path_data(outline * FINER, np.zeros(len(outline), np.intp), closed=True),
        path_data(mesh * FINER, mesh_line, closed=False) if boxes <= MAX_BOXES else "",
        straight_lines(placed.leaders),
        boxes > MAX_BOXES,
        [Tip(index, x, y, label) for index, (x, y), label in zip(lists, spots, placed.labels, strict=True)],
        *scale_bar(scale, room=90),
        network.fit,
    )


def _layout(network: Network) -> tuple[Floats, Floats, float]:
    """Each list's angle, each split's edge as a vector, and the drawing's units to one of distance."""
    count = len(network.order)
    step, (starts, stops) = 2 * math.pi / count, network.splits.T
    middles = (starts + stops - 1) / 2 * step
    edges = _unit_vectors(middles) * network.weights[:, None]
    tips = _sweep(network.splits, edges, count, 0)[1] @ (1, 1j)
    # The longest way across stands upright, which suits level names and narrow screens.
    across = tips[:, None] - tips
    longest = across.flat[np.abs(across).round(9).argmax()]
    turn = math.pi / 2 - math.atan2(longest.imag, longest.real)
    scale = min(190 + 6 * count, 640) / (abs(longest) or 1)
    edges = _unit_vectors(middles + turn) * network.weights[:, None] * scale
    return np.arange(count) * step + turn, edges, scale


def _unit_vectors(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


@kernel
def _sweep(
    splits: Indices, edges: Floats, count: int, most_boxes: int
) -> tuple[Floats, Floats, Floats, Indices, int]:
    """Walk round the rim, out along a split's edge before its first list and back after its last.

    The splits that are open form a path from the origin. To close one that lies deep in that path, the
    later ones shift back along its edge, and each sweeps out a box. Returns the rim, the lists' places, the
    mesh's points with the numbers of their lines, and how many boxes there are.
    """
    rim, tips = np.zeros((2 * len(splits) + 1, 2)), np.zeros((count, 2))
    mesh, mesh_line = np.empty((6 * most_boxes, 2)), np.empty(6 * most_boxes, np.intp)
    path, corners = np.empty(len(splits), np.intp), np.zeros((len(splits) + 1, 2))
    depth = walked = drawn = boxes = opened = 0
    for here in range(count):
        for level in range(depth - 1, -1, -1):
            split = path[level]
            if splits[split, 1] != here:
                continue
            crossed = depth - 1 - level
            boxes += crossed
            # Out along the shifted path, and back in a square wave, which draws the rungs without a move.
            for point in range(3 * crossed + 1 if crossed and boxes <= most_boxes else 0):
                back = point - crossed
                corner = level + 1 + point if back <= 0 else depth - (back + 1) // 2
                shifted = back <= 0 or back // 2 % 2 == 0
                for axis in range(2):
                    mesh[drawn, axis] = corners[corner, axis] - shifted * edges[split, axis]
                mesh_line[drawn] = walked
                drawn += 1
            depth, walked = depth - 1, walked + 1
            for later in range(level, depth):
                path[later] = path[later + 1]
                for axis in range(2):
                    corners[later + 1, axis] = corners[later + 2, axis] - edges[split, axis]
            rim[walked, 0], rim[walked, 1] = corners[depth, 0], corners[depth, 1]
        first = opened
        while opened < len(splits) and splits[opened, 0] == here:
            opened += 1
        for split in range(opened - 1, first - 1, -1):
            path[depth] = split
            depth, walked = depth + 1, walked + 1
            for axis in range(2):
                rim[walked, axis] = corners[depth, axis] = corners[depth - 1, axis] + edges[split, axis]
        tips[here, 0], tips[here, 1] = corners[depth, 0], corners[depth, 1]
    return rim, tips, mesh[:drawn], mesh_line[:drawn], boxes


def _level(tips: Floats, rays: Floats, names: Sequence[str], outline: Floats) -> Placed:
    rim = np.hstack([outline[:-1], outline[1:]])
    # Room for all names in one column, beside the network.
    reach = np.abs(outline).max() + text_widths(names).max() + LINE_HEIGHT * (len(names) + 2)
    frame = (-reach, -reach, reach, reach)
    placed = place_labels(tips, names, radius=DOT_RADIUS, frame=frame, towards=rays, lines=rim)
    assert placed
    return placed


def _along_rays(tips: Floats, rays: Floats, angles: Floats, widths: Floats) -> Placed:
    """In this layout the lists' rays fan out and never cross, so a name slides out until it has room."""
    normals = rays[:, ::-1] * (-1, 1)
    to_next = np.roll(tips, -1, axis=0) - tips
    # How far each tip is from the next list's ray, and from the previous one's.
    ahead = (to_next * np.roll(normals, -1, axis=0)).sum(axis=1)
    behind = np.roll((to_next * normals).sum(axis=1), 1)
    slide = (LINE_HEIGHT - 2 - np.minimum(ahead, behind)).clip(0) / math.sin(2 * math.pi / len(tips))
    near = tips + rays * (DOT_RADIUS + 3 + slide)[:, None]
    far = near + rays * widths[:, None]
    leftward = rays[:, 0] < 0
    baselines = near + normals * np.where(leftward, -BASELINE, BASELINE)[:, None]
    degrees = (np.degrees(angles) + 180 * leftward + 180) % 360 - 180
    labels = [
        Label(round(x), round(y), "end" if is_left else "start", round(angle))
        for (x, y), is_left, angle in zip(baselines.tolist(), leftward, degrees.tolist(), strict=True)
    ]
    boxes = np.hstack([np.minimum(near, far) - LINE_HEIGHT / 2, np.maximum(near, far) + LINE_HEIGHT / 2])
    return Placed(labels, np.hstack([tips, near - 2 * rays])[slide > 4], boxes)
