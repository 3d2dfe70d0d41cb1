"""The letters that mean one sound in IPA and another in Americanist and like notations: y, j and c.

Letters of their own, such as š, are aliases in data/ipa.csv. The browser is given these patterns.
"""

import re
import unicodedata
from collections.abc import Collection

from asjp_portal.sounds import ipa

_VOWEL = (
    "[" + "".join(symbol for symbol, role in ipa.ROLES.items() if role == "vowel" and symbol != "y") + "ǝәε]"
)
_MARKS = "[\u0300-\u036fːˑ:]*"
_CARON = "[\u0316-\u0333]*\u030c"
# For words in NFD, a line each.
PATTERNS = {
    "letter": f"[sczj]{_CARON}|ƛ",
    "beforeVowel": f"y{_VOWEL}",
    "onset": f"(?:^|[\\s.ˈ-]|{_VOWEL}{_MARKS})y{_VOWEL}",
    "nucleus": f"(?:^|\\s|(?!{_VOWEL})[^\\s\u0300-\u036fːˑ:][\u0300-\u036f]*)y(?!{_VOWEL}|y)",
    "plainJ": f"j(?!{_CARON})",
    "affricateJ": "d[\u0361\u035c]?(?:ʒ|z\u030c)|[ʤɟ]|[jʒ]\u030c",
    "plainC": f"c(?!{_CARON}|\u0327)",
    "hacekC": f"c{_CARON}",
}
# A glide may stand between consonants now and then, as in a doubled y or at a word's end.
GLIDES_FOR_A_NUCLEUS = 4


def _counts(words: Collection[str]) -> dict[str, int]:
    text = unicodedata.normalize("NFD", "\n".join(words))
    return {name: len(re.findall(pattern, text)) for name, pattern in PATTERNS.items()}


def y_is_glide(words: Collection[str]) -> bool:
    """By where y stands in the words of one list: a vowel would be found between consonants too."""
    found = _counts(words)
    if found["letter"] and not found["nucleus"] and not found["plainJ"]:
        return any("y" in word for word in words)
    if found["beforeVowel"] <= GLIDES_FOR_A_NUCLEUS * found["nucleus"]:
        return False
    if found["plainJ"]:
        return found["onset"] >= 2
    return bool(found["letter"] or found["onset"] or found["beforeVowel"] >= 2)


def respellings(words: Collection[str], with_glide: bool) -> list[tuple[str, str]]:
    """Patterns and their IPA, in order. Beside y, j is the affricate unless that has another sign."""
    found, changes = _counts(words), []
    if found["hacekC"] and found["plainC"]:
        changes.append((PATTERNS["plainC"], "ts"))
    if with_glide and found["plainJ"] and not found["affricateJ"]:
        changes.append((PATTERNS["plainJ"], "dʒ"))
    return [*changes, ("y", "j")] if with_glide else changes


def respelt(word: str, changes: list[tuple[str, str]]) -> str:
    text = unicodedata.normalize("NFD", word)
    for pattern, sound in changes:
        text = re.sub(pattern, sound, text)
    return unicodedata.normalize("NFC", text)
