"""Tones as segments of their own, so that another tone is one edit, however it is written."""

import re
import unicodedata
from collections import defaultdict

from asjp_portal.sounds import ipa

# Tone letters, and digits in any position, are all compared as raised digits.
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
SAME_AS = {
    **dict(zip("0123456789", _RAISED, strict=True)),
    **dict(zip("₀₁₂₃₄₅₆₇₈₉", _RAISED, strict=True)),
    **dict(zip("˩˨˧˦˥", _RAISED[1:6], strict=True)),
}
_ACCENTS = "".join(symbol for symbol, role in ipa.ROLES.items() if role == "tone")
# The second group is an accent. The browser is given this pattern.
PATTERN = f"([{''.join(SAME_AS)}{_RAISED}⁻ꜛꜜ]+)|([{_ACCENTS}])"
# What an accent stands on, once it is apart from its vowel.
CARRIER = "◌"


def segments_with_tone(word: str) -> list[str]:
    """Each tone follows the sound that it is written on or after."""
    word = unicodedata.normalize("NFD", word)
    tones: dict[int, str] = defaultdict(str)
    for found in re.finditer(PATTERN, word):
        before = ipa.convert(word[: found.start()]).segments
        if found[1]:
            tones[len(before)] += "".join(SAME_AS.get(symbol, symbol) for symbol in found[1])
        # The accent of š or ń makes another sound, and is no tone.
        elif ipa.convert(word[: found.end()]).segments == before:
            tones[len(before)] = (tones[len(before)] or CARRIER) + found[2]
    segments = ipa.convert(word).segments
    for place in sorted(tones, reverse=True):
        segments.insert(place, tones[place])
    return segments
