"""One list to stand for each language."""

import re
from collections.abc import Iterable
from functools import cache

import numpy as np

from asjp_portal.runtime import resources
from asjp_portal.wordlists.selection import Selection


def best_of_languages(selection: Selection, among: Iterable[int]) -> dict[str, int]:
    """For each language, the list that ranks first. This is the one rule for "one list a language"."""
    chosen: dict[str, int] = {}
    for index in sorted(among, key=lambda index: preference(selection, index)):
        chosen.setdefault(selection.languages[index], int(index))
    return chosen


def standing_lists(selection: Selection) -> dict[str, int]:
    """The list of each language that has one with enough items, be it living or ancient."""
    return best_of_languages(selection, np.flatnonzero(selection.attested >= selection.settings.min_items))


def by_iso_code(selection: Selection) -> dict[str, int]:
    """Those of them that have an ISO code, in its alphabetical order."""
    return {
        code: index for code, index in sorted(standing_lists(selection).items()) if selection.lists[index].iso
    }


def preference(selection: Selection, index: int) -> tuple[int | str, ...]:
    """Sorts the standard variety first, then a list named for the language itself, then the best attested."""
    doculect, attested = selection.lists[index], int(selection.attested[index])
    own, language = _words(doculect.name) - {"standard"}, _words(doculect.glottolog_name)
    named_for_language = bool(own) and own <= language
    lacking_items = max(0, selection.settings.min_items - attested)
    return (
        bool(selection.reasons[index]),
        lacking_items,
        not doculect.iso,
        bool(selection.kinds[index]),
        doculect.own,
        (doculect.iso, doculect.id) not in _standard_varieties(),
        not named_for_language,
        -attested,
        len(doculect.id),
        doculect.id,
    )


@cache
def _standard_varieties() -> set[tuple[str, str]]:
    """Where ASJP's names do not show which list it is."""
    return {(row["iso"], row["list"]) for row in resources.table("standard-varieties.csv")}


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))
