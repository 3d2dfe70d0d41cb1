"""Families and subgroups: who belongs to them, what they are called, and which labels are no family."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import Literal

from builder.wordlists.model import Doculect

NO_FAMILY = "Not classified"
Kind = Literal["", "constructed", "proto-language", "creole or pidgin", "mixed"]

_NOT_A_FAMILY = re.compile(
    r"bookkeeping|spurious|retired|unattested|unclassifi(able|ed)|not classified|unknown|oth(er)?|pidgin"
    r"|cre(ole)?|artificial|speech ?register"
    r"|(artificial|constructed|mixed|sign) ?language|(language ?)?isolate",
    re.IGNORECASE,
).fullmatch
_KIND_MARKS: dict[Kind, re.Pattern[str]] = {
    "constructed": re.compile("artificial|constructed|^fake$"),
    "mixed": re.compile("^mixed ?language"),
    "creole or pidgin": re.compile("^creole|^pidgin"),
}


@dataclass(eq=False)
class Group:
    """A node of a classification."""

    # `label` is the same in every release; `name` is the most readable that the data holds.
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
        return self.parent.is_genealogical if self.parent else not _NOT_A_FAMILY(self.label)

    def walk(self) -> Iterator["Group"]:
        yield self
        for child in self.children.values():
            yield from child.walk()


@dataclass(frozen=True)
class Classification:
    key: str
    # Largest first, with the labels that are no family among them.
    top_groups: list[Group]
    # For each list, its groups from the top down.
    ancestry: list[list[Group]]

    def family_of(self, index: int) -> Group | None:
        top = self.ancestry[index][0]
        return top if top.is_genealogical else None


def classify(lists: list[Doculect], key: str) -> Classification:
    tops: dict[str, Group] = {}
    ancestry = []
    for index, doculect in enumerate(lists):
        groups: list[Group] = []
        for label in _labels(doculect, key):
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
    return Classification(
        key, sorted(tops.values(), key=lambda top: (-len(top.members), top.label)), ancestry
    )


def kind_of(doculect: Doculect) -> Kind:
    if re.match(r"proto(\b|_)", doculect.name, re.IGNORECASE):
        return "proto-language"
    labels = [label.lower() for label in (*doculect.wals, *doculect.ethnologue[:1], *doculect.glottolog[:1])]
    return next((kind for kind, mark in _KIND_MARKS.items() if any(map(mark.search, labels))), "")


@cache
def name_key(name: str) -> str:
    """The same for every spelling of a name: capitals, accents, spaces and hyphens do not count."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKD", name.casefold()))


def _labels(doculect: Doculect, key: str) -> list[str]:
    lineage = doculect.lineage(key)
    if key == "wals" and lineage:
        return [
            lineage[0],
            *(_readable(genus.title() if genus.isupper() else genus) for genus in lineage[1:]),
        ]
    # R writes NA for a missing value.
    return [_readable(label) for label in lineage] if lineage not in ((), ("NA",)) else [NO_FAMILY]


@cache
def _readable(label: str) -> str:
    """ASJP takes the spaces out of names, or turns them into underscores."""
    if " " in label:
        return label
    label = re.sub(r"^(Unclassifi\w+?)_\w+$", r"\1", label)
    label = re.sub(r"^Languageisolate_(\w+)$", r"Isolate(\1)", label)
    label = re.sub(r"^(Mixed|Constructed|Language)(language|isolate)$", r"\1_\2", label)
    # Small words that Glottolog and Ethnologue write in lower case.
    label = re.sub(r"(?<=[a-z])(?=(linkage|chain|pidgin|languages)$)|(?<=[a-z])(?=based)", "_", label)
    label = re.sub(r"((?:North|South|East|West)(?:ern)?|Central)(?=and[A-Z])", r"\1_", label)
    return re.sub(r"_|(?<=[a-z)])(?<!Mc)(?=[A-Z])|(?<=\w)(?=\()", " ", label)


def _glottolog_name(top: Group, lists: list[Doculect]) -> str:
    """The proper spelling, accents and all, where the data gives one."""
    spellings = {lists[index].family_name for index in top.members} - {""}
    return spellings.pop() if len(spellings) == 1 and top.is_genealogical else top.label


def _name_wals_families(tops: list[Group], lists: list[Doculect]) -> None:
    """ASJP has only codes for them. Borrow the name of a family that holds nearly the same lists."""
    names = [{_labels(each, key)[0] for key in ("ethnologue", "glottolog")} - {NO_FAMILY} for each in lists]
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
