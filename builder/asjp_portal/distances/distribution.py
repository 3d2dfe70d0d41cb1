"""How distances are spread among related and unrelated pairs."""

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel

BIN_WIDTH = 0.005
BINS = 230


@kernel
def histograms(matrix: Matrix, rows: Indices, family: Indices) -> NDArray[np.int64]:
    """Counts of the pairs in different families, then of those in the same. The last bin is open-ended."""
    counts = np.zeros((2, BINS), np.int64)
    for position, a in enumerate(rows):
        for b in rows[:position]:
            if not np.isnan(matrix[a, b]):
                counts[int(family[a] == family[b]), min(int(matrix[a, b] / BIN_WIDTH), BINS - 1)] += 1
    return counts
