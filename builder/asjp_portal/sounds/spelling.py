"""Whether a file's words are IPA or ASJPcode, decided for the file as a whole."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cache
from typing import NamedTuple

from asjp_portal.settings import TRANSCRIPTIONS
from asjp_portal.sounds import asjpcode, ipa

# Letters and accents that European spellings share with IPA are no sign of it.
_ONLY_IPA = {
    symbol
    for symbol in ipa.ROLES
    if len(symbol) == 1
    and not symbol.isascii()
    and symbol not in "æøœðβθχεγφ"
    and not "\u0300" <= symbol <= "\u0315"
}
# A capital at the start of a word may be mere spelling.
_ASJP_SIGN = re.compile(r'[^ ][ESZCTNXLG~$"*]').search
_ASJP_DIGIT = re.compile("[34578]").search
_TONE_DIGIT = re.compile("[01269]").search
_IS_MISFIT: dict[str, Callable[[str], object]] = {
    "ipa": lambda word: any(map(str.isalpha, ipa.convert(word).unknown)),
    "asjp": lambda word: not asjpcode.is_plainly_valid(word) and asjpcode.parse(word)[1],
}
# Shares of the words: enough to go by, and too many to be slips.
_ENOUGH, _TOO_MANY = 0.05, 0.2


class Spelling(NamedTuple):
    key: str
    reason: str

    def __str__(self) -> str:
        return f"{TRANSCRIPTIONS[self.key]} ({self.reason})"


def decide(
    words: Collection[str],
    source: object,
    said: str | None,
    fail: Callable[[str, str], None],
    heading: str | None = None,
) -> Spelling:
    """`said` is the user's word for it, and `heading` what the name of the words' column promises."""
    distinct = [unicodedata.normalize("NFD", word) for word in dict.fromkeys(words) if word]

    def having(test: Callable[[str], object]) -> list[str]:
        return [word for word in distinct if test(word)]

    many = _TOO_MANY * len(distinct)
    digits_are_sounds = len(having(_TONE_DIGIT)) <= _ENOUGH * len(distinct)
    signs = {
        "ipa": having(_ONLY_IPA.intersection),
        "asjp": having(
            lambda word: (
                (_ASJP_SIGN(word) or (digits_are_sounds and _ASJP_DIGIT(word)))
                and not _IS_MISFIT["asjp"](word)
            )
        ),
    }

    @cache
    def misfits(key: str) -> list[str]:
        return having(_IS_MISFIT[key])

    lost = having(lambda word: "?" in word)
    if (
        said != "asjp"
        and not signs["ipa"]
        and len(lost) > max(1, len(signs["asjp"]), _ENOUGH * len(distinct))
    ):
        fail(
            f"{source}: {len(lost):,} words hold a question mark ({_some(lost)}), as when IPA is saved"
            " without Unicode. Save the original as .xlsx or CSV UTF-8. If ? is the glottal stop, write ʔ.",
            "Symbols",
        )
        return Spelling("ipa", "a guess, to go on checking")
    # The option applies to every source of a run, so it cannot overrule a file that plainly is the other.
    if said and len(misfits(said)) <= _ENOUGH * len(distinct):
        return Spelling(said, "as you said")
    for key, other in ("ipa", "asjp"), ("asjp", "ipa"):
        if len(signs[other]) > _TOO_MANY * max(len(signs[key]), many) or len(misfits(key)) > many:
            continue
        if signs[key] and len(signs[key]) >= _ENOUGH * len(distinct):
            return Spelling(
                key, f"{len(signs[key]):,} of {len(distinct):,} words have symbols that only it uses"
            )
        if heading == key and not said:
            return Spelling(key, "by the name of the column")
    if said:
        return Spelling(said, "as you said")
    if all(signs.values()) and min(map(len, signs.values())) >= _ENOUGH * many:
        cause = f"some words look like IPA ({_some(signs['ipa'])})"
        cause += f" and others like ASJPcode ({_some(signs['asjp'])})"
    elif min(len(misfits(key)) for key in signs) > many:
        cause = f"the words look like ordinary spelling ({_some(misfits('ipa'))}): transcribe them first"
    else:
        cause = f"the words ({_some(distinct)}) could be IPA, ASJPcode or ordinary spelling"
    fail(
        f"{source}: {cause}. If all are IPA, pass --written-in ipa; if all are ASJPcode, --written-in asjp.",
        "Symbols",
    )
    return Spelling(min(signs, key=lambda key: len(misfits(key))), "a guess, to go on checking")


def _some(words: list[str]) -> str:
    return ", ".join(repr(unicodedata.normalize("NFC", word)[:30]) for word in words[:3])
