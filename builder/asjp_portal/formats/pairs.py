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
from asjp_portal.distances.ldnd import distance_matrices, item_sets, shared_item_counts
from asjp_portal.distances.uncertainty import interval_over_items, range_over_lists
from asjp_portal.formats.csv_tables import number_texts, text_cell, write_frame
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.files import write_chunks
from asjp_portal.runtime.memory import require_memory
from asjp_portal.wordlists.matches import Matches
from asjp_portal.wordlists.meanings import NO_LIST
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


def matched_pair_table(matches: Matches) -> pd.DataFrame:
    """In the user's labels and order, with each distance's range, its interval, and the family."""
    selection, lists = matches.codes.selection, matches.distinct
    require_memory(len(matches.wanted), 30)
    a, b = np.triu_indices(len(matches.wanted), 1)
    labels = np.array(matches.labels, object)
    # The last row is the one that NO_LIST picks.
    codes = np.array([*map(attrgetter(*_CODES), selection.lists), ("", "", "")], object)[matches.lists]
    columns: dict[str, Any] = {"label_1": labels[a], "label_2": labels[b]}
    columns |= zip(_NAMES, (*codes[a].T, *codes[b].T), strict=True)

    ldn, ldnd, chance = distance_matrices(selection, lists, ["ldn", "ldnd", "chance"])
    rows, others = np.indices(ldnd.shape).reshape(2, -1)
    squares = dict(zip(_NUMBERS, _numbers(selection, lists, ldn, ldnd)(rows, others), strict=True))
    squares["ldnd_min"], squares["ldnd_max"] = range_over_lists(selection, lists)
    squares["ldnd_low"], squares["ldnd_high"] = interval_over_items(selection, lists, chance)
    for name, values in squares.items():
        columns[name] = matches.spread(values.reshape(ldnd.shape).astype(np.result_type(values, np.float32)))[
            a, b
        ]
    columns["shared_items"] = pd.array(columns["shared_items"], "Int64")

    family = np.where(matches.lists == NO_LIST, -1, selection.family_numbers[matches.lists])
    columns["same_family"] = pd.arrays.BooleanArray(family[a] == family[b], (family[a] < 0) | (family[b] < 0))
    return pd.DataFrame(columns)


def write_matched_pairs(path: Path, matches: Matches) -> None:
    write_frame(path, matched_pair_table(matches), _NUMBERS)


def write_pairs(path: Path, selection: Selection, lists: Indices, ldn: Matrix, ldnd: Matrix) -> None:
    """The same in tiles, since the world's pairs would not fit in memory."""
    codes = (attrgetter(*_CODES)(selection.lists[index]) for index in lists)
    names = np.array([",".join(map(text_cell, each)) + "," for each in codes], object)
    numbers_of = _numbers(selection, lists, ldn, ldnd)

    def rows(a: Indices, b: Indices) -> bytes:
        columns = names[a], names[b], *map(number_texts, numbers_of(a, b), _NUMBERS.values(), ",,,\n")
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
