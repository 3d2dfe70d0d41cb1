"""IPA as segments and as ASJPcode. All phonetic knowledge is in data/ipa.csv, where each symbol has a role.

consonant, vowel  starts a segment; a row of two symbols (ts, n̪) grows out of the row of its first
secondary         adds its letter to the segment (kʰ is kh~)
prenasal          adds its letter to the consonant after it (ⁿd is nd~), or else to the segment before
modifier          adds ASJPcode's * or "
detail            stays in the IPA segment, and has no ASJPcode (length)
tie               makes the consonants on its two sides one segment
tone              is dropped
boundary          is dropped, and ends the segment, as a space does
alias             is another way to type `same_as`
"""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import NamedTuple

from asjp_portal.runtime import resources

_ROWS = resources.table("ipa.csv")

ROLES = {row["ipa"]: row["role"] for row in _ROWS}
_CODES = {row["ipa"]: row["asjp"] for row in _ROWS}
_ALIASES = {row["ipa"]: row["same_as"] for row in _ROWS if row["role"] == "alias"}
_ALIAS = re.compile("|".join(map(re.escape, sorted(_ALIASES, key=len, reverse=True))))
# NFD puts a mark below between a letter and its caron.
_CARON_FIRST = re.compile("([\u0316-\u0333]+)\u030c").sub
# Marks whose sense depends on the sound before them: a curly apostrophe after a sound that can be an
# ejective, and a nasal mark that is a token of its own. The browser is given these patterns.
IN_CONTEXT = [("(?<=[ptʈckqfθsʃʂɕxχɬʷ])’", "ʼ"), (" +(?=\u0303)", "")]


class Conversion(NamedTuple):
    asjpcode: str
    # The IPA segments in NFD, without ties, tone, stress or boundaries.
    segments: list[str]
    # What the table lacks, and marks that belong to no sound.
    unknown: list[str]


@dataclass
class _Segment:
    text: str = ""
    # The table's row for the latest consonant or vowel, while that can still grow into a longer row.
    row: str = ""
    # "consonant" or "vowel"; empty while marks wait for their sound.
    kind: str = ""
    letters: list[str] = field(default_factory=list)
    modifiers: set[str] = field(default_factory=set)
    # Which letter is that consonant or vowel. The database puts modifiers there: k"w~.
    main: int = 0

    @property
    def asjpcode(self) -> str:
        letters = self.letters.copy()
        letters[self.main] += "".join(sorted(self.modifiers))
        first, rest = letters[:3], letters[3:]
        joiner = ("", "~", "$")[len(first) - 1]
        return "".join([*first, joiner, *(f"{letter}~" for letter in rest)])


def convert(word: str) -> Conversion:
    """`word` is running IPA, or segments with spaces between them."""
    symbols = _ALIAS.sub(
        lambda alias: _ALIASES[alias[0]], _CARON_FIRST("\u030c\\1", unicodedata.normalize("NFD", word))
    )
    for pattern, replacement in IN_CONTEXT:
        symbols = re.sub(pattern, replacement, symbols)
    segments = [_Segment()]
    unknown = []
    tied = False
    for position, symbol in enumerate(symbols):
        last = segments[-1]
        role = "boundary" if symbol.isspace() else ROLES.get(symbol)
        if last.row and ROLES.get(last.row + symbol, "alias") != "alias":
            last.row += symbol
            last.text += symbol
            last.letters[-1] = _CODES[last.row]
        elif role is None:
            unknown.append(symbol)
        elif role == "boundary":
            if last.kind:
                segments.append(_Segment())
        elif role not in ("tie", "tone"):
            starts = role in ("consonant", "vowel") and not (tied and role == last.kind == "consonant")
            leads = role == "prenasal" and ROLES.get(symbols[position + 1 : position + 2]) == "consonant"
            if last.kind and (starts or leads):
                segments.append(_Segment())
            _add(segments[-1], symbol, role)
        tied = role == "tie"
    if not segments[-1].kind:
        unknown += segments.pop().text
    return Conversion("".join(each.asjpcode for each in segments), [each.text for each in segments], unknown)


def _add(segment: _Segment, symbol: str, role: str) -> None:
    segment.text += symbol
    if role == "modifier":
        segment.modifiers.add(_CODES[symbol])
    elif role in ("consonant", "vowel"):
        segment.row, segment.kind, segment.main = symbol, role, len(segment.letters)
        segment.letters.append(_CODES[symbol])
    elif role != "detail":
        segment.letters.append(_CODES[symbol])
        segment.row = ""
