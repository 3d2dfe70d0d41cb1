"""What a sheet holds in any layout, and the steps that the layouts share."""

from dataclasses import dataclass, field
from typing import LiteralString, NamedTuple

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.sheets import METADATA_PLACEHOLDERS, Row, Sheet
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import Notice, Reading


class Record(NamedTuple):
    """A list's metadata, by role."""

    values: dict[str, str]
    place: str


class Entry(NamedTuple):
    record: int
    concept: Concept
    cell: str
    place: str
    loan: bool = False
    segmented: bool = False


@dataclass
class Contents:
    records: list[Record] = field(default_factory=list)
    concepts: dict[Concept, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # The role of the column of words, in a long table.
    word_role: str = ""


def rows_below(sheet: Sheet, position: int, contents: Contents, reading: Reading) -> list[Row]:
    header, rows = sheet.rows[position], []
    for row in sheet.rows[position + 1 :]:
        counts = f"{len(row.cells)} cells under {len(header.cells)} column names"
        if row.cells == header.cells:
            continue
        if any(row.cells[len(header.cells) :]):
            reading.fail(f"{sheet.at(row)}: {counts}. Put quotes around a cell that holds the separator.")
            continue
        if any(header.cells[len(row.cells) :]):
            remedy = "The last cells count as empty. If another is missing, add its separator."
            contents.notices.append(
                Notice(sheet.at(row), "", "", f"only {counts}", remedy=remedy).declared_public()
            )
        rows.append(row)
    return rows


def pass_over(
    contents: Contents,
    place: str,
    why: LiteralString,
    remedy: LiteralString = "If it holds words, complete it.",
) -> None:
    """The reason is published, so it quotes nothing from the file."""
    contents.notices.append(Notice(place, "", "", f"passed over: {why}", remedy=remedy).declared_public())


def concept_of(gloss: str, concepticon: str = "", number: str = "") -> Concept:
    return Concept("", concepticon, gloss) if gloss.isdecimal() else Concept(gloss, concepticon, number)


def loosely(value: str) -> str:
    """What stays the same when a name is typed again on the next row."""
    return " ".join(value.casefold().rstrip(".").split())


def add_metadata(record: Record, cells: dict[str, str], place: str, reading: Reading) -> None:
    for role, value in cells.items():
        if (
            value
            and role in headings.METADATA
            and (role in headings.IDENTITY or value not in METADATA_PLACEHOLDERS)
        ):
            first = record.values.setdefault(role, value)
            if loosely(first) != loosely(value) and role not in ("sources", "transcribers"):
                reading.fail(
                    f"{place}: the {role} is {value!r}, but {first!r} earlier in the list that starts at"
                    f" {record.place}. Make them agree, or name the lists apart."
                )
