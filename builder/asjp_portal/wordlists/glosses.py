"""Which item a gloss means. All knowledge of words is in data/glosses.csv, where an entry is marked:

word   names the item
?word  names the item, unless the list has a clearer gloss for it
~word  names a near equivalent
+word  may qualify the item, or stand beside it after a comma
!word  as a qualifier, changes the meaning; with !* every qualifier does that is not listed

The row `any` holds for all items. The rows of the word classes have the words that may stand before a gloss,
and after + the class's own names. The browser repeats `match_gloss` in glosses.js, on the tables of `RULES`.
"""

import re
import unicodedata
from collections.abc import Collection, Iterable
from difflib import SequenceMatcher
from functools import lru_cache

from asjp_portal.runtime import resources
from asjp_portal.wordlists.items import AMBIGUOUS, EXACT, NEAR, QUALIFIED, WORD_CLASSES, Match

_ROWS = {row.pop("item"): row for row in resources.table("glosses.csv")}
LANGUAGES = tuple(_ROWS["any"])
ENGLISH = LANGUAGES[0]

_TIDYING = [
    ("[’‘`ʼ]", "'"),
    ('[*._!?¿¡"“”…=#†‡§^]', " "),
    # Quotes around a gloss, and the hyphen of a bound form.
    (r"(?:^|(?<=[ (/]))['-]+(?=[^ ])|(?<=[^ l])['-]+(?=$|[ ,;)/])|(?<=[^ ]l)['-]+(?=$|[,;)/])", ""),
    ("^to-", "to "),
    (r"\s*[(\[{<【]\s*", " ("),
    (r"\s*[)\]}>】]", ")"),
    ("、", ","),
    (r"\bl'\s*", "l' "),
    (r"\s+", " "),
    (r"\bto be\b", "be"),
    # Qualifiers without their brackets: "fly v.", "bark of tree".
    (r"(?<=[^,;/ ]) (?=(?:n|v|vb|vi|vt|adj|noun|verb|pron|pronoun|num|sg|thing) ?$|of [^()]*$)", " ("),
]
_PATTERNS = {
    "numbering": r"^[0-9]+[a-z]?[ ):-]+|(?<=[^ 0-9]{2}) ?[0-9]$| \([0-9]\)$",
    "qualifier": r"\(([^()]*)\)?",
    # What follows these is what the gloss does not mean.
    "contrast": r"(?:^| )(?:not|rather than|as oppos\S+|vs|versus|cf|no|pas|não|nicht|не|bukan) .*",
    "alternative": r" ?[/,;:] ?| (?:or|o|ou|oder|или|atau|-) ",
    # "Leech, water" is a leech, but "sun/day" is the sun too.
    "inversion": "[,:]| - ",
    "word": "[^ ,;:/+&~()-]+",
}
_NUMBERING, _QUALIFIER, _CONTRAST, _ALTERNATIVE, _INVERSION, _WORD = map(re.compile, _PATTERNS.values())
_LONGEST_GLOSS = 120
_PRONOUNS = 1, 2, 3
# Fewer matches may be chance, as Dutch "hand" and "water" are.
_ENOUGH_FOR_LANGUAGE = 5
# Only the first labels of an item are likely to be meant by a misspelling.
_USUAL_LABELS, _LEAST_LIKENESS = 2, 0.7


@lru_cache(maxsize=10_000)
def _plain(gloss: str) -> str:
    text = unicodedata.normalize("NFKC", gloss).lower()
    for pattern, replacement in _TIDYING:
        text = re.sub(pattern, replacement, text)
    return text.strip()


def without_accents(text: str) -> str:
    return unicodedata.normalize("NFC", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text)))


def _entries(row: str, marks: Collection[str], languages: Iterable[str] = LANGUAGES) -> list[str]:
    entries = [entry for language in languages for entry in _ROWS[row][language].split("|") if entry]
    marked = [(entry[0], entry[1:]) if entry[0] in "?~+!" else ("", entry) for entry in entries]
    return [text.lower() for mark, text in marked if mark in marks]


def _labels(language: str) -> dict[str, Match]:
    labels = {
        label: Match(item, fit)
        for mark, fit in (("~", NEAR), ("?", AMBIGUOUS), ("", EXACT))
        for item in WORD_CLASSES
        for label in _entries(str(item), [mark], [language])
    }
    return {without_accents(label): match for label, match in labels.items()} | labels


_CLASSES = "noun", "verb", "other"
_LABELS = {language: _labels(language) for language in LANGUAGES}
_LEADS = {
    language: [(f"{lead} ", kind) for kind in _CLASSES for lead in _entries(kind, [""], [language])]
    for language in LANGUAGES
}
_CLASS_NAMES = {name: kind for kind in _CLASSES for name in _entries(kind, ["+"])}
_HARMLESS = {row: sorted(set(_entries(row, ["", "?", "~", "+"]))) for row in _ROWS if row not in _CLASSES}
_CHANGING = {row: _entries(row, ["!"]) for row in _HARMLESS}

RULES = {
    "labels": _LABELS,
    "leads": _LEADS,
    "classes": WORD_CLASSES,
    "classNames": _CLASS_NAMES,
    "harmless": _HARMLESS,
    "changing": _CHANGING,
    "tidying": _TIDYING,
    "patterns": _PATTERNS,
    "pronouns": _PRONOUNS,
    "longest": _LONGEST_GLOSS,
    "enough": _ENOUGH_FOR_LANGUAGE,
    "fits": {"exact": EXACT, "qualified": QUALIFIED, "ambiguous": AMBIGUOUS, "near": NEAR},
}


