"""Lists of different families that share words as only copying explains."""

from collections.abc import Iterator
from typing import NamedTuple

import pandas as pd

from asjp_portal.distances.geographic import kilometres, places_of
from asjp_portal.wordlists.model import Notice
from asjp_portal.wordlists.selection import Selection

# Shorter words agree by chance, and nearer languages by borrowing.
FEWEST_WORDS, FEWEST_SYMBOLS, LEAST_KM = 3, 4, 100
# A word that more languages have is at home somewhere, and may have travelled from there.
_MOST_LANGUAGES = 2


class Copy(NamedTuple):
    first: int
    second: int
    km: float
    # All that the two have identically, as item and form.
    words: list[tuple[int, str]]


def suspected_copies(selection: Selection) -> list[Copy]:
    """Pairs far apart with several identical words that no third language has."""
    words = selection.words[["list", "item", "form"]].drop_duplicates()
    owner = words["list"].to_numpy()
    words = words.assign(
        word=words.groupby(["item", "form"], observed=True).ngroup(),
        family=selection.family_numbers[owner],
        language=pd.factorize(pd.Series(selection.languages))[0][owner],
    )
    rare = words[words.groupby("word")["language"].transform("nunique") == _MOST_LANGUAGES]
    rare = rare[(rare["family"] >= 0) & (rare["form"].str.len() >= FEWEST_SYMBOLS)]
    pairs = rare.merge(rare, on="word")
    pairs = pairs[(pairs["family_x"] != pairs["family_y"]) & (pairs["language_x"] < pairs["language_y"])]
    counts = pairs.groupby(["list_x", "list_y"]).size()
    copies = []
    for first, second in sorted(map(sorted, counts.index[counts >= FEWEST_WORDS])):
        km = float(kilometres(places_of([selection.lists[first], selection.lists[second]]), 0, 1))
        if km >= LEAST_KM and not (selection.kinds[first] or selection.kinds[second]):
            own, other = (words[words["list"] == index] for index in (first, second))
            shared = own[own["word"].isin(other["word"])]
            copies.append(Copy(first, second, km, list(zip(shared["item"], shared["form"], strict=True))))
    return copies


def copy_notices(selection: Selection) -> Iterator[Notice]:
    """About the user's own list, if one of the two is."""
    remedy = "Check both lists against their sources: words may have been copied from one into the other."
    for copy in suspected_copies(selection):
        other, own = sorted((selection.lists[index] for index in copy[:2]), key=lambda each: each.own)
        message = (
            f"shares {len(copy.words)} identical words with {other.id}, of another family and"
            f" {copy.km:,.0f} km away: {', '.join(form for _, form in copy.words)}"
        )
        yield Notice(own.origin, own.id, "", message, "Identical lists", remedy)
