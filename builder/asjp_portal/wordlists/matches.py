"""The user's own rows, in their order and with their repeats, each with the list that stands for it."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.memory import require_memory
from asjp_portal.wordlists import iso639
from asjp_portal.wordlists.codes import ID_PREFIX, Codes
from asjp_portal.wordlists.meanings import NO_LIST, Meaning

COLUMNS = ["label", "code", "list", "iso", "matched_by", "note"]
# Looking for like names takes a tenth of a second each.
_MOST_MISSES_WITH_SUGGESTIONS = 50
_SHOWN = 20
_PLAIN = ("ID", "ISO code", "Glottocode", "name", "macrolanguage")


class Wanted(NamedTuple):
    label: str
    code: str


@dataclass(frozen=True)
class Matches:
    codes: Codes
    wanted: Sequence[Wanted]
    meanings: Sequence[Meaning]

    @classmethod
    def of(cls, codes: Codes, wanted: Sequence[Wanted]) -> "Matches":
        """A code wins over an ID of the same spelling."""
        meanings = {code: codes.meaning(code) for code in dict.fromkeys(each.code for each in wanted)}
        return cls(codes, wanted, [meanings[each.code] for each in wanted])

    @classmethod
    def of_names(cls, codes: Codes, names: Sequence[str]) -> "Matches":
        """An exact ID wins, unless other names show that codes are being written in capitals."""
        in_capitals = any(
            each.isupper() and iso639.language_of(each) and each not in codes.ids for each in names
        )
        meanings = [
            codes.of_id(each) if each in codes.ids and not in_capitals else codes.meaning(each)
            for each in names
        ]
        return cls(codes, [Wanted(each, each) for each in names], meanings)

    @property
    def labels(self) -> list[str]:
        return [each.label for each in self.wanted]

    @cached_property
    def lists(self) -> Indices:
        """For each row its list, or `NO_LIST`."""
        return np.array([each.list for each in self.meanings], np.intp)

    @property
    def found(self) -> Indices:
        """The rows that have a list."""
        return np.flatnonzero(self.lists != NO_LIST)

    @property
    def distinct(self) -> Indices:
        return np.unique(self.lists[self.found])

    @property
    def without_list(self) -> list[str]:
        return [
            each.label for each, found in zip(self.wanted, self.meanings, strict=True) if not found.has_list
        ]

    def id_of(self, name: str) -> str | None:
        """Of the list of the first row that has this label or code."""
        rows = (row for row in self.found.tolist() if name in self.wanted[row])
        return next((self.codes.selection.lists[self.lists[row]].id for row in rows), None)

    def spread(self, matrix: Matrix) -> Matrix:
        """From a matrix of the `distinct` lists to one of the rows, blank where there is no list."""
        require_memory(len(self.wanted), 1)
        position = np.where(self.lists == NO_LIST, len(matrix), np.searchsorted(self.distinct, self.lists))
        spread: Matrix = np.pad(matrix, (0, 1), constant_values=np.nan)[np.ix_(position, position)]
        return spread

    def requiring_some(self) -> "Matches":
        if not len(self.found):
            self._refuse(range(len(self.wanted)), "None of the languages has a list.\n")
        return self

    def requiring_no_mistake(self) -> "Matches":
        self._refuse([row for row, each in enumerate(self.meanings) if each.is_mistake])
        return self

    def requiring_all(self, why: str = "") -> "Matches":
        self._refuse(np.flatnonzero(self.lists == NO_LIST).tolist(), why)
        return self

    def _refuse(self, rows: Sequence[int], why: str = "") -> None:
        if rows:
            raise UserError(why + "\n".join(self._lines(rows)))

    def table(self) -> pd.DataFrame:
        lists = self.codes.selection.lists
        rows = [
            [*each, lists[found.list].id, lists[found.list].iso, found.matched_by, note]
            if found.has_list
            else [*each, "", "", "", note]
            for each, found, note in zip(self.wanted, self.meanings, self._notes, strict=True)
        ]
        return pd.DataFrame(rows, columns=COLUMNS)

    def report(self) -> list[tuple[str, str]]:
        """The lines of a run's summary: the counts, each miss, and each choice that needs a word."""
        counts = Counter(each.matched_by for each in self.meanings if each.has_list)
        ways = ", ".join(f"{count:,} by {way}" for way, count in counts.most_common())
        missed = np.flatnonzero(self.lists == NO_LIST).tolist()
        noted = [row for row in self.found.tolist() if self._needs_a_word(row)]
        return [
            ("Languages", f"{len(self.found):,} of {len(self.wanted):,} have a list: {ways}"),
            *(("No list", line) for line in self._lines(missed)),
            *(("Note", line) for line in self._lines(noted)),
        ]

    def _needs_a_word(self, row: int) -> bool:
        found = self.meanings[row]
        passes_over_id = self.codes.ids.get(self.wanted[row].code, found.list) != found.list
        return (
            found.matched_by not in _PLAIN or bool(self.codes.selection.reasons[found.list]) or passes_over_id
        )

    def _lines(self, rows: Iterable[int]) -> list[str]:
        lines = list(dict.fromkeys(map(self._line, rows)))
        return lines if len(lines) <= _SHOWN else [*lines[:_SHOWN], f"... and {len(lines) - _SHOWN:,} more"]

    def _line(self, row: int) -> str:
        (label, code), found = self.wanted[row], self.meanings[row]
        asked = label if code in (label, "") else f"{label} ({code})"
        took = f"took {self.codes.selection.lists[found.list].id}. " if found.has_list else ""
        return f"{asked}: {took}{self._notes[row]}".strip()

    @cached_property
    def _notes(self) -> list[str]:
        by_code = dict(zip((each.code for each in self.wanted), self.meanings, strict=True))
        missed = [code for code, found in by_code.items() if not found.has_list][
            :_MOST_MISSES_WITH_SUGGESTIONS
        ]
        notes = {code: self._note(code, found, suggest=code in missed) for code, found in by_code.items()}
        return [notes[each.code] for each in self.wanted]

    def _note(self, code: str, found: Meaning, *, suggest: bool) -> str:
        if not code:
            return "No code is given."
        selection, parts = self.codes.selection, [found.note]
        offers = [selection.lists[index].id for index in found.offers]
        if suggest and not offers:
            offers = self.codes.suggestions(code)
        if offers:
            parts.append(f"Did you mean {', '.join(offers)}?")
        if found.matched_by != "ID" and (namesakes := self.codes.namesakes(code, found)):
            written = " or ".join(ID_PREFIX + selection.lists[index].id for index in namesakes)
            parts.append(f"For the list of that name, write {written}.")
        return " ".join(filter(None, parts))
