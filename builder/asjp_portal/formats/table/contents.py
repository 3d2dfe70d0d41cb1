"""What a sheet holds in any layout, and the steps that the layouts share."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import LiteralString, NamedTuple

from asjp_portal.formats.entries import Entry
from asjp_portal.formats.table import headings
from asjp_portal.formats.table.sheets import Row, Sheet
from asjp_portal.formats.typed_cells import is_placeholder
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import Notice, Part, Reading

# Enough to tell what a column holds.
SAMPLE = 3000
_STATE_ROLE = "If it holds words, pass --roles LABEL=words."


class Record(NamedTuple):
    """A list's metadata, by role."""

    values: dict[str, str]
    place: str


@dataclass
class Contents:
    records: list[Record] = field(default_factory=list)
    concepts: dict[Concept, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    layout: str = ""

    def pass_over(
        self, place: str, why: str, remedy: str = "If it holds words, complete it.", label: str = ""
    ) -> None:
        """With a warning. The reason is published, so it quotes nothing from the file."""
        self.notices.append(Notice(place, "", "", f"passed over: {why}", remedy=remedy).declared_public())
        self.parts.append(Part(place, label, "passed over", why))

    def doubt(self, place: str, label: str, why: LiteralString) -> None:
        self.pass_over(place, why, _STATE_ROLE, label)

    def note_role(self, place: str, label: str, role: str) -> None:
        if role in headings.WORD:
            self.parts.append(Part(place, label, "words", ""))
        elif role in headings.CONCEPT:
            self.parts.append(Part(place, label, "glosses", "" if role == "gloss" else role))
        elif role in (*headings.METADATA, *headings.OF_WORD):
            self.parts.append(Part(place, label, "metadata", role))
        else:
            why = {"skip": "as you said", "remark": "remarks", "spelling": "ordinary spelling"}
            self.parts.append(Part(place, label, "passed over", why.get(role, "not needed")))

    def note_titles(self, sheet: Sheet, header: int) -> None:
        for row in sheet.rows[:header]:
            self.parts.append(
                Part(sheet.at(row), next(filter(None, row.cells)), "passed over", "above the header")
            )


def roles_in(header: Row, reading: Reading) -> list[str]:
    """What the user says of each column, or else its heading."""
    return [
        stated_role(header, column, reading) or headings.role_of(cell)
        for column, cell in enumerate(header.cells)
    ]


def stated_role(header: Row, column: int, reading: Reading) -> str:
    return reading.roles.of(f"column {column + 1}", header.cell(column))


def column_of(rows: Sequence[Row], column: int) -> list[str]:
    """Its filled cells."""
    return [cell for row in rows if (cell := row.cell(column))]


def items_among(cells: Iterable[str]) -> int:
    """How many of Swadesh's items they name, in the language that fits them best."""
    distinct = list(dict.fromkeys(cells))[:SAMPLE]
    return len(glosses.items_named(distinct, glosses.language_of(distinct)))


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


def concept_of(cells: dict[str, str], has_numerals: bool) -> Concept:
    """From cells by role."""
    gloss, concepticon, swadesh, number = (cells.get(role, "") for role in headings.CONCEPT)
    if gloss.isdecimal() and not has_numerals:
        gloss, number = "", gloss
    return Concept(
        gloss, concepticon if concepticon.isdecimal() and concepticon != "0" else "", number, swadesh
    )


def refuse_stacked(labels: Sequence[object], place: str) -> None:
    """A list whose concepts start over is two lists, which must not become each other's synonyms."""
    runs, distinct = [label for label, _ in groupby(labels)], set(labels)
    if len(distinct) > 1 and len(runs) >= 1.6 * len(distinct):
        raise UserError(
            f"{place}: the concepts start over, so this seems to be several lists in blocks, one below"
            " the other. Give each list a column or a sheet, or name it on every row in a column language."
        )


def loosely(value: str) -> str:
    """What stays the same when a name is typed again on the next row."""
    return " ".join(value.casefold().rstrip(".").split())


def add_metadata(record: Record, cells: dict[str, str], place: str, reading: Reading) -> None:
    for role, value in cells.items():
        if not value or role not in headings.METADATA or record.values.get(role) == value:
            continue
        if role not in headings.IDENTITY and (is_placeholder(value) or value in ("NaN", "None")):
            continue
        first = record.values.setdefault(role, value)
        if first != value and loosely(first) != loosely(value) and role not in ("sources", "transcribers"):
            reading.fail(
                f"{place}: the {role} is {value!r}, but {first!r} earlier in the list that starts at"
                f" {record.place}. Make them agree, or name the lists apart."
            )
