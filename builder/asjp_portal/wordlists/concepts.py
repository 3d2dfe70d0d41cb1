"""From a source's own concepts to item numbers."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from asjp_portal.runtime import limits
from asjp_portal.wordlists import items
from asjp_portal.wordlists.items import GLOSSES, Match
from asjp_portal.wordlists.model import Notice


class Concept(NamedTuple):
    gloss: str
    concepticon: str = ""
    # A Swadesh number, or some other numbering.
    number: str = ""

    def __str__(self) -> str:
        return self.gloss or self.number or self.concepticon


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


class Matching(NamedTuple):
    # 0 for a concept that is left out.
    item_of: dict[Concept, int]
    numbering: Numbering
    notices: list[Notice]


def match(
    places: Mapping[Concept, str], all_items: bool, holders: Mapping[Concept, set[int]] | None = None
) -> Matching:
    """`places` says where each concept stands, and `holders` which lists have a word for it."""
    matches = _matches(list(places))
    rivals = defaultdict(list)
    for concept, found in matches.items():
        rivals[found.item].append(concept)
    result = Matching({}, Numbering(), [])
    for concept, place in places.items():
        fit = matches.get(concept)
        beside = [
            other
            for other in (rivals[fit.item] if fit else ())
            if other != concept and (holders is None or holders[concept] & holders[other])
        ]
        message = public = ""
        remedy = "If it is one, use its usual gloss. To compare it as it is, pass --items all."
        if fit and not any(matches[other].fit < fit.fit for other in beside):
            item = fit.item
            beside = [other for other in beside if matches[other].fit == fit.fit]
            if beside or fit.fit == items.NEAR:
                public = f"counted as the item {GLOSSES[item]!r}"
                message = f"Concepticon {concept.concepticon} is {public}" if concept.concepticon else public
                message += f", together with {str(beside[0])!r}" if beside else ""
                remedy = "If it means something else, give it another gloss."
        elif all_items:
            item = result.numbering.further_item(str(concept), concept.concepticon)
            limits.require_at_most(item, "items", place)
        else:
            item = 0
            message = public = "not a Swadesh item"
            message += f" beside {str(beside[0])!r}" if beside else ""
        result.item_of[concept] = item
        if message:
            result.notices.append(Notice(place, "", str(concept), message, "Items", remedy, public=public))
    return result


def _matches(concepts: list[Concept]) -> dict[Concept, Match]:
    found = {
        each: items.match_concepticon(each.concepticon) if each.concepticon else items.match_gloss(each.gloss)
        for each in concepts
    }
    numbers = {
        each: int(each.number) for each in concepts if each.number.isdecimal() and len(each.number) < 9
    }
    # Numbers are Swadesh's only if no gloss says otherwise: the 200-item lists are numbered differently.
    if all(n in GLOSSES and (not (fit := found[each]) or fit.item == n) for each, n in numbers.items()):
        found |= {each: Match(n, items.EXACT) for each, n in numbers.items() if not each.concepticon}
    elif 2 * sum(bool(items.match_concepticon(each.number)) for each in numbers) > len(numbers):
        found |= {each: items.match_concepticon(each.number) for each in numbers if not each.gloss}
    return {concept: fit for concept, fit in found.items() if fit}
