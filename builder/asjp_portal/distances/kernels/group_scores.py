"""The kernel: from the odds of words to the scores of every language and group of a classification.

The lists that are classified are the last axis of every array, so the loops over them vectorise. Node 0 is
the root, and each node is followed by all that are under it.
"""

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.kernels.word_odds import Odds
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import kernel


@kernel
def branch_shares(parent: Indices, visible: NDArray[np.bool_], power: float) -> tuple[Odds, Odds]:
    """The visible languages under each node, and its share of its parent: as their number to `power`."""
    sizes, totals = visible.astype(np.float32), np.zeros(visible.shape, np.float32)
    shares = np.zeros(visible.shape, np.float32)
    powers = (np.arange(len(parent) + 1) ** power).astype(np.float32)
    powers[0] = 0
    for node in range(len(parent) - 1, 0, -1):
        for lane in range(visible.shape[1]):
            size = sizes[node, lane]
            # All families weigh the same.
            shares[node, lane] = powers[int(size)] if parent[node] else min(size, 1)
            sizes[parent[node], lane] += size
            totals[parent[node], lane] += shares[node, lane]
    for node in range(1, len(parent)):
        for lane in range(visible.shape[1]):
            shares[node, lane] /= max(totals[parent[node], lane], np.float32(1))
    return sizes, shares


@kernel
def group_odds(
    odds: Odds, row_of: Indices, node_of: Indices, parent: Indices, shares: Odds, out: Odds
) -> None:
    """For one item: each node's mean odds, less 1, so that a language without the item adds nothing.

    Row `row_of[k]` of `odds` is a word of the language `node_of[k]`, whose words follow each other.
    """
    lanes, one = out.shape[1], np.float32(1)
    out[:] = 0
    for entry in range(len(row_of)):
        row, node = row_of[entry], node_of[entry]
        if entry and node == node_of[entry - 1]:
            for lane in range(lanes):
                out[node, lane] = max(out[node, lane], odds[row, lane] - one)
        else:
            for lane in range(lanes):
                out[node, lane] = odds[row, lane] - one
    for node in range(len(parent) - 1, 0, -1):
        above, own, share = out[parent[node]], out[node], shares[node]
        for lane in range(lanes):
            above[lane] += own[lane] * share[lane]


@kernel
def multiply(excess: Odds, base: Odds, slope: Odds, products: Floats) -> None:
    """`base` and `slope` have a value for each list."""
    for node in range(len(excess)):
        for lane in range(excess.shape[1]):
            products[node, lane] *= base[lane] + slope[lane] * excess[node, lane]


@kernel
def subtree_sums(parent: Indices, shares: Odds, values: Floats) -> Floats:
    """Each node's value plus its children's sums, each of them weighted by its share."""
    sums = values.copy()
    for node in range(len(parent) - 1, 0, -1):
        above, own, share = sums[parent[node]], sums[node], shares[node]
        for lane in range(len(own)):
            above[lane] += own[lane] * share[lane]
    return sums


@kernel
def subtree_maxima(parent: Indices, values: Floats) -> Floats:
    maxima = values.copy()
    for node in range(len(parent) - 1, 0, -1):
        above, own = maxima[parent[node]], maxima[node]
        for lane in range(len(own)):
            above[lane] = max(above[lane], own[lane])
    return maxima


@kernel
def family_means(parent: Indices, shares: Odds, families: Indices, vectors: Odds) -> Odds:
    """[family, dimension, list]: the mean of the nodes' vectors, which are 0 for groups."""
    weights, family = shares.copy(), -1
    means = np.zeros((len(families), vectors.shape[1], shares.shape[1]), np.float32)
    for node in range(1, len(parent)):
        own = weights[node]
        if parent[node] == 0:
            family += 1
            own[:] = 1
            continue
        for lane in range(len(own)):
            own[lane] *= weights[parent[node], lane]
        for dimension in range(vectors.shape[1]):
            value, mean = vectors[node, dimension], means[family, dimension]
            if value != 0:
                for lane in range(len(own)):
                    mean[lane] += value * own[lane]
    return means


@kernel
def best_synonyms(odds: Odds, lane_of_further: Indices, blank: Indices) -> Odds:
    """`odds` has a column for each list, and then one for each further synonym."""
    lanes = odds.shape[1] - len(lane_of_further)
    best = np.empty((len(odds), lanes), np.float32)
    for row in range(len(odds)):
        for lane in range(lanes):
            best[row, lane] = odds[row, lane]
        for further, lane in enumerate(lane_of_further):
            best[row, lane] = max(best[row, lane], odds[row, lanes + further])
        for lane in blank:
            best[row, lane] = 1
    return best
