"""What a list is written in, by its own evidence: IPA, ASJPcode, Americanist or ordinary spelling."""

import re
import unicodedata
from collections.abc import Collection
from functools import cached_property, lru_cache
from typing import NamedTuple

from asjp_portal.settings import NOTATIONS
from asjp_portal.sounds import americanist, asjpcode, ipa

# Letters and accents that common spellings share with IPA are no sign of it.
_ONLY_IPA = [
    symbol
    for symbol in ipa.ROLES
    if len(symbol) == 1
    and not symbol.isascii()
    and symbol not in "æøœðβθχεγφłәӕөӡԑ·ʼ\u0323\u0327\u0328\u0331"
    and not "\u0300" <= symbol <= "\u0315"
]
# For words in NFD. The browser is given these, and repeats `Evidence.shows`.
PATTERNS = {
    # A Cyrillic schwa is a look-alike only beside Latin letters.
    "ipa": f"[{''.join(_ONLY_IPA)}]|[a-z][әӕөӡԑʼ]",
    # A capital at the start of a word may be mere spelling.
    "asjp": '[^ ][ESZCTNXLG~$"*]',
    "asjpDigit": "[34578]",
    "toneDigit": "[01269]",
    "digraph": r"(?:[cstpgz]h|sz|c[szk]|zs|qu|ng|([b-df-hj-np-tv-z])\1)(?![~$])",
}
# Shares of a list's words: enough to go by, and too many to be slips.
ENOUGH, TOO_MANY = 0.05, 0.2
_IPA_SIGN, _ASJP_SIGN, _ASJP_DIGIT, _TONE_DIGIT, _DIGRAPH = (
    re.compile(each).search for each in PATTERNS.values()
)
_DIFFERS = re.compile("[cjy]|[^ a-z]").search


class Spelling(NamedTuple):
    # One of `NOTATIONS`, or "" if there is no telling.
    key: str
    # The evidence, or the cause of the doubt. Only the latter quotes words.
    reason: str

    def __str__(self) -> str:
        return f"{NOTATIONS[self.key]} ({self.reason})"


@lru_cache(maxsize=100_000)
def _misfits_ipa(word: str) -> bool:
    return any(map(str.isalpha, ipa.convert(word).unknown))


def _misfits_asjp(word: str) -> bool:
    return not asjpcode.is_plainly_valid(word) and bool(asjpcode.parse(word)[1])


def has_ipa_sign(text: str) -> bool:
    return not text.isascii() and bool(_IPA_SIGN(unicodedata.normalize("NFD", text)))


def share_transcribed(cells: Collection[str]) -> float:
    """The share of the filled cells with a sign of IPA or ASJPcode, by which words differ from other text."""
    filled = [cell for cell in cells if cell]
    signs = sum(
        has_ipa_sign(cell)
        or bool(
            (_ASJP_SIGN(cell) or _ASJP_DIGIT(cell))
            and not cell.isdecimal()
            and not _misfits_asjp(re.sub("[,%]", " ", cell))
        )
        for cell in filled
    )
    return signs / max(len(filled), 1)


class Evidence:
    """The distinct words of one list, and which of them speak for or against each notation."""

    def __init__(self, words: Collection[str]) -> None:
        self.words = [unicodedata.normalize("NFD", word) for word in dict.fromkeys(words) if word]
        digits_are_sounds = self.are_few(list(filter(_TONE_DIGIT, self.words)))
        signed = (
            word for word in self.words if _ASJP_SIGN(word) or (digits_are_sounds and _ASJP_DIGIT(word))
        )
        self.signs = {
            "ipa": list(filter(_IPA_SIGN, self.words)),
            "asjp": [word for word in signed if not _misfits_asjp(word)],
        }

    def misfits(self, key: str) -> list[str]:
        return list(filter(_misfits_asjp if key == "asjp" else _misfits_ipa, self.words))

    def are_few(self, some: list[str], share: float = ENOUGH) -> bool:
        return len(some) <= share * len(self.words)

    def allows(self, key: str) -> bool:
        other = self.signs["ipa" if key == "asjp" else "asjp"]
        few_others = len(other) <= TOO_MANY * max(len(self.signs[key]), TOO_MANY * len(self.words))
        return few_others and self.are_few(self.misfits(key), TOO_MANY)

    @cached_property
    def shows(self) -> str:
        """The notation that the words show by themselves: "ipa", "asjp" or ""."""
        for key, signs in self.signs.items():
            if signs and len(signs) >= ENOUGH * len(self.words) and self.allows(key):
                return key
        return ""

    def fits_beside(self, key: str) -> bool:
        """Whether a list with too few signs may be taken for what the file's other lists are."""
        spelt = list(filter(_DIGRAPH, self.words))
        if not (self.allows(key) and self.are_few(self.misfits(key)) and self.are_few(spelt, TOO_MANY / 2)):
            return False
        # ASJPcode is made of plain letters, but IPA without one sign must not depend on its c, j or y.
        return key == "asjp" or bool(self.signs[key]) or not any(map(_DIFFERS, self.words))


def decide(evidence: Evidence, said: str | None, promised: str, others: str) -> Spelling:
    """`said` is the user's word for it, `promised` a heading's, and `others` what other lists show."""
    words, signs = evidence.words, evidence.signs
    lost = [word for word in words if "?" in word]
    if said != "asjp" and not signs["ipa"] and len(lost) > max(1, len(signs["asjp"]), ENOUGH * len(words)):
        return Spelling(
            "",
            f"{len(lost):,} words hold a question mark ({_some(lost)}), as when IPA is saved without Unicode."
            " Save the original as .xlsx or CSV UTF-8; if ? is the glottal stop, write ʔ",
        )
    # The option applies to every source of a run, so it cannot overrule a list that plainly is otherwise.
    if said and evidence.are_few(evidence.misfits(said)):
        return Spelling(said, "as you said")
    if key := evidence.shows:
        found = Spelling(key, f"{len(signs[key]):,} of {len(words):,} words have symbols that only it uses")
    elif said:
        return Spelling(said, "as you said")
    elif promised and evidence.allows("asjp" if promised == "asjp" else "ipa"):
        found = Spelling(promised, "by its heading")
    elif others and evidence.fits_beside(others):
        found = Spelling(others, "as the file's other lists are, with no sign against it")
    else:
        return Spelling("", _doubt(evidence))
    if found.key == "ipa" and promised == "americanist":
        return Spelling(promised, "by its heading")
    if found.key == "ipa" and said != "ipa" and americanist.y_is_glide(words):
        return Spelling("americanist", "IPA letters, with y where a glide stands and not where a vowel does")
    return found


def _doubt(evidence: Evidence) -> str:
    signs = evidence.signs
    if all(signs.values()):
        in_ipa, in_asjpcode = map(_some, signs.values())
        return f"some words look like IPA ({in_ipa}) and others like ASJPcode ({in_asjpcode})"
    if not any(evidence.are_few(evidence.misfits(key), TOO_MANY) for key in signs):
        return (
            f"the words look like ordinary spelling ({_some(evidence.misfits('ipa'))}): transcribe them first"
        )
    return f"the words ({_some(evidence.words)}) could be IPA, ASJPcode or ordinary spelling"


def _some(words: list[str]) -> str:
    return ", ".join(repr(unicodedata.normalize("NFC", word)[:30]) for word in words[:3])
