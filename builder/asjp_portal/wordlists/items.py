"""The 100 Swadesh items, keyed by their number."""

import re
from typing import NamedTuple

from asjp_portal.runtime import resources

_ROWS = resources.table("items.csv")

GLOSSES = {int(row["number"]): row["gloss"] for row in _ROWS}
FORTY = tuple(int(row["number"]) for row in _ROWS if row["in_forty"] == "1")
SWADESH_SETS = {"40": FORTY, "100": tuple(GLOSSES)}
BY_CONCEPTICON = {row["concepticon"]: int(row["number"]) for row in _ROWS}
CONCEPTICON = {number: key for key, number in BY_CONCEPTICON.items()}

# How well a label fits an item. Beside "thou", a plain "you" is the plural.
EXACT, PLAIN_YOU, NEAR = range(3)


class Match(NamedTuple):
    item: int
    fit: int


def _plain(gloss: str) -> str:
    return " ".join(re.sub(r"[*._]", " ", gloss.casefold()).replace("(", " (").split()).replace(" )", ")")


def _matches(column: str, fit: int) -> dict[str, Match]:
    return {
        _plain(label): Match(int(row["number"]), fit)
        for row in _ROWS
        for label in row[column].split("|")
        if label
    }


_BY_GLOSS = _matches("gloss", EXACT) | _matches("same_glosses", EXACT) | _matches("near_glosses", NEAR)
_BY_GLOSS["you"] = Match(2, PLAIN_YOU)
_BY_ID = _matches("concepticon", EXACT) | _matches("near_concepticon", NEAR)
_WORD_CLASSES = {int(row["number"]): row["word_class"] for row in _ROWS}
_WORD_CLASS_MARKS = {
    "other": re.compile(r"(?:to )?be (.+)|(.+) \((?:adj|adjective|pron|pronoun|num|numeral)\)"),
    "verb": re.compile(r"(?:to|\(to\)) (.+)|(.+) \((?:v|vb|verb|to)\)"),
    "noun": re.compile(r"(?:the|an?) (.+)|(.+) \((?:n|noun)\)"),
}
_LONGEST_GLOSS = 80


def match_concepticon(key: str) -> Match | None:
    return _BY_ID.get(key.strip())


def match_gloss(gloss: str) -> Match | None:
    """An ordinary English gloss. A qualifier that we do not know, as in "you (pl.)", is no match."""
    if len(gloss) > _LONGEST_GLOSS:
        return None
    plain = re.sub(r"^[0-9]+[ ):-]+", "", _plain(gloss))
    if plain in _BY_GLOSS:
        return _BY_GLOSS[plain]
    for word_class, mark in _WORD_CLASS_MARKS.items():
        if marked := mark.fullmatch(plain):
            match = match_gloss(marked[1] or marked[2])
            return match if match and _WORD_CLASSES[match.item] == word_class else None
    alternatives = re.split(r" ?[/,;] ?| or ", plain)
    if len(alternatives) > 1 and "(" not in plain:
        found = {match.item for match in map(match_gloss, alternatives) if match}
        return Match(found.pop(), NEAR) if len(found) == 1 else None
    return None


def item_named(gloss: str) -> int | None:
    match = match_gloss(gloss)
    return match.item if match else None
