"""The table of words: building it from cells, and checking its symbols."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import asjpcode, ipa, tone
from asjp_portal.sounds.asjpcode import LOAN_MARK
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import STRICT, Doculect, Notice, Reading, Wordlists

# A row a word, with the synonyms in their given order.
SCHEMA = {
    "list": "int32",  # its index among the lists
    "item": "int32",  # its key among the glosses
    "form": "category",  # ASJPcode
    "typed": "category",  # as the source has it; beside segments, its form, which may be ordinary spelling
    "ipa": "category",  # with its tone and stress, or blank
    "segments": "category",  # that IPA as it is compared, with spaces between the segments
    "loan": "bool",
    "rank": "int32",  # among its synonyms, from 0
    "cognate_set": "category",  # the source's own, within the item; partial ones have spaces between
}
# What a reader gathers.
COLUMNS = ["list", "item", "form", "loan", "line"]
# A word that is kept is published as it is written, so only then may a public notice quote it.
_NO_SOUND = "left out a word with no sound that can be read"


def synonyms_in(cell: str) -> Iterator[tuple[str, bool]]:
    """The words of one item, each with whether it is marked as a loan."""
    for written in cell.rstrip(", \t").split(",") if cell.strip(", \t") else ():
        word = written.strip()
        # An empty word between two commas takes a synonym's place, as in the official program.
        if word != asjpcode.MISSING:
            yield word.lstrip(asjpcode.LOAN_MARK + " "), word.startswith(asjpcode.LOAN_MARK)


def checked(
    words: pd.DataFrame,
    lists: list[Doculect],
    place_of_line: Callable[[int], str],
    glosses: Mapping[int, str] = GLOSSES,
    reading: Reading = STRICT,
) -> tuple[pd.DataFrame, list[Notice]]:
    """Report ignored symbols and drop what leaves no word. `words` has `COLUMNS`."""
    words = words.astype({"list": "int32", "item": "int32", "form": "category", "loan": "bool"})
    forms = words["form"].cat.categories.tolist()
    suspects = [code for code, valid in enumerate(map(asjpcode.is_plainly_valid, forms)) if not valid]
    codes = words["form"].cat.codes
    rows = np.flatnonzero(np.isin(codes, suspects))
    keep = np.ones(len(words), bool)
    notices = []
    doubtful = words.iloc[rows].assign(form=codes.to_numpy()[rows])[COLUMNS].values
    for row, (index, item, code, _, line) in zip(rows, doubtful, strict=True):
        form = forms[code]
        segments, ignored = asjpcode.parse(form)
        subject = place_of_line(line), lists[index].id, glosses.get(item, "")
        if len(segments) > asjpcode.MAX_SEGMENTS:
            message = f"a word of {len(segments)} segments; the limit is {asjpcode.MAX_SEGMENTS}."
            reading.fail(str(Notice(*subject, message)), "Symbols")
        keep[row] = "".join(segments) not in ("", asjpcode.MISSING)
        if not form:
            notices.append(
                Notice(
                    *subject,
                    "an empty word, which takes the place of a synonym",
                    "Symbols",
                    "Remove the extra comma.",
                ).declared_public()
            )
        elif ignored:
            message = f"ignored {''.join(ignored)!r} in {form!r}: not valid ASJPcode"
            public = message if keep[row] else _NO_SOUND
            notices.append(Notice(*subject, message, *_advice(ignored), is_error=True, public=public))
    if "rank" not in words:
        words["rank"] = words.groupby(["list", "item"]).cumcount()
    if "typed" not in words:
        words["typed"] = words["form"]
    for name in {"ipa", "segments", "cognate_set"}.difference(words.columns):
        words[name] = pd.Categorical.from_codes(np.zeros(len(words), np.int8), pd.Index([""]))
    kept = words[list(SCHEMA)] if keep.all() else words.loc[keep, list(SCHEMA)]
    return kept.astype(SCHEMA).reset_index(drop=True), notices


def _advice(ignored: list[str]) -> tuple[str, str]:
    if set(ignored) <= asjpcode.MODIFIER_SPANS.keys():
        return "Modifiers", 'Put * and " after one sound, ~ after two and $ after three.'
    return "Symbols", f"Use only the symbols {asjpcode.SYMBOLS}, in that letter case."


def from_ipa(
    words: pd.DataFrame,
    lists: list[Doculect],
    place_of_line: Callable[[int], str],
    glosses: Mapping[int, str],
) -> tuple[pd.DataFrame, list[Notice]]:
    """Words in IPA, made ready for `checked`. They keep that spelling beside the ASJPcode."""
    written = words["form"].astype(object)
    conversions = {word: ipa.convert(word) for word in written.unique()}
    flawed = [word for word, each in conversions.items() if each.unknown or not each.segments]
    notices = []
    for index, item, word, _, line in words[written.isin(flawed)][COLUMNS].values:
        subject = place_of_line(line), lists[index].id, glosses[item]
        if unknown := conversions[word].unknown:
            named = ", ".join(f"{symbol!r} (U+{ord(symbol):04X})" for symbol in dict.fromkeys(unknown))
            remedy = "Write the sound in IPA: ʼ marks an ejective, ˈ stress, and ʔ is the glottal stop."
            message = f"ignored {named} in {word!r}: not IPA"
            public = message if conversions[word].asjpcode else _NO_SOUND
            notices.append(Notice(*subject, message, "Symbols", remedy, is_error=True, public=public))
        else:
            message = f"{word!r} has no sound, and is left out"
            notices.append(Notice(*subject, message, "Symbols", "Remove it.", public=_NO_SOUND))
    codes = written.map({word: each.asjpcode for word, each in conversions.items()})
    return with_ipa(words, written, conversions).assign(form=codes)[codes != ""], notices


def with_ipa(
    words: pd.DataFrame, written: "pd.Series[Any]", conversions: Mapping[str, ipa.Conversion]
) -> pd.DataFrame:
    spaced = {word: " ".join(each.segments) for word, each in conversions.items()}
    return words.assign(ipa=written, segments=written.map(spaced))


def with_tones(wordlists: Wordlists) -> Wordlists:
    """With each tone among the segments that are compared."""
    written = wordlists.words["ipa"].astype(object)
    segments = {word: tone.segments_with_tone(word) for word in written.unique()}
    for word, found in segments.items():
        if len(found) > asjpcode.MAX_SEGMENTS:
            raise UserError(
                f"{word!r} has {len(found)} segments with its tones; the limit is {asjpcode.MAX_SEGMENTS}."
            )
    spaced = written.map({word: " ".join(found) for word, found in segments.items()})
    return replace(wordlists, words=wordlists.words.assign(segments=spaced.astype("category")))


def cells_by_list(words: pd.DataFrame, column: str, lists: int) -> list[dict[int, str]]:
    """A word that the reader had to drop leaves an empty place, so the same synonyms count as before."""
    slots: list[dict[int, list[str]]] = [{} for _ in range(lists)]
    columns = (words[name].tolist() for name in ("list", "item", column, "loan", "rank"))
    for index, item, form, loan, rank in zip(*columns, strict=True):
        synonyms = slots[index].setdefault(item, [])
        synonyms += [""] * (rank - len(synonyms)) + [LOAN_MARK * loan + form]
    return [{item: ", ".join(synonyms) for item, synonyms in each.items()} for each in slots]
