"""Bootstrap support: how often a branch comes back when the items are drawn again with replacement."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.item_scores import Pairs, pair_count
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.threads import kernel
from asjp_portal.trees.joining import join
from asjp_portal.trees.tree import Tree

# The replicates for up to so many lists. Time and memory grow with the square of the lists.
REPLICATES = {600: 100, 2500: 25}

# For each node, the percentage of replicates with the branch above it; None where every tree has that.
# A dated tree has no support, and a label in its place on the branches that the words have resolved.
Support = Sequence[int | str | None]
_Keys = NDArray[np.uint64]


def default_replicates(lists: int) -> int:
    return next((replicates for most, replicates in REPLICATES.items() if lists <= most), 0)


def item_draws(items: int, replicates: int) -> NDArray[np.int64]:
    """For each replicate, how often it holds each item."""
    return np.random.default_rng(0).multinomial(items, np.full(items, 1 / items), replicates)


def bootstrap(tree: Tree, replicates: Iterable[Pairs], *, bionj: bool) -> Support:
    """A replicate has the distances of the rows 0 to n-1, which are all the leaves of `tree`."""
    count = len(tree.leaves)
    keys, triangle = _leaf_keys(count), np.empty(pair_count(count))
    splits = _splits(tree.children, keys[tree.leaves])
    seen = []
    for distances in replicates:
        triangle[:] = distances
        joins, lengths = join(triangle, count, bionj=bionj)
        # A branch of no length is one way of breaking a tie, as among identical lists, and no evidence.
        seen.append(np.unique(_splits(joins, keys)[np.abs(lengths) > 1e-7]))
    found = np.sort(np.concatenate(seen))
    hits = np.searchsorted(found, splits, "right") - np.searchsorted(found, splits)
    trivial = _is_trivial(splits, count)
    percent = np.rint(100 * hits / len(seen)).astype(int).tolist()
    return [None if always else value for always, value in zip(trivial, percent, strict=True)]


def inner_splits(tree: Tree) -> set[int]:
    """A key for each inner branch of the unrooted tree, the same in any tree of the same leaves."""
    splits = _splits(tree.children, _leaf_keys(tree.leaves.max() + 1)[tree.leaves])
    return set(splits[~_is_trivial(splits, len(tree.leaves))].tolist())


def carried_over(support: Support, tree: Tree, rerooted: Tree) -> Support:
    """A value belongs to a branch, which a new root can put above another node."""
    if not support:
        return support
    keys = _leaf_keys(tree.leaves.max() + 1)
    old, new = (_splits(each.children, keys[each.leaves]).tolist() for each in (tree, rerooted))
    by_split = dict(zip(old, support, strict=True))
    return [by_split[split] for split in new]


def _leaf_keys(count: int) -> _Keys:
    return np.random.default_rng(0).integers(0, 2**64, count, np.uint64)


def _is_trivial(splits: _Keys, leaves: int) -> NDArray[np.bool_]:
    return np.asarray(np.isin(splits, splits[:leaves]) | (splits == 0))


@kernel
def _splits(children: Indices, leaf_keys: _Keys) -> _Keys:
    """For each node a key of the split that its branch makes, the same from either side."""
    count = len(leaf_keys)
    keys = np.empty(2 * count - 1, np.uint64)
    for node in range(len(keys)):
        if node < count:
            keys[node] = leaf_keys[node]
        else:
            keys[node] = keys[children[node - count, 0]] ^ keys[children[node - count, 1]]
    everything = keys[-1]
    for node in range(len(keys)):
        keys[node] = min(keys[node], keys[node] ^ everything)
    return keys
