"""From a source's own concepts to item numbers."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from asjp_portal.runtime import limits
from asjp_portal.wordlists import glosses, items
from asjp_portal.wordlists.items import GLOSSES, Match
from asjp_portal.wordlists.model import Notice, Reading

# More unmatched concepts are reported together, lest they drown the rest.
_MOST_SINGLE_NOTICES = 10
# So many numbers, all among those of the 40 items, are no numbering of the sheet's own.
_TELLING_NUMBERS = 20
_TO_COMPARE_ALL = "If it is one, use its usual gloss. To compare it as it is, pass --items all."


class Concept(NamedTuple):
    gloss: str
    concepticon: str = ""
    # In any numbering.
    number: str = ""
    # A number that a heading, or the user, declares to be Swadesh's.
    swadesh: str = ""
    language: str = glosses.ENGLISH

    def __str__(self) -> str:
        return self.gloss or self.swadesh or self.number or self.concepticon


def are_numerals(labels: Iterable[str]) -> bool:
    """Among glosses, 1 and 2 are numerals. With hardly any, they number the concepts."""
    distinct = set(labels) - {""}
    return 4 * sum(not label.isdecimal() for label in distinct) >= len(distinct)


@dataclass
class Numbering:
    """Swadesh's items, and further ones numbered from 101 as they are met."""

    glosses: dict[int, str] = field(default_factory=GLOSSES.copy)
    concepticon: dict[int, str] = field(default_factory=dict)
    _known: dict[str, int] = field(default_factory=dict)

    def further_item(self, gloss: str, concepticon: str) -> int:
        item = self._known.get(f"id {concepticon}") or self._known.get(gloss.casefold())
        # The same gloss with another Concepticon ID is a homonym.
        if not item or (concepticon and self.concepticon.get(item, concepticon) != concepticon):
            item = len(self.glosses) + 1
            self.glosses[item] = gloss
            self._known.setdefault(gloss.casefold(), item)
        if concepticon:
            self._known[f"id {concepticon}"], self.concepticon[item] = item, concepticon
        return item


@dataclass
class Matching:
    # 0 for a concept that is left out.
    item_of: dict[Concept, int] = field(default_factory=dict)
    # By concept and list: the item for which it stands in, in a list that has no better word.
    stand_ins: dict[tuple[Concept, int], int] = field(default_factory=dict)
    numbering: Numbering = field(default_factory=Numbering)
    notices: list[Notice] = field(default_factory=list)

    @property
    def unmatched(self) -> list[tuple[str, str]]:
        """Glosses, each with its language."""
        return [(each.gloss, each.language) for each, item in self.item_of.items() if item not in GLOSSES]


def match(
    places: Mapping[Concept, str], reading: Reading, holders: Mapping[Concept, set[int]] | None = None
) -> Matching:
    """`places` says where each concept stands, and `holders` which lists have a word for it."""
    matches = _matches(places, reading)
    rivals = defaultdict(list)
    for concept, found in matches.items():
        rivals[found.item].append(concept)

    def lists_with(concept: Concept) -> set[int]:
        return {0} if holders is None else holders.get(concept, set())

    result, left_out = Matching(), []
    distinct = {fit.item for fit in matches.values() if fit}
    for concept, place in places.items():
        fit, lists = matches.get(concept), lists_with(concept)
        beside = (
            [each for each in rivals[fit.item] if each != concept and lists & lists_with(each)] if fit else []
        )
        better = [each for each in beside if fit and matches[each].fit < fit.fit]
        if fit and reading.concepts_apart:
            better += [each for each in beside if result.item_of.get(each) == fit.item]
        if fit and not better:
            result.item_of[concept] = fit.item
            equal = (
                [] if reading.concepts_apart else [each for each in beside if matches[each].fit == fit.fit]
            )
            if equal or fit.fit in (items.QUALIFIED, items.NEAR):
                together = f", together with {str(equal[0])!r}" if equal else ""
                result.notices.append(_counted_as(concept, place, fit.item, together))
            continue
        # "We (incl.)" is a kind of "we", and fills a gap unless the list has another kind to choose from.
        # A road, beside others' paths, is no path.
        as_good = [each for each in beside if fit and matches[each].fit <= fit.fit]
        lacking = lists.difference(*map(lists_with, as_good)) if fit and fit.fit == items.QUALIFIED else set()
        if fit and lacking:
            result.stand_ins |= {(concept, index): fit.item for index in lacking}
            where = f" in {len(lacking):,} of the lists, for want of {str(better[0])!r}"
            result.notices.append(_counted_as(concept, place, fit.item, where))
        if reading.all_items:
            result.item_of[concept] = result.numbering.further_item(str(concept), concept.concepticon)
            distinct.add(result.item_of[concept])
            limits.require_at_most(len(distinct), "items", place)
            continue
        result.item_of[concept] = 0
        if not lacking:
            public = "not a Swadesh item"
            message = f"{public} beside {str(better[0])!r}" if better else public
            left_out.append(Notice(place, "", str(concept), message, "Items", _TO_COMPARE_ALL, public=public))
    result.notices += left_out if len(left_out) <= _MOST_SINGLE_NOTICES else [_together(left_out)]
    return result


