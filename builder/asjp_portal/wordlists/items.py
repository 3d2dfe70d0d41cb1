"""The 100 Swadesh items, keyed by their number."""

from typing import NamedTuple

from asjp_portal.runtime import resources

_ROWS = resources.table("items.csv")

GLOSSES = {int(row["number"]): row["gloss"] for row in _ROWS}
FORTY = tuple(int(row["number"]) for row in _ROWS if row["in_forty"] == "1")
SWADESH_SETS = {"40": FORTY, "100": tuple(GLOSSES)}
BY_CONCEPTICON = {row["concepticon"]: int(row["number"]) for row in _ROWS}
CONCEPTICON = {number: key for key, number in BY_CONCEPTICON.items()}
WORD_CLASSES = {int(row["number"]): row["word_class"] for row in _ROWS}

# How well a label fits an item, from the best.
# Beside "thou" or "to fly", a plain "you" or "fly" is another word.
EXACT, QUALIFIED, AMBIGUOUS, NEAR = range(4)


class Match(NamedTuple):
    item: int
    fit: int


_BY_ID = {
    key: Match(int(row["number"]), fit)
    for column, fit in (
        ("concepticon", EXACT),
        ("narrower_concepticon", QUALIFIED),
        ("near_concepticon", NEAR),
    )
    for row in _ROWS
    for key in row[column].split("|")
    if key
}


def match_concepticon(key: str) -> Match | None:
    return _BY_ID.get(key.strip())
