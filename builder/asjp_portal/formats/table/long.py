"""A table with a row for each word."""

from collections import defaultdict

from asjp_portal.formats import fields, typed_cells
from asjp_portal.formats.entries import Entry
from asjp_portal.formats.table import headings
from asjp_portal.formats.table.contents import (
    Contents,
    Record,
    add_metadata,
    column_of,
    concept_of,
    items_among,
    loosely,
    refuse_stacked,
    roles_in,
    rows_below,
    stated_role,
)
from asjp_portal.formats.table.sheets import Row, Sheet
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.concepts import Concept, are_numerals
from asjp_portal.wordlists.model import Notice, Part, Reading

_FEWEST_SHARED_CONCEPTS = 3


def read_word_a_row(sheet: Sheet, position: int, reading: Reading, glosses: int | None = None) -> Contents:
    """`glosses` is their column, if its heading does not say so. Lists without a name take the sheet's."""
    header, contents = sheet.rows[position], Contents(layout="a row for each word")
    contents.note_titles(sheet, position)
    rows = rows_below(sheet, position, contents, reading)
    roles = _roles(sheet, header, rows, glosses, reading)
    filled = [role for role in headings.WORD if role in roles and column_of(rows, roles.index(role))]
    # A form beside IPA may be ordinary spelling, so it never stands in for it.
    kinds = filled[:2] if filled[:2] == ["segments", "ipa"] else filled[:1]
    typed = ["typed", *(role for role in ("ipa", "form") if role in filled[1:])]
    columns = {role: column for column, role in enumerate(roles) if role and role not in headings.PASSED_OVER}
    for column, (heading, role) in enumerate(zip(header.cells, roles, strict=True)):
        if role in headings.WORD and role not in kinds:
            role = "typed" if role in typed else ""
        if heading or column_of(rows, column):
            contents.note_role(sheet.at(header, column), heading, role)
    is_named = bool(columns.keys() & {*headings.IDENTITY})
    has_numerals = are_numerals(column_of(rows, columns.get("gloss", -1)))
    known: dict[tuple[str, ...], int] = {}
    by_list: dict[int, list[tuple[Concept, Row]]] = defaultdict(list)
    for row in rows:
        cells, place = {role: row.cell(column) for role, column in columns.items()}, sheet.at(row)
        if not is_named:
            cells["id"] = cells.get("glottocode") or cells.get("iso") or sheet.title
        name, concept = _list_key(cells), concept_of(cells, has_numerals)
        kind = next(filter(cells.get, kinds), "")
        word = cells.get(kind, "")
        if not (any(name) and str(concept)):
            if word:
                lacking = "concept" if any(name) else "language"
                reading.fail(f"{place}: the word {word!r} has no {lacking}. Fill it in on every row.")
            else:
                contents.pass_over(place, "it has no word")
            continue
        if not word and any(map(cells.get, filled)):
            message = f"passed over: its word is not in the column {header.cells[columns[filled[0]]]}"
            remedy, public = "If it holds words, complete it.", "passed over: its word is in another column"
            contents.notices.append(Notice(place, "", "", message, remedy=remedy, public=public))
        index = known.setdefault(name, len(known))
        if index == len(contents.records):
            contents.records.append(Record({}, place))
        add_metadata(contents.records[index], cells, place, reading)
        contents.concepts.setdefault(concept, place)
        by_list[index].append((concept, row))
        loan, written = fields.is_loan(cells.get("loan", "")), _as_typed(cells, typed, kind)
        contents.entries.append(
            Entry(index, concept, word, place, kind, loan, written, cognate_set_in(cells))
        )
    # Any column that says nothing of the word may say whose it is.
    unread = [
        column for column, role in enumerate(roles) if role in ("", "remark", "sources", "transcribers")
    ]
    for index, own in by_list.items():
        _refuse_merged_lists(sheet, header, own, unread)
        if "cognate_set" not in columns:
            refuse_stacked([concept for concept, _ in own], contents.records[index].place)
    if any(record.values.get("id") == sheet.title for record in contents.records) and not is_named:
        contents.parts.append(Part(sheet.name, sheet.title, "metadata", "the name of its list"))
    return contents


