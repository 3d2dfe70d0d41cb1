"""IDs as labels that a format can hold."""

import re
from collections.abc import Callable, Sequence

from anyascii import anyascii

from asjp_portal.runtime.arrays import Indices
from asjp_portal.wordlists.matches import Matches
from asjp_portal.wordlists.selection import Selection

_LONGEST_IN_MRBAYES = 99
_LONGEST_IN_MEGA = 40


class Labels:
    """What the lists, or the user's rows, are called in Newick, NEXUS, PHYLIP and MEGA.

    They are chosen among all lists, so that no label depends on which lists a file holds.
    """

    def __init__(self, named: Selection | Matches) -> None:
        if isinstance(named, Matches):
            self._names, self._used = named.labels, named.found
        else:
            self._names, self._used = [each.id for each in named.lists], named.used
        # NEXUS ignores letter case.
        self._bare = distinct_labels(self._names, _bare, identity=str.lower, longest=_LONGEST_IN_MRBAYES)
        self._mega = distinct_labels(self._bare, _for_mega, longest=_LONGEST_IN_MEGA)

    def of(self, lists: Indices, *, mega: bool = False) -> list[str]:
        labels = self._mega if mega else self._bare
        return [labels[index] for index in lists]

    def names_of(self, lists: Indices) -> list[str]:
        """As they are before any change."""
        return [self._names[index] for index in lists]

    def changed(self, *, mega: bool = False) -> dict[str, str]:
        """The label of each one in use whose label is not its ID. A repeated name goes by its first row."""
        first: dict[str, str] = {}
        for name, label in zip(self.names_of(self._used), self.of(self._used, mega=mega), strict=True):
            first.setdefault(name, label)
        return {name: label for name, label in first.items() if name != label}

    def changed_by_format(self) -> dict[str, dict[str, str]]:
        """For a manifest of files in all four formats. MEGA's are those that differ from the others'."""
        bare = self.changed()
        mega = {key: label for key, label in self.changed(mega=True).items() if label != bare.get(key)}
        return {"labels": bare, "mega_labels": mega}


def _bare(text: str) -> str:
    """Needs no quotes, which ape keeps and MrBayes refuses. MrBayes also crashes on anything but ASCII."""
    label = re.sub("[^A-Za-z0-9_.]", "_", anyascii(text))
    # NEXUS takes a number for a taxon's position, and R takes NA for a missing value.
    if label == "NA" or not re.search("[A-Za-z]", label):
        return f"L{label}"
    return label


def _for_mega(label: str) -> str:
    return f"x{label}" if label.startswith("_") else label


def distinct_labels(
    ids: Sequence[str],
    allowed: Callable[[str], str],
    *,
    identity: Callable[[str], str] = str,
    longest: int = 10_000,
) -> list[str]:
    """An ID that is valid as it is has first claim to its label. The others get a number where they clash."""
    labels = [allowed(each)[:longest] for each in ids]
    taken: set[str] = set()
    clashing = []
    for index in sorted(range(len(ids)), key=lambda index: labels[index] != ids[index]):
        if identity(labels[index]) in taken:
            clashing.append(index)
        taken.add(identity(labels[index]))
    last_number: dict[str, int] = {}
    for index in clashing:
        stem = labels[index]
        while identity(labels[index]) in taken:
            last_number[stem] = last_number.get(stem, 1) + 1
            suffix = f"_{last_number[stem]}"
            labels[index] = stem[: longest - len(suffix)] + suffix
        taken.add(identity(labels[index]))
    return labels
