"""In a table with a column for each list: which columns name the concept, and which hold whose words."""

import re
from collections import Counter
from dataclasses import dataclass, field

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.contents import SAMPLE, Contents, column_of, stated_role
from asjp_portal.formats.table.headings import role_of
from asjp_portal.formats.table.sheets import Row, Sheet
from asjp_portal.formats.typed_cells import is_placeholder
from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import asjpcode, spelling
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.model import Part, Reading

_SUBHEADINGS = (*headings.WORD, *headings.OF_WORD, *headings.PASSED_OVER)
# Headings this short may be language codes: "no", "id", "lat".
_LONGEST_CODE = 3
_FEWEST_TO_JUDGE = 12


@dataclass
class ListColumns:
    name: str
    group: str
    # By role. The first holds the words.
    columns: dict[str, int] = field(default_factory=dict)


@dataclass
class Heading:
    """What stands above a column."""

    name: str
    role: str = ""
    group: str = ""


def read_header(sheet: Sheet, position: int, key: int, contents: Contents) -> tuple[int, list[Heading]]:
    """It may be two rows: names above kinds of column, or groups above names. Returns its last row."""
    rows, first = sheet.rows, position
    if position and _are_subheadings(rows[position], key):
        first -= 1
    elif position + 1 < len(rows) and _goes_on(rows[position], rows[position + 1], key):
        position += 1
    contents.note_titles(sheet, first)
    lower = rows[position].cells
    if first == position:
        return position, [Heading(*headings.name_and_role(cell)) for cell in lower]
    # Where cells were merged and then saved as text, only the first has the name.
    upper = [rows[first].cell(column) if column != key else "" for column in range(len(lower))]
    for column in range(1, len(upper)):
        upper[column] = upper[column] or upper[column - 1]
    if _are_subheadings(rows[position], key):
        contents.parts.append(Part(sheet.at(rows[first]), "", "metadata", "the names of the lists"))
        return position, [
            Heading(name, role_of(cell) or "remark")
            if name and cell
            else Heading(rows[first].cell(column) or cell)
            for column, (name, cell) in enumerate(zip(upper, lower, strict=True))
        ]
    contents.parts.append(Part(sheet.at(rows[first]), "", "metadata", "the groups of the lists"))
    found = []
    for column, (group, name) in enumerate(zip(upper, lower, strict=True)):
        if not name or name == group:
            found.append(Heading(rows[first].cell(column)))
        else:
            found.append(Heading(name if lower.count(name) == 1 else f"{group} {name}", "", group))
    return position, found


def _others(row: Row, key: int) -> list[str]:
    return [cell for column, cell in enumerate(row.cells) if cell and column != key]


def _are_subheadings(row: Row, key: int) -> bool:
    roles = [role_of(cell) for cell in _others(row, key)]
    return bool({*roles} & {*headings.WORD}) and 2 * sum(role in _SUBHEADINGS for role in roles) > len(roles)


def _goes_on(header: Row, below: Row, key: int) -> bool:
    if below.cell(key) not in ("", header.cell(key)) and role_of(below.cell(key)) != "gloss":
        return False
    upper, lower = _others(header, key), _others(below, key)
    is_merged = below.cell(key) != "" and below.cells != header.cells
    return is_merged or _are_subheadings(below, key) or len(lower) > len(set(upper))


def keys_and_lists(
    sheet: Sheet,
    header: Row,
    found: list[Heading],
    rows: list[Row],
    key: int,
    contents: Contents,
    reading: Reading,
) -> tuple[dict[str, int], list[ListColumns]]:
    """The columns that describe a row, by role, and the lists. `rows` are those that hold words."""
    keys: dict[str, int] = {}
    lists: list[ListColumns] = []
    language = glosses.language_of(column_of(rows[:SAMPLE], key))
    items = [(row, item) for row in rows[:SAMPLE] if (item := glosses.item_named(row.cell(key), language))]
    usual = Counter(role_of(heading.name) for heading in found if heading.name)
    for column, heading in enumerate(found):
        cells, place = column_of(rows[:SAMPLE], column), sheet.at(header, column)
        if not cells and not heading.name:
            continue
        said = stated_role(header, column, reading)
        role = said or heading.role or _role_by_contents(heading.name, cells)
        if column == key and role not in headings.CONCEPT:
            role = "gloss"
        if role == "gloss" and column != key:
            _refuse_side_by_side(items, column, place)
            role = "number" if all(map(str.isdecimal, cells)) else "remark"
        if not role and _translates(items, column, cells):
            contents.doubt(place, heading.name, "it translates the glosses")
        elif not role and not heading.name:
            contents.pass_over(place, "the column has no heading")
        elif not role and _are_labels(cells):
            contents.doubt(place, heading.name, "its cells are numbers or a few labels, not words")
        elif not role or role in headings.WORD or role == heading.role:
            kind = role or "words"
            if not (lists and lists[-1].name == heading.name and kind not in lists[-1].columns):
                lists.append(ListColumns(heading.name or f"column {column + 1}", heading.group))
            lists[-1].columns[kind] = column
        elif role in headings.OF_WORD and lists and (usual[role] > 1 or usual[""] == 1):
            lists[-1].columns[role] = column
        elif role == "loan":
            contents.pass_over(place, "it does not say whose loans", 'Call it "NAME loan".', heading.name)
        elif role in (*headings.CONCEPT, "cognate_set", "partial_sets") and role not in keys:
            keys[role] = column
            contents.note_role(place, header.cells[column], role)
        else:
            contents.note_role(place, heading.name, role if role in headings.PASSED_OVER else "")
    for each in lists:
        _choose_words(each, sheet, header, contents)
    return keys, [each for each in lists if each.columns]