def cognate_set_in(cells: dict[str, str]) -> str:
    whole = fields.cognate_label(cells.get("cognate_set", ""))
    return whole or fields.cognate_label(cells.get("partial_sets", ""), partial=True)


def _as_typed(cells: dict[str, str], roles: list[str], kind: str) -> str:
    """Another column's form of the word, without its remarks, which are never published."""
    role = next((role for role in roles if role != kind and cells.get(role)), "")
    if role in ("", "typed"):
        return cells.get(role, "")
    return ", ".join(word for word, _ in typed_cells.words_in(cells[role]).words)


def _list_key(cells: dict[str, str]) -> tuple[str, ...]:
    if cells.get("id"):
        return cells["id"], loosely(cells.get("dialect", ""))
    names = "", loosely(cells.get("language", "")), loosely(cells.get("dialect", ""))
    return names if any(names) else (loosely(cells.get("name", "")),)


def _roles(sheet: Sheet, header: Row, rows: list[Row], glosses: int | None, reading: Reading) -> list[str]:
    """The role of each column. No role is given twice."""
    roles = roles_in(header, reading)
    if glosses is not None:
        roles[glosses] = "gloss"
    stated = [column for column in range(len(roles)) if stated_role(header, column, reading)]
    candidates = [column for column, role in enumerate(roles) if role == "gloss"]
    if len(candidates) > 1:
        scores = {column: items_among(column_of(rows, column)) for column in candidates}
        best = min(
            candidates, key=lambda each: (each not in stated, 1.5 * scores[each] < max(scores.values()))
        )
        for column in set(candidates) - {best}:
            roles[column] = "number" if all(map(str.isdecimal, column_of(rows, column))) else "remark"
    for column, heading in enumerate(header.cells):
        is_plain_id = heading.casefold().strip("# ") == "id" and column not in stated
        if is_plain_id and not _names_lists(column, roles, rows):
            roles[column] = ""
    first: dict[str, int] = {}
    for column in dict.fromkeys([*stated, *range(len(roles))]):
        role = roles[column]
        if role in ("", *headings.PASSED_OVER) or first.setdefault(role, column) == column:
            continue
        if role in headings.WORD and first[role] not in stated:
            raise UserError(
                f"{sheet.at(header)}: columns {first[role] + 1} and {column + 1} both hold words."
                f' Rename one, or pass --roles "column {column + 1}=skip".'
            )
        roles[column] = ""
    return roles


def _names_lists(column: int, roles: list[str], rows: list[Row]) -> bool:
    """A column called ID may also number the rows, or the concepts."""
    ids = {row.cell(column) for row in rows}

    def values_with(group: tuple[str, ...]) -> int:
        others = [each for each, role in enumerate(roles) if role in group]
        return len({(row.cell(column), *(loosely(row.cell(each)) for each in others)) for row in rows})

    if len(ids) == len(rows):
        return False
    names = ("language", "dialect")
    return values_with(headings.CONCEPT) > 1.5 * len(ids) and values_with(names) < 1.5 * len(ids)


def _refuse_merged_lists(
    sheet: Sheet, header: Row, own: list[tuple[Concept, Row]], columns: list[int]
) -> None:
    """If a column parts one list's rows into sets that each cover its concepts, those are lists."""
    concepts = len({concept for concept, _ in own})
    for column in columns if len(own) >= 1.5 * concepts else ():
        covered = defaultdict(set)
        for concept, row in own:
            covered[row.cell(column)].add(concept)
        largest = sorted(covered, key=lambda value: -len(covered[value]))[:2]
        if len(largest) < 2 or not all(largest):
            continue
        if len(covered[largest[0]] & covered[largest[1]]) >= max(_FEWEST_SHARED_CONCEPTS, concepts / 2):
            label = header.cells[column] or f"column {column + 1}"
            raise UserError(
                f"{sheet.at(header, column)}: {largest[0]!r} and {largest[1]!r} each have words for the same"
                f' concepts, so they seem to be lists of their own. If so, pass --roles "{label}=dialect";'
                f' if their words are synonyms, --roles "{label}=skip".'
            )
