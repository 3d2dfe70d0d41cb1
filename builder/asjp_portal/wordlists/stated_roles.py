"""What the user says that a sheet, column, row or list is: the setting `roles`."""

import re
import unicodedata
from collections.abc import Iterable

from asjp_portal.runtime import resources
from asjp_portal.runtime.errors import UserError

ROLES = ("skip", "words", *(row["role"] for row in resources.table("headings.csv")))
_STATEMENT = re.compile(r"(.+?)= *(\w+) *(?:,|$)", re.DOTALL)


def _key(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).casefold().split())


class StatedRoles:
    """It remembers which labels were met, since a mistyped one would silently give another reading."""

    def __init__(self, statements: Iterable[str] = ()) -> None:
        self._roles: dict[str, str] = {}
        self._met: set[str] = set()
        for text in statements:
            if _STATEMENT.sub("", text).strip():
                raise UserError(f"--roles takes LABEL=ROLE, such as Spanish=skip, not {text!r}.")
            for label, role in _STATEMENT.findall(text):
                if role.lower() not in ROLES:
                    raise UserError(f"--roles: there is no role {role!r}. Choose among: {', '.join(ROLES)}.")
                self._roles[_key(label)] = role.lower()

    @property
    def are_stated(self) -> bool:
        return bool(self._roles)

    def of(self, *labels: str) -> str:
        """The role of the first of these labels that has one, or ""."""
        for key in map(_key, labels) if self._roles else ():
            if key in self._roles:
                self._met.add(key)
                return self._roles[key]
        return ""

    def require_all_met(self) -> None:
        for label in sorted(self._roles.keys() - self._met):
            raise UserError(
                f"--roles: no sheet, column, row or list of a table or CLDF data set is called {label!r}."
                " asjp-portal check shows their labels."
            )
