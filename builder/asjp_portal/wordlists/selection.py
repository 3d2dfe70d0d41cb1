"""Which words count, and which lists enter matrices and trees."""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import cast

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_entries
from asjp_portal.settings import CLASSIFICATIONS, Settings
from asjp_portal.sounds.segments import Column
from asjp_portal.wordlists import glosses, items
from asjp_portal.wordlists.classification import Classification, Group, Kind, classify, kind_of
from asjp_portal.wordlists.glottolog import Glottolog
from asjp_portal.wordlists.lookup import Lookup
from asjp_portal.wordlists.model import Doculect, Wordlists
from asjp_portal.wordlists.omissions import Omission, as_lines, omissions
from asjp_portal.wordlists.words import with_tones

_LONGEST_ISO_CODE = 3


@dataclass(frozen=True)
class Selection:
    wordlists: Wordlists
    # With the file's own and the defaults filled in, and the items as numbers.
    settings: Settings
    # For each row of `wordlists.words`, whether it is compared.
    counted: NDArray[np.bool_]
    # For each list, the items that keep a word, and why it is left out ("" if it is not).
    attested: Indices
    reasons: list[str]
    glottolog: Glottolog | None = None

    @property
    def lists(self) -> list[Doculect]:
        return self.wordlists.lists

    @property
    def items(self) -> tuple[int, ...]:
        return cast(tuple[int, ...], self.settings.items)

    @property
    def compared(self) -> Column:
        return "segments" if self.settings.transcription == "ipa" else "form"

    @cached_property
    def words(self) -> pd.DataFrame:
        return self.wordlists.words[self.counted]

    def words_of(self, lists: Indices) -> pd.DataFrame:
        """Sorted by list, with the lists numbered by their position in `lists`."""
        order, start = self._by_list
        counts = start[lists + 1] - start[lists]
        owner = np.repeat(np.arange(len(lists)), counts)
        rows = np.arange(len(owner)) + (start[lists + 1] - np.cumsum(counts))[owner]
        return self.words.take(order[rows]).assign(list=owner)

    @cached_property
    def _by_list(self) -> tuple[Indices, Indices]:
        """The rows of `words` in the order of the lists, and where each list starts among them."""
        owners = self.words["list"].to_numpy()
        counts = np.bincount(owners, minlength=len(self.lists))
        return np.argsort(owners, kind="stable"), np.append(0, np.cumsum(counts))

    @property
    def used(self) -> Indices:
        return np.flatnonzero([not reason for reason in self.reasons])

    def used_in(self, group: Group) -> Indices:
        return np.array([index for index in group.members if not self.reasons[index]], np.intp)

    @cached_property
    def own(self) -> NDArray[np.bool_]:
        return np.array([each.own for each in self.lists], bool)

    @cached_property
    def kinds(self) -> list[Kind]:
        return [kind_of(each) for each in self.lists]

    @cached_property
    def languages(self) -> list[str]:
        """Each list's language: its ISO code, else that of its Glottocode's other lists, else its Glottocode.

        A list with no code is a language of its own.
        """
        codes = defaultdict(set)
        for each in self.lists:
            if each.iso and each.glottocode:
                codes[each.glottocode].add(each.iso)
        iso_of = {glottocode: min(found) for glottocode, found in codes.items() if len(found) == 1}
        return [
            each.iso or iso_of.get(each.glottocode, each.glottocode) or f"list {each.id}"
            for each in self.lists
        ]

    @cached_property
    def ordinary(self) -> Indices:
        """The lists that are offered as neighbours unasked."""
        special = "constructed", "proto-language"
        return np.array([index for index in self.used if self.kinds[index] not in special], np.intp)

    @property
    def items_for_neighbours(self) -> int:
        """A list left out of the matrix still gets neighbours if it has this many items."""
        return min(self.settings.min_items, (len(self.items) + 1) // 2)

    @property
    def items_when_asked_for(self) -> int:
        """A language that is asked for gets a shorter list rather than none, unless --min-items is set."""
        return self.settings.min_items if "min_items" in self.settings.given else self.items_for_neighbours

    @cached_property
    def classifications(self) -> dict[str, Classification]:
        return {
            key: self.classification if key == self.settings.classification else self._classified(key)
            for key in CLASSIFICATIONS
        }

    @cached_property
    def classification(self) -> Classification:
        return self._classified(self.settings.classification)

    @property
    def groups_from(self) -> str:
        """Whom to credit with the groups. Only a table's own paths make it worth building them to see."""
        if any(each.has_own_path for each in self.lists):
            return self.classification.name
        return CLASSIFICATIONS[self.settings.classification]

    def _classified(self, key: str) -> Classification:
        return classify(self.lists, key, self.wordlists.provenance.title)

    @cached_property
    def family_numbers(self) -> Indices:
        """For each list its family's place among the top groups, or -1 if it has no family."""
        numbers = np.full(len(self.lists), -1)
        for number, top in enumerate(self.classification.top_groups):
            if top.is_genealogical:
                numbers[top.members] = number
        return numbers

    def index_of(self, name: str) -> int:
        """Of the one list with that ID, name or code."""
        if name in self._positions and len(name) > _LONGEST_ISO_CODE:
            return self._positions[name]
        found = self._positions[self._lookup.one(name, self._positions)]
        if caveat := self._lookup.caveat(name):
            progress.say(caveat)
        return found

    def pair_named(self, first: str, second: str) -> tuple[int, int]:
        a, b = self.index_of(first), self.index_of(second)
        if a == b:
            raise UserError(f"Both names are of the list {self.lists[a].id}. Name two different lists.")
        self.require_items([a, b], 1)
        return a, b

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {each.id: index for index, each in enumerate(self.lists)}

    @cached_property
    def _lookup(self) -> Lookup:
        return Lookup(self.wordlists.chosen_from or self.lists)

    def require_items(self, lists: Iterable[int], least: int) -> None:
        for index in lists:
            list_id, items = self.lists[index].id, self.attested[index]
            if not items:
                raise UserError(f"{list_id} has no words for the items that are compared. See --items.")
            if items < least:
                raise UserError(f"{list_id} has {items} items, and needs {least}. See --min-items.")

    def requiring_some(self) -> "Selection":
        if all(self.reasons):
            counts = ", ".join(f"{count:,} {reason}" for reason, count in self.left_out.items())
            raise UserError(
                f"{self.wordlists.provenance.title}: no list can be used ({counts or 'it has none'})."
                f" See --min-items and --extinction-cutoff.{as_lines(self.omissions)}"
            )
        return self

    @property
    def absent_items(self) -> list[str]:
        """The items that no list has; beside a database, none of the user's."""
        items = self.words["item"][self.own[self.words["list"]]] if self.own.any() else self.words["item"]
        attested = set(items.unique())
        return [self.wordlists.glosses[item] for item in self.items if item not in attested]

    @property
    def left_out(self) -> dict[str, int]:
        return dict(Counter(filter(None, self.reasons)).most_common())

    @property
    def omissions(self) -> list[Omission]:
        """What was asked for by ID, code or name, and is left out."""
        ids = (each.id for each in self.lists)
        return omissions(self.wordlists.asked, dict(zip(ids, self.reasons, strict=True)))

    def content(self) -> tuple[object, ...]:
        """Everything that it holds, in a form whose repr shows all of it."""
        parts = dict(vars(self.wordlists))
        words = parts.pop("words")
        return self.settings, self.glottolog, parts, content_of_table(words)

    def ids(self, indices: Indices) -> list[str]:
        return [self.lists[index].id for index in indices]


def content_of_table(table: pd.DataFrame) -> str:
    return hashlib.sha256(pd.util.hash_pandas_object(table).to_numpy().tobytes()).hexdigest()


def select(wordlists: Wordlists, given: Settings, glottolog: Glottolog | None = None) -> Selection:
    """Apply the defaults, then the file's own settings, then the user's."""
    settings = _with_item_numbers(given, wordlists)
    if settings.tone == "keep":
        if "transcription" in settings.given and settings.transcription != "ipa":
            raise UserError("ASJPcode has no tones. Leave out --transcription asjp or --tone keep.")
        _require_ipa(wordlists, "--tone keep")
        settings, wordlists = replace(settings, transcription="ipa"), with_tones(wordlists)
    elif settings.transcription == "ipa":
        _require_ipa(wordlists, "--transcription ipa")
    words = wordlists.words
    counted = words["item"].isin(list(settings.items)) & (words["rank"] < settings.synonyms)
    if settings.loans == "drop":
        counted &= ~words["loan"]
    settings = replace(settings, cognates=_whose_cognates(wordlists, counted.to_numpy(), settings))
    filled = words.loc[counted, ["list", "item"]].drop_duplicates()
    attested = np.bincount(filled["list"], minlength=len(wordlists.lists))
    reasons = [_reason(each, count, settings) for each, count in zip(wordlists.lists, attested, strict=True)]
    return Selection(wordlists, settings, counted.to_numpy(), attested, reasons, glottolog)


def _whose_cognates(wordlists: Wordlists, counted: NDArray[np.bool_], settings: Settings) -> str:
    judged = int((wordlists.words["cognate_set"] != "").to_numpy()[counted].sum())
    if settings.cognates == "given" and not judged:
        raise UserError(
            f"{wordlists.provenance.title} has no cognate sets for the words that are compared."
            " Give them in a column COGID, or leave out --cognates given."
        )
    return settings.cognates or ("given" if 2 * judged > counted.sum() else "detect")


def _require_ipa(wordlists: Wordlists, option: str) -> None:
    lacking = wordlists.words["list"][wordlists.words["ipa"] == ""]
    if len(lacking) or wordlists.words.empty:
        example = f"the list {wordlists.lists[lacking.iloc[0]].id}" if len(lacking) else "it"
        raise UserError(
            f"{wordlists.provenance.title}: {example} is not in IPA, so IPA segments cannot be compared."
            f" Leave out {option}."
        )


def _reason(doculect: Doculect, attested: int, settings: Settings) -> str:
    if cutoff := settings.extinction_cutoff:
        if doculect.extinct == "long":
            return "long extinct"
        if doculect.extinction_year is not None and doculect.extinction_year <= cutoff:
            return f"extinct by {cutoff}"
    return f"fewer than {settings.min_items} items" if attested < settings.min_items else ""


def _with_item_numbers(given: Settings, wordlists: Wordlists) -> Settings:
    settings = given.over(wordlists.stated_settings)
    if not isinstance(settings.items, str):
        return settings
    if settings.items == "all":
        chosen = tuple(sorted(wordlists.words["item"].unique().tolist())) or items.FORTY
    else:
        chosen = items.SWADESH_SETS.get(settings.items) or _from_file(Path(settings.items), wordlists)
    if "items" in given.given and "min_items" not in given.given:
        # A short list asks for the same share of its items as the official 28 of 40.
        least = math.ceil(len(chosen) * Settings.min_items / len(items.FORTY))
        settings = settings.but(min_items=min(settings.min_items, least))
    return settings.but(items=chosen)


def _from_file(path: Path, wordlists: Wordlists) -> tuple[int, ...]:
    if not path.is_file():
        raise UserError(
            f"--items takes 40, 100, all or a file with an item a line, and {path} is none of them."
        )
    known = {key: item for item, key in (items.CONCEPTICON | wordlists.concepticon).items()}
    known |= {str(item): item for item in items.GLOSSES}
    known |= {gloss.casefold(): item for item, gloss in reversed(wordlists.glosses.items())}
    chosen = set()
    for line, entry in read_entries(path):
        if not (item := known.get(entry.casefold()) or glosses.item_named(entry)):
            raise UserError(
                f"{path}, line {line}: {entry!r} is no Swadesh number, Concepticon ID or gloss of the data."
            )
        chosen.add(item)
    if len(chosen) < 2:
        raise UserError(f"{path}: LDND needs at least two items.")
    return tuple(sorted(chosen))
