"""Which layout a sheet has, and where its header stands."""

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.contents import Contents
from asjp_portal.formats.table.headings import role_of
from asjp_portal.formats.table.long import read_word_a_row
from asjp_portal.formats.table.sheets import Row, Sheet
from asjp_portal.formats.table.wide import ROWS_TO_SEARCH, items_in, read_list_a_column, read_list_a_row
from asjp_portal.wordlists import items
from asjp_portal.wordlists.model import Reading


def contents_of(sheet: Sheet, reading: Reading) -> Contents | None:
    """None if the sheet has no header that we know. A sheet of metadata alone has no concepts."""
    top = list(enumerate(sheet.rows[:ROWS_TO_SEARCH]))
    for position, row in top:
        roles = set(map(role_of, row.cells))
        if all(roles.intersection(group) for group in (headings.IDENTITY, headings.CONCEPT, headings.WORD)):
            return read_word_a_row(sheet, position, reading)
    gloss_column, items_in_column = _concept_column(sheet.rows)
    for position, row in top:
        # The glosses may stand under any heading, such as English.
        roles = {role_of(cell) for column, cell in enumerate(row.cells) if column != gloss_column}
        if items_in_column >= 2 and "language" in roles and roles.intersection(headings.WORD):
            return read_word_a_row(sheet, position, reading, glosses=gloss_column)
        if _is_header_of_items(row, items_in_column):
            return read_list_a_row(sheet, position, reading)
    if items_in_column >= 2:
        return read_list_a_column(sheet, gloss_column, reading)
    for position, row in top:
        roles = set(map(role_of, row.cells)) & {*headings.METADATA}
        if roles.intersection(headings.IDENTITY) and roles.difference(headings.IDENTITY):
            return Contents(read_list_a_row(sheet, position, reading).records)
    return None


def _is_header_of_items(row: Row, items_in_column: int) -> bool:
    roles = list(map(role_of, row.cells))
    named = len({items.item_named(cell) for cell in row.cells} - {None})
    numbered = sum(map(str.isdecimal, row.cells)) if {*roles} & {*headings.IDENTITY} else 0
    labels = sum(bool(cell) and not role for cell, role in zip(row.cells, roles, strict=True))
    # A title or a row of words may hold a gloss or two by chance.
    return max(named, numbered) >= max(2, min(labels / 4, 10), items_in_column / 2)


def _concept_column(rows: list[Row]) -> tuple[int, int]:
    """The column that names the most items, and how many."""
    width = max(len(row.cells) for row in rows[:ROWS_TO_SEARCH]) if rows else 0
    # Glosses stand at either edge.
    edges = [column for column in range(width) if column < 8 or column >= width - 8]
    counts = {column: items_in(rows, column) for column in edges}
    for row in rows[:ROWS_TO_SEARCH]:
        for column, cell in enumerate(row.cells):
            if role_of(cell) in headings.CONCEPT and sum(map(bool, row.cells)) > 1:
                numbers = len({each.cell(column) for each in rows if each.cell(column).isdecimal()})
                return column, max(items_in(rows, column), numbers)
    column = max(counts, key=counts.__getitem__, default=0)
    return column, counts.get(column, 0) if counts.get(column, 0) >= min(len(rows) / 4, 10) else 0
