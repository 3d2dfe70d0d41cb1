"""Which layout a sheet has, and where its header stands."""

from difflib import SequenceMatcher
from itertools import pairwise
from statistics import fmean

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.by_column import read_list_a_column
from asjp_portal.formats.table.by_row import read_list_a_row
from asjp_portal.formats.table.contents import SAMPLE, Contents, column_of, items_among, roles_in
from asjp_portal.formats.table.long import read_word_a_row
from asjp_portal.formats.table.sheets import ROWS_TO_SEARCH, Row, Sheet
from asjp_portal.sounds import spelling
from asjp_portal.wordlists.model import Reading

# Glosses stand at either edge.
_EDGE = 8
_LONG_SHEET = 100
# By how much words must be more alike along one axis for it to be that of the concepts.
_CLEARLY_MORE_ALIKE = 0.12


def contents_of(sheet: Sheet, reading: Reading) -> Contents | None:
    """None if the sheet has no header that we know. A sheet of metadata alone has no concepts."""
    top = [
        (position, row, roles_in(row, reading)) for position, row in enumerate(sheet.rows[:ROWS_TO_SEARCH])
    ]
    for position, row, roles in top:
        groups = headings.IDENTITY, headings.CONCEPT, headings.WORD
        if all({*roles} & {*group} for group in groups) and not _is_wide(row, roles):
            return read_word_a_row(sheet, position, reading)
    for position, row, roles in top:
        # Its columns may be too long to search for glosses in vain.
        if len(sheet.rows) > _LONG_SHEET and {*roles} & {*headings.IDENTITY} and _is_wide(row, roles):
            return read_list_a_row(sheet, position, reading)
    key, items_in_column, is_labelled = _concept_column(sheet, top)
    for position, row, roles in top:
        # The glosses may stand under any heading, such as English.
        others = [role for column, role in enumerate(roles) if column != key and row.cells[column]]
        if (items_in_column >= 2 or is_labelled) and _heads_words_of_rows(sheet, position, key, others):
            return read_word_a_row(
                sheet, position, reading, glosses=None if roles[key] in headings.CONCEPT else key
            )
        # Under a heading for the glosses, a word such as "men" does not make its row a header.
        is_of_words = is_labelled and items_in_column >= 2 and bool(items_among([row.cell(key)]))
        if not is_of_words and _is_header_of_items(row, roles, items_in_column):
            return read_list_a_row(sheet, position, reading)
    if items_in_column >= 2 or (is_labelled and _holds_words(sheet, reading)):
        return read_list_a_column(sheet, key, reading)
    for position, row, roles in top:
        if not {*roles} & {*headings.IDENTITY}:
            continue
        unknown = [column for column, role in enumerate(roles) if not role and row.cells[column]]
        cells = [cell for column in unknown for cell in column_of(sheet.rows[position + 1 : SAMPLE], column)]
        is_said = reading.written_in and 2 * len(unknown) > len(roles)
        if len(unknown) > 1 and (is_said or spelling.share_transcribed(cells) >= spelling.TOO_MANY):
            return read_list_a_row(sheet, position, reading)
        if {*roles} & {*headings.METADATA} - {*headings.IDENTITY}:
            return read_list_a_row(sheet, position, reading, has_words=False)
    return _by_likeness(sheet, reading) if _holds_words(sheet, reading) else None


def _is_wide(row: Row, roles: list[str]) -> bool:
    """Among hundreds of glosses there may be "meaning" and "word"."""
    return roles.count("") > 20 and items_among(row.cells) >= 10


def _heads_words_of_rows(sheet: Sheet, position: int, key: int, roles: list[str]) -> bool:
    """Whether a header has one list's words on each row: it names the list, or the sheet holds only one."""
    header, kinds = sheet.rows[position], [role for role in roles if role in headings.WORD]
    if not kinds or not header.cell(key) or roles.count("") > 20:
        return False
    if {"language", "dialect"} & {*roles}:
        return True
    above = sheet.rows[position - 1].cells if position else []
    is_under_names = len(set(above) - {""}) > 1 and len(above) == len(header.cells) and not above[key]
    is_said = not any(headings.role_of(cell) in headings.WORD for cell in header.cells)
    if is_under_names or is_said or len(kinds) > len(set(kinds)):
        return False
    rows = sheet.rows[position + 1 : SAMPLE]
    unknown = (
        column for column, cell in enumerate(header.cells) if column != key and not headings.role_of(cell)
    )
    return all(spelling.share_transcribed(column_of(rows, column)) < spelling.TOO_MANY for column in unknown)


