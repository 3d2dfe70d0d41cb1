"""Files that people keep words in and that we do not read, so that a refusal can say what one seems to be."""

import re
from pathlib import Path

from asjp_portal.runtime.errors import UserError

_AS_TABLE = "with the columns language, concept and form"
_BY_TEXT = [
    (
        r"\s*(<\?xml[^>]*>\s*)?(<[?!][^>]*>\s*)*<lift\b",
        "a LIFT dictionary",
        "In FLEx or WeSay, export a table",
    ),
    (r"(?s)(.*\n)?\\(_sh|lx) .*\n\\\w+ ", "a Toolbox dictionary", "Export its words and glosses as a table"),
    (r"\s*(<\?xml|<!doctype html|<html)", "XML or HTML", "Copy its words into a table"),
    (r"\s*#nexus", "a NEXUS file, which has no words", "Give the words as a table"),
]
_BY_SUFFIX = {
    **dict.fromkeys((".doc", ".docx", ".odt", ".rtf", ".pdf"), "a document"),
    **dict.fromkeys((".numbers", ".xlsb"), "a kind of workbook that is not read"),
    **dict.fromkeys((".sqlite", ".sqlite3", ".mdb", ".accdb", ".fwbackup"), "a database"),
}
_CHARACTERS_TO_SEARCH = 2000


def refuse_by_suffix(path: Path) -> None:
    if kind := _BY_SUFFIX.get(path.suffix.lower()):
        raise UserError(f"{path} seems to be {kind}. Save its words as .xlsx or .csv, {_AS_TABLE}.")


def refuse_by_text(path: Path, text: str) -> None:
    for pattern, kind, remedy in _BY_TEXT:
        if re.match(pattern, text[:_CHARACTERS_TO_SEARCH], re.IGNORECASE):
            raise UserError(f"{path} seems to be {kind}. {remedy} {_AS_TABLE}.")
