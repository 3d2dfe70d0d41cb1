"""The text format of the official ASJP programs."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from asjp_portal.formats import fields
from asjp_portal.formats.labels import distinct_labels
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_text, write_text
from asjp_portal.settings import Settings
from asjp_portal.sounds import asjpcode
from asjp_portal.wordlists import words
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import STRICT, Doculect, Lineage, Notice, Provenance, Reading, Wordlists
from asjp_portal.wordlists.words import cells_by_list

_LIST_START = re.compile(r"([^{\t]*)\{([^|@}]*)\|?([^@}]*)@?([^}]*)\}").match
_ITEM_LINE = re.compile(r" *([0-9]{1,4})\b[^\t]*\t(.*)").match
_END_OF_WORDS = re.compile(" /|  ").split
_FORTRAN_FORMAT = re.compile(r"\s*\(I\d", re.IGNORECASE).match


def is_asjp_text(text: str) -> bool:
    """By a list's first line, or the header's format."""
    return re.search(r"^[^{\t\n]*\{[^{}\n]*\}|^ *\(I\d+,", text, re.MULTILINE) is not None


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
    stated = Settings()
    with reading.going_on():
        stated = stated_settings(lines[: starts[0]], path)
    return Wordlists(lists, table, provenance, notices + ignored, stated, comments=comments)


def speakers_by_list(text: str) -> dict[str, int]:
    """Just the speaker counts, which ASJP's CLDF tables leave out."""
    found = re.findall(r"^([^{\t\n]+)\{.*\n.{18} *([1-9][0-9]*)", text, re.MULTILINE)
    return {name: int(count) for name, count in found}


def stated_settings(header: list[str], path: Path) -> Settings:
    filled = [(number, line) for number, line in enumerate(header, 1) if line.strip()]
    position = next((i for i, (_, line) in enumerate(filled) if _FORTRAN_FORMAT(line)), None)
    if position is None:
        stray = next((number for number, line in filled if re.match(r" *[0-9]+\s", line)), None)
        if stray:
            raise UserError(
                f"{path}, line {stray}: neither in a list nor in a header with a line (I4,20X,10A1)."
            )
        return Settings()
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
    return Settings().but(**stated, **({"items": tuple(sorted(items))} if items else {}))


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


# The percentages with which the official dating program is calibrated.
_DATING_CONSTANTS = (92, 72)
# What Holman's asjp62 has room for.
_MOST_SYNONYMS, _MOST_LISTS = 2, 8000


def header(settings: Settings) -> str:
    numbers = settings.synonyms, settings.min_items, settings.extinction_cutoff, int(settings.loans == "drop")
    items = set(settings.items)
    lines = ["".join(f"{number:6d}" for number in (*numbers, *_DATING_CONSTANTS)), "(I4,20X,10A1)"]
    return "\n".join(lines + [f"{item:4d}{'':20}{GLOSSES[item]}" for item in GLOSSES if item in items])


def write_asjp_text(path: Path, wordlists: Wordlists, settings: Settings) -> dict[str, str]:
    """Returns the new name of each list whose ID the format cannot hold."""
    ids = [each.id for each in wordlists.lists]
    names = distinct_labels(ids, _name)
    cells = cells_by_list(wordlists.words, "form", len(ids))
    lines = [header(settings), "", *asjpcode.SYMBOLS, "", ""]
    previous, compared = None, set(settings.items)
    for name, doculect, own in zip(names, wordlists.lists, cells, strict=True):
        wals = ".".join(
            _path((part,)).replace(".", "_", position == 0) for position, part in enumerate(doculect.wals[:2])
        )
        wals += ".GENUS_NA" * (len(doculect.wals) == 1)
        lines += [f"{name}{{{wals}|{_path(doculect.ethnologue)}@{_path(doculect.glottolog)}}}"]
        lines += [_details(doculect, previous)]
        for item in GLOSSES:
            comment = wordlists.comments.get((doculect.id, item), "")
            if not (item in own or item in compared or comment):
                continue
            # Two spaces or " /" would end the words.
            cell = " ".join(own.get(item, asjpcode.MISSING).split()).replace(" /", "/")
            lines.append(f"{item} {GLOSSES[item]}\t{cell} // {' '.join(comment.splitlines())}".rstrip())
        previous = doculect
    # A blank line ends the programs' input.
    write_text(path, "\n".join([*lines, " " * 5, ""]))
    return {old: new for old, new in zip(ids, names, strict=True) if old != new}


def limits_passed(wordlists: Wordlists, settings: Settings) -> list[str]:
    """A sentence for each limit of the official program that these lists' file goes beyond."""
    passed = []
    if settings.synonyms > _MOST_SYNONYMS:
        passed.append(
            f"Holman's asjp62 takes at most {_MOST_SYNONYMS} synonyms, and this file's header asks for"
            f" {settings.synonyms}. For that program, convert with --synonyms {_MOST_SYNONYMS}."
        )
    if len(wordlists.lists) > _MOST_LISTS:
        passed.append(
            f"Holman's asjp62 takes at most {_MOST_LISTS:,} lists, and this file has"
            f" {len(wordlists.lists):,}. For that program, choose fewer with --family or --only."
        )
    return passed


def _name(list_id: str) -> str:
    """The programs take a line that starts with a digit for an item of the list before."""
    name = re.sub(r"[\s{}]", "_", list_id)
    return f"L{name}" if re.match("[0-9]", name) else name


def _path(lineage: Lineage) -> str:
    return ",".join(re.sub(r"[\s,|@{}]", "_", label) for label in lineage)


def _details(doculect: Doculect, previous: Doculect | None) -> str:
    """Column 2 says whether a family (3) or a genus (2) starts here."""
    new_family = previous is None or previous.wals[:1] != doculect.wals[:1]
    start = 3 if new_family else 2 if previous and previous.wals != doculect.wals else 1
    place = "".join(f"{_degrees(value):>8}" for value in doculect.place) if doculect.place else ""
    code = doculect.iso or doculect.stand_in_code
    return f"{start:2d}{place:16}{_speakers(doculect):12d}{doculect.wals_code[:3]:>6}{code:>6}"


def _speakers(doculect: Doculect) -> int:
    """-1 is recently extinct, -2 long extinct, and below that a year. So a year BC counts as long ago."""
    year = doculect.extinction_year
    if doculect.extinct == "long" or (year is not None and year <= 2):
        return -2
    return -(year or 1) if doculect.extinct else doculect.speakers or 0


def _degrees(value: float) -> str:
    """Hundredths as in the database, and more where the data has them and seven columns allow."""
    fitting = [text for decimals in (2, 3, 4, 5) if len(text := f"{value:.{decimals}f}") <= 7]
    return next((text for text in fitting if float(text) == value), fitting[0])
