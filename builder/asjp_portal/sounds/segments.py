"""Words as the segments that are compared, from either column of the table of words."""

import re
from collections.abc import Iterable
from typing import Literal

from asjp_portal.sounds import asjpcode

# `form` is ASJPcode, and `segments` IPA with spaces between its segments.
Column = Literal["form", "segments"]

_UNMODIFIED = re.compile(f"[{asjpcode.SYMBOLS}]+").fullmatch


def split(word: str, column: Column) -> list[str]:
    return word.split() if column == "segments" else asjpcode.segments(word)


def pack(words: Iterable[str], column: Column) -> tuple[list[str], dict[str, str]]:
    """The words with one character for each segment, and each segment's character."""
    codes = {symbol: symbol for symbol in asjpcode.SYMBOLS}

    def code(segment: str) -> str:
        return codes.get(segment) or codes.setdefault(segment, chr(0x100 + len(codes)))

    return [word if _UNMODIFIED(word) else "".join(map(code, split(word, column))) for word in words], codes
