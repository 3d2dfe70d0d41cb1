"""The nearest lists in each row of a matrix."""

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.ldnd import Indices, Matrix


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
