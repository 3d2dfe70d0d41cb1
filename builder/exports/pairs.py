"""Distances as a CSV table with a row for each pair of lists."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from builder.distances import geographic
from builder.distances.ldnd import Indices, Matrix, item_sets, shared_item_counts
from builder.exports.cells import text_cell
from builder.exports.files import write_chunks
from builder.wordlists.selection import Selection

_HEADER = b"id_1,iso_1,glottocode_1,id_2,iso_2,glottocode_2,ldn,ldnd,shared_items,km\n"
# So few second lists at a time recur within gzip's window, which halves the file.
_TILE_ROWS, _TILE_COLUMNS = 2048, 128


def write_pairs(path: Path, selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix) -> None:
    """The matrices are in the order of `lists`."""
    write_chunks(path, _chunks(selection, lists, ldn, ldnd))


def _chunks(selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix) -> Iterator[bytes]:
    yield _HEADER
    doculects = [selection.wordlists.lists[index] for index in lists]
    names = np.array(
        [",".join(map(text_cell, (each.id, each.iso, each.glottocode))) + "," for each in doculects], object
    )
    attested, places = item_sets(selection, lists), geographic.places_of(doculects)
    for a, b in _tiles(len(lists)):
        columns = (
            names[a],
            names[b],
            _texts(ldn[a, b], 4, ","),
            _texts(ldnd[a, b], 4, ","),
            _texts(shared_item_counts(attested, a, b), 0, ","),
            _texts(geographic.kilometres(places, a, b), 0, "\n"),
        )
        yield "".join(np.column_stack(columns).ravel().tolist()).encode()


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
