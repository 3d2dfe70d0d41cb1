"""Distances as a CSV table with a row for each pair of lists."""

from collections.abc import Callable, Iterator
from itertools import chain, starmap
from operator import attrgetter
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances import geographic
from asjp_portal.distances.ldnd import item_sets, shared_item_counts
from asjp_portal.formats.csv_tables import text_cell
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.files import write_chunks
from asjp_portal.runtime.memory import require_memory
from asjp_portal.wordlists.selection import Selection

_CODES = ("id", "iso", "glottocode")
_NAMES = [f"{code}_{side}" for side in "12" for code in _CODES]
# With the decimals that each has in a file.
_NUMBERS = {"ldn": 4, "ldnd": 4, "shared_items": 0, "km": 0}
# So few second lists at a time recur within gzip's window, which halves the file.
_TILE_ROWS, _TILE_COLUMNS = 2048, 128


def pair_table(selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix) -> pd.DataFrame:
    """The matrices are in the order of `lists`."""
    # A row takes as much as thirty cells of a matrix, and there is one for every two of those.
    require_memory(len(lists), 15)
    a, b = (side.copy() for side in np.triu_indices(len(lists), 1))
    codes = np.array([attrgetter(*_CODES)(selection.lists[index]) for index in lists], object)
    columns = *codes[a].T, *codes[b].T, *_numbers(selection, lists, ldn, ldnd)(a, b)
    return pd.DataFrame(dict(zip([*_NAMES, *_NUMBERS], columns, strict=True)))


def write_pairs(path: Path, selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix) -> None:
    """The same in tiles, since the world's pairs would not fit in memory."""
    codes = (attrgetter(*_CODES)(selection.lists[index]) for index in lists)
    names = np.array([",".join(map(text_cell, each)) + "," for each in codes], object)
    numbers_of = _numbers(selection, lists, ldn, ldnd)

    def rows(a: Indices, b: Indices) -> bytes:
        columns = names[a], names[b], *map(_texts, numbers_of(a, b), _NUMBERS.values(), ",,,\n")
        return "".join(np.column_stack(columns).ravel().tolist()).encode()

    header = ",".join([*_NAMES, *_NUMBERS]) + "\n"
    write_chunks(path, chain([header.encode()], starmap(rows, _tiles(len(lists)))))


def _numbers(
    selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix
) -> Callable[[Indices, Indices], list[NDArray[Any]]]:
    attested, places = item_sets(selection, lists), geographic.places_of([selection.lists[i] for i in lists])
    return lambda a, b: [
        ldn[a, b],
        ldnd[a, b],
        shared_item_counts(attested, a, b),
        geographic.kilometres(places, a, b),
    ]


def _tiles(lists: int) -> Iterator[tuple[Indices, Indices]]:
    """Each pair once, the earlier list first."""
    positions = np.arange(lists)
    for left in range(0, lists, _TILE_COLUMNS):
        columns = positions[left : left + _TILE_COLUMNS]
        for top in range(0, columns[-1], _TILE_ROWS):
            a, b = np.nonzero(positions[top : top + _TILE_ROWS, None] < columns)
            yield a + top, b + left


def _texts(values: NDArray[Any], decimals: int, end: str) -> NDArray[np.object_]:
    """Each distinct value is formatted once. NaN has the code -1, and so gets the blank at the end."""
    codes, units = pd.factorize(np.rint(values.astype(np.float64) * 10**decimals))
    texts = [f"{unit / 10**decimals:.{decimals}f}{end}" for unit in units.tolist()]
    table: NDArray[np.object_] = np.array([*texts, end], object)
    return table[codes]
