"""Finding lists by ID, code or name. A miss is never silent."""

import difflib
from collections import defaultdict
from collections.abc import Container, Iterable

from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists import iso639
from asjp_portal.wordlists.classification import name_key
from asjp_portal.wordlists.model import Doculect

_SUGGESTIONS = 6
# In order of precedence, for what is neither an exact ID nor an ISO code.
_FIELDS = ("glottocode", "id", "name", "wals_code", "glottolog_name")


class Lookup:
    def __init__(self, lists: list[Doculect]) -> None:
        self._lists = lists
        self._exact = {each.id: index for index, each in enumerate(lists)}
        self._by_iso = self._table("iso")
        self._tables = {field: self._table(field) for field in _FIELDS}

    def _table(self, field: str) -> dict[str, list[int]]:
        table = defaultdict(list)
        for index, each in enumerate(self._lists):
            if key := name_key(getattr(each, field)):
                table[key].append(index)
        return table

    def all(self, query: str) -> list[int]:
        if query in self._exact:
            return [self._exact[query]]
        if found := self._by_iso.get(iso639.code_in(query)):
            return found
        # Many ISO codes spell the name or the WALS code of another language, so they go no further.
        if language := iso639.language_of(query):
            if found := self._by_iso.get(language.code):
                return found
            raise UserError(self._no_list_of(language, query))
        if not (field := self._field_holding(query)):
            raise UserError(f"No list has the ID, name or code {query!r}.{suggestion(query, self._names())}")
        return self._tables[field][name_key(query)]

    def one(self, query: str, chosen: Container[str] | None = None) -> str:
        """The ID of the only list that fits, among the IDs that the options have `chosen`."""
        found = sorted(
            (self._lists[index].id for index in self.all(query)), key=lambda each: (len(each), each)
        )
        if not (ids := [each for each in found if chosen is None or each in chosen]):
            raise UserError(f"{query}: the options that choose lists leave out {', '.join(found)}.")
        if len(ids) > 1:
            raise UserError(f"{query!r} fits {len(ids)} lists. Name one of: {', '.join(ids)}.")
        return ids[0]

    def caveat(self, query: str) -> str:
        """What to tell the user if a query that found lists may have meant something else."""
        if query in self._exact:
            return self._other_meaning_of_id(self._lists[self._exact[query]])
        if iso639.code_in(query) in self._by_iso or iso639.language_of(query):
            return ""
        if self._field_holding(query) == "wals_code":
            return f"Took {query} for the WALS code of {self._lists[self.all(query)[0]].id}."
        return ""

    def _other_meaning_of_id(self, doculect: Doculect) -> str:
        language = iso639.language_of(doculect.id)
        if not language or doculect.iso in (language.code, *language.members):
            return ""
        if not doculect.iso and name_key(doculect.name) == name_key(language.name):
            return ""
        coded = f" (ISO code {doculect.iso})" if doculect.iso else ""
        spelling = language.code.upper() if language.code in self._exact else language.code
        return (
            f"Took {doculect.id} for the list with that ID{coded}."
            f" It also spells the ISO 639 code of {language.name}: for that, write {spelling}."
        )

    def _no_list_of(self, language: iso639.Language, query: str) -> str:
        if members := [member for member in language.members if member in self._by_iso]:
            message = f"{query} is a macrolanguage, {language.name}."
            message += f" Its members in the data are: {', '.join(members)}."
        else:
            message = f"{query} is the ISO 639 code of {language.name}, and no list has that code."
            message += suggestion(language.name, self._names())
        key = iso639.code_in(query)
        indices = dict.fromkeys(index for table in self._tables.values() for index in table.get(key, ()))
        if namesakes := [self._lists[index].id for index in indices][:_SUGGESTIONS]:
            message += f" If you meant it as a name or WALS code, give the ID: {', '.join(namesakes)}."
        return message

    def _field_holding(self, query: str) -> str | None:
        return next((field for field in _FIELDS if name_key(query) in self._tables[field]), None)

    def _names(self) -> dict[str, str]:
        return {name_key(name): each.id for each in self._lists for name in (each.name, each.id)}


def suggestion(query: str, names: dict[str, str]) -> str:
    found = close_names(query, names)
    return f" Did you mean {', '.join(found)}?" if found else ""


def close_names(query: str, names: dict[str, str]) -> list[str]:
    """`names` maps each name's key to what the user should type."""
    key = name_key(query)
    containing: Iterable[str] = (
        sorted((name for name in names if key in name), key=len)[:_SUGGESTIONS] if len(key) > 3 else []
    )
    close = difflib.get_close_matches(key, names, _SUGGESTIONS, 0.7)
    return list(dict.fromkeys(names[name] for name in (*containing, *close)))
