"""The circular order of NeighborNet (Bryant & Moulton 2004).

Lists are joined end to end into chains. Two nodes stand for the ends of a chain, or one for a single list.
"""

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import kernel

# Scores this close, relative to the largest distance, are tied, so that rounding decides nothing.
_TIE = 1e-11


def circular_order(distances: Floats) -> Indices:
    """It starts with row 0, and goes on to the lower of that row's two neighbours."""
    if len(distances) < 4:
        return np.arange(len(distances))
    chain = _one_chain(distances.copy(), _TIE * distances.max()).tolist()
    first = chain.index(0)
    others = chain[first + 1 :] + chain[:first]
    return np.array([0, *(others if others[0] < others[-1] else reversed(others))], np.intp)


@kernel
def _one_chain(distance: Floats, tie: float) -> Indices:
    """A node has the row of the list at its end of the chain. It overwrites `distance`."""
    count = len(distance)
    heads, tails = np.arange(count), np.arange(count)
    links = np.full((count, 2), -1)
    for chains in range(count, 1, -1):
        first, second = _closest_chains(distance, heads[:chains], tails[:chains], tie)
        x, y = _closest_ends(distance, heads[:chains], tails[:chains], first, second, tie)
        links[x, int(links[x, 0] >= 0)] = y
        links[y, int(links[y, 0] >= 0)] = x
        far_x, far_y = heads[first] + tails[first] - x, heads[second] + tails[second] - y
        # The shorter chain is reduced first, so that the order of the rows does not matter.
        if distance[far_y, y] < distance[far_x, x] - tie:
            x, far_x, y, far_y = y, far_y, x, far_x
        if far_x != x:
            _reduce(distance, far_x, x, y)
        if far_y != y:
            _reduce(distance, far_x, y, far_y)
        heads[first], tails[first] = far_x, far_y
        for place in range(second, chains - 1):
            heads[place], tails[place] = heads[place + 1], tails[place + 1]

    chain = np.empty(count, np.intp)
    previous, chain[0] = -1, heads[0]
    for place in range(1, count):
        here = chain[place - 1]
        chain[place] = links[here, 0] + links[here, 1] - previous
        previous = here
    return chain


@kernel
def _closest_chains(distance: Floats, heads: Indices, tails: Indices, tie: float) -> tuple[int, int]:
    """By neighbour-joining's criterion, on the mean distances between the chains' ends."""
    chains = len(heads)
    between, total = np.empty((chains, chains)), np.zeros(chains)
    for j in range(chains):
        head, tail = distance[heads[j]], distance[tails[j]]
        for i in range(j):
            between[j, i] = (head[heads[i]] + head[tails[i]] + tail[heads[i]] + tail[tails[i]]) / 4
            total[i] += between[j, i]
            total[j] += between[j, i]
    best, first, second = np.inf, 0, 1
    for j in range(chains):
        for i in range(j):
            score = (chains - 2) * between[j, i] - total[i] - total[j]
            # Among the last four chains there are always ties, which the nearer pair wins.
            if score < best - tie or (score <= best + tie and between[j, i] < between[second, first] - tie):
                best, first, second = score, i, j
    return first, second


@kernel
def _closest_ends(
    distance: Floats, heads: Indices, tails: Indices, first: int, second: int, tie: float
) -> tuple[int, int]:
    """By the same criterion, with each end of the two chains taken for a chain of its own."""
    ends = np.unique(np.array([heads[first], tails[first], heads[second], tails[second]]))
    total = np.zeros(len(distance))
    for end in ends:
        for chain in range(len(heads)):
            if chain != first and chain != second:
                total[end] += (distance[end, heads[chain]] + distance[end, tails[chain]]) / 2
        for other in ends:
            total[end] += distance[end, other]
    best, pair = np.inf, (heads[first], heads[second])
    for x in (heads[first], tails[first]):
        for y in (heads[second], tails[second]):
            score = (len(heads) + len(ends) - 4) * distance[x, y] - total[x] - total[y]
            if score < best - tie:
                best, pair = score, (x, y)
    return pair


@kernel
def _reduce(distance: Floats, left: int, middle: int, right: int) -> None:
    """Three nodes in a row become two, each of which takes a third of the middle one."""
    across = (distance[left, middle] + distance[middle, right] + distance[left, right]) / 3
    for end in (left, right):
        for other in range(len(distance)):
            if other != end:
                distance[end, other] = (2 * distance[end, other] + distance[middle, other]) / 3
                distance[other, end] = distance[end, other]
    distance[left, right] = distance[right, left] = across
