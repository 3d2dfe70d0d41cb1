"""Reader for the text format of the official ASJP programs."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from builder.errors import UserError
from builder.wordlists import fields, limits, words
from builder.wordlists.items import GLOSSES
from builder.wordlists.model import Doculect, Notice, Provenance, Wordlists
from builder.wordlists.reading import STRICT, Reading
from builder.wordlists.settings import Overrides
from builder.wordlists.text import read_text

_LIST_START = re.compile(r"([^{\t]*)\{([^|@}]*)\|?([^@}]*)@?([^}]*)\}").match
_ITEM_LINE = re.compile(r" *([0-9]{1,4})\b[^\t]*\t(.*)").match
_END_OF_WORDS = re.compile(" /|  ").split
_FORTRAN_FORMAT = re.compile(r"\s*\(I\d", re.IGNORECASE).match


def has_lists(text: str) -> bool:
    return re.search(r"^[^{\t\n]*\{[^{}\n]*\}", text, re.MULTILINE) is not None


def read(path: Path, reading: Reading = STRICT) -> Wordlists:
    lines = re.split(r"\r\n|\r|\n", read_text(path).replace("\xa0", " "))

    def at(line: int) -> str:
        return f"{path}, line {line}"

    starts = [number for number, line in enumerate(lines) if "{" in line and _LIST_START(line)]
    if not starts:
        raise UserError(
            f"{path}: no word list found. A list starts with a line like NAME{{FAM.GENUS|path@path}}."
        )
    limits.require_at_most(len(starts), "lists", path)
    lists = []
    rows: list[tuple[int, int, str, bool, int]] = []
    notices, comments = [], {}
    for index, (start, stop) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=True)):
        body = [number for number in range(start + 1, stop) if lines[number].strip()]
        if not body or "\t" in lines[body[0]].rstrip():
            reading.fail(f"{at(start + 2)}: expected the list's line of coordinates and codes, without tabs.")
            lists.append(_named(lines[start], at(start + 1)))
        else:
            doculect = _named(lines[start], at(start + 1))
            lists.append(_described(doculect, lines[body[0]], at(body[0] + 1), reading))
        for number in body[1:]:
            match = _ITEM_LINE(lines[number])
            if not match or (item := int(match[1])) not in GLOSSES:
                reading.fail(
                    f"{at(number + 1)}: expected an item's number (1 to 100), its gloss, a tab and the words,"
                    f" or a list's NAME{{...}}, but found {lines[number][:60]!r}."
                )
                continue
            cell, *rest = _END_OF_WORDS(match[2].lstrip(), 1)
            if cell.startswith("//"):
                continue
            if rest and (comment := rest[0].strip(" /")):
                comments[lists[-1].id, item] = comment
                if cell.endswith(","):
                    message = f"two spaces end the words, so {comment!r} is a comment"
                    public = "two spaces end the words, so the rest is a comment"
                    remedy = "If it is a word, put one space before it."
                    notices.append(
                        Notice(
                            at(number + 1), lists[-1].id, GLOSSES[item], message, remedy=remedy, public=public
                        )
                    )
            for form, loan in words.synonyms_in(cell):
                rows.append((index, item, form, loan, number + 1))
    fields.require_distinct_ids(((each.id, each.origin) for each in lists), reading)
    table, ignored = words.checked(pd.DataFrame(rows, columns=words.COLUMNS), lists, at, reading=reading)
    provenance = Provenance(release=path.stem, title=path.name)
    stated: Overrides = {}
    with reading.going_on():
        stated = stated_settings(lines[: starts[0]], path)
    return Wordlists(lists, table, provenance, notices + ignored, stated, comments=comments)


def speakers_by_list(text: str) -> dict[str, int]:
    """Just the speaker counts, which ASJP's CLDF tables leave out."""
    found = re.findall(r"^([^{\t\n]+)\{.*\n.{18} *([1-9][0-9]*)", text, re.MULTILINE)
    return {name: int(count) for name, count in found}


def stated_settings(header: list[str], path: Path) -> Overrides:
    filled = [(number, line) for number, line in enumerate(header, 1) if line.strip()]
    position = next((i for i, (_, line) in enumerate(filled) if _FORTRAN_FORMAT(line)), None)
    if position is None:
        stray = next((number for number, line in filled if re.match(r" *[0-9]+\s", line)), None)
        if stray:
            raise UserError(
                f"{path}, line {stray}: neither in a list nor in a header with a line (I4,20X,10A1)."
            )
        return {}
    number, line = filled[max(position - 1, 0)]
    where = f"{path}, line {number}"
    cells = [line[start : start + 6] for start in range(0, 24, 6)]
    if any(len(cell.split()) > 1 for cell in cells):  # typed with single spaces, not in columns
        cells = [*line.split(), "", "", ""][:4]
    synonyms, min_items, cutoff, drop_loans = (
        fields.whole_number(cell, "each setting in the header", where) or 0 for cell in cells
    )
    if synonyms < 1 or min_items < 0 or cutoff < 0:
        raise UserError(f"{where}: the header needs at least 1 synonym, and no negative setting.")
    stated = {
        "synonyms": synonyms,
        "min_items": max(min_items, 1),
        "extinction_cutoff": cutoff,
        "loans": "drop" if drop_loans else "keep",
    }
    items = set()
    for number, line in filled[position + 1 :]:
        if match := re.match(r" *([0-9]+)\s+\S", line):
            if int(match[1]) not in GLOSSES:
                raise UserError(f"{path}, line {number}: items are numbered from 1 to 100, not {match[1]}.")
            items.add(int(match[1]))
    return stated | ({"items": tuple(sorted(items))} if items else {})


def _named(title: str, where: str) -> Doculect:
    match = _LIST_START(title)
    assert match
    name, wals, ethnologue, glottolog = match.groups()
    return Doculect(
        id=name.strip(),
        name=name.strip(),
        wals=fields.wals_lineage(wals),
        ethnologue=fields.lineage(ethnologue),
        glottolog=fields.lineage(glottolog),
        origin=where,
    )


def _described(doculect: Doculect, details: str, where: str, reading: Reading) -> Doculect:
    hint = f"{where} (columns 4-10, 12-18 and 19-30 hold latitude, longitude and speakers)"
    if (details[2:3] + details[10:11] + details[30:33]).strip():
        reading.fail(f"{hint}: the fields are out of place in {details!r}.", "Coordinates")
        return doculect
    speakers = None
    with reading.going_on():
        speakers = fields.whole_number(details[18:30], "the number of speakers", hint)
    return replace(
        doculect,
        place=fields.place(details[3:10], details[11:18], hint, reading),
        wals_code=details[33:36].strip(),
        iso=fields.iso_code(details[39:42]),
        stand_in_code=fields.stand_in_code(details[39:42]),
        **fields.vitality(speakers or 0),
    )
