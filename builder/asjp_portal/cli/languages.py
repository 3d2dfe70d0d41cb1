"""The option --languages, and the table of matches that is written beside a result."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from asjp_portal.runtime.errors import UserError

if TYPE_CHECKING:
    from asjp_portal.wordlists.codes import Codes
    from asjp_portal.wordlists.matches import Matches, Wanted

LANGUAGES = click.option(
    "--languages",
    multiple=True,
    metavar="CODE,...|FILE",
    help="One row for each of these codes, tags or names, under your labels and in your order.",
)
_FILE_NAME = re.compile(r"\.(txt|csv|tsv|tab|xlsx?|ods)$", re.IGNORECASE)


class Languages:
    """What --languages names. Its files are read at once, so that a mistake in one shows before any work."""

    def __init__(self, values: tuple[str, ...]) -> None:
        self.files: list[Path] = []
        self._parts: list[str | Wanted] = []
        for value in values:
            if _FILE_NAME.search(value) or ("," not in value and len(value) < 255 and Path(value).is_file()):
                from asjp_portal.formats.language_tables import read_languages

                self.files.append(Path(value).expanduser())
                self._parts += read_languages(self.files[-1])
            elif value.strip(" ,;"):
                self._parts.append(value.strip())
            else:
                raise UserError("--languages needs codes or names, or a file of them.")

    def __bool__(self) -> bool:
        return bool(self._parts)

    def matched(self, codes: "Codes") -> "Matches":
        from asjp_portal.wordlists.matches import Matches, Wanted

        wanted: list[Wanted] = []
        for part in self._parts:
            wanted += (
                [Wanted(each, each) for each in codes.entries(part)] if isinstance(part, str) else [part]
            )
        return Matches.of(codes, wanted).requiring_some()
