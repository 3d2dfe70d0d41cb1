"""Where each cognate set of an item is used, for a portal whose lists fit one dialect map."""

from collections import Counter, defaultdict
from typing import NamedTuple

from asjp_portal.distances.cognacy import Cognates
from asjp_portal.site.figures.dialect_map import MAX_LISTS, DialectMap, dialect_map
from asjp_portal.site.figures.divisions import COLOURS
from asjp_portal.site.rendering import Site


class CognateSet(NamedTuple):
    number: int
    # Grey for a word that stands alone, and past the last colour.
    colour: int
    commonest: str
    # By list, as typed.
    words: dict[int, list[str]]


class ItemSets(NamedTuple):
    map: DialectMap | None
    sets: list[CognateSet]
    # By list, the colours of its first and of its last word.
    first_colour: dict[int, int]
    last_colour: dict[int, int]


def sets_by_item(site: Site) -> dict[int, ItemSets]:
    """Empty for a portal of several families or of many lists, where the browser draws the map."""
    group, *others = site.selection.classification.top_groups
    cognates = site.cognates.get(group)
    if not cognates or others or len(cognates.lists) > MAX_LISTS:
        return {}
    drawn = dialect_map(site.analysis.places, cognates.lists.tolist(), site.names)
    return {item: _item_sets(words, drawn) for item, words in _words_by_item(cognates.judged()).items()}


def _words_by_item(cognates: Cognates) -> dict[int, list[tuple[int, int, str]]]:
    """Each word's list, set and spelling."""
    table, words = cognates.words.table, defaultdict(list)
    items, owners = cognates.words.items[table["item"]].tolist(), cognates.lists[table["list"]].tolist()
    for item, index, number, typed in zip(items, owners, cognates.sets.tolist(), table["typed"], strict=True):
        words[item].append((index, number, typed))
    return words


def _item_sets(words: list[tuple[int, int, str]], drawn: DialectMap | None) -> ItemSets:
    members: dict[int, dict[int, list[str]]] = defaultdict(dict)
    for index, number, typed in words:
        members[number].setdefault(index, []).append(typed)
    sets = {}
    for number, by_list in sorted(members.items()):
        spellings = Counter(typed for each in by_list.values() for typed in each)
        colour = min(number - 1, COLOURS) if spellings.total() > 1 else COLOURS
        sets[number] = CognateSet(number, colour, spellings.most_common(1)[0][0], by_list)
    colours = [(index, sets[number].colour) for index, number, _ in words]
    return ItemSets(drawn, [*sets.values()], dict(reversed(colours)), dict(colours))
