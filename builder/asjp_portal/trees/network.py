"""NeighborNet: the weighted splits of a circular order, which can show what conflicts with a tree."""

from typing import NamedTuple

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.trees.circular_order import circular_order
from asjp_portal.trees.joining import without_blanks
from asjp_portal.trees.split_weights import path_lengths, split_weights

# Time grows with the cube of the number of lists.
MAX_LISTS = 500


class Network(NamedTuple):
    # Rows of the matrix, in circular order.
    order: Indices
    # A row a split, (start, stop): it parts `order[start:stop]` from the rest, which has the last list.
    splits: Indices
    weights: Floats
    # In percent, as SplitsTree's least-squares fit: 1 - the squared errors over the squared distances.
    fit: float


def require_few_enough(lists: int) -> None:
    if lists > MAX_LISTS:
        raise UserError(f"A network of {lists:,} lists: the limit is {MAX_LISTS}. Choose fewer lists.")


def neighbor_net(matrix: Matrix, rows: Indices | None = None) -> Network:
    """Of the given rows. As for a tree, those with most blanks are left out until no blank remains."""
    rows = np.arange(len(matrix)) if rows is None else rows
    require_few_enough(len(rows))
    rows = without_blanks(matrix, rows)
    distances = matrix[rows[:, None], rows].astype(np.float64)
    np.fill_diagonal(distances, 0)
    order = circular_order(distances)
    distances = distances[order[:, None], order]
    weights = split_weights(distances)
    errors, whole = np.square(distances - path_lengths(weights)).sum(), np.square(distances).sum()
    fit = 100 * (1 - errors / whole) if whole else 100
    return Network(rows[order], np.argwhere(weights), weights[weights > 0], float(fit))