def _refuse_side_by_side(items: list[tuple[Row, int]], column: int, place: str) -> None:
    """A second column of glosses must agree with the first, or the lists after it get wrong ones."""
    language = glosses.language_of(row.cell(column) for row, _ in items)
    pairs = [(glosses.item_named(row.cell(column), language), item) for row, item in items]
    agreeing = [other == item for other, item in pairs if other]
    if 5 * agreeing.count(False) > max(len(agreeing), 5):
        raise UserError(
            f"{place}: these glosses differ from the others in their rows, so this seems to be several tables"
            " side by side. Give each a sheet of its own."
        )


def _choose_words(found: ListColumns, sheet: Sheet, header: Row, contents: Contents) -> None:
    # Beside "Alpha IPA", a plain "Alpha" is the spelling.
    best = next(
        (role for role in (*headings.WORD[1:5], "words", *headings.WORD[5:]) if role in found.columns), ""
    )
    kept = [best, *(role for role in found.columns if role in headings.OF_WORD)] if best else []
    for role, column in found.columns.items():
        place = sheet.at(header, column)
        label = (
            header.cells[column]
            if found.name in header.cells[column]
            else f"{found.name} {header.cells[column]}"
        )
        if not best and role == "spelling":
            contents.pass_over(place, "it is ordinary spelling", "Transcribe it in IPA.", label)
        else:
            contents.note_role(place, label.strip(), role if role in (*kept, *headings.PASSED_OVER) else "")
    found.columns = {role: found.columns[role] for role in kept}


def _role_by_contents(name: str, cells: list[str]) -> str:
    """A heading's usual role, unless it is a language's code above its words."""
    role = role_of(name)
    if role and len(name) <= _LONGEST_CODE and role not in headings.WORD:
        is_varied = 2 * len(set(cells)) > len(cells)
        are_letters = 5 * sum(bool(re.search("[0-9]", cell)) or cell.isupper() for cell in cells) < len(cells)
        if spelling.share_transcribed(cells) > spelling.TOO_MANY and not _are_labels(cells):
            return "words"
        return "words" if is_varied and are_letters and name.casefold() != "pos" else role
    # Beside named lists, a column such as "Word" or "IPA" belongs to none.
    return "" if role in headings.WORD else role


def _are_labels(cells: list[str]) -> bool:
    cells = [cell for cell in cells if not is_placeholder(cell)]
    # Some digits are words in ASJPcode.
    if all(re.fullmatch(r"[0-9.,-]+", cell) for cell in cells):
        return not set("".join(cells)) <= set(asjpcode.SYMBOLS + ",")
    is_plain = spelling.share_transcribed(cells) < spelling.ENOUGH
    return is_plain and len(cells) >= _FEWEST_TO_JUDGE and 3 * len(set(cells)) <= len(cells)


def _translates(items: list[tuple[Row, int]], column: int, cells: list[str]) -> bool:
    """Whether most of its cells name their own row's item, in one of the languages of glosses."""
    filled = [(row.cell(column), item) for row, item in items if row.cell(column)]
    if len(filled) < 2 or spelling.share_transcribed(cells) >= spelling.ENOUGH:
        return False
    return any(
        sum(glosses.item_named(cell, language) == item for cell, item in filled) > 0.6 * len(filled)
        for language in glosses.LANGUAGES
    )
