"""The nearest lists to others."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.chance import chance_level, luck_among
from asjp_portal.distances.ldnd import item_sets, ldnd_rectangle, shared_item_counts
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.matches import Matches
from asjp_portal.wordlists.meanings import NO_LIST
from asjp_portal.wordlists.selection import Selection


def nearest_lists(selection: Selection, rows: Indices, candidates: Indices, count: int) -> pd.DataFrame:
    """The `count` nearest candidates to each of `rows` by LDND, without ever holding the whole matrix."""
    identity = _identities(selection)
    table = _nearest_table(selection, rows, candidates, identity[rows], identity[candidates], count)
    return table.drop(columns=["row", "column"])


def nearest_labelled(
    selection: Selection, asked: Matches | Indices, among: Matches | Indices, count: int
) -> pd.DataFrame:
    """With the user's labels as two more columns, and a blank row for each of `asked` that has no list.

    Among labelled rows, another label of the same list is a neighbour, at a distance of 0.
    """
    (labels, lists), (other_labels, others) = (
        (np.array(side.labels, object), side.lists)
        if isinstance(side, Matches)
        else (np.array(selection.ids(side), object), side)
        for side in (asked, among)
    )
    rows, columns = np.flatnonzero(lists != NO_LIST), np.flatnonzero(others != NO_LIST)
    identity = _identities(selection)[np.append(lists[rows], others[columns])]
    if isinstance(asked, Matches) and isinstance(among, Matches):
        label_numbers = pd.factorize(np.append(labels[rows], other_labels[columns]))[0]
        identity = identity * len(identity) + label_numbers
    table = _nearest_table(
        selection, lists[rows], others[columns], identity[: len(rows)], identity[len(rows) :], count
    )
    table.insert(3, "neighbour_label", other_labels[columns[table.pop("column")]])
    table.index = pd.Index(rows[table.pop("row")])
    table = pd.DataFrame({"label": labels}).join(table).reset_index(drop=True)
    return table.astype({"rank": "Int64", "shared_items": "Int64", "like_chance": "boolean"})


def _identities(selection: Selection) -> Indices:
    """A list that is on both sides, from the same line of the same file, is one list."""
    numbers: dict[tuple[str, str], int] = {}
    return np.array([numbers.setdefault((each.id, each.origin), len(numbers)) for each in selection.lists])


def _nearest_table(
    selection: Selection, rows: Indices, candidates: Indices, row_group: Indices, group: Indices, count: int
) -> pd.DataFrame:
    """No row gets a neighbour of its own group. `row` and `column` are places in `rows` and `candidates`."""
    attested, ids = item_sets(selection), np.array([each.id for each in selection.lists], object)
    identity = _identities(selection)
    tables, first, luck = [], 0, luck_among(selection, candidates)
    for band in ldnd_rectangle(selection, rows, candidates):
        own = np.arange(first, first + len(band))
        first += len(band)
        # Synonyms would keep a list at some distance from itself.
        band[identity[rows[own], None] == identity[candidates]] = 0
        found = nearest(band, np.arange(len(candidates)), row_group[own], group, min(count, len(candidates)))
        row, rank = np.nonzero(found >= 0)
        column = found[row, rank]
        shared = shared_item_counts(attested, rows[own[row]], candidates[column])
        columns = {
            "id": ids[rows[own[row]]],
            "rank": rank + 1,
            "neighbour": ids[candidates[column]],
            "ldnd": band[row, column],
            "shared_items": shared,
            "like_chance": band[row, column] >= chance_level(luck, shared),
        }
        tables.append(pd.DataFrame(columns | {"row": own[row], "column": column}))
    return pd.concat(tables, ignore_index=True)


@kernel
def nearest(
    matrix: Matrix, candidates: Indices, row_group: Indices, column_group: Indices, count: int
) -> Indices:
    """For each row its `count` closest candidate columns outside the row's group, padded with -1.

    Of equal distances the earlier candidate wins. Blank distances are skipped.
    """
    found = np.full((len(matrix), count), -1, np.intp)
    best: NDArray[np.float32] = np.empty(count, np.float32)
    for row in range(len(matrix)):
        best[:] = np.inf
        for column in candidates:
            distance = matrix[row, column]
            if distance < best[-1] and column_group[column] != row_group[row]:
                place = count - 1
                while place and best[place - 1] > distance:
                    best[place], found[row, place] = best[place - 1], found[row, place - 1]
                    place -= 1
                best[place], found[row, place] = distance, column
    return found
