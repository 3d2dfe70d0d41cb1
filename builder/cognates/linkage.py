"""Average linkage of points that stand for several equal ones, which SciPy's cannot weigh."""

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.ldnd import Indices


@kernel
def average_linkage(distance: NDArray[np.float64], sizes: Indices, threshold: float) -> Indices:
    """For each point the first of its cluster, once no two clusters are within `threshold` on average.

    It follows chains of nearest neighbours, and overwrites the square matrix `distance`.
    """
    count, sizes = len(sizes), sizes.copy()
    cluster, chain, length = np.arange(count), np.empty(count, np.intp), 0
    is_open = np.ones(count, np.bool_)
    for start in range(count):
        while is_open[start]:
            if not length:
                chain[0], length = start, 1
            tip = chain[length - 1]
            # The point before wins a tie, or the chain might never end.
            before = nearest = chain[length - 2] if length > 1 else -1
            least = distance[tip, before] if length > 1 else np.inf
            for other in range(start, count):
                if distance[tip, other] < least and is_open[other] and other != tip:
                    nearest, least = other, distance[tip, other]
            if least > threshold:  # and no later merger can come closer
                is_open[tip], length = False, 0
            elif nearest != before:
                chain[length], length = nearest, length + 1
            else:
                kept, gone, length = min(tip, before), max(tip, before), length - 2
                for other in range(start, count):
                    if is_open[other]:
                        total = sizes[kept] * distance[kept, other] + sizes[gone] * distance[gone, other]
                        distance[kept, other] = distance[other, kept] = total / (sizes[kept] + sizes[gone])
                sizes[kept] += sizes[gone]
                is_open[gone], cluster[gone] = False, kept
    for point in range(count):
        cluster[point] = cluster[cluster[point]]
    return cluster
