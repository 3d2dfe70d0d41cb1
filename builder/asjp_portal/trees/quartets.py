"""A tree against an expert classification: the exact generalized quartet distance, and what conflicts."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.threads import kernel
from asjp_portal.trees.tree import Tree


class Quartets(NamedTuple):
    # Quartets that the experts resolve, and those among them that the tree resolves differently.
    resolved: int
    different: int

    @property
    def gqd(self) -> float:
        return self.different / self.resolved if self.resolved else np.nan


class Overlaps(NamedTuple):
    """How many leaves each node of a tree shares with each group of a classification."""

    # The first holds every counted leaf, and a parent comes before its children.
    groups: list[Hashable]
    parent: Indices
    counts: NDArray[np.int32]

    def conflicts(self) -> NDArray[np.bool_]:
        """For each node and group, whether no tree could hold both, wherever its root."""
        both, in_node, in_group = self.counts, self.counts[:, :1], self.counts[-1:]
        neither = both[-1, 0] - in_node - in_group + both
        return np.asarray((both > 0) & (both < in_node) & (both < in_group) & (neither > 0))

    def misplaced(self) -> NDArray[np.int32]:
        """For each node and group, the leaves that must cross the node's branch for it to part the group."""
        differing = self.counts[:, :1] + self.counts[-1:] - 2 * self.counts
        return np.asarray(np.minimum(differing, self.counts[-1, 0] - differing))


def overlaps(tree: Tree, lineages: Sequence[Sequence[Hashable] | None]) -> Overlaps:
    """`lineages` has, for each leaf in the tree's order, its distinct groups from the top down.

    A leaf whose lineage is None is not counted.
    """
    number: dict[Hashable, int] = {None: 0}
    parent, leaves, groups = [-1], [], []
    for leaf, lineage in enumerate(lineages):
        if lineage is None:
            continue
        above = 0
        for group in (None, *lineage):
            if group not in number:
                number[group] = len(parent)
                parent.append(above)
            above = number[group]
            leaves.append(leaf)
            groups.append(above)
    counts = np.zeros((len(tree.lengths), len(parent)), np.int32)
    counts[leaves, groups] = 1
    for node, (first, second) in enumerate(tree.children.tolist(), len(tree.leaves)):
        np.add(counts[first], counts[second], out=counts[node])
    return Overlaps(list(number), np.array(parent), counts)


def agreement(tree: Tree, shared: Overlaps) -> Quartets:
    sizes = shared.counts[-1].tolist()
    total = sizes[0]
    sides: list[list[int]] = [[total - size] for size in sizes]
    for group, above in enumerate(shared.parent[1:].tolist(), 1):
        sides[above].append(sizes[group])
    resolved = sum(_claimed(each, total) for each in sides) // 2
    same = _claimed_by_both(tree.children, shared.counts, shared.parent) // 2
    return Quartets(resolved, resolved - same)


def _claimed(sides: list[int], total: int) -> int:
    """A node claims ab|cd if c and d lie on one of its sides, and a and b on two others.

    Two nodes claim each resolved quartet. Leaves that hang from the node are sides of one, and not listed.
    """
    together = [size * (size - 1) // 2 for size in sides]
    all_together = sum(together)
    return sum(
        pairs * ((total - size) * (total - size - 1) // 2 - all_together + pairs)
        for size, pairs in zip(sides, together, strict=True)
    )


@kernel
def _claimed_by_both(children: Indices, counts: NDArray[np.int32], parent: Indices) -> int:
    """Over all pairs of a node and a group, the claims that the two have in common."""
    leaves, groups = len(children) + 1, len(parent)
    # For each group, the choices of a and b that fall on one and the same of its sides.
    clashes = np.zeros(groups, np.int64)
    parts = np.zeros((3, groups), np.int64)
    claims = 0
    for join in range(leaves - 2):
        for group in range(groups):
            parts[0, group] = counts[children[join, 0], group]
            parts[1, group] = counts[children[join, 1], group]
            parts[2, group] = counts[-1, group] - counts[leaves + join, group]
        for turn in range(3):
            a, b, cd = parts[turn], parts[(turn + 1) % 3], parts[(turn + 2) % 3]
            for group in range(groups):
                outside = (a[0] - a[group]) * (b[0] - b[group])
                clashes[group] = outside
                if group:
                    clashes[parent[group]] += a[group] * b[group]
            # Leaves that hang from a group are on sides of their own, so they cannot clash.
            for group in range(groups):
                inside, outside = a[group] * b[group], (a[0] - a[group]) * (b[0] - b[group])
                beyond = cd[0] - cd[group]
                claims += beyond * (beyond - 1) // 2 * (inside - clashes[group] + outside)
                if group:
                    claims += cd[group] * (cd[group] - 1) // 2 * (outside - clashes[parent[group]] + inside)
    return claims
