"""A cell as people type it, in a table, in CLDF or in the browser.

The browser is given these patterns, so they must be JavaScript's too. It repeats `words_in` in cells.js.
"""

import re
import unicodedata
from collections.abc import Collection
from typing import NamedTuple

from asjp_portal.sounds import spelling
from asjp_portal.wordlists import words

_SAYS_NOTHING = (
    r"x{3,}|n[./] ?a\.?|#n/a|n\.d\.|s/d|k\.a\.|no (?:data|entry|word|form|term|response)|missing|unknown"
    r"|not (?:known|attested|elicited|found|available|recorded|collected)|sin datos?|sem dados?"
    r"|pas de données|keine (?:angabe|daten)|нет данных|нет|tidak ada data|[无無缺]"
)
_LABELS = "sg|sing|pl|du|m|f|masc|fem|neut|n|v|adj|tr|intr|incl|excl|arch|obs|coll"
PATTERNS = {
    # What people, R and spreadsheets write for nothing. "na", "nan", "NaN" and "None" are words.
    "placeholder": r"^(?:NA|NULL|\\N|[-–—−?_.…∅*/]+)$",
    # In any letter case.
    "saysNothing": f"^(?:{_SAYS_NOTHING})$",
    "aside": "|".join(
        [
            r"\((?:[^()]|\([^()]*\))*(?:\)|$)|\{[^{}]*\}|<[^<> ][^<>]*>|⟨[^⟩]*⟩|“[^”]*”|„[^“”]*[“”]|«[^»]*»",
            r"""(?<=\s)(?:‘[^‘]*’|'[^']+'|"[^"]+")(?![^\s,;])""",
            r"\s(?:[<>←→=–—]|//|cf\.|lit\.|e\.g\.)\s[^;\n]*",
            rf"(?<=\s)(?:{_LABELS})\.(?![^\s,;])|^(?:sg|pl)[.:]\s|\s\?+(?![^\s,;])",
        ]
    ),
    "enclosed": r"(^|[,;%\n]|\s[~/]\s|\sor\s) *(?:/([^/ ][^/]*)/|\[([^\[\]]*)\])",
    # A second transcription of the same word, or a note.
    "afterword": r"\[[^\[\]]*\]|\s/[^/ ][^/]*/(?![^\s,;])",
    # Numbers before synonyms, and the star of a reconstruction.
    "prefix": r"^1[.)]\s+|(?:^|(?<=[\s%,]))\*+(?=[^\s,])",
    "separator": r",?\s*[\n\t]|[;/\\、]|\s(?:[~∼≈&|]|or|oder|atau|или)\s|[,;]?\s[2-5][.)]\s|或",
    # In ASJPcode a tilde is a modifier. In IPA it parts variants, unless it may mark a nasal vowel.
    "variants": r"(?<=[^\s,~]{3})~(?=[^\s,~]{3})|(?<=[^aeiouɛɔəɑ\s,~])~(?=[^\s,~]{2})",
    "speltAndSounded": r"(?:^|(?<=[,;%]) *)([^\s,;%/\[][^,;/\[]*?)\s+(\[[^\[\]]+\]|/[^/ ][^/]*/)",
}
_COMPILED = {name: re.compile(pattern) for name, pattern in PATTERNS.items()}
_SAYS_NOTHING_IN_ANY_CASE = re.compile(PATTERNS["saysNothing"], re.IGNORECASE)
# Invisible characters go, and full-width ones become ASCII. NFKC would also turn ʰ into h.
_PLAIN: dict[int, int | None] = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_PLAIN |= {code + 0xFEE0: code for code in range(0x21, 0x7F)}


class Cell(NamedTuple):
    # Each with whether it is marked as a loan.
    words: list[tuple[str, bool]]
    remarks: list[str]


def tidy(text: str) -> str:
    if not text.isascii():
        text = re.sub(r"[^\S\n\t]", " ", unicodedata.normalize("NFC", text.translate(_PLAIN)))
    return text.strip()


def is_placeholder(text: str) -> bool:
    return bool(_COMPILED["placeholder"].match(text) or _SAYS_NOTHING_IN_ANY_CASE.match(text))


def words_in(cell: str) -> Cell:
    if is_placeholder(cell):
        return Cell([], [])
    if cell.isalnum() and "或" not in cell:
        return Cell([(cell, False)], [])
    remarks = []

    def set_aside(match: re.Match[str]) -> str:
        remarks.append(match[0].strip())
        return ""

    text = _COMPILED["aside"].sub(set_aside, cell).strip()
    text = _COMPILED["enclosed"].sub(r"\1\2\3", text)
    text = _COMPILED["prefix"].sub("", _COMPILED["afterword"].sub(set_aside, text))
    found = words.synonyms_in("" if is_placeholder(text.strip()) else _COMPILED["separator"].sub(",", text))
    kept = [(" ".join(word.split()), loan) for word, loan in found if not is_placeholder(word)]
    return Cell([each for each in kept if each[0] or not remarks], remarks)


def words_in_segments(cell: str) -> Cell:
    """Lexibank and EDICTOR write `grapheme/sound` where the source's symbol is not IPA."""
    sounds = " ".join(token.rpartition("/")[2] for token in cell.split()) if "/" in cell else cell
    return Cell([] if is_placeholder(cell) else list(words.synonyms_in(sounds.replace(";", ","))), [])


def variants_of(ipa: str) -> list[str]:
    return _COMPILED["variants"].split(ipa) if "~" in ipa else [ipa]


def are_spelt_and_sounded(cells: Collection[str]) -> bool:
    """Whether a list's cells are like "szem [sɛm]", with the word in the brackets and not before them."""
    pairs = [found for cell in cells if " " in cell and (found := _COMPILED["speltAndSounded"].search(cell))]
    before, inside = (sum(spelling.has_ipa_sign(pair[part]) for pair in pairs) for part in (1, 2))
    return 2 * len(pairs) > len(cells) and inside > 2 * before


def sounded(cell: str) -> str:
    return _COMPILED["speltAndSounded"].sub(r"\2", cell)
