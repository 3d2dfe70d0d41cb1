"""A table with a row for each word."""

from asjp_portal.formats import fields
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
from asjp_portal.formats.table.sheets import Sheet
from asjp_portal.wordlists.model import Notice, Reading


def read_word_a_row(sheet: Sheet, position: int, reading: Reading, glosses: int | None = None) -> Contents:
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
    rows = rows_below(sheet, position, contents, reading)
    filled = [role for role in headings.WORD if any(row.cell(columns.get(role, -1)) for row in rows)] or [""]
    contents.word_role = filled[0]
    word_roles = [role for role in filled if role in ("segments", "ipa")] or filled[:1]
    known: dict[str, int] = {}
    for row in rows:
        cells, place = {role: row.cell(column) for role, column in columns.items()}, sheet.at(row)
        name = next(filter(None, map(cells.get, headings.IDENTITY)), "")
        concept = concept_of(*(cells.get(role, "") for role in headings.CONCEPT))
        word = next(filter(None, map(cells.get, word_roles)), "")
        if not (name and any(concept)):
            if word:
                reading.fail(
                    f"{place}: the word {word!r} has no {'concept' if name else 'language'}. Fill it in."
                )
            else:
                pass_over(contents, place, "it has no word")
            continue
        if not word and any(map(cells.get, filled)):
            message = f"passed over: its word is not in the column {header.cells[columns[filled[0]]]}"
            remedy, public = "If it holds words, complete it.", "passed over: its word is in another column"
            contents.notices.append(Notice(place, "", "", message, remedy=remedy, public=public))
        index = known.setdefault(name if "id" in columns else loosely(name), len(known))
        if index == len(contents.records):
            contents.records.append(Record({}, place))
        add_metadata(contents.records[index], cells, place, reading)
        contents.concepts.setdefault(concept, place)
        loan = fields.is_true(cells.get("loan", ""))
        contents.entries.append(Entry(index, concept, word, place, loan, contents.word_role == "segments"))
    return contents
