"""From a tree of lists, however it was inferred, to a tree of the user's rows."""

from collections import defaultdict

import numpy as np

from asjp_portal.runtime.arrays import Indices
from asjp_portal.trees.support import Support
from asjp_portal.trees.tree import Tree


def of_rows(tree: Tree, support: Support, lists: Indices, apart: float = 0) -> tuple[Tree, Support]:
    """`lists` has each row's list, and the new leaves are rows.

    Rows that share a list are sisters on branches of length `apart`, and every depth stays as it was.
    Of two branches, the one with the earlier row comes first.
    """
    rows_of = defaultdict(list)
    for row, index in enumerate(lists.tolist()):
        rows_of[index].append(row)
    rows = [row for leaf in tree.leaves.tolist() for row in rows_of[leaf]]
    # The new nodes: first a leaf for each of `rows`, then the joins.
    earliest, lengths = list(rows), [0.0] * len(rows)
    values: list[int | str | None] = [None] * len(rows)
    joins: list[list[int]] = []

    def join(a: int, b: int) -> int:
        joins.append(sorted((a, b), key=earliest.__getitem__))
        earliest.append(min(earliest[a], earliest[b]))
        lengths.append(0.0)
        values.append(None)
        return len(earliest) - 1

    new, tips = [], iter(range(len(rows)))
    for leaf in tree.leaves.tolist():
        node = next(tips)
        for _ in rows_of[leaf][1:]:
            node = join(node, next(tips))
        new.append(node)
    for first, second in tree.children.tolist():
        new.append(join(new[first], new[second]))
    lengths[: len(rows)] = [apart] * len(rows)
    for old, node in enumerate(new):
        is_repeated = old < len(tree.leaves) and node >= len(rows)
        lengths[node] = max(float(tree.lengths[old]) - apart, 0) if is_repeated else float(tree.lengths[old])
        if len(support) and old >= len(tree.leaves):
            values[node] = support[old]

    drawn = _in_drawing_order(joins, len(rows))
    number = np.arange(len(lengths))
    number[drawn] = np.arange(len(rows))
    children = number[np.array(joins, np.intp).reshape(-1, 2)]
    return Tree(np.array(rows)[drawn], children, np.array(lengths)[np.argsort(number)]), values


def _in_drawing_order(joins: list[list[int]], leaves: int) -> list[int]:
    drawn, pending = [], [leaves + len(joins) - 1]
    while pending:
        node = pending.pop()
        if node < leaves:
            drawn.append(node)
        else:
            pending += reversed(joins[node - leaves])
    return drawn
