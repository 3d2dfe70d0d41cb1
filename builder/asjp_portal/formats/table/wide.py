"""A table with a row, or a column, for each list."""

import re
from collections.abc import Sequence

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.contents import (
    Contents,
    Entry,
    Record,
    add_metadata,
    concept_of,
    loosely,
    pass_over,
    rows_below,
)
from asjp_portal.formats.table.headings import role_of
from asjp_portal.formats.table.sheets import Row, Sheet
from asjp_portal.sounds import asjpcode
from asjp_portal.wordlists import items
from asjp_portal.wordlists.model import Reading

# Titles and notes may stand above the header.
ROWS_TO_SEARCH = 30
# Headings that are glosses too, in lists longer than Swadesh's.
_ALSO_CONCEPTS = ("branch", "family", "language", "source", "no")


def read_list_a_row(sheet: Sheet, position: int, reading: Reading) -> Contents:
    header, contents = sheet.rows[position], Contents()
    rows = rows_below(sheet, position, contents, reading)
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
            concepts[column] = concept_of(heading)
            contents.concepts.setdefault(concepts[column], sheet.at(header, column))
        elif not roles[column] and any(values[column]):
            pass_over(contents, sheet.at(header, column), "the column has no heading")
    for row in rows:
        name = next(
            (cell for role, cell in zip(roles, row.cells, strict=False) if role in headings.IDENTITY), ""
        )
        # A subheading, or a row of units or totals.
        if not any(map(row.cell, concepts)) and (
            sum(map(bool, row.cells)) == 1 or loosely(name) in ("", "total")
        ):
            pass_over(contents, sheet.at(row), "it has no word")
            continue
        index = len(contents.records)
        contents.records.append(Record({}, sheet.at(row)))
        for role, cell in zip(roles, row.cells, strict=False):
            if role:
                add_metadata(contents.records[index], {role: cell}, sheet.at(row), reading)
        contents.entries += [
            Entry(index, concept, row.cell(column), sheet.at(row, column))
            for column, concept in concepts.items()
            if row.cell(column)
        ]
    return contents


def read_list_a_column(sheet: Sheet, key: int, reading: Reading) -> Contents:
    top = sheet.rows[:ROWS_TO_SEARCH]
    widths = [sum(bool(cell) for column, cell in enumerate(row.cells) if column != key) for row in top]
    labelled = [n for n, row in enumerate(top) if role_of(row.cell(key)) in headings.CONCEPT and widths[n]]
    position = (labelled or [n for n, width in enumerate(widths) if width >= 0.6 * max(widths)])[0]
    header, contents = sheet.rows[position], Contents()
    if items.item_named(header.cell(key)) and role_of(header.cell(key)) != "name":
        reading.fail(f"{sheet.at(header)}: expected a row that names the lists above the first item.")
    rows = rows_below(sheet, position, contents, reading)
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
        pass_over(contents, sheet.at(header, column), "the column has no heading")
    labels = [row.cell(key) for row in rows]
    roles = _roles_beside_items(["id", *labels], [[], *([row.cell(c) for c in lists] for row in rows)])[1:]
    identity = "language" if "id" in roles else "id"
    contents.records = [
        Record({identity: header.cells[column]}, sheet.at(header, column)) for column in lists
    ]
    for row, role in zip(rows, roles, strict=True):
        concept = concept_of(*(row.cell(keys.get(each, -1)) for each in headings.CONCEPT))
        if role:
            for record, column in zip(contents.records, lists, strict=True):
                add_metadata(record, {role: row.cell(column)}, sheet.at(row, column), reading)
        elif any(concept):
            contents.concepts.setdefault(concept, sheet.at(row))
            contents.entries += [
                Entry(index, concept, row.cell(column), sheet.at(row, column))
                for index, column in enumerate(lists)
                if row.cell(column)
            ]
        else:
            pass_over(contents, sheet.at(row), "it names no concept")
    return contents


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
        elif column == key or role == "gloss" or items_in(rows, column) > 0.8 * max(min(len(cells), 100), 5):
            keys.setdefault("gloss", column)
        elif role != "remark" and (heading or cells) and not is_numbers:
            lists.append(column)
    return keys, lists


def items_in(rows: list[Row], column: int) -> int:
    return len({items.item_named(cell) for cell in {row.cell(column) for row in rows}} - {None})
