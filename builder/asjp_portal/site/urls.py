"""The address of every page and download, relative to the site's root."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping, Sequence

from asjp_portal.wordlists.classification import Classification, Group
from asjp_portal.wordlists.model import Doculect

LANGUAGES = "languages/"
FAMILIES = "families/"
CONCEPTS = "concepts/"
FINDINGS = "findings/"
DATA = "data/"
CHECK = "check/"
DOWNLOADS = "downloads/"
MANIFEST = f"{DOWNLOADS}manifest.json"
PLOTLY = "assets/plotly.min.js"
TREE_FILE = "tree.nwk"

# Smaller subgroups are easy to see on the page above them.
MIN_LISTS_IN_SUBGROUP_PAGE = 15
MAX_LISTS_IN_PLAIN_CSV = 500
_MAX_NAME = 80
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE).fullmatch


class Urls:
    def __init__(
        self, lists: list[Doculect], classification: Classification, glosses: Mapping[int, str]
    ) -> None:
        ids = [each.id for each in lists]
        folders = _distinct(
            [re.sub(r"[^A-Za-z0-9_-]", "_", each) for each in ids], ids, changed_is_clash=True
        )
        self.languages = [f"{LANGUAGES}{folder}/" for folder in folders]
        folders = _distinct([slug(gloss) for gloss in glosses.values()], list(map(str, glosses)))
        self.concepts = {item: f"{CONCEPTS}{folder}/" for item, folder in zip(glosses, folders, strict=True)}
        self.groups: dict[Group, str] = {}
        tops = classification.top_groups
        labels = [top.label for top in tops]
        for top, folder in zip(tops, _distinct([slug(label) for label in labels], labels), strict=True):
            self.groups[top] = f"{FAMILIES}{folder}/"
            if top.is_genealogical:
                self._add_subgroups(top)

    def _add_subgroups(self, family: Group) -> None:
        groups = [
            group
            for group in family.walk()
            if group.parent and MIN_LISTS_IN_SUBGROUP_PAGE <= len(group.members) < len(group.parent.members)
        ]
        lineages = [",".join(each.label for each in group.ancestry) for group in groups]
        for group, folder in zip(
            groups, _distinct([slug(each.label) for each in groups], lineages), strict=True
        ):
            self.groups[group] = f"{self.groups[family]}{folder}/"

    def group(self, group: Group) -> str | None:
        """A group with the same lists as its parent shares that page."""
        while group.parent and len(group.members) == len(group.parent.members):
            group = group.parent
        return self.groups.get(group)


def root_from(url: str) -> str:
    return "../" * url.count("/") or "./"


def matrix_file(stem: str, lists: int) -> str:
    return f"{stem}.csv" if lists <= MAX_LISTS_IN_PLAIN_CSV else f"{stem}.csv.gz"


def slug(name: str) -> str:
    plain = re.sub("[\u0300-\u036f'’]", "", unicodedata.normalize("NFKD", name))
    return re.sub("[^a-z0-9]+", "-", plain.lower()).strip("-")


def _distinct(
    names: Sequence[str], identities: Sequence[str], *, changed_is_clash: bool = False
) -> list[str]:
    """Add a hash of the identity to each name that some file system would refuse or confuse with another."""
    keeps = [
        name == identity or not changed_is_clash for name, identity in zip(names, identities, strict=True)
    ]
    uses = Counter(name.lower() for name, keep in zip(names, keeps, strict=True) if keep)
    folders = []
    for name, identity, keep in zip(names, identities, keeps, strict=True):
        # Among IDs that differ in case, the one in capitals, as ASJP writes them, keeps its address.
        alone = uses[name.lower()] == 1 or name.isupper()
        if keep and alone and 0 < len(name) <= _MAX_NAME and not _WINDOWS_DEVICE(name):
            folders.append(name)
        else:
            folders.append(f"{name[:_MAX_NAME]}-{hashlib.sha256(identity.encode()).hexdigest()[:8]}")
    return folders
