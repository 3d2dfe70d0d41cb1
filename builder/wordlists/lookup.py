"""Finding lists by ID, code or name. A miss is never silent."""

import difflib
from collections import defaultdict
from collections.abc import Iterable

from builder import resources
from builder.errors import UserError
from builder.wordlists.classification import name_key
from builder.wordlists.model import Doculect

_SUGGESTIONS = 6
# In order of precedence: WALS codes look like ISO's.
_FIELDS = ("iso", "glottocode", "id", "name", "wals_code", "glottolog_name")


class Lookup:
    def __init__(self, lists: list[Doculect]) -> None:
        self._lists = lists
        self._exact = {each.id: index for index, each in enumerate(lists)}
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
        # The WALS code of one language can be the ISO code of a macrolanguage, which then comes first.
        if query.lower() not in self._tables["iso"] and (members := self._members(query.lower())):
            raise UserError(f"{query} is a macrolanguage. Its members in the data are: {', '.join(members)}.")
        if not (field := self._field_holding(query)):
            names = {name_key(name): each.id for each in self._lists for name in (each.name, each.id)}
            raise UserError(f"No list has the ID, name or code {query!r}.{suggestion(query, names)}")
        return self._tables[field][name_key(query)]

    def is_wals_code(self, query: str) -> bool:
        """Whether that is what found it."""
        return query not in self._exact and self._field_holding(query) == "wals_code"

    def _field_holding(self, query: str) -> str | None:
        return next((field for field in _FIELDS if name_key(query) in self._tables[field]), None)

    def one(self, query: str) -> int:
        found = self.all(query)
        if len(found) > 1:
            ids = sorted((self._lists[index].id for index in found), key=lambda each: (len(each), each))
            raise UserError(f"{query!r} fits {len(ids)} lists. Name one of: {', '.join(ids)}.")
        return found[0]

    def _members(self, code: str) -> list[str]:
        members = next(
            (row["members"] for row in resources.table("macrolanguages.csv") if row["code"] == code), ""
        )
        return [member for member in members.split() if member in self._tables["iso"]]


def suggestion(query: str, names: dict[str, str]) -> str:
    """`names` maps each name's key to what the user should type."""
    key = name_key(query)
    containing: Iterable[str] = (
        sorted((name for name in names if key in name), key=len)[:_SUGGESTIONS] if len(key) > 3 else []
    )
    close = difflib.get_close_matches(key, names, _SUGGESTIONS, 0.7)
    found = list(dict.fromkeys(names[name] for name in (*containing, *close)))
    return f" Did you mean {', '.join(found)}?" if found else ""
