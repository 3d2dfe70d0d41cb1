"""A table with a column for each list."""

from itertools import takewhile

from asjp_portal.formats import fields
from asjp_portal.formats.entries import Entry
from asjp_portal.formats.table import headings
from asjp_portal.formats.table.beside_items import roles_beside_items
from asjp_portal.formats.table.by_row import repeated
from asjp_portal.formats.table.contents import (
    Contents,
    Record,
    add_metadata,
    column_of,
    concept_of,
    refuse_stacked,
    roles_in,
    rows_below,
)
from asjp_portal.formats.table.list_columns import keys_and_lists, read_header
from asjp_portal.formats.table.long import cognate_set_in
from asjp_portal.formats.table.sheets import ROWS_TO_SEARCH, Row, Sheet
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds.spelling import ENOUGH, share_transcribed
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.concepts import Concept, are_numerals
from asjp_portal.wordlists.model import Reading


def read_list_a_column(sheet: Sheet, key: int, reading: Reading) -> Contents:
    """`key` is the column of the glosses."""
    contents = Contents(layout="a column for each list")
    position, found = read_header(sheet, _header_position(sheet, key, reading), key, contents)
    header = sheet.rows[position]
    _refuse_other_layouts(sheet, position, key, reading)
    rows = rows_below(sheet, position, contents, reading)
    labels = [row.cell(key) for row in rows]
    roles = roles_beside_items(
        ["id", *labels],
        [[], *(row.cells[:key] + row.cells[key + 1 :] for row in rows)],
        ["", *(reading.roles.of(f"row {row.number}", row.cell(key)) for row in rows)],
    )[1:]
    of_words = [row for row, role in zip(rows, roles, strict=True) if not role]
    keys, lists = keys_and_lists(sheet, header, found, of_words, key, contents, reading)
    limits.require_at_most(len(lists), "lists", sheet.name)
    identity = "language" if "id" in roles else "id"
    first_columns = [next(iter(each.columns.items())) for each in lists]
    for each, (_, column) in zip(lists, first_columns, strict=True):
        contents.records.append(Record({identity: each.name, "group": each.group}, sheet.at(header, column)))
        if not each.group:
            del contents.records[-1].values["group"]
    has_numerals, above = are_numerals(column_of(of_words, key)), Concept("")
    for row, role in zip(rows, roles, strict=True):
        shared = {name: row.cell(column) for name, column in keys.items()}
        concept = concept_of(shared, has_numerals)
        if role:
            contents.note_role(sheet.at(row), row.cell(key), role)
            for record, (_, column) in zip(contents.records, first_columns, strict=True):
                add_metadata(record, {role: row.cell(column)}, sheet.at(row, column), reading)
            continue
        # Where each cognate set has a row, the gloss is often given once.
        if not str(concept) and cognate_set_in(shared):
            concept = above
        if not str(concept):
            contents.pass_over(sheet.at(row), "it names no concept")
            continue
        if contents.concepts.setdefault(concept, sheet.at(row)) != sheet.at(row) and concept != above:
            contents.notices.append(repeated(sheet.at(row), str(concept)))
        above = concept
        for index, (each, (kind, column)) in enumerate(zip(lists, first_columns, strict=True)):
            if word := row.cell(column):
                cells = shared | {name: row.cell(at) for name, at in each.columns.items()}
                loan, place = fields.is_loan(cells.get("loan", "")), sheet.at(row, column)
                contents.entries.append(
                    Entry(index, concept, word, place, kind, loan, "", cognate_set_in(cells))
                )
    if "cognate_set" not in keys:
        refuse_stacked([entry.concept for entry in contents.entries if entry.record == 0], sheet.name)
    return contents


def _header_position(sheet: Sheet, key: int, reading: Reading) -> int:
    top = sheet.rows[:ROWS_TO_SEARCH]
    widths = [sum(bool(cell) for column, cell in enumerate(row.cells) if column != key) for row in top]
    for position, row in enumerate(top):
        role = reading.roles.of(row.cell(key)) or headings.role_of(row.cell(key))
        if role in headings.CONCEPT and widths[position]:
            return position
    first = next(position for position, width in enumerate(widths) if width >= 0.6 * max(widths))
    # Rows of metadata may stand above the names.
    labels = list(
        takewhile(headings.METADATA.__contains__, (headings.role_of(row.cell(key)) for row in top[first:]))
    )
    return first + next((n for n, role in enumerate(labels) if role in headings.IDENTITY), 0)


def _refuse_other_layouts(sheet: Sheet, position: int, key: int, reading: Reading) -> None:
    header, rows = sheet.rows[position], sheet.rows[position + 1 :]
    labels, roles = column_of(rows, key), roles_in(header, reading)
    others = [column for column in range(len(roles)) if column != key]
    if any(roles[column] in ("language", "dialect") for column in others):
        raise _row_for_each_word(sheet, header)
    if "cognate_set" not in roles and len(set(labels)) <= 0.6 * len(labels):
        # A column that repeats a few names on every row says whose each word is.
        for cells in (column_of(rows, column) for column in others):
            if len(cells) == len(rows) and 2 * len(set(cells)) <= len(cells):
                raise _row_for_each_word(sheet, header)
    for row in rows:
        starts_alike = roles[key] == "gloss" and row.cell(key) == header.cell(key)
        if starts_alike and row.cells != header.cells and share_transcribed(row.cells) < ENOUGH:
            raise UserError(
                f"{sheet.at(row)}: a new header starts here, so this seems to be several lists in blocks."
                " Give each table a sheet of its own."
            )
    if rows and _may_name_lists(rows[0], header, key) and not reading.roles.of(f"row {rows[0].number}"):
        label = f"row {rows[0].number}"
        raise UserError(
            f"{sheet.at(rows[0])}: this row has no gloss, and may be a second row of headings. If it names"
            f' the lists, pass --roles "{label}=id"; if not, --roles "{label}=skip".'
        )
    language = glosses.language_of(labels)
    if glosses.item_named(header.cell(key), language) and not roles[key]:
        refuse_stacked([label for label in labels if glosses.item_named(label, language)], sheet.name)
        raise UserError(f"{sheet.at(header)}: expected a row that names the lists above the first item.")


def _may_name_lists(row: Row, header: Row, key: int) -> bool:
    cells = [row.cell(column) for column, name in enumerate(header.cells) if name and column != key]
    are_names = all(cell[:1].isalpha() for cell in cells) and len(set(cells)) == len(cells)
    return not row.cell(key) and are_names and share_transcribed(cells) < ENOUGH


def _row_for_each_word(sheet: Sheet, header: Row) -> UserError:
    return UserError(
        f"{sheet.at(header)}: this looks like a table with a row for each word. Call its columns language,"
        ' concept and form, or pass --roles "HEADING=language,HEADING=gloss,HEADING=words". If it has a row'
        " for each cognate set, call the sets' column cognate."
    )
