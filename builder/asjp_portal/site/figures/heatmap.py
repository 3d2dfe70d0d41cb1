"""What the browser needs to draw a heatmap with plotly."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from asjp_portal.site.figures.divisions import Division, address_of
from asjp_portal.site.rendering import Site


def of_lists(site: Site, order: Sequence[int], colour_of: Mapping[int, int]) -> dict[str, Any]:
    return {
        "labels": [site.names[index] for index in order],
        "members": [[index] for index in order],
        "ids": [site.selection.lists[index].id for index in order],
        "colours": [colour_of[index] for index in order],
        "triangle": _triangle(site.analysis.ldnd[np.ix_(order, order)]),
    }


def of_divisions(
    site: Site, divisions: Sequence[Division], order: Sequence[int], colour_of: Mapping[int, int]
) -> dict[str, Any]:
    """Mean distances between subgroups, and within each on the diagonal, by their place in the tree."""
    position = {index: place for place, index in enumerate(order)}
    parts = [(each, [index for index in each.members if index in position]) for each in divisions]
    parts = sorted(
        (part for part in parts if part[1]), key=lambda part: float(np.median([position[i] for i in part[1]]))
    )
    rows = [index for _, members in parts for index in members]
    sizes = np.array([len(members) for _, members in parts])
    starts = np.cumsum(sizes) - sizes
    block = site.analysis.ldnd[np.ix_(rows, rows)]
    sums = np.add.reduceat(np.add.reduceat(block, starts, axis=1, dtype=np.float64), starts, axis=0)
    pairs = np.outer(sizes, sizes) - np.diag(sizes)
    return {
        "labels": [each.name for each, _ in parts],
        "members": [members for _, members in parts],
        "links": [address_of(site, each) for each, _ in parts],
        "colours": [
            int(np.bincount([colour_of[index] for index in members]).argmax()) for _, members in parts
        ],
        "triangle": _triangle(np.divide(sums, pairs, out=np.full(sums.shape, np.nan), where=pairs > 0)),
    }


def _triangle(matrix: NDArray[np.floating]) -> list[int]:
    """The lower triangle with its diagonal, in ten-thousandths; -1 is a blank."""
    units = np.rint(matrix[np.tril_indices(len(matrix))].astype(np.float64) * 10_000)
    values: list[int] = np.nan_to_num(units, nan=-1).astype(int).tolist()
    return values
