"""Which words count, and which lists enter matrices and trees."""

import hashlib
from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from builder.errors import UserError
from builder.wordlists import asjpcode, ipa, item_choice
from builder.wordlists.model import Doculect, Wordlists
from builder.wordlists.omissions import Omission, as_lines, omissions
from builder.wordlists.settings import Overrides, Settings


@dataclass(frozen=True)
class Selection:
    wordlists: Wordlists
    settings: Settings
    # For each row of `wordlists.words`, whether it is compared.
    counted: NDArray[np.bool_]
    # For each list, the items that keep a word, and why it is left out ("" if it is not).
    attested: NDArray[np.intp]
    reasons: list[str]

    @cached_property
    def words(self) -> pd.DataFrame:
        return self.wordlists.words[self.counted]

    def words_of(self, lists: NDArray[np.intp]) -> pd.DataFrame:
        """Sorted by list, with the lists numbered by their position in `lists`."""
        order, start = self._by_list
        counts = start[lists + 1] - start[lists]
        owner = np.repeat(np.arange(len(lists)), counts)
        rows = np.arange(len(owner)) + (start[lists + 1] - np.cumsum(counts))[owner]
        return self.words.take(order[rows]).assign(list=owner)

    @cached_property
    def _by_list(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows of `words` in the order of the lists, and where each list starts among them."""
        owners = self.words["list"].to_numpy()
        counts = np.bincount(owners, minlength=len(self.wordlists.lists))
        return np.argsort(owners, kind="stable"), np.append(0, np.cumsum(counts))

    def segments(self, form: str) -> list[str]:
        """What is compared of a word in the column `form`."""
        return form.split() if self.settings.transcription == "ipa" else asjpcode.segments(form)

    @property
    def used(self) -> NDArray[np.intp]:
        return np.flatnonzero([not reason for reason in self.reasons])

    def used_among(self, lists: list[int]) -> NDArray[np.intp]:
        return np.array([index for index in lists if not self.reasons[index]], np.intp)

    @property
    def left_out(self) -> dict[str, int]:
        return dict(Counter(filter(None, self.reasons)).most_common())

    @property
    def omissions(self) -> list[Omission]:
        """What was asked for by ID, code or name, and is left out."""
        ids = (each.id for each in self.wordlists.lists)
        return omissions(self.wordlists.asked, dict(zip(ids, self.reasons, strict=True)))

    def content(self) -> tuple[object, ...]:
        """Everything that it holds, in a form whose repr shows all of it."""
        parts = dict(vars(self.wordlists))
        words = parts.pop("words")
        return self.settings, parts, words.columns.tolist(), content_of_table(words)

    def ids(self, indices: NDArray[np.intp]) -> list[str]:
        return [self.wordlists.lists[index].id for index in indices]


def content_of_table(table: pd.DataFrame) -> str:
    return hashlib.sha256(pd.util.hash_pandas_object(table).to_numpy().tobytes()).hexdigest()


def select(wordlists: Wordlists, overrides: Overrides) -> Selection:
    """Apply the defaults, then the file's own settings, then the user's."""
    selection = select_even_none(wordlists, overrides)
    if all(selection.reasons):
        counts = ", ".join(f"{count:,} {reason}" for reason, count in selection.left_out.items())
        raise UserError(
            f"{wordlists.provenance.title}: no list can be used ({counts or 'it has none'})."
            f" See --min-items and --extinction-cutoff.{as_lines(selection.omissions)}"
        )
    return selection


def select_even_none(wordlists: Wordlists, overrides: Overrides) -> Selection:
    settings = Settings(**(wordlists.stated_settings | item_choice.resolved(overrides, wordlists)))
    wordlists = _transcribed(wordlists, settings.transcription)
    words = wordlists.words
    counted = words["item"].isin(settings.items) & (words["rank"] < settings.synonyms)
    if settings.loans == "drop":
        counted &= ~words["loan"]
    filled = words.loc[counted, ["list", "item"]].drop_duplicates()
    attested = np.bincount(filled["list"], minlength=len(wordlists.lists))
    reasons = [_reason(each, count, settings) for each, count in zip(wordlists.lists, attested, strict=True)]
    return Selection(wordlists, settings, counted.to_numpy(), attested, reasons)


def _transcribed(wordlists: Wordlists, transcription: str) -> Wordlists:
    """To compare IPA, `form` holds segments with spaces between them, and ASJPcode moves to `asjpcode`."""
    words = wordlists.words
    if (transcription == "ipa") == ("asjpcode" in words):
        return wordlists
    if transcription == "asjp":
        return replace(wordlists, words=words.assign(form=words["asjpcode"]).drop(columns="asjpcode"))
    lacking = words[words["original"] == ""] if "original" in words else words
    if len(lacking) or words.empty:
        example = f"the list {wordlists.lists[lacking['list'].iloc[0]].id}" if len(lacking) else "it"
        raise UserError(
            f"{wordlists.provenance.title}: {example} is not in IPA, so IPA segments cannot be compared."
            " Leave out --transcription ipa."
        )
    spaced = {word: " ".join(ipa.convert(word).segments) for word in words["original"].unique()}
    forms = words["original"].astype(object).map(spaced).astype("category")
    return replace(wordlists, words=words.assign(asjpcode=words["form"], form=forms))


def _reason(doculect: Doculect, attested: int, settings: Settings) -> str:
    if cutoff := settings.extinction_cutoff:
        if doculect.extinct == "long":
            return "long extinct"
        if doculect.extinction_year is not None and doculect.extinction_year <= cutoff:
            return f"extinct by {cutoff}"
    return f"fewer than {settings.min_items} items" if attested < settings.min_items else ""
