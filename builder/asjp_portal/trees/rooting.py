"""Rooting a lexical tree by an outgroup, or by the experts' first split."""

from collections.abc import Sequence

import numpy as np

from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.errors import UserError
from asjp_portal.trees.dating import branches_at, is_first_split, lineage_of
from asjp_portal.trees.inference import Inferred
from asjp_portal.trees.quartets import overlaps
from asjp_portal.trees.support import carried_over
from asjp_portal.trees.tree import Tree, rooted_above
from asjp_portal.wordlists.classification import name_key
from asjp_portal.wordlists.selection import Selection

_NAMED_IN_ERROR = 5


def outgroup_lists(selection: Selection, lists: Indices, names: Sequence[str]) -> Indices:
    """Those of `lists` that are named by their ID, their group or their language."""
    found = sorted({index for name in names for index in _called(selection, lists.tolist(), name)})
    if names and len(found) == len(lists):
        raise UserError("--outgroup names every list of the tree, so it gives no root.")
    return np.array(found, np.intp)


def _called(selection: Selection, lists: list[int], name: str) -> list[int]:
    ancestry, key = selection.classification.ancestry, name_key(name)
    found = (
        [index for index in lists if selection.lists[index].id == name]
        or [
            index
            for index in lists
            if name in (selection.lists[index].iso, selection.lists[index].glottocode)
        ]
        or [index for index in lists if any(name_key(group.name) == key for group in ancestry[index])]
    )
    if found:
        return found
    named = selection.index_of(name)
    if named in lists:
        return [named]
    raise UserError(f"--outgroup {name}: {selection.lists[named].id} is not among the lists of the tree.")


def rooted_by_outgroup(inferred: Inferred, outgroup: Indices, selection: Selection) -> Inferred:
    tree = inferred.tree
    is_outside = np.isin(tree.leaves, outgroup)
    if is_outside.all() or not is_outside.any():
        raise UserError("--outgroup: blank distances leave it, or all other lists, out of the tree.")
    shared = overlaps(tree, [[True] if outside else [] for outside in is_outside.tolist()])
    misplaced = shared.misplaced()[:, 1]
    node = int(misplaced.argmin())
    if misplaced[node]:
        differs = _below(tree, node) != is_outside
        ids = selection.ids(tree.leaves[differs if differs.sum() == misplaced[node] else ~differs])
        more = " and others" if len(ids) > _NAMED_IN_ERROR else ""
        raise UserError(
            "--outgroup: no branch of this tree parts those lists from the rest. The nearest one differs in"
            f" {', '.join(ids[:_NAMED_IN_ERROR])}{more}. Name other lists, or a single one."
        )
    return _rerooted(inferred, node)


def rooted_by_experts(inferred: Inferred, selection: Selection) -> Inferred | None:
    """On a branch that has each of the experts' main branches wholly on one side. None if there is none.

    Of several, it is the one under which those branches take in the fewest strangers, and then the nearest
    to the present root. Creoles and other special lists may fall anywhere.
    """
    tree = inferred.tree
    branches = _main_branches(tree, selection)
    branch_of = {leaf: [number] for number, leaves in enumerate(branches) for leaf in leaves}
    # With one list in each, every root would do.
    if len(branches) < 2 or len(branch_of) == len(branches):
        return None
    counts = overlaps(tree, [branch_of.get(leaf) for leaf in range(len(tree.leaves))]).counts
    cuts_none = ((counts == 0) | (counts == counts[-1]))[:, 1:].all(axis=1)
    candidates = np.flatnonzero(cuts_none & (counts[:, 0] > 0) & (counts[:, 0] < counts[-1, 0])).tolist()
    if not candidates:
        return None
    counts = counts[:, counts[-1] > 1]
    parent = np.full(len(counts), -1)
    parent[tree.children] = np.arange(len(tree.leaves), len(counts))[:, None]

    def spanned(node: int) -> int:
        """The lists in the smallest clade of each branch, summed, with the root above the node."""
        sides, path = counts.copy(), [node]
        while parent[path[-1]] >= 0:
            path.append(int(parent[path[-1]]))
        sides[path[1:]] = counts[-1] - counts[path[:-1]]
        return int(np.where(sides == counts[-1], sides[:, :1], counts[-1, 0]).min(axis=0).sum())

    depths = tree.depths()
    best = min(candidates, key=lambda node: (spanned(node), depths[parent[node]]))
    return inferred if best in tree.children[-1] else _rerooted(inferred, best)


def _main_branches(tree: Tree, selection: Selection) -> list[list[int]]:
    """The leaves on each side of the first split that the classification makes among their languages."""
    lists = tree.leaves.tolist()
    lineages = [lineage_of(selection, index) for index in lists]
    leaves = [leaf for leaf, index in enumerate(lists) if not selection.kinds[index]]
    for depth in range(len(lineages[leaves[0]]) if leaves else 0):
        if len(branches := branches_at(lineages, leaves, depth)) > 1:
            firsts = [lineages[each[0]] for each in branches]
            return branches if is_first_split(selection, firsts, depth) else []
    return []


def _below(tree: Tree, node: int) -> np.ndarray:
    """For each leaf, whether it is under the node. A clade's leaves are in a row."""
    count, ends = len(tree.leaves), [node, node]
    for side in 0, 1:
        while ends[side] >= count:
            ends[side] = tree.children[ends[side] - count, side]
    return (ends[0] <= np.arange(count)) & (np.arange(count) <= ends[1])


def _rerooted(inferred: Inferred, node: int) -> Inferred:
    tree = rooted_above(inferred.tree, node)
    return Inferred(tree, carried_over(inferred.support, inferred.tree, tree))
