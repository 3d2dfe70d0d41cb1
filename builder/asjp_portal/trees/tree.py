"""A rooted binary tree, and rooting at the midpoint."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices

Lengths = NDArray[np.float64]


class Tree(NamedTuple):
    """Nodes 0 to n-1 are the leaves in drawing order. Node n+k joins `children[k]`; the root is last."""

    # For each leaf, its row in the matrix.
    leaves: Indices
    children: Indices
    # For each node, the branch above it.
    lengths: Lengths

    def depths(self) -> Lengths:
        depths = np.zeros(len(self.lengths))
        for node in range(len(self.lengths) - 1, len(self.leaves) - 1, -1):
            pair = self.children[node - len(self.leaves)]
            depths[pair] = depths[node] + self.lengths[pair]
        return depths


# For each node, the length of the branch to each adjacent one.
_Graph = list[dict[int, float]]


def rooted_at_midpoint(rows: Indices, joins: Indices, lengths: Lengths) -> Tree:
    """Root on the middle of the longest path. The input is laid out like `Tree`, in any leaf order."""
    count = len(rows)
    if count < 2:
        return Tree(rows, joins, lengths)
    root = 2 * count - 2
    branches = lengths.tolist()
    graph: _Graph = [{} for _ in branches]
    for node, pair in enumerate(joins[:-1].tolist(), count):
        for child in pair:
            graph[node][child] = graph[child][node] = branches[child]
    left, right = joins[-1].tolist()
    graph[left][right] = graph[right][left] = branches[left] + branches[right]

    _, _, depth = _hang(graph, 0)
    start = max(range(count), key=depth.__getitem__)
    _, parent, depth = _hang(graph, start)
    below = max((leaf for leaf in range(count) if leaf != start), key=depth.__getitem__)
    half = depth[below] / 2
    while depth[parent[below]] > half:
        below = parent[below]
    above = parent[below]
    del graph[above][below], graph[below][above]
    for side in above, below:
        graph[root][side] = graph[side][root] = abs(depth[side] - half)
    return _ladderised(graph, root, rows)


def _hang(graph: _Graph, top: int) -> tuple[list[int], list[int], list[float]]:
    """The nodes from the top down, and each one's parent and distance from the top."""
    order, parent, depth = [top], [-1] * len(graph), [0.0] * len(graph)
    for node in order:
        for other, length in graph[node].items():
            if other != parent[node]:
                parent[other], depth[other] = node, depth[node] + length
                order.append(other)
    return order, parent, depth


def _ladderised(graph: _Graph, root: int, rows: Indices) -> Tree:
    """Smaller clades first, which reads best."""
    count = len(rows)
    order, parent, _ = _hang(graph, root)
    size = [int(node < count) for node in range(len(graph))]
    for node in order[:0:-1]:
        size[parent[node]] += size[node]
    inner = [node for node in order if node >= count]
    pairs = [
        sorted(graph[node].keys() - {parent[node]}, key=lambda child: (size[child], child)) for node in inner
    ]
    # A leaf's number is its place in the drawing; until then, an inner node holds that of its first leaf.
    number = np.zeros(len(graph), np.intp)
    for node, (first, second) in zip(inner, pairs, strict=True):
        number[first], number[second] = number[node], number[node] + size[first]
    number[inner] = np.arange(root, count - 1, -1)
    lengths = np.zeros(len(graph))
    lengths[number[order[1:]]] = [graph[node][parent[node]] for node in order[1:]]
    return Tree(rows[np.argsort(number[:count])], number[pairs[::-1]], lengths)
