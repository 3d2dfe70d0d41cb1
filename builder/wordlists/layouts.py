"""The three layouts of a table: a row a word, a row a list, or a column a list."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from builder.wordlists import asjpcode, fields, headings, items
from builder.wordlists.concepts import Concept
from builder.wordlists.headings import role_of
from builder.wordlists.model import Notice
from builder.wordlists.reading import Reading
from builder.wordlists.sheets import METADATA_PLACEHOLDERS, Row, Sheet

# Titles and notes may stand above the header.
_ROWS_TO_SEARCH = 30
# Headings that are glosses too, in lists longer than Swadesh's.
_ALSO_CONCEPTS = ("branch", "family", "language", "source", "no")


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
    # In segments, a slash does not part synonyms.
    segmented: bool = False


@dataclass
class Contents:
    records: list[Record] = field(default_factory=list)
    concepts: dict[Concept, str] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    # The role of the column of words, in a long table.
    word_role: str = ""


def contents_of(sheet: Sheet, reading: Reading) -> Contents | None:
    """None if the sheet has no header that we know. A sheet of metadata alone has no concepts."""
    top = list(enumerate(sheet.rows[:_ROWS_TO_SEARCH]))
    for position, row in top:
        roles = set(map(role_of, row.cells))
        if all(roles.intersection(group) for group in (headings.IDENTITY, headings.CONCEPT, headings.WORD)):
            return _long(sheet, position, reading)
    found = _concept_column(sheet.rows)
    for position, row in top:
        # The glosses may stand under any heading, such as English.
        roles = {role_of(cell) for column, cell in enumerate(row.cells) if column != found[0]}
        if found[1] >= 2 and "language" in roles and roles.intersection(headings.WORD):
            return _long(sheet, position, reading, glosses=found[0])
        named = len({items.item_named(cell) for cell in row.cells} - {None})
        numbered = (
            sum(map(str.isdecimal, row.cells)) if set(map(role_of, row.cells)) & {*headings.IDENTITY} else 0
        )
        # A title or a row of words may hold a gloss or two by chance.
        if max(named, numbered) >= max(
            2, min(sum(bool(cell) and not role_of(cell) for cell in row.cells) / 4, 10), found[1] / 2
        ):
            return _list_a_row(sheet, position, reading)
    if found[1] >= 2:
        return _list_a_column(sheet, found[0], reading)
    for position, row in top:
        roles = set(map(role_of, row.cells)) & {*headings.METADATA}
        if roles.intersection(headings.IDENTITY) and roles.difference(headings.IDENTITY):
            return Contents(_list_a_row(sheet, position, reading).records)
    return None


def _body(sheet: Sheet, position: int, contents: Contents, reading: Reading) -> list[Row]:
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
            contents.notices.append(Notice(sheet.at(row), "", "", f"only {counts}", remedy=remedy))
        rows.append(row)
    return rows


def _pass_over(contents: Contents, place: str, why: str) -> None:
    contents.notices.append(
        Notice(place, "", "", f"passed over: {why}", remedy="If it holds words, complete it.")
    )


def _concept(gloss: str, concepticon: str = "", number: str = "") -> Concept:
    return Concept("", concepticon, gloss) if gloss.isdecimal() else Concept(gloss, concepticon, number)


def _long(sheet: Sheet, position: int, reading: Reading, glosses: int | None = None) -> Contents:
    header = sheet.rows[position]
    columns: dict[str, int] = {}
    for column, heading in enumerate(header.cells):
        role = "gloss" if column == glosses else role_of(heading)
        if role == "gloss" and heading.casefold() == "item" and "gloss" in map(str.casefold, header.cells):
            role = "number"
        if role in headings.WORD and role in columns:
            reading.fail(f"{sheet.at(header)}: two columns of words are called {heading!r}. Rename one.")
        # Beside another column that names the list, a plain ID numbers the rows.
        if (
            heading.casefold().strip("# ") != "id"
            or sum(role_of(h) in ("id", "language") for h in header.cells) == 1
        ):
            columns.setdefault(role, column)
    contents = Contents()
    rows = _body(sheet, position, contents, reading)
    filled = [role for role in headings.WORD if any(row.cell(columns.get(role, -1)) for row in rows)] or [""]
    contents.word_role = filled[0]
    word_roles = [role for role in filled if role in ("segments", "ipa")] or filled[:1]
    known: dict[str, int] = {}
    for row in rows:
        cells, place = {role: row.cell(column) for role, column in columns.items()}, sheet.at(row)
        name = next(filter(None, map(cells.get, headings.IDENTITY)), "")
        concept = _concept(*(cells.get(role, "") for role in headings.CONCEPT))
        word = next(filter(None, map(cells.get, word_roles)), "")
        if not (name and any(concept)):
            if word:
                reading.fail(
                    f"{place}: the word {word!r} has no {'concept' if name else 'language'}. Fill it in."
                )
            else:
                _pass_over(contents, place, "it has no word")
            continue
        if not word and any(map(cells.get, filled)):
            _pass_over(contents, place, f"its word is not in the column {header.cells[columns[filled[0]]]}")
        index = known.setdefault(name if "id" in columns else _key(name), len(known))
        if index == len(contents.records):
            contents.records.append(Record({}, place))
        _merge(contents.records[index], cells, place, reading)
        contents.concepts.setdefault(concept, place)
        loan = fields.is_true(cells.get("loan", ""))
        contents.entries.append(Entry(index, concept, word, place, loan, contents.word_role == "segments"))
    return contents


def _key(value: str) -> str:
    """What stays the same when a name is typed again on the next row."""
    return " ".join(value.casefold().rstrip(".").split())


def _merge(record: Record, cells: dict[str, str], place: str, reading: Reading) -> None:
    for role, value in cells.items():
        if (
            value
            and role in headings.METADATA
            and (role in headings.IDENTITY or value not in METADATA_PLACEHOLDERS)
        ):
            first = record.values.setdefault(role, value)
            if _key(first) != _key(value) and role not in ("sources", "transcribers"):
                reading.fail(
                    f"{place}: the {role} is {value!r}, but {first!r} earlier in the list that starts at"
                    f" {record.place}. Make them agree, or name the lists apart."
                )


def _roles_beside_items(labels: Sequence[str], values: Sequence[Sequence[str]]) -> list[str]:
    """The role of each label, or "" for a concept. Where it can be either, place and values decide."""
    roles = [role if role in (*headings.METADATA, "remark") else "" for role in map(role_of, labels)]

    def share(position: int, pattern: str) -> float:
        filled = list(filter(None, values[position]))
        return sum(bool(re.match(pattern, value)) for value in filled) / max(len(filled), 1)

    for position, label in enumerate(labels):
        if (
            label.casefold() == "long"
            and "latitude" in roles
            and share(position, r"[-−+]?\d+([.,°]|$)") > 0.5
        ):
            roles[position] = "longitude"
    concepts = [position for position, label in enumerate(labels) if label and not roles[position]]
    for position in range(concepts[0], concepts[-1]) if concepts else ():
        others = roles[:position] + roles[position + 1 :]
        if (
            labels[position].casefold() in _ALSO_CONCEPTS
            and share(position, "[A-Z0-9]") <= 0.5
            and (roles[position] != "language" or {*others} & {*headings.IDENTITY})
        ):
            roles[position] = ""

    def metadata_beside(position: int) -> list[bool]:
        beside = roles[max(position - 1, 0) : position] + roles[position + 1 : position + 2]
        return [role in headings.METADATA for role in beside]

    names = [position for position, role in enumerate(roles) if role == "name"]
    if names:
        best = max(names, key=lambda each: (sum(metadata_beside(each)) == 2, share(each, "[A-Z]")))
        near = metadata_beside(best)
        is_only_identity = not {"id", "language"} & {*roles} and (best == 0 or any(near))
        is_metadata = (
            len(names) > 1 or is_only_identity or all(near) or (any(near) and share(best, "[A-Z]") > 0.5)
        )
        for position in names:
            roles[position] = "name" if position == best and is_metadata else ""
    return roles


def _list_a_row(sheet: Sheet, position: int, reading: Reading) -> Contents:
    header, contents = sheet.rows[position], Contents()
    rows = _body(sheet, position, contents, reading)
    values = [[row.cell(column) for row in rows] for column in range(len(header.cells))]
    roles = _roles_beside_items(header.cells, values)
    if not set(roles) & {*headings.IDENTITY}:
        first = next(
            (column for column, cells in enumerate(values) if any(cells) and roles[column] != "remark"), 0
        )
        if roles[first] or items.item_named(header.cells[first]):
            reading.fail(f"{sheet.at(header)}: no column names the lists. Add one called language.")
        roles[first] = "language"
    concepts = {}
    for column, heading in enumerate(header.cells):
        if heading and not roles[column]:
            concepts[column] = _concept(heading)
            contents.concepts.setdefault(concepts[column], sheet.at(header, column))
        elif not roles[column] and any(values[column]):
            _pass_over(contents, sheet.at(header, column), "the column has no heading")
    for row in rows:
        name = next(
            (cell for role, cell in zip(roles, row.cells, strict=False) if role in headings.IDENTITY), ""
        )
        # A subheading, or a row of units or totals.
        if not any(map(row.cell, concepts)) and (
            sum(map(bool, row.cells)) == 1 or _key(name) in ("", "total")
        ):
            _pass_over(contents, sheet.at(row), "it has no word")
            continue
        index = len(contents.records)
        contents.records.append(Record({}, sheet.at(row)))
        for role, cell in zip(roles, row.cells, strict=False):
            _merge(contents.records[index], {role: cell}, sheet.at(row), reading)
        contents.entries += [
            Entry(index, concept, row.cell(column), sheet.at(row, column))
            for column, concept in concepts.items()
            if row.cell(column)
        ]
    return contents


def _items_in(rows: list[Row], column: int) -> int:
    return len({items.item_named(cell) for cell in {row.cell(column) for row in rows}} - {None})


def _concept_column(rows: list[Row]) -> tuple[int, int]:
    """The column that names the most items, and how many."""
    width = max(len(row.cells) for row in rows[:_ROWS_TO_SEARCH]) if rows else 0
    # Glosses stand at either edge.
    edges = [column for column in range(width) if column < 8 or column >= width - 8]
    counts = {column: _items_in(rows, column) for column in edges}
    for row in rows[:_ROWS_TO_SEARCH]:
        for column, cell in enumerate(row.cells):
            if role_of(cell) in headings.CONCEPT and sum(map(bool, row.cells)) > 1:
                numbers = len({each.cell(column) for each in rows if each.cell(column).isdecimal()})
                return column, max(_items_in(rows, column), numbers)
    column = max(counts, key=counts.__getitem__, default=0)
    return column, counts.get(column, 0) if counts.get(column, 0) >= min(len(rows) / 4, 10) else 0


def _list_a_column(sheet: Sheet, key: int, reading: Reading) -> Contents:
    top = sheet.rows[:_ROWS_TO_SEARCH]
    widths = [sum(bool(cell) for column, cell in enumerate(row.cells) if column != key) for row in top]
    labelled = [n for n, row in enumerate(top) if role_of(row.cell(key)) in headings.CONCEPT and widths[n]]
    position = (labelled or [n for n, width in enumerate(widths) if width >= 0.6 * max(widths)])[0]
    header, contents = sheet.rows[position], Contents()
    if items.item_named(header.cell(key)) and role_of(header.cell(key)) != "name":
        reading.fail(f"{sheet.at(header)}: expected a row that names the lists above the first item.")
    rows = _body(sheet, position, contents, reading)
    keys, lists = _keys_and_lists(header, rows, key)
    if len({row.cell(key) for row in rows}) <= len(rows) / 2 or any(
        role_of(header.cells[c]) == "language" for c in lists
    ):
        reading.fail(
            f"{sheet.at(header)}: this looks like a table with a row for each word. Call its columns"
            " language, concept and form."
        )
    for column in [column for column in lists if not header.cells[column]]:
        lists.remove(column)
        _pass_over(contents, sheet.at(header, column), "the column has no heading")
    labels = [row.cell(key) for row in rows]
    roles = _roles_beside_items(["id", *labels], [[], *([row.cell(c) for c in lists] for row in rows)])[1:]
    identity = "language" if "id" in roles else "id"
    contents.records = [
        Record({identity: header.cells[column]}, sheet.at(header, column)) for column in lists
    ]
    for row, role in zip(rows, roles, strict=True):
        concept = _concept(*(row.cell(keys.get(each, -1)) for each in headings.CONCEPT))
        if role:
            for record, column in zip(contents.records, lists, strict=True):
                _merge(record, {role: row.cell(column)}, sheet.at(row, column), reading)
        elif any(concept):
            contents.concepts.setdefault(concept, sheet.at(row))
            contents.entries += [
                Entry(index, concept, row.cell(column), sheet.at(row, column))
                for index, column in enumerate(lists)
                if row.cell(column)
            ]
        else:
            _pass_over(contents, sheet.at(row), "it names no concept")
    return contents


def _keys_and_lists(header: Row, rows: list[Row], key: int) -> tuple[dict[str, int], list[int]]:
    """The columns that name the concept, by role, and those that hold words."""
    keys: dict[str, int] = {}
    lists = []
    for column, heading in enumerate(header.cells):
        role, cells = role_of(heading), [row.cell(column) for row in rows if row.cell(column)]
        # Some digits are words in ASJPcode.
        is_numbers = all(map(str.isdecimal, cells)) and not set("".join(cells)) <= set(asjpcode.SYMBOLS)
        if role in ("concepticon", "number"):
            keys[role] = column
        elif role == "gloss" and is_numbers:
            keys.setdefault("number", column)
        elif column == key or role == "gloss" or _items_in(rows, column) > 0.8 * max(min(len(cells), 100), 5):
            keys.setdefault("gloss", column)
        elif role != "remark" and (heading or cells) and not is_numbers:
            lists.append(column)
    return keys, lists
