"""Reader for word lists in a text table or a workbook."""

import re
from collections import defaultdict
from pathlib import Path

import pandas as pd

from asjp_portal.formats import fields
from asjp_portal.formats.table import headings, typed_cells
from asjp_portal.formats.table.contents import Contents, Record, pass_over
from asjp_portal.formats.table.detection import contents_of
from asjp_portal.formats.table.records import doculect_of
from asjp_portal.formats.table.sheets import WORKBOOKS, Sheet, read_sheets, sheet_of
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import spelling
from asjp_portal.wordlists import concepts, words
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import STRICT, Notice, Provenance, Reading, Wordlists

SUFFIXES = (".csv", ".tsv", ".tab", ".qlc", *WORKBOOKS)
_PROMISED_SPELLING = {"segments": "ipa", "ipa": "ipa", "asjp": "asjp"}
_SPREADSHEET_ERROR = re.compile("#[A-Z/0]+[!?]").fullmatch


class NoTableError(UserError):
    """The file has no header that we know."""


def read(path: Path, reading: Reading = STRICT) -> Wordlists:
    return _read(path, read_sheets(path), reading)


def read_frame(frame: pd.DataFrame, reading: Reading) -> Wordlists:
    return _read(Path("DataFrame"), [sheet_of(frame)], reading)


def _read(path: Path, sheets: list[Sheet], reading: Reading) -> Wordlists:
    contents = _all_sheets(path, sheets, reading)
    limits.require_at_most(len(contents.records), "lists", path)
    notices = contents.notices
    lists = fields.readable_ids([doculect_of(record, reading, notices) for record in contents.records])
    fields.require_distinct_ids(((each.id, each.origin) for each in lists), reading)
    holders = defaultdict(set)
    for entry in contents.entries:
        holders[entry.concept].add(entry.record)
    item_of, numbering, unmatched = concepts.match(contents.concepts, reading.all_items, holders)
    rows = []
    for line, entry in enumerate(contents.entries):
        if not (item := item_of[entry.concept]):
            continue
        if typed_cells.is_one_plain_word(entry.cell):
            rows.append((entry.record, item, entry.cell, entry.loan, line))
        elif _SPREADSHEET_ERROR(entry.cell):
            reading.fail(
                f"{entry.place}: {entry.cell} is a spreadsheet's error, as when a word starts with - or =."
                " Format the cell as text, and type the word again."
            )
        else:
            for remark in typed_cells.REMARK.findall(entry.cell):
                subject = entry.place, lists[entry.record].id, numbering.glosses[item]
                message = f"took {remark.strip()!r} for a remark"
                remedy = "If it is part of the word, remove the brackets."
                notices.append(
                    Notice(*subject, message, remedy=remedy, public="dropped a remark in brackets")
                )
            for form, loan in typed_cells.words_in(entry.cell, segmented=entry.segmented):
                rows.append((entry.record, item, form, loan or entry.loan, line))
    if not rows:
        cause = (
            f"none of its concepts, such as {unmatched[0].item!r}, is a Swadesh item"
            if unmatched and holders
            else ""
        )
        raise UserError(f"{path}: {cause + '. See --items all' if cause else 'the table holds no words'}.")
    table = pd.DataFrame(rows, columns=words.COLUMNS)
    if any("wals_family" in record.values for record in contents.records):
        written_in = spelling.Spelling("asjp", "the ASJP editors' table")
    else:
        # A column that is not Swadesh's may be anything, such as the name of a village.
        sample = [form for _, item, form, _, _ in rows if item in GLOSSES] or table["form"].tolist()
        written_in = spelling.decide(
            sample, path, reading.written_in, reading.fail, _PROMISED_SPELLING.get(contents.word_role)
        )
    check = words.checked_ipa if written_in.key == "ipa" else words.checked
    table, ignored = check(
        table, lists, lambda line: contents.entries[line].place, numbering.glosses, reading
    )
    return Wordlists(
        lists,
        table,
        Provenance(release=path.stem, title=path.name),
        ignored + notices + unmatched,
        glosses=numbering.glosses,
        concepticon=numbering.concepticon,
        spellings={path.name: str(written_in)},
    )


def _all_sheets(path: Path, sheets: list[Sheet], reading: Reading) -> Contents:
    """The lists of every sheet, with what a sheet of metadata says of them."""
    whole = Contents()
    described: list[Record] = []
    for sheet in sheets:
        for row in sheet.commented_out:
            pass_over(whole, sheet.at(row), "it starts with #", "If it holds words, quote its first cell.")
        if sheet.is_hidden:
            pass_over(whole, sheet.name, "it is hidden", "To use it, unhide it.")
        elif (part := contents_of(sheet, reading)) is None:
            pass_over(whole, sheet.name, "it has no table of words", "")
        elif not part.concepts and not part.word_role:
            described += part.records
        else:
            earlier = len(whole.records)
            renumbered = (entry._replace(record=entry.record + earlier) for entry in part.entries)
            whole.entries += renumbered if earlier else part.entries
            whole.records += part.records
            whole.concepts = part.concepts | whole.concepts
            whole.notices += part.notices
            whole.word_role = part.word_role
    if not whole.concepts:
        hidden = " Hidden sheets are not read." if any(sheet.is_hidden for sheet in sheets) else ""
        raise NoTableError(
            f"{path}, line 1: no table of words found. It needs a header with the columns language, concept"
            f" and form, or English glosses along the first row or column, and words below.{hidden}"
        )
    by_name = {name: record for record in whole.records for name in _names(record)}
    for record in described:
        if target := next(filter(None, map(by_name.get, _names(record))), None):
            target.values.update(record.values | target.values)
        else:
            remedy = "Spell its name as in the table of words."
            whole.notices.append(
                Notice(
                    record.place, "", "", "describes a list that has no words", remedy=remedy
                ).declared_public()
            )
    return whole


def _names(record: Record) -> list[str]:
    return [record.values[role].casefold() for role in headings.IDENTITY if role in record.values]
