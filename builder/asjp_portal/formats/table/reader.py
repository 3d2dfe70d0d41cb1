"""Reader for word lists in a text table, a workbook or a DataFrame."""

from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import pandas as pd

from asjp_portal.formats import fields
from asjp_portal.formats.entries import Source, read_entries
from asjp_portal.formats.table import headings, workbook
from asjp_portal.formats.table.contents import Contents, Record, add_metadata, loosely
from asjp_portal.formats.table.detection import contents_of
from asjp_portal.formats.table.records import doculect_of, name_dialects
from asjp_portal.formats.table.sheets import Sheet, sheet_of, text_sheet
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import NOTATIONS
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import Notice, Part, Provenance, Reading, Wordlists

TEXT_SUFFIXES = (".csv", ".tsv", ".tab", ".qlc")
# Only the editors' table and the sheets of `convert` have all of these.
_ASJP_HEADINGS = {"wals_code", "ethnologue", "glottolog"}


def read_text_table(path: Path, text: str, reading: Reading) -> Wordlists:
    return _read(path, [text_sheet(path, text)], reading)


def read_workbook(path: Path, reading: Reading) -> Wordlists:
    return _read(path, workbook.read_workbook(path), reading)


def read_frame(frame: pd.DataFrame, reading: Reading) -> Wordlists:
    return _read(Path("DataFrame"), [sheet_of(frame)], reading)


def _read(path: Path, sheets: list[Sheet], reading: Reading) -> Wordlists:
    contents = _all_sheets(path, sheets, reading)
    limits.require_at_most(len(contents.records), "lists", path)
    notices = contents.notices
    lists = fields.readable_ids([doculect_of(record, reading, notices) for record in contents.records])
    fields.require_distinct_ids(((each.id, each.origin) for each in lists), reading)
    described = {part.detail for part in contents.parts if part.role == "metadata"}
    is_uniform = described >= _ASJP_HEADINGS
    declared = {}
    for index, record in enumerate(contents.records):
        stated = reading.roles.of(*_names(record))
        written = record.values.get("written_in", "").lower().removesuffix("code")
        editors = "asjp" if is_uniform and "wals_family" in described else ""
        if notation := next((each for each in (stated, written, editors) if each in NOTATIONS), ""):
            declared[index] = notation
    provenance = Provenance(release=path.stem, title=path.name)
    source = Source(
        str(path), provenance, lists, contents.concepts, contents.entries, declared, False, is_uniform
    )
    found = read_entries(source, path.name, reading)
    return replace(found, notices=notices + found.notices, parts=contents.parts)


def _all_sheets(path: Path, sheets: list[Sheet], reading: Reading) -> Contents:
    """The lists of every sheet, with what a sheet of metadata says of them."""
    whole, tables = Contents(), []
    described: list[Record] = []
    for sheet in sheets:
        if sheet.is_hidden:
            whole.pass_over(sheet.name, "it is hidden", "To use it, unhide it.")
            continue
        if sheet.unit == "row" and reading.roles.of(sheet.title) == "skip":
            whole.note_role(sheet.name, "", "skip")
            continue
        for place, why, remedy in sheet.left_out:
            whole.pass_over(place, why, remedy)
        if (part := contents_of(sheet, reading)) is None:
            whole.pass_over(sheet.name, "it has no table of words", "")
            continue
        whole.parts += [
            Part(sheet.name, "", "words" if part.concepts else "metadata", part.layout),
            *part.parts,
        ]
        if part.concepts:
            tables.append((sheet, part))
        else:
            described += part.records
    if not tables:
        hidden = " Hidden sheets are not read." if any(sheet.is_hidden for sheet in sheets) else ""
        raise UserError(
            f"{path}, line 1: no table of words found. It needs a header with the columns language, concept"
            " and form; or concept above the glosses and a column for each list; or language above the lists'"
            f' names and a column for each gloss. To name a column, pass --roles "column 1=gloss".{hidden}'
        )
    usual = glosses.language_of(concept.gloss for _, part in tables for concept in part.concepts)
    for sheet, part in tables:
        name_dialects(part.records)
        _add(whole, part, _with_language(whole, sheet, part, usual, reading), reading)
    _describe(whole, described, reading)
    return whole


def _with_language(
    whole: Contents, sheet: Sheet, part: Contents, usual: str, reading: Reading
) -> dict[Concept, Concept]:
    """Each concept of a sheet, with the language of the sheet's glosses."""
    language = glosses.language_of((concept.gloss for concept in part.concepts), usual)
    if glosses.items_named((concept.gloss for concept in part.concepts), language):
        whole.parts.append(Part(sheet.name, "", "glosses", f"read as {language}"))
    if reading.roles.of("numbers") == "swadesh":
        return {
            each: each._replace(language=language, number="", swadesh=each.swadesh or each.number)
            for each in part.concepts
        }
    return {each: each._replace(language=language) for each in part.concepts}


def _add(whole: Contents, part: Contents, concepts: dict[Concept, Concept], reading: Reading) -> None:
    """A list goes on in a later sheet if it has the same name there, and other concepts."""
    earlier = {loosely(_names(record)[0]): index for index, record in enumerate(whole.records)}
    before: dict[int, set[str]] = defaultdict(set)
    now: dict[int, set[str]] = defaultdict(set)
    for held, contents in ((before, whole), (now, part)) if earlier else ():
        for entry in contents.entries:
            held[entry.record].add(str(entry.concept).casefold())
    positions = {}
    for index, record in enumerate(part.records):
        names = _names(record)
        same = earlier.get(loosely(names[0]))
        if reading.roles.of(*names) == "skip":
            whole.note_role(record.place, names[0], "skip")
        elif same is not None and 2 * len(before[same] & now[index]) <= min(
            len(before[same]), len(now[index])
        ):
            positions[index] = same
            add_metadata(whole.records[same], record.values, record.place, reading)
        else:
            positions[index] = len(whole.records)
            whole.records.append(record)
    for entry in part.entries:
        if entry.record in positions:
            entry.record, entry.concept = positions[entry.record], concepts[entry.concept]
            whole.entries.append(entry)
    for concept, place in part.concepts.items():
        whole.concepts.setdefault(concepts[concept], place)
    whole.notices += part.notices


def _describe(whole: Contents, described: list[Record], reading: Reading) -> None:
    name_dialects(described)
    # A language's name may be that of several dialects, so IDs come last and win.
    by_name = {loosely(name): record for record in whole.records for name in _names(record)[1:]}
    by_name |= {loosely(_names(record)[0]): record for record in whole.records}
    for record in described:
        names = _names(record)
        if target := next((by_name[loosely(name)] for name in names if loosely(name) in by_name), None):
            target.values.update(record.values | target.values)
        elif reading.roles.of(*names) != "skip":
            message, remedy = "describes a list that has no words", "Spell its name as in the table of words."
            whole.notices.append(Notice(record.place, "", "", message, remedy=remedy).declared_public())


def _names(record: Record) -> list[str]:
    return [record.values[role] for role in headings.IDENTITY if role in record.values] or [""]
