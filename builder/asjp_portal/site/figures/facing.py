"""An inferred tree facing the experts' tree, with lines between the two places of each list."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple, cast

import numpy as np

from asjp_portal.site.rendering import Site
from asjp_portal.trees.family_trees import against
from asjp_portal.trees.quartets import Overlaps
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.classification import Group

ROW = 16
# From left to right: the inferred tree, the names, the lines, the experts' tree and its groups' names.
TIPS, LINES, EXPERT_TIPS, EXPERT_ROOT, WIDTH = 165, 330, 425, 585, 700
_LONGEST_NAME = 23


class Label(NamedTuple):
    x: int
    y: int
    text: str


class Facing(NamedTuple):
    height: int
    leaves: list[Label]
    groups: list[Label]
    # Path data by class: "agrees", "conflicts", "crosses" (the marks on conflicts) and "lines".
    paths: dict[str, str]
    branches_in_conflict: int
    groups_in_conflict: int


class Recovery(NamedTuple):
    """How the trees fare on one of the experts' subgroups."""

    group: Group
    lists: int
    # By method, the lists that must move for one branch to part the subgroup from the rest.
    misplaced: dict[str, int]


class _Pen:
    def __init__(self) -> None:
        self.paths: dict[str, list[str]] = defaultdict(list)

    def branch(self, parent: tuple[int, int], child: tuple[int, int], *, conflicts: bool) -> None:
        self.paths["agrees"].append(f"M{parent[0]} {parent[1]}V{child[1]}")
        if conflicts:
            self.paths["conflicts"].append(f"M{parent[0]} {child[1]}H{child[0]}")
            self.paths["crosses"].append(f"M{child[0] - 3} {child[1] - 3}l6 6m0-6l-6 6")
        else:
            self.paths["agrees"].append(f"H{child[0]}")


def facing(site: Site, tree: Tree) -> Facing:
    shared = against(tree, site.selection.classification, site.selection.lists)
    conflicts = shared.conflicts()
    pen, count = _Pen(), len(tree.leaves)
    node_conflicts, group_conflicts = (np.asarray(conflicts.any(axis)) for axis in (1, 0))
    _draw_inferred(pen, tree, node_conflicts.tolist())
    groups, contradicted = _draw_experts(pen, shared, count, group_conflicts.tolist())
    return Facing(
        height=count * ROW + ROW,
        leaves=[Label(TIPS + 4, _y(row), _cut(site.names[index])) for row, index in enumerate(tree.leaves)],
        groups=groups,
        paths={name: "".join(parts) for name, parts in pen.paths.items()},
        # The root's two branches are one.
        branches_in_conflict=int(node_conflicts.sum() - node_conflicts[tree.children[-1]].all()),
        groups_in_conflict=contradicted,
    )


def recoveries(site: Site, trees: Mapping[str, Tree]) -> list[Recovery]:
    """In the classification's order. Groups that any tree must have, such as single lists, are left out."""
    misplaced = {}
    for method, tree in trees.items():
        shared = against(tree, site.selection.classification, site.selection.lists)
        misplaced[method] = dict(zip(shared.groups, shared.misplaced().min(axis=0).tolist(), strict=True))
    sizes = dict(zip(shared.groups, shared.counts[-1].tolist(), strict=True))
    return [
        Recovery(group, sizes[group], {method: misplaced[method][group] for method in trees})
        for group in cast(Group, shared.groups[1]).walk()
        if group in sizes and 1 < sizes[group] < min(sizes[group.parent], sizes[None] - 1)
    ]


def _draw_inferred(pen: _Pen, tree: Tree, conflicts: list[bool]) -> None:
    count, children = len(tree.leaves), tree.children.tolist()
    levels, ys = [0] * count, [_y(row) for row in range(count)]
    for first, second in children:
        levels.append(max(levels[first], levels[second]) + 1)
        ys.append((ys[first] + ys[second]) // 2)
    points = [(TIPS - level * (TIPS - 5) // levels[-1], y) for level, y in zip(levels, ys, strict=True)]
    for node, pair in enumerate(children, count):
        for child in pair:
            pen.branch(points[node], points[child], conflicts=conflicts[child])


def _draw_experts(pen: _Pen, shared: Overlaps, count: int, conflicts: list[bool]) -> tuple[list[Label], int]:
    """Returns the labels that fit, and the number of groups in conflict. Leaves come before groups."""
    member, sizes = shared.counts[:count] > 0, shared.counts[-1].tolist()
    # A group of one list, or of the same lists as its parent, makes no node.
    node_of, children = [count], defaultdict(list)
    for group, parent in enumerate(shared.parent[1:].tolist(), 1):
        node_of.append(count + group if 1 < sizes[group] < sizes[parent] else node_of[parent])
        if node_of[group] == count + group:
            children[node_of[parent]].append(count + group)
    for leaf in np.flatnonzero(member[:, 0]).tolist():
        children[node_of[np.flatnonzero(member[leaf])[-1]]].append(leaf)

    # Sorted by mean place in the inferred tree, so that few lines cross.
    place = [*range(count), *(np.arange(count) @ member / np.maximum(sizes, 1))]
    order, pending = [], [count]
    while pending:
        order.append(pending.pop())
        pending += sorted(children.get(order[-1], []), key=place.__getitem__, reverse=True)
    ys = {leaf: _y(row) for row, leaf in enumerate(node for node in order if node < count)}
    levels = dict.fromkeys(ys, 0)
    pen.paths["lines"] = [f"M{LINES} {_y(leaf)}L{EXPERT_TIPS - 3} {y}" for leaf, y in ys.items()]
    inner = [node for node in reversed(order) if node >= count]
    for node in inner:
        below = [ys[child] for child in children[node]]
        ys[node] = (min(below) + max(below)) // 2
        levels[node] = max(levels[child] for child in children[node]) + 1
    xs = {
        node: EXPERT_TIPS + level * (EXPERT_ROOT - EXPERT_TIPS) // levels[count]
        for node, level in levels.items()
    }
    for node in inner:
        for child in children[node]:
            in_conflict = child >= count and conflicts[child - count]
            pen.branch((xs[node], ys[node]), (xs[child], ys[child]), conflicts=in_conflict)

    labels: list[Label] = []
    names = {node: cast(Group, shared.groups[node - count]).name for node in inner if node != count}
    largest_first = sorted(names, key=lambda node: -sizes[node - count])
    for node in largest_first:
        if all(abs(ys[node] - 4 - label.y) > 11 for label in labels):
            labels.append(Label(xs[node] + 5, ys[node] - 4, _cut(names[node])))
    return labels, sum(conflicts[node - count] for node in names)


def _y(row: int) -> int:
    return (row + 1) * ROW


def _cut(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"
