"""One tree from ASJP's Glottolog paths, which were copied from several editions.

Glottolog gives no two groups the same name, so a name found in two places is one group that has been moved.
It goes where most lists have it. Users' own groups can share a name, so they are never matched by it.
"""

import heapq
import re
from collections import Counter, defaultdict
from functools import cache
from itertools import pairwise, takewhile

from asjp_portal.wordlists.group_labels import ProperName, names_a_family
from asjp_portal.wordlists.model import Doculect, Lineage

# A group: its family, its name, and how often that name has come higher up in the same path.
_Node = tuple[str, str, int]
_ROOT: _Node = ("", "", -1)


def reconciled(paths: list[Lineage], lists: list[Doculect]) -> list[Lineage]:
    """`paths` has the labels of each list. A user's group moves only with the ASJP group that it is in."""
    wals_families: dict[Lineage, list[str]] = defaultdict(list)
    for index in _classified_by_asjp(lists):
        wals_families[paths[index]].append(lists[index].wals[0])
    nested = _nested_families(wals_families)
    nodes = {path: _nodes(path, nested) for path in wals_families}
    places = _places(nodes, {path: len(each) for path, each in wals_families.items()})
    known = {path[:depth]: places[node] for path in nodes for depth, node in enumerate(nodes[path], 1)}
    # A whole path can be longer than its groups.
    known |= {path: places[nodes[path][-1]] for path in nodes}
    moved = {path: _following(path, known) for path in set(paths)}
    return [moved[path] for path in paths]


def _classified_by_asjp(lists: list[Doculect]) -> list[int]:
    """Known by their notation, which every format keeps: a WALS genus in capitals, a Glottolog path without
    spaces, and on most lists a path from Ethnologue.
    """
    alike = {
        index: each
        for index, each in enumerate(lists)
        if "".join(each.wals[1:]).isupper()
        and " " not in "".join(each.glottolog)
        and not any(isinstance(label, ProperName) for label in each.glottolog)
        and "classification" not in each.inherited
    }
    sides = {each.own for each in alike.values() if each.ethnologue}
    return [index for index, each in alike.items() if each.own in sides]


@cache
def _key(label: str) -> str:
    """Editions differ in hyphens. Other marks count: Ngad'a is a part of Ngada."""
    return re.sub(r"[\s_-]", "", label.casefold())


def _nested_families(wals_families: dict[Lineage, list[str]]) -> set[tuple[str, str]]:
    """Pairs of a top group and a subgroup that is a family elsewhere. WALS tells these from namesakes."""
    families: dict[str, set[str]] = defaultdict(set)
    for path, codes in wals_families.items():
        if names_a_family(path[0]):
            families[_key(path[0])].update(codes)
    return {
        (_key(path[0]), name)
        for path, codes in wals_families.items()
        for name in map(_key, path[1:])
        if name in families and name != _key(path[0]) and families[name].intersection(codes)
    }


def _nodes(path: Lineage, nested: set[tuple[str, str]]) -> list[_Node]:
    if not names_a_family(path[0]):
        # In "Speech Register > !Indo-European", the mark says that the list is not in that family.
        path = (path[0], *takewhile(lambda label: not label.startswith("!"), path[1:]))
    names = list(map(_key, path))
    family, nodes = names[0], []
    for depth, name in enumerate(names):
        if (names[0], name) in nested:
            family = name
        nodes.append((family, name, names[:depth].count(name)))
    return nodes


def _places(nodes: dict[Lineage, list[_Node]], sizes: dict[Lineage, int]) -> dict[_Node, Lineage]:
    """The tree grows from the root, best attested link first, so that no cycle can arise."""
    votes: dict[_Node, Counter[_Node]] = defaultdict(Counter)
    spellings: dict[_Node, Counter[str]] = defaultdict(Counter)
    for path, steps in nodes.items():
        # A heading such as Retired never wins a family's lists, however few they are.
        weight = sizes[path] if names_a_family(path[0]) else 0
        for (parent, node), label in zip(pairwise([_ROOT, *steps]), path, strict=False):
            votes[parent][node] += weight
            spellings[node][label] += sizes[path]
    places: dict[_Node, Lineage] = {}
    # Of two places with equal votes, the deeper one says more.
    links: list[tuple[int, int, _Node, Lineage]] = [(-n, 0, node, ()) for node, n in votes[_ROOT].items()]
    heapq.heapify(links)
    while links:
        _, _, node, above = heapq.heappop(links)
        if node not in places:
            places[node] = place = (*above, max(sorted(spellings[node]), key=spellings[node].__getitem__))
            for child, count in votes[node].items():
                heapq.heappush(links, (-count, -len(place), child, place))
    return places


def _following(path: Lineage, known: dict[Lineage, Lineage]) -> Lineage:
    for depth in range(len(path), 0, -1):
        if path[:depth] in known:
            return known[path[:depth]] + path[depth:]
    return path
