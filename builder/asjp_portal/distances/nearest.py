"""The nearest lists to others."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.chance import chance_level, luck_among
from asjp_portal.distances.ldnd import item_sets, ldnd_rectangle, shared_item_counts
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.selection import Selection


def nearest_lists(selection: Selection, rows: Indices, candidates: Indices, count: int) -> pd.DataFrame:
    """The `count` nearest candidates to each of `rows` by LDND, without ever holding the whole matrix."""
    attested, ids = item_sets(selection), np.array([each.id for each in selection.lists], object)
    # A list that is on both sides, from the same line of the same file, is not its own neighbour.
    numbers: dict[tuple[str, str], int] = {}
    identity = np.array(
        [numbers.setdefault((each.id, each.origin), len(numbers)) for each in selection.lists]
    )
    tables, first, luck = [], 0, luck_among(selection, candidates)
    for band in ldnd_rectangle(selection, rows, candidates):
        own = rows[first : first + len(band)]
        first += len(band)
        found = nearest(
            band, np.arange(len(candidates)), identity[own], identity[candidates], min(count, len(candidates))
        )
        row, rank = np.nonzero(found >= 0)
        column = found[row, rank]
        shared = shared_item_counts(attested, own[row], candidates[column])
        columns = {
            "id": ids[own[row]],
            "rank": rank + 1,
            "neighbour": ids[candidates[column]],
            "ldnd": band[row, column],
            "shared_items": shared,
            "like_chance": band[row, column] >= chance_level(luck, shared),
        }
        tables.append(pd.DataFrame(columns))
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
