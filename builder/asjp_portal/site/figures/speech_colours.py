"""Colours by multidimensional scaling, so that lists that are alike in speech are alike in colour."""

from functools import cache
from typing import NamedTuple

import numpy as np
from threadpoolctl import ThreadpoolController

from asjp_portal.runtime.arrays import Floats, Matrix
from asjp_portal.trees.joining import without_blanks

# In Oklab (Ottosson 2020), where equal steps look about equally large. Screens show nearly all of this range.
_LIGHTNESS, _LIGHTNESS_RANGE, _CHROMA = 0.75, 0.13, 0.14
_OKLAB_TO_CONES = np.array(
    [[1, 0.3963377774, 0.2158037573], [1, -0.1055613458, -0.0638541728], [1, -0.0894841775, -1.2914855480]]
)
_CONES_TO_RGB = np.array(
    [
        [4.0767416621, -3.3077115913, 0.2309699292],
        [-1.2684380046, 2.6097574011, -0.3413193965],
        [-0.0041960863, -0.7034186147, 1.7076147010],
    ]
)


class SpeechColours(NamedTuple):
    # "#rrggbb" by row. Rows that blank distances keep out have none.
    of_row: dict[int, str]
    # Pearson's r of the distances with those in the three dimensions; None for under five lists, which any
    # three dimensions fit, or if all distances are equal.
    correlation: float | None


def speech_colours(distances: Matrix) -> SpeechColours:
    """The first axis runs from blue to yellow, which most colour-blind readers see, the second from green to
    red, and the third from dark to light. All have one scale."""
    rows = without_blanks(distances, np.arange(len(distances)))
    if not len(rows):
        return SpeechColours({}, None)
    known = distances[rows[:, None], rows].astype(np.float64)
    np.fill_diagonal(known, 0)
    points = _three_dimensions(known)
    yellow, red, light = points.T
    extent = max(np.hypot(yellow, red).max() / _CHROMA, np.abs(light).max() / _LIGHTNESS_RANGE) or 1
    colours = _in_hex(np.column_stack([_LIGHTNESS + light / extent, red / extent, yellow / extent]))
    return SpeechColours(dict(zip(rows.tolist(), colours, strict=True)), _correlation(known, points))


def _three_dimensions(distances: Floats) -> Floats:
    """Classical scaling. Each axis points to the row that lies farthest out on it, the first if tied."""
    squares = distances**2
    means = squares.mean(axis=0)
    # On so small a matrix, further threads only spin.
    with _thread_pools().limit(limits=1, user_api="blas"):
        values, vectors = np.linalg.eigh((means + means[:, None] - means.mean() - squares) / 2)
    points = np.zeros((len(distances), 3))
    points[:, : len(values)] = (vectors * np.sqrt(values.clip(0)))[:, ::-1][:, :3].round(6)
    signs: Floats = np.sign(points[np.abs(points).argmax(axis=0), range(3)])
    return points * signs


@cache
def _thread_pools() -> ThreadpoolController:
    return ThreadpoolController()


def _correlation(distances: Floats, points: Floats) -> float | None:
    pairs = np.tri(len(points), k=-1, dtype=bool)
    given, shown = distances[pairs], np.linalg.norm(points[:, None] - points, axis=2)[pairs]
    if len(points) < 5 or not np.ptp(given):
        return None
    return float(np.corrcoef(given, shown)[0, 1])


def _in_hex(oklab: Floats) -> list[str]:
    linear = ((oklab @ _OKLAB_TO_CONES.T) ** 3 @ _CONES_TO_RGB.T).clip(0, 1)
    srgb = np.where(linear <= 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    return ["#" + bytes(colour).hex() for colour in np.rint(255 * srgb).astype(int).tolist()]