@lru_cache(maxsize=100_000)
def match_gloss(gloss: str, language: str = ENGLISH) -> Match | None:
    if len(gloss) > _LONGEST_GLOSS:
        return None
    plain = _plain(gloss)
    if found := _named(plain, language):
        return found
    plain = _NUMBERING.sub("", plain)
    if found := _named(plain, language):
        return found
    qualifiers = _QUALIFIER.findall(plain)
    head = " ".join(_QUALIFIER.sub(" ", plain).split())
    found = _named(head, language) or _pronoun(head, language) or _among_alternatives(head, language)
    words = [word for each in qualifiers for word in _WORD.findall(_CONTRAST.sub("", each))]
    return found and _qualified(found, words)


def _named(text: str, language: str) -> Match | None:
    """A label of the table, perhaps after a word such as "to" or "the" that fits the item's class."""
    labels = _LABELS[language]
    if text in labels:
        return labels[text]
    for lead, kind in _LEADS[language]:
        found = labels.get(text[len(lead) :]) if text.startswith(lead) else None
        if found and WORD_CLASSES[found.item] == kind:
            return _with_class(found)
    return None


def _with_class(found: Match) -> Match:
    """Its word class settles a homonym, but not the number of "you"."""
    return Match(found.item, EXACT) if found.fit == AMBIGUOUS and found.item not in _PRONOUNS else found


def _pronoun(text: str, language: str) -> Match | None:
    """Pronouns take their qualifiers without brackets, too: "we incl"."""
    words = _WORD.findall(text)
    for length in range(len(words) - 1, 0, -1):
        found = _LABELS[language].get(" ".join(words[:length]))
        if found and found.item in _PRONOUNS:
            rest = words[length:]
            # "You and I" is neither.
            is_other = any(_LABELS[language].get(word, found).item != found.item for word in rest[1:])
            return None if is_other else _qualified(found, rest)
    return None


def _among_alternatives(text: str, language: str) -> Match | None:
    parts = [part for part in _ALTERNATIVE.split(text) if part]
    named = [_named(part, language) for part in parts]
    first = next(filter(None, named), None)
    if not first:
        return None
    others = [part for part, found in zip(parts, named, strict=True) if not found or found.item != first.item]
    if not others:
        return min(filter(None, named))
    words = [word for part in others for word in _WORD.findall(part)]
    names_another = any(found and found.item != first.item for found in named)
    if (names_another or _INVERSION.search(text)) and not all(_is_known(first.item, word) for word in words):
        return None
    return _qualified(Match(first.item, NEAR), words)


def _is_known(item: int, word: str) -> bool:
    is_own_class = _CLASS_NAMES.get(word) == WORD_CLASSES[item]
    return is_own_class or word in _HARMLESS[str(item)] or word in _HARMLESS["any"]


def _qualified(found: Match, words: list[str]) -> Match | None:
    item, own_class = found.item, WORD_CLASSES[found.item]
    if all(_CLASS_NAMES.get(word) == own_class for word in words):
        return _with_class(found) if words else found
    changing = _CHANGING[str(item)]
    unknown = [word for word in words if not _is_known(item, word)]
    if not unknown:
        return Match(item, NEAR if found.fit == NEAR else QUALIFIED)
    # In a phrase, "to" or "n" need not name a class.
    is_other_class = words[0] in unknown and words[0] in _CLASS_NAMES
    if is_other_class or "*" in changing or {*unknown} & {*changing, *_CHANGING["any"]}:
        return None
    return Match(item, NEAR)


def items_named(glosses: Iterable[str], language: str) -> set[int]:
    """Numbers are left out, since they may only count the rows."""
    found = (match_gloss(gloss, language) for gloss in glosses if not gloss.isdecimal())
    return {match.item for match in found if match}


def language_of(glosses: Iterable[str], default: str = ENGLISH) -> str:
    """For all the glosses of a list at once, since Indonesian "air" is water."""
    distinct = set(glosses) - {""}
    counts = {language: len(items_named(distinct, language)) for language in (default, *LANGUAGES)}
    best = max(counts, key=counts.__getitem__)
    return best if counts[best] >= min(_ENOUGH_FOR_LANGUAGE, len(distinct) / 2) else default


def item_named(gloss: str, language: str = ENGLISH) -> int | None:
    match = match_gloss(gloss, language)
    return match.item if match else None


def closest(item: int, candidates: Iterable[tuple[str, str]]) -> str:
    """Of glosses with their languages, the one most like a name of the item, or "" if none is like it."""
    best, most = "", _LEAST_LIKENESS
    for gloss, language in candidates:
        plain = _plain(gloss[:_LONGEST_GLOSS])
        for rank, label in enumerate(_entries(str(item), ["", "?", "~"], [language])):
            if label in _WORD.findall(plain):
                likeness = 1 + len(label) / len(plain)
            elif rank < _USUAL_LABELS and abs(len(label) - len(plain)) <= len(label) / 2:
                likeness = SequenceMatcher(None, label, plain).ratio()
            else:
                continue
            if likeness > most:
                best, most = gloss, likeness
    return best
