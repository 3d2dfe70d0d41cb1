"""Families and subgroups: who belongs to them and what they are called."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal, NamedTuple

from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.wordlists.editions import reconciled
from asjp_portal.wordlists.group_labels import labels_of, names_a_family
from asjp_portal.wordlists.model import Doculect

NO_FAMILY = "Not classified"
Kind = Literal["", "constructed", "proto-language", "creole or pidgin", "mixed"]

_KIND_MARKS: dict[Kind, re.Pattern[str]] = {
    "constructed": re.compile("artificial|constructed|^fake$"),
    "mixed": re.compile("^mixed ?language"),
    "creole or pidgin": re.compile("^creole|^pidgin"),
}


@dataclass(eq=False)
class Group:
    """A node of a classification."""

    # `label` comes from the paths and gives the address; `name` is the most readable that the data holds.
    label: str
    name: str
    parent: "Group | None" = field(default=None, repr=False)
    members: list[int] = field(default_factory=list, repr=False)
    children: dict[str, "Group"] = field(default_factory=dict, repr=False)

    @property
    def ancestry(self) -> list["Group"]:
        """From the family down to this group."""
        return [*self.parent.ancestry, self] if self.parent else [self]

    @property
    def is_genealogical(self) -> bool:
        return self.parent.is_genealogical if self.parent else names_a_family(self.label)

    def walk(self) -> Iterator["Group"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


class Move(NamedTuple):
    """A list that is not where its own path puts it."""

    list_id: str
    old_path: str
    new_path: str


@dataclass(frozen=True)
class Classification:
    key: str
    # Whom pages credit with it.
    name: str
    # Largest first, with the labels that are no family among them.
    top_groups: list[Group]
    # For each list, its groups from the top down.
    ancestry: list[list[Group]]
    moves: list[Move]

    def family_of(self, index: int) -> Group | None:
        top = self.ancestry[index][0]
        return top if top.is_genealogical else None


def classify(lists: list[Doculect], key: str, title: str = "The data") -> Classification:
    """`title` names the data, which is credited with the groups that only it gives."""
    given = [labels_of(each, key) or (NO_FAMILY,) for each in lists]
    paths = reconciled(given, lists) if key == "glottolog" else given
    moves = [
        Move(each.id, " > ".join(old), " > ".join(new))
        for each, old, new in zip(lists, given, paths, strict=True)
        if old != new
    ]
    tops: dict[str, Group] = {}
    ancestry = []
    for index, path in enumerate(paths):
        groups: list[Group] = []
        for label in path:
            parent = groups[-1] if groups else None
            siblings = parent.children if parent else tops
            if label not in siblings:
                siblings[label] = Group(label, label, parent)
            groups.append(siblings[label])
            groups[-1].members.append(index)
        ancestry.append(groups)
    if key == "wals":
        _name_wals_families(list(tops.values()), lists)
    elif key == "glottolog":
        for top in tops.values():
            top.name = _glottolog_name(top, lists)
    name = title if key == "glottolog" and _has_own_groups(lists, ancestry) else CLASSIFICATIONS[key]
    largest_first = sorted(tops.values(), key=lambda top: (-len(top.members), top.label))
    return Classification(key, name, largest_first, ancestry, moves)


def _has_own_groups(lists: list[Doculect], ancestry: list[list[Group]]) -> bool:
    """Whether a group holds nothing but lists that their own table put there."""
    own = {groups[-1] for each, groups in zip(lists, ancestry, strict=True) if each.has_own_path}
    return any(all(lists[index].has_own_path for index in group.members) for group in own)


def kind_of(doculect: Doculect) -> Kind:
    if re.match(r"proto(\b|_)", doculect.name, re.IGNORECASE):
        return "proto-language"
    labels = [label.lower() for label in (*doculect.wals, *doculect.ethnologue[:1], *doculect.glottolog[:1])]
    return next((kind for kind, mark in _KIND_MARKS.items() if any(map(mark.search, labels))), "")


@cache
def name_key(name: str) -> str:
    """The same for every spelling of a name: capitals, accents, spaces and hyphens do not count."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _glottolog_name(top: Group, lists: list[Doculect]) -> str:
    """The proper spelling, accents and all, where the data gives one."""
    spellings = {lists[index].family_name for index in top.members} - {""}
    return spellings.pop() if len(spellings) == 1 and top.is_genealogical else top.label


def _name_wals_families(tops: list[Group], lists: list[Doculect]) -> None:
    """ASJP has only codes for them. Borrow the name of a family that holds nearly the same lists."""
    names = [
        {*labels_of(each, "ethnologue")[:1], *labels_of(each, "glottolog")[:1]} - {NO_FAMILY}
        for each in lists
    ]
    sizes = Counter(name for pair in names for name in pair)
    for top in tops:
        if len(top.label) > 3:
            continue
        overlaps = Counter(name for index in top.members for name in sorted(names[index]))
        matches = [
            name
            for name, count in overlaps.most_common()
            if count >= 0.85 * max(len(top.members), sizes[name]) and not name.startswith("Isolate")
        ]
        if len(top.children) == 1:
            matches += list(top.children)
        if not top.is_genealogical:
            top.name = "Creoles" if top.label == "Cre" else "Other"
        elif matches:
            top.name = f"{matches[0]} ({top.label})"
