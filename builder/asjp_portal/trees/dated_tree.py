"""The dated tree of any lists, cut from their families' chronologies."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import NamedTuple

import numpy as np

from asjp_portal.runtime.arrays import Indices
from asjp_portal.trees.dating import Chronology, with_enough_items
from asjp_portal.trees.inference import Inferred
from asjp_portal.trees.tree import laid_out
from asjp_portal.wordlists.classification import NO_FAMILY, Group
from asjp_portal.wordlists.selection import Selection

# Where families join. It is a convention, and above any age that the words can give.
NOMINAL_YEARS = 10_000
# The label of a branch that the words have resolved. It is numbered, as R's caper refuses repeated labels.
BY_WORDS = "words_"


class _Node(NamedTuple):
    children: tuple[int, int]
    years: int
    # None where families join.
    group: Hashable


def kin_of(selection: Selection, lists: Indices) -> list[Indices]:
    """The whole families of these lists. Under a label that is no family, each language stands alone.

    Lists without any classification are taken together, for the words to resolve.
    """

    def kin(index: int) -> Hashable:
        top = selection.classification.ancestry[index][0]
        return top if top.is_genealogical or top.label == NO_FAMILY else (top, selection.languages[index])

    members = defaultdict(list)
    for index in np.union1d(with_enough_items(selection, range(len(selection.lists))), lists).tolist():
        members[kin(index)].append(index)
    return [np.array(members[key], np.intp) for key in dict.fromkeys(map(kin, lists.tolist()))]


def dated_tree(chronologies: Iterable[Chronology], lists: Indices) -> Inferred:
    """Its branch lengths are years, and its labels mark the branches that are not the experts'."""
    count, leaf_of = len(lists), {index: leaf for leaf, index in enumerate(lists.tolist())}
    nodes: list[_Node] = []
    top, *other_tops = [_add_pruned(each, leaf_of, nodes) for each in chronologies]
    for other in other_tops:
        nodes.append(_Node((top, other), NOMINAL_YEARS, None))
        top = count + len(nodes) - 1

    years = [0] * count + [node.years for node in nodes]
    lengths, by_words = np.zeros(len(years)), []
    for node in nodes:
        for child in node.children:
            lengths[child] = node.years - years[child]
            if child >= count and years[child] < NOMINAL_YEARS and _is_open(nodes[child - count], node):
                by_words.append(child)
    joins = np.array([node.children for node in nodes], np.intp).reshape(-1, 2)
    tree, number = laid_out(lists, joins, lengths)
    labels = {node: f"{BY_WORDS}{at}" for at, node in enumerate(sorted(number[by_words].tolist()), 1)}
    return Inferred(tree, [labels.get(node) for node in range(len(years))])


def _add_pruned(family: Chronology, leaf_of: dict[int, int], nodes: list[_Node]) -> int:
    """Adds the splits with wanted lists on both sides. Returns the top node."""
    kept = [leaf_of.get(index, -1) for index in family.lists.tolist()]
    for split, years in zip(family.splits, family.years, strict=True):
        first, second = kept[split.first], kept[split.second]
        if min(first, second) < 0:
            kept.append(max(first, second))
            continue
        below = max(
            nodes[node - len(leaf_of)].years if node >= len(leaf_of) else 0 for node in (first, second)
        )
        is_unrelated = _is_unclassified(split.group) and (split.is_within_chance or below == NOMINAL_YEARS)
        nodes.append(_Node((first, second), NOMINAL_YEARS if is_unrelated else years, split.group))
        kept.append(len(leaf_of) + len(nodes) - 1)
    return kept[-1]


def _is_open(node: _Node, parent: _Node) -> bool:
    """Whether the node is only a part of its group, so that no expert vouches for it."""
    return node.group == parent.group or _is_unclassified(node.group)


def _is_unclassified(group: Hashable) -> bool:
    return isinstance(group, Group) and not group.is_genealogical
