"""Delta scores (Holland et al. 2002): 0 where distances fit a tree, up to 1 where they fit none."""

from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.threads import kernel

# A list in more quartets than this gets a sample. Scores lie in 0..1, which bounds its standard error.
QUARTETS = 10_000
MAX_ERROR = 0.5 / QUARTETS**0.5


def is_sampled(lists: int) -> bool:
    return comb(lists - 1, 3) > QUARTETS


def delta_scores(matrix: Matrix) -> NDArray[np.float64]:
    """For each row of a matrix without blanks, the mean over its quartets; NaN for fewer than four rows."""
    others = len(matrix) - 1
    if others < 3:
        return np.full(len(matrix), np.nan)
    if is_sampled(len(matrix)):
        drawn = np.sort(np.random.default_rng(0).integers(0, others, (2 * QUARTETS, 3)))
        triples = drawn[np.diff(drawn).all(axis=1)][:QUARTETS]
    else:
        triples = np.array([*combinations(range(others), 3)])
    return _mean_deltas(matrix, triples.astype(np.intp))


@kernel
def _mean_deltas(matrix: Matrix, triples: Indices) -> NDArray[np.float64]:
    """`triples` number the other rows, skipping the one being scored."""
    means = np.zeros(len(matrix))
    for k in range(len(triples)):
        for a in range(len(matrix)):
            b, c, d = triples[k, 0], triples[k, 1], triples[k, 2]
            b, c, d = b + (b >= a), c + (c >= a), d + (d >= a)
            x = np.float64(matrix[b, a]) + matrix[c, d]
            y = np.float64(matrix[c, a]) + matrix[b, d]
            z = np.float64(matrix[d, a]) + matrix[b, c]
            high, low = max(x, y, z), min(x, y, z)
            # Below the matrix's precision the three sums are equal, which counts as 0.
            if high - low > 1e-6:
                means[a] += (high - max(min(x, y), min(max(x, y), z))) / (high - low) / len(triples)
    return means