def _counted_as(concept: Concept, place: str, item: int, detail: str) -> Notice:
    public = f"counted as the item {GLOSSES[item]!r}"
    message = f"Concepticon {concept.concepticon} is {public}" if concept.concepticon else public
    remedy = "If it means something else, give it another gloss."
    return Notice(place, "", str(concept), message + detail, "Items", remedy, public=public)


def _together(left_out: list[Notice]) -> Notice:
    public = f"{len(left_out):,} concepts, from here on, are not Swadesh items"
    some = ", ".join(repr(each.item) for each in left_out[:_MOST_SINGLE_NOTICES])
    remedy = "To compare them as they are, pass --items all."
    return Notice(left_out[0].place, "", "", f"{public}: {some} ...", "Items", remedy, public=public)


def _matches(places: Mapping[Concept, str], reading: Reading) -> dict[Concept, Match]:
    found = {each: _by_id_or_gloss(each) for each in places}
    declared = {each: _item_numbered(each.swadesh) for each in places if each.swadesh}
    numbered = {each: _item_numbered(each.number) for each in places if each.number}
    for numbers, is_declared in (declared, True), (numbered, False):
        if _are_swadesh_numbers(numbers, found, is_declared):
            found |= {each: Match(n, items.EXACT) for each, n in numbers.items() if not each.concepticon}
    bare = [each for each in numbered if not (each.gloss or each.concepticon or found[each])]
    ids = {each: items.match_concepticon(each.number) for each in bare}
    if 2 * sum(bool(fit) and not numbered[each] for each, fit in ids.items()) > len(bare):
        found |= ids
    elif 2 * len(bare) > len(places) and not reading.all_items:
        reading.fail(
            f"{places[bare[0]]}: the concepts are numbers, and no gloss confirms that they are Swadesh's."
            " Add glosses. If they are his 1 to 100, pass --roles numbers=swadesh; to compare them as they"
            " are, --items all.",
            "Items",
        )
    return {concept: fit for concept, fit in found.items() if fit}


def _by_id_or_gloss(concept: Concept) -> Match | None:
    """An ID that is not the item's marks a homonym, such as the fly that is an insect."""
    if concept.concepticon:
        return items.match_concepticon(concept.concepticon)
    return glosses.match_gloss(concept.gloss, concept.language)


def _item_numbered(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 9 and int(text) in GLOSSES else 0


def _are_swadesh_numbers(
    numbers: dict[Concept, int], found: dict[Concept, Match | None], is_declared: bool
) -> bool:
    """No gloss may say otherwise, whatever the heading: Swadesh's lists of 200 are numbered differently."""
    named = [fit.item == number for each, number in numbers.items() if (fit := found[each])]
    if not all(named) or not all(numbers.values()):
        return False
    are_the_forty = len(numbers) >= _TELLING_NUMBERS and set(numbers.values()) <= set(items.FORTY)
    # Many lists start with I, you and we.
    return is_declared or are_the_forty or (len(named) > 3 and 2 * len(named) >= len(numbers))
