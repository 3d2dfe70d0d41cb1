"""One list to stand for each language."""

import re
from collections.abc import Iterable

from asjp_portal.wordlists.selection import Selection


def best_of_languages(selection: Selection, among: Iterable[int]) -> dict[str, int]:
    """For each language, the list that ranks first. This is the one rule for "one list a language"."""
    chosen: dict[str, int] = {}
    for index in sorted(among, key=lambda index: preference(selection, index)):
        chosen.setdefault(selection.languages[index], int(index))
    return chosen


def by_iso_code(selection: Selection, among: Iterable[int]) -> dict[str, int]:
    """Those of them that have an ISO code, in its alphabetical order."""
    chosen = best_of_languages(selection, among)
    return {code: index for code, index in sorted(chosen.items()) if selection.lists[index].iso}


def preference(selection: Selection, index: int) -> tuple[bool, bool, bool, bool, int, int, str]:
    """Sorts a list named for the language itself before its dialects, and then the best attested first."""
    doculect = selection.wordlists.lists[index]
    own, language = _words(doculect.name) - {"standard"}, _words(doculect.glottolog_name)
    named_for_language = bool(own) and own <= language
    left_out = bool(selection.reasons[index])
    return (
        left_out,
        not doculect.iso,
        bool(selection.kinds[index]),
        not named_for_language,
        -selection.attested[index],
        len(doculect.id),
        doculect.id,
    )


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", name.casefold()))
