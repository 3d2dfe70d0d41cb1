"""A tree in Newick format."""

from collections.abc import Sequence

from asjp_portal.trees.support import Support
from asjp_portal.trees.tree import Tree


def newick(tree: Tree, labels: Sequence[str], support: Support = ()) -> str:
    """`labels` has a bare one for each leaf, in the tree's order, and `support`, if given, one a node."""
    count = len(tree.leaves)
    if count == 1:  # ape reads no tree without brackets
        return f"({labels[0]}:0.000000);\n"
    children, lengths = tree.children.tolist(), tree.lengths.tolist()
    parts = []
    pending: list[int | str] = [";\n", len(lengths) - 1]
    while pending:
        node = pending.pop()
        if isinstance(node, str):
            parts.append(node)
        elif node < count:
            parts.append(labels[node])
        else:
            first, second = children[node - count]
            label = support[node] if support and support[node] is not None else ""
            pending += [f":{lengths[second]:.6f}){label}", second, f":{lengths[first]:.6f},", first, "("]
    return "".join(parts)
