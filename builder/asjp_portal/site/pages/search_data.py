"""What the search finds beside lists and groups: concepts, and other classifications' names for groups."""

from collections import Counter
from collections.abc import Iterator

from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site
from asjp_portal.wordlists.classification import Classification, Group, classify
from asjp_portal.wordlists.model import Doculect

_SOURCES = {"glottolog": "Glottolog", "ethnologue": "Ethnologue", "wals": "WALS"}
_FEWEST_LISTS, _SHORTEST_NAME = 5, 4
# Of two groups' lists, the share in both: for one to stand in for the other, and for namesakes to be one.
_STANDS_IN, _IS_NAMESAKE = 0.5, 0.1


def jobs(site: Site) -> list[Job]:
    def write() -> None:
        selection = site.selection
        concepts = [(selection.wordlists.glosses[item], url) for item, url in site.urls.concepts.items()]
        names = list(other_names(selection.lists, selection.classification))
        site.write_json(f"{urls.DATA}search.json", {"concepts": concepts, "otherNames": names})

    return [write]


def other_names(lists: list[Doculect], ours: Classification) -> Iterator[tuple[str, str, int]]:
    """Each name with its source, and the number in lists.json of our group that is most like it."""
    number = {group: index for index, group in enumerate(_groups(ours))}
    for key, source in _SOURCES.items():
        if key == ours.key:
            continue
        theirs = _groups(classify(lists, key))
        uses = Counter(group.name for group in theirs)
        for group in theirs:
            # A name that recurs, such as Central, means nothing by itself. Nor does a letter or a code.
            is_telling = uses[group.name] == 1 and len(group.name) >= _SHORTEST_NAME
            is_wanted = is_telling and group.is_genealogical and len(group.members) >= _FEWEST_LISTS
            if is_wanted and (match := _most_like(group, ours)):
                yield _name(group), source, number[match]


def _name(group: Group) -> str:
    """Without a code in brackets."""
    return group.name.partition(" (")[0]


def _groups(classification: Classification) -> list[Group]:
    return [group for top in classification.top_groups for group in top.walk()]


def _most_like(group: Group, ours: Classification) -> Group | None:
    """None if we have it under the same name, or have nothing like it."""
    shared = Counter(each for index in group.members for each in ours.ancestry[index])
    overlap = {each: both / (len(each.members) + len(group.members) - both) for each, both in shared.items()}
    name = _name(group).casefold()
    if any(_name(each).casefold() == name and share >= _IS_NAMESAKE for each, share in overlap.items()):
        return None
    best = max(overlap, key=overlap.__getitem__)
    return best if best.is_genealogical and overlap[best] >= _STANDS_IN else None
