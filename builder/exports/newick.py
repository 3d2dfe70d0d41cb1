"""A tree in Newick format."""

import re
from collections.abc import Sequence

from builder.trees.tree import Tree

# Unquoted, an underscore stands for a space.
_PLAIN = re.compile(r"[A-Za-z][A-Za-z0-9]*").fullmatch


def quoted(label: str) -> str:
    return label if _PLAIN(label) else "'" + label.replace("'", "''") + "'"


def newick(tree: Tree, labels: Sequence[str], support: Sequence[int | None] = ()) -> str:
    """`labels` has one for each leaf, in the tree's order, and `support`, if given, one for each node."""
    count = len(tree.leaves)
    children, lengths = tree.children.tolist(), tree.lengths.tolist()
    parts = []
    pending: list[int | str] = [";\n", len(lengths) - 1]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node < count:
            parts.append(quoted(labels[node]))
        else:
            first, second = children[node - count]
            label = support[node] if support and support[node] is not None else ""
            pending += [f":{lengths[second]:.6f}){label}", second, f":{lengths[first]:.6f},", first, "("]
    return "".join(parts)
