"""A table with a row for each list."""

from asjp_portal.formats.entries import Entry
from asjp_portal.formats.table import headings
from asjp_portal.formats.table.beside_items import roles_beside_items
from asjp_portal.formats.table.contents import (
    Contents,
    Record,
    add_metadata,
    concept_of,
    loosely,
    rows_below,
    stated_role,
)
from asjp_portal.formats.table.sheets import Sheet
from asjp_portal.runtime import limits
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.concepts import are_numerals
from asjp_portal.wordlists.model import Notice, Part, Reading


def read_list_a_row(sheet: Sheet, position: int, reading: Reading, *, has_words: bool = True) -> Contents:
    header = sheet.rows[position]
    contents = Contents(layout="a row for each list")
    contents.note_titles(sheet, position)
    rows = rows_below(sheet, position, contents, reading)
    width = len(header.cells)
    padded = [row.cells + [""] * (width - len(row.cells)) for row in rows]
    values = [[cells[column] for cells in padded] for column in range(width)]
    stated = [stated_role(header, column, reading) for column in range(len(values))]
    roles = roles_beside_items(header.cells, values, stated)
    if not set(roles) & {*headings.IDENTITY}:
        used = (column for column, cells in enumerate(values) if any(cells))
        first = next((column for column in used if roles[column] not in headings.PASSED_OVER), 0)
        if roles[first] or glosses.item_named(header.cells[first], glosses.language_of(header.cells)):
            reading.fail(f"{sheet.at(header)}: no column names the lists. Add one called language.")
        roles[first] = "language"
    limits.require_at_most(
        len(set(values[min(map(roles.index, {*roles} & {*headings.IDENTITY}))])), "lists", sheet.name
    )
    has_numerals = are_numerals(cell for cell, role in zip(header.cells, roles, strict=True) if not role)
    concepts = {}
    for column, heading in enumerate(header.cells):
        place = sheet.at(header, column)
        if roles[column] or (heading and not has_words):
            contents.note_role(place, heading, roles[column])
        elif heading:
            concepts[column] = concept_of({"gloss": heading}, has_numerals)
            if contents.concepts.setdefault(concepts[column], place) != place:
                contents.notices.append(repeated(place, heading))
        elif any(values[column]):
            contents.pass_over(place, "the column has no heading")
    if concepts:
        contents.parts.append(Part(sheet.at(header), "", "glosses", ""))
        contents.parts.append(
            Part(sheet.name, "", "words", f"the {len(concepts):,} columns under the glosses")
        )
    described = [(column, role) for column, role in enumerate(roles) if role]
    in_column = [sheet.at(header, column).removeprefix(sheet.at(header)) for column in range(width)]
    for row, cells in zip(rows, padded, strict=True):
        place = sheet.at(row)
        name = next((row.cell(column) for column, role in described if role in headings.IDENTITY), "")
        if reading.roles.of(f"row {row.number}") == "skip":
            contents.note_role(place, name, "skip")
            continue
        # A subheading, or a row of units or totals.
        if not any(map(row.cell, concepts)) and (
            sum(map(bool, row.cells)) == 1 or loosely(name) in ("", "total")
        ):
            contents.pass_over(place, "it has no word", label=name)
            continue
        index = len(contents.records)
        contents.records.append(Record({}, place))
        for column, role in described:
            if cells[column]:
                add_metadata(contents.records[index], {role: cells[column]}, place, reading)
        contents.entries += [
            Entry(index, concept, cells[column], place + in_column[column])
            for column, concept in concepts.items()
            if cells[column]
        ]
    return contents


def repeated(place: str, gloss: str) -> Notice:
    message = "this gloss stands twice, and its words count as synonyms"
    remedy = "If they are two concepts, as you (sg.) and you (pl.) are, say so in the glosses."
    return Notice(place, "", gloss, message, "Duplicates", remedy).declared_public()
