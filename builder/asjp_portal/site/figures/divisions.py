"""Cutting a group into a few subgroups, to colour it or to give an overview of it."""

from collections import defaultdict
from typing import NamedTuple
from urllib.parse import urlencode

from asjp_portal.site.rendering import Site
from asjp_portal.wordlists.classification import Group
from asjp_portal.wordlists.group_labels import readable
from asjp_portal.wordlists.model import Doculect

# The stylesheet has this many colours, numbered from 0, and a grey after them.
COLOURS = 8
_OVERVIEW_ROWS = 30
# A branch with a larger share of the lists says little, so its own branches are listed too.
_DOMINANT_SHARE = 7 / 8


class Division(NamedTuple):
    name: str
    # None for a language, and for the rest of several groups.
    group: Group | None
    members: list[int]


def own_groups(group: Group, lists: list[Doculect]) -> list[Division]:
    """The data's own, at the first level that parts the lists. None where the classification parts them."""
    deepest = 0 if branches(group) else max(len(lists[index].subgroups) for index in group.members)
    for depth in range(1, deepest + 1):
        members = defaultdict(list)
        for index in group.members:
            members[lists[index].subgroups[:depth]].append(index)
        if len(members) > 1:
            parts = [
                Division(readable(path[-1]) if path else "No group", None, each)
                for path, each in members.items()
            ]
            return sorted(parts, key=lambda part: (-len(part.members), part.name))
    return []


def by_colour(group: Group, lists: list[Doculect]) -> list[Division]:
    """In the order of their colours."""
    parts = own_groups(group, lists) or _split(group, lists, largest_share=1 / 3)
    if len(parts) <= COLOURS + 1:
        return parts
    return [*parts[:COLOURS], Division("Other subgroups", None, _members(parts[COLOURS:]))]


def for_overview(group: Group, lists: list[Doculect]) -> list[Division]:
    """The large subgroups, and the small ones pooled under the group that they branch from."""
    parts = _split(group, lists, largest_share=1 / 8)
    small = defaultdict(list)
    for part in parts[_OVERVIEW_ROWS:] + [part for part in parts[:_OVERVIEW_ROWS] if not _is_whole(part)]:
        assert part.group
        small[part.group.parent if _is_whole(part) else part.group].append(part)
    rests = [
        pooled[0] if len(pooled) == 1 else Division(f"Other {parent.name}", parent, _members(pooled))
        for parent, pooled in small.items()
        if parent
    ]
    return [*filter(_is_whole, parts[:_OVERVIEW_ROWS]), *rests]


def main_branches(site: Site, group: Group) -> list[Division]:
    """Level by level, largest first. Beside subgroups, a language that is in none of them is a branch too."""
    parts: list[Division] = []
    opened, selection = group, site.selection
    while children := branches(opened):
        level = [Division(child.name, child, child.members) for child in children]
        languages = defaultdict(list)
        for index in sorted(set(opened.members).difference(*(child.members for child in children))):
            languages[selection.languages[index]].append(index)
        for members in languages.values():
            first = selection.lists[members[0]]
            level.append(Division(first.glottolog_name or site.names[members[0]], None, members))
        parts += sorted(level, key=lambda part: (-len(part.members), part.name))
        opened = children[0]
        if len(opened.members) <= _DOMINANT_SHARE * len(group.members):
            break
    return parts


def address_of(site: Site, part: Division) -> str:
    """Its own page, else that of its only list, else its lists on the page for choosing lists."""
    if part.group and _is_whole(part) and (url := site.urls.group(part.group)):
        return url
    shown = [index for index in part.members if not site.selection.reasons[index]] or part.members
    if len(shown) == 1:
        return site.urls.languages[shown[0]]
    return "select/#" + urlencode([("list", site.selection.lists[index].id) for index in shown])


def branches(group: Group) -> list[Group]:
    """The subgroups at the first level where the classification parts the group's lists."""
    children = sorted(group.children.values(), key=lambda child: -len(child.members))
    return branches(children[0]) if children and len(children[0].members) == len(group.members) else children


def _split(group: Group, lists: list[Doculect], largest_share: float) -> list[Division]:
    """Largest first."""
    parts, pending = [], [group]
    while pending:
        each = pending.pop()
        children = branches(each)
        if not children or (
            each is not group and len(each.members) <= max(largest_share * len(group.members), 6)
        ):
            parts.append(Division(each.name, each, each.members))
            continue
        pending += children
        if rest := sorted(set(each.members).difference(*(child.members for child in children))):
            # A language with no close relative, such as Hungarian, hangs directly under its group.
            first, *others = {lists[index].glottolog_name for index in rest}
            parts.append(Division(first if first and not others else f"Other {each.name}", each, rest))
    return sorted(parts, key=lambda part: (-len(part.members), part.name))


def _is_whole(part: Division) -> bool:
    return part.group is not None and len(part.members) == len(part.group.members)


def _members(parts: list[Division]) -> list[int]:
    return [index for part in parts for index in part.members]
