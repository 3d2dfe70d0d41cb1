"""ASJPcode: its symbols, and how modifiers join them into segments."""

import re
from collections.abc import Iterable

CONSONANTS = "pbfvmw8tdszcnrlSZCjT5ykgxNqXh7L4G!"
VOWELS = "ieE3auo"
SYMBOLS = CONSONANTS + VOWELS
# How many of the preceding segments each modifier makes into one.
MODIFIER_SPANS = {"*": 1, '"': 1, "~": 2, "$": 3}
MISSING = "XXX"
LOAN_MARK = "%"
# The widest bit pattern of the distance kernel.
MAX_SEGMENTS = 64

_UNMODIFIED = re.compile(f"[{SYMBOLS}]+").fullmatch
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


def segments(word: str) -> list[str]:
    return parse(word)[0]


def pack(words: Iterable[str]) -> list[str]:
    """The words with one character for each segment."""
    codes = {symbol: symbol for symbol in SYMBOLS}

    def code(segment: str) -> str:
        return codes.get(segment) or codes.setdefault(segment, chr(128 + len(codes)))

    return [word if _UNMODIFIED(word) else "".join(map(code, segments(word))) for word in words]
