"""ASJPcode: its symbols, and how modifiers join them into segments."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from asjp_portal.runtime import resources

CONSONANTS = "pbfvmw8tdszcnrlSZCjT5ykgxNqXh7L4G!"
VOWELS = "ieE3auo"
SYMBOLS = CONSONANTS + VOWELS
# How many of the preceding segments each modifier makes into one.
MODIFIER_SPANS = {"*": 1, '"': 1, "~": 2, "$": 3}
MISSING = "XXX"
LOAN_MARK = "%"
# After another symbol of the same segment, these colour it: th~ is tʰ.
RAISED = {"h": "ʰ", "w": "ʷ", "y": "ʲ"}
# The widest bit pattern of the distance kernel.
MAX_SEGMENTS = 64

# Enough for nearly every word, so that few need the full parse.
is_plainly_valid = re.compile(
    rf'(?!{MISSING}\Z)(?!.{{{MAX_SEGMENTS + 1}}})(?:[{SYMBOLS}]++(?:(?<=[{SYMBOLS}]{{2}})~|[*"])? ?)+'
).fullmatch


def parse(word: str) -> tuple[list[str], list[str]]:
    """The word's segments, and the characters that had to be ignored."""
    found: list[str] = []
    ignored = []
    for character in word:
        span = MODIFIER_SPANS.get(character)
        if span is None and character in SYMBOLS:
            found.append(character)
        elif span is not None and span <= len(found):
            found[-span:] = ["".join(found[-span:]) + character]
        elif not character.isspace():
            ignored.append(character)
    return found, ignored


@cache
def approximations() -> dict[str, str]:
    """One IPA value for each symbol and modifier, though a symbol stands for several sounds."""
    values = {row["symbol"]: row["approximate"] for row in resources.table("asjpcode.csv")}
    return values | {"*": "\N{COMBINING TILDE}", '"': "ʼ", "~": "", "$": ""}


def approximate_ipa(form: str) -> str:
    return " ".join("".join(map(_approximate, _quick_segments(word))) for word in form.split(" "))


def _quick_segments(word: str) -> Iterable[str]:
    return word if word.isalnum() else segments(word)


@cache
def _approximate(segment: str) -> str:
    first, others = segment[0], segment[1:]
    values = approximations()
    sounds = values.get(first, "") + "".join(RAISED.get(each) or values[each] for each in others)
    return unicodedata.normalize("NFC", sounds)


def segments(word: str) -> list[str]:
    return parse(word)[0]
