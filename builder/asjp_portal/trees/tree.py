"""A rooted binary tree, and moving its root."""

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


def laid_out(rows: Indices, joins: Indices, lengths: Lengths) -> tuple[Tree, Indices]:
    """In drawing order, with each node's new number. The input is laid out like `Tree`, in any leaf order."""
    if len(rows) < 2:
        return Tree(rows, joins, lengths), np.arange(len(rows))
    return _ladderised(_graph(joins, lengths), rows)


def rooted_above(tree: Tree, node: int) -> Tree:
    """Root on the middle of a node's branch."""
    graph = _unrooted(tree.children, tree.lengths)
    _, parent, _ = _hang(_graph(tree.children, tree.lengths), len(graph) - 1)
    above = parent[node] if parent[node] in graph[node] else int(tree.children[-1].sum()) - node
    half = graph[node][above] / 2
    return _rooted_between(graph, {above: half, node: half}, tree.leaves)


def rooted_at_midpoint(rows: Indices, joins: Indices, lengths: Lengths) -> Tree:
    """Root on the middle of the longest path. The input is laid out like `Tree`, in any leaf order."""
    count = len(rows)
    if count < 2:
        return Tree(rows, joins, lengths)
    graph = _unrooted(joins, lengths)
    _, _, depth = _hang(graph, 0)
    start = max(range(count), key=depth.__getitem__)
    _, parent, depth = _hang(graph, start)
    below = max((leaf for leaf in range(count) if leaf != start), key=depth.__getitem__)
    half = depth[below] / 2
    while depth[parent[below]] > half:
        below = parent[below]
    return _rooted_between(graph, {side: abs(depth[side] - half) for side in (parent[below], below)}, rows)


def _graph(joins: Indices, lengths: Lengths) -> _Graph:
    branches = lengths.tolist()
    graph: _Graph = [{} for _ in branches]
    for node, pair in enumerate(joins.tolist(), len(joins) + 1):
        for child in pair:
            graph[node][child] = graph[child][node] = branches[child]
    return graph


def _unrooted(joins: Indices, lengths: Lengths) -> _Graph:
    """The root's two branches become one, and the root is left without any."""
    graph, (left, right) = _graph(joins, lengths), joins[-1].tolist()
    root = len(graph) - 1
    graph[left][right] = graph[right][left] = graph[left].pop(root) + graph[right].pop(root)
    graph[root] = {}
    return graph


def _rooted_between(graph: _Graph, sides: dict[int, float], rows: Indices) -> Tree:
    """`sides` are two adjacent nodes, each with its distance from the new root."""
    root, (above, below) = len(graph) - 1, sides
    del graph[above][below], graph[below][above]
    for side, length in sides.items():
        graph[root][side] = graph[side][root] = length
    return _ladderised(graph, rows)[0]


def _hang(graph: _Graph, top: int) -> tuple[list[int], list[int], list[float]]:
    """The nodes from the top down, and each one's parent and distance from the top."""
    order, parent, depth = [top], [-1] * len(graph), [0.0] * len(graph)
    for node in order:
        for other, length in graph[node].items():
            if other != parent[node]:
                parent[other], depth[other] = node, depth[node] + length
                order.append(other)
    return order, parent, depth


def _ladderised(graph: _Graph, rows: Indices) -> tuple[Tree, Indices]:
    """Smaller clades first, which reads best."""
    count, root = len(rows), len(graph) - 1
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
    return Tree(rows[np.argsort(number[:count])], number[pairs[::-1]], lengths), number
