"""Everything that is wrong or suspicious in a selection of lists, for `check` and the site's report."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby

import numpy as np
import pandas as pd

from asjp_portal.distances import geographic
from asjp_portal.findings.copies import copy_notices
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.classification import classify
from asjp_portal.wordlists.combine import published_beside_own
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import Doculect, Notice
from asjp_portal.wordlists.selection import Selection

TOPICS = (
    "Missing items",
    "Reading",
    "Symbols",
    "Modifiers",
    "Duplicates",
    "Codes",
    "Classification",
    "Coordinates",
    "Identical lists",
    "Coverage",
    "Items",
)
# Lists of different languages that differ in no more items are suspected of being copies.
_MOST_DIFFERENCES = 2
_FEWEST_ITEMS_FOR_COPY = 10
_FAR_KM = 2000


def problems_in(selection: Selection) -> list[Notice]:
    """Beside the user's lists, those of a published release of ASJP are not reported on."""
    lists = selection.wordlists.lists
    found = [
        *selection.wordlists.notices,
        *_repeated_words(selection),
        *_moves(lists),
        *_coordinates(lists),
        *_copies(selection),
        *copy_notices(selection),
        *_coverage(selection),
        *_missing_items(selection),
    ]
    published = published_beside_own(selection.wordlists)
    return in_order([each for each in found if each.list_id not in published])


def in_order(problems: list[Notice]) -> list[Notice]:
    return sorted(problems, key=lambda each: (not each.is_error, TOPICS.index(each.topic), each.remedy))


def _about(doculect: Doculect, message: str, topic: str, remedy: str, item: str = "") -> Notice:
    return Notice(doculect.origin, doculect.id, item, message, topic, remedy)


def _repeated_words(selection: Selection) -> Iterator[Notice]:
    wordlists, words = selection.wordlists, selection.words
    key = ["list", "item", selection.compared, "ipa"]
    for index, item, form in words.loc[words.duplicated(key), key[:3]].values:
        message, remedy = f"{form!r} is given twice", "Remove one: it takes the place of a synonym."
        yield _about(wordlists.lists[index], message, "Duplicates", remedy, wordlists.glosses[item])


def _moves(lists: list[Doculect]) -> Iterator[Notice]:
    by_id = {each.id: each for each in lists}
    remedy = "None is needed. ASJP's paths mix editions of Glottolog, and each group gets one place."
    for move in classify(lists, "glottolog").moves:
        message = f"is moved from {move.old_path} to {move.new_path}"
        yield _about(by_id[move.list_id], message, "Classification", remedy)


def _coordinates(lists: list[Doculect]) -> Iterator[Notice]:
    places, same_code = geographic.places_of(lists), defaultdict(list)
    for index, each in enumerate(lists):
        if each.iso and each.place and not each.own:
            same_code[each.iso].append(index)
    for index, each in enumerate(lists):
        if not each.place:
            remedy = "Give its latitude and longitude; 0, 0 counts as unknown."
            yield _about(each, "has no coordinates, so it is on no map", "Coordinates", remedy)
        elif each.own and each.iso in same_code:
            km = geographic.kilometres(places, index, same_code[each.iso]).min()
            if km > _FAR_KM:
                message = f"lies {km:,.0f} km from the nearest other list with the code {each.iso}"
                remedy = "See whether latitude and longitude are swapped, or a minus is missing."
                yield _about(each, message, "Coordinates", remedy)


def _copies(selection: Selection) -> Iterator[Notice]:
    lists, words = selection.wordlists.lists, selection.words
    # A cell for each list and item, equal where the words are.
    cells = np.zeros((len(lists), len(selection.items)), np.uint64)
    columns = np.searchsorted(np.sort(selection.items), words["item"])
    np.add.at(
        cells,
        (words["list"], columns),
        pd.util.hash_array(words[selection.compared].cat.codes.to_numpy(np.int64) + 1),
    )
    # Two lists that differ in so few items agree wholly in at least one of these bands of items.
    bands = [cells[:, start :: _MOST_DIFFERENCES + 1] for start in range(_MOST_DIFFERENCES + 1)]
    first_with: dict[tuple[int, bytes], int] = {}
    full = np.flatnonzero(selection.attested >= _FEWEST_ITEMS_FOR_COPY).tolist()
    for index in sorted(full, key=lambda index: lists[index].own):
        keys = [(-1, cells[index].tobytes()), *((n, band[index].tobytes()) for n, band in enumerate(bands))]
        for other in [first_with.setdefault(key, index) for key in keys]:
            differences = int((cells[index] != cells[other]).sum())
            same_language = lists[index].iso and lists[index].iso == lists[other].iso
            if other != index and differences <= (0 if same_language else _MOST_DIFFERENCES):
                message = (
                    f"has the same words as {lists[other].id}"
                    + f" in all items but {differences}" * bool(differences)
                )
                yield _about(lists[index], message, "Identical lists", "If it is a copy, remove it.")
                break


def _coverage(selection: Selection) -> Iterator[Notice]:
    settings, wordlists = selection.settings, selection.wordlists
    remedy = "Add words, or lower --min-items."
    if all(selection.reasons):
        advice = f"{remedy} See also --extinction-cutoff."
        yield Notice(
            wordlists.provenance.title, "", "", "no list can be used", "Coverage", advice, is_error=True
        )
    for each, attested in zip(wordlists.lists, selection.attested.tolist(), strict=True):
        if attested < settings.min_items:
            message = f"has {attested} of {len(settings.items)} items, and needs {settings.min_items}"
            yield _about(each, message, "Coverage", remedy)


def _missing_items(selection: Selection) -> Iterator[Notice]:
    """One notice, which names for each item the unmatched gloss that comes closest."""
    wordlists, absent = selection.wordlists, selection.absent_items
    numbers = {gloss: item for item, gloss in GLOSSES.items()}
    named = []
    for gloss in absent:
        closest = glosses.closest(numbers[gloss], wordlists.unmatched) if gloss in numbers else ""
        named.append(f"{gloss} (closest: {closest!r})" if closest else gloss)
    if absent:
        message = (
            f"no list has words for {len(absent)} of the {len(selection.items)} items: {', '.join(named)}"
        )
        remedy = "If another gloss of yours means one of them, use the item's usual gloss."
        yield Notice(wordlists.provenance.title, "", "", message, "Missing items", remedy)


def in_sections(problems: list[Notice]) -> list[tuple[str, bool, list[tuple[str, list[Notice]]]]]:
    """Each topic, whether it holds errors, and its problems by remedy."""
    return [
        (
            topic,
            is_error,
            [(remedy, list(alike)) for remedy, alike in groupby(group, lambda each: each.remedy)],
        )
        for (is_error, topic), group in groupby(in_order(problems), lambda each: (each.is_error, each.topic))
    ]