def _is_header_of_items(row: Row, roles: list[str], items_in_column: int) -> bool:
    if {*roles} & {*headings.CONCEPT} and not {*roles} & {*headings.IDENTITY} and len(row.cells) < 20:
        return False
    if sum(map(spelling.has_ipa_sign, row.cells)) > spelling.TOO_MANY * len(row.cells):
        return False
    numbered = sum(map(str.isdecimal, row.cells)) if {*roles} & {*headings.IDENTITY} else 0
    labels = sum(bool(cell) and not role for cell, role in zip(row.cells, roles, strict=True))
    # A title or a row of words may hold a gloss or two by chance.
    needed = max(2, min(labels / 4, 10), items_in_column / 2)
    return numbered >= needed or (len(row.cells) >= needed and items_among(row.cells) >= needed)


def _concept_column(sheet: Sheet, top: list[tuple[int, Row, list[str]]]) -> tuple[int, int, bool]:
    """The column of the glosses, how many items it names, and whether its heading says what it is."""
    rows = sheet.rows
    width = max((len(row.cells) for _, row, _ in top), default=0)
    edges = [column for column in range(width) if column < _EDGE or column >= width - _EDGE]
    for _, row, roles in top:
        labelled = [column for column, role in enumerate(roles) if role in headings.CONCEPT]
        if labelled and sum(map(bool, row.cells)) > 1 and not _is_wide(row, roles):
            cells = {column: set(column_of(rows, column)) for column in {*labelled, *edges}}
            counts = {column: items_among(column_of(rows, column)) for column in labelled}
            if not any(roles[column] == "gloss" and counts[column] for column in labelled):
                # Beside a column of numbers, the glosses may stand under any heading.
                unlabelled = _most_items(rows, edges)
                if unlabelled[1] >= 2 and spelling.share_transcribed(cells[unlabelled[0]]) < spelling.ENOUGH:
                    return *unlabelled, False
            column = max(labelled, key=lambda each: (counts[each], roles[each] == "gloss"))
            return column, max(counts[column], sum(map(str.isdecimal, cells[column]))), True
    return *_most_items(rows, edges), False


def _most_items(rows: list[Row], columns: list[int]) -> tuple[int, int]:
    """Of columns that name nearly as many items, the first: the others are translations, or words."""
    counts = {column: items_among(column_of(rows, column)) for column in columns}
    most = max(counts.values(), default=0)
    if most < min(len(rows) / 4, 10):
        return 0, 0
    return next(((column, count) for column, count in counts.items() if count >= 0.9 * most), (0, 0))


def _holds_words(sheet: Sheet, reading: Reading) -> bool:
    cells = [cell for row in sheet.rows[1:SAMPLE] for cell in row.cells[1 : ROWS_TO_SEARCH + 1] if cell]
    return len(cells) > 1 and (
        bool(reading.written_in) or spelling.share_transcribed(cells) >= spelling.ENOUGH
    )


def _by_likeness(sheet: Sheet, reading: Reading) -> Contents | None:
    """With no known heading or gloss: the words of one concept are alike, and those of one list are not."""
    widths = [sum(map(bool, row.cells)) for row in sheet.rows[:ROWS_TO_SEARCH]]
    position = next(position for position, width in enumerate(widths) if width >= 0.6 * max(widths))
    rows = sheet.rows[position + 1 : position + ROWS_TO_SEARCH]
    used = [
        column
        for column in range(len(sheet.rows[position].cells))[:ROWS_TO_SEARCH]
        if column_of(rows, column)
    ]
    grid = [[row.cell(column)[:40] for column in used[1:]] for row in rows]
    down, across = _likeness([list(cells) for cells in zip(*grid, strict=True)]), _likeness(grid)
    if down is None or across is None or abs(down - across) < _CLEARLY_MORE_ALIKE:
        return None
    if down > across:
        return read_list_a_row(sheet, position, reading)
    return read_list_a_column(sheet, used[0], reading)


def _likeness(lines: list[list[str]]) -> float | None:
    pairs = [pair for cells in lines for pair in pairwise(filter(None, cells))]
    return fmean(SequenceMatcher(None, *pair).ratio() for pair in pairs) if pairs else None
