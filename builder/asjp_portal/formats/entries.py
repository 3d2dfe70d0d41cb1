"""From cells to words: the one path of tables and CLDF, once it is known whose and what each cell is."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import pandas as pd

from asjp_portal.formats import typed_cells
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import NOTATIONS
from asjp_portal.sounds import americanist, asjpcode, spelling
from asjp_portal.sounds.spelling import Evidence, Spelling
from asjp_portal.wordlists import concepts, words
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import Doculect, Notice, Provenance, Reading, Wordlists

_SPREADSHEET_ERROR = re.compile("#[A-Z/0]+[!?]").fullmatch
_ONLY_ASJPCODE = re.compile(f'[{asjpcode.SYMBOLS}*"~$%, ]+').fullmatch
_LISTS_NAMED = 5


@dataclass(slots=True)
class Entry:
    # The index of its list.
    record: int
    concept: Concept
    cell: str
    place: str
    # What the cell's heading says it is: "segments", one of `NOTATIONS`, or anything else for no promise.
    kind: str = ""
    loan: bool = False
    # Another column's form of the same word.
    typed: str = ""
    cognate_set: str = ""


@dataclass(slots=True)
class _Word:
    item: int
    form: str
    loan: bool
    # The index of its entry.
    line: int


class Source(NamedTuple):
    """A file, as far as its own format has read it."""

    place: str
    provenance: Provenance
    lists: list[Doculect]
    # With where each stands.
    concepts: Mapping[Concept, str]
    entries: list[Entry]
    # By list, a notation that the file or the user states for it.
    declared: Mapping[int, str]
    # Published data is not the user's to mend, so a list in doubt is left out where a table is refused.
    is_published: bool = False
    # Whether all its lists are in one notation, as in the sheets that `convert` writes.
    is_uniform: bool = False


def read_entries(source: Source, name: str, reading: Reading) -> Wordlists:
    """`name` is what pages call the file."""
    entries, notices = source.entries, list[Notice]()
    holders, lines_of = defaultdict(set), defaultdict(list)
    for line, entry in enumerate(entries):
        if entry.cell and (_is_verbatim(source, entry.cell) or not typed_cells.is_placeholder(entry.cell)):
            holders[entry.concept].add(entry.record)
            lines_of[entry.record].append(line)
    matching = concepts.match(source.concepts, reading, holders)
    glosses = matching.numbering.glosses
    by_list = {
        index: _words_of(source, lines, matching, reading, notices) for index, lines in lines_of.items()
    }
    by_list = {index: found for index, found in by_list.items() if found}
    if not by_list and not source.is_published:
        lost = next((concept for concept in holders if not matching.item_of[concept]), None)
        cause = f"none of its concepts, such as {str(lost)!r}, is a Swadesh item. See --items all"
        raise UserError(f"{source.place}: {cause if lost else 'the table holds no words'}.")
    spellings = _spellings(source, by_list, reading, notices)
    lists = [
        replace(each, written_in=str(spellings[index])) if index in spellings else each
        for index, each in enumerate(source.lists)
    ]

    def place_of(line: int) -> str:
        return entries[line].place

    rows: dict[bool, list[tuple[object, ...]]] = {True: [], False: []}
    for index, decided in spellings.items():
        rows[decided.key == "asjp"] += _rows(source, index, by_list[index], decided, notices)
    columns = [*words.COLUMNS, "typed", "cognate_set"]
    in_ipa, flaws = words.from_ipa(pd.DataFrame(rows[False], columns=columns), lists, place_of, glosses)
    in_asjpcode = pd.DataFrame(rows[True], columns=columns, dtype=object).assign(ipa="", segments="")
    table = pd.concat([in_ipa.astype(object), in_asjpcode.astype(object)], ignore_index=True)
    for column in "form", "typed":
        # pandas takes three times as long to sort the words.
        table[column] = pd.Categorical(table[column], sorted(set(table[column].tolist())))
    table, ignored = words.checked(
        table.sort_values("line", kind="stable"), lists, place_of, glosses, reading
    )
    return Wordlists(
        lists,
        table,
        source.provenance,
        flaws + ignored + notices + matching.notices,
        glosses=glosses,
        concepticon=matching.numbering.concepticon,
        spellings={name: _in_short(list(spellings.values()))} if spellings else {},
        unmatched=matching.unmatched,
    )


def _is_verbatim(source: Source, cell: str) -> bool:
    """In ASJP's own tables, "xxx" and "or" are words."""
    return source.is_uniform and cell != asjpcode.MISSING and bool(_ONLY_ASJPCODE(cell))


def _words_of(
    source: Source, lines: list[int], matching: concepts.Matching, reading: Reading, notices: list[Notice]
) -> list[_Word]:
    """The words of one list."""
    is_bracketed = typed_cells.are_spelt_and_sounded([source.entries[line].cell for line in lines])
    found = []
    for line in lines:
        entry = source.entries[line]
        item = matching.stand_ins.get((entry.concept, entry.record)) or matching.item_of[entry.concept]
        if not item:
            continue
        if entry.cell.isalnum() and entry.cell.isascii() and not is_bracketed:  # one plain word, as most are
            found.append(_Word(item, entry.cell, entry.loan, line))
            continue
        if _SPREADSHEET_ERROR(entry.cell):
            reading.fail(
                f"{entry.place}: {entry.cell} is a spreadsheet's error, as when a word starts with - or =."
                " Format the cell as text, and type the word again."
            )
            continue
        if entry.kind == "segments":
            cell = typed_cells.words_in_segments(entry.cell)
        elif _is_verbatim(source, entry.cell):
            cell = typed_cells.Cell(list(words.synonyms_in(entry.cell)), [])
        else:
            cell = typed_cells.words_in(typed_cells.sounded(entry.cell) if is_bracketed else entry.cell)
        for remark in cell.remarks:
            subject = entry.place, source.lists[entry.record].id, matching.numbering.glosses[item]
            message, remedy = (
                f"took {remark!r} for a remark",
                "If it is part of the word, remove the brackets.",
            )
            notices.append(Notice(*subject, message, remedy=remedy, public="dropped a remark"))
        found += [_Word(item, form, loan or entry.loan, line) for form, loan in cell.words]
    return found


def _spellings(
    source: Source, by_list: dict[int, list[_Word]], reading: Reading, notices: list[Notice]
) -> dict[int, Spelling]:
    """For each list that can be read."""
    decided, evidence, promised = {}, {}, {}
    for index, found in by_list.items():
        kinds = {source.entries[word.line].kind for word in found}
        if "segments" in kinds and (source.is_published or len(kinds) == 1):
            decided[index] = Spelling("ipa", "the column of segments")
        elif index in source.declared:
            decided[index] = Spelling(source.declared[index], "as stated for the list")
        else:
            # A column that is not Swadesh's may be anything, such as the name of a village.
            sample = [word.form for word in found if word.item in GLOSSES] or [word.form for word in found]
            evidence[index] = Evidence(sample)
            promised[index] = "ipa" if "segments" in kinds else min(kinds & NOTATIONS.keys(), default="")
    shown = {each.shows for each in evidence.values()} - {""}
    others = shown.pop() if len(shown) == 1 else ""
    doubtful: dict[int, Spelling] = {}
    for index, each in evidence.items():
        if source.is_uniform and others and not each.shows:
            result = Spelling(others, "as the file's other lists are")
        else:
            result = spelling.decide(each, reading.written_in, promised[index], others)
        (decided if result.key else doubtful)[index] = result
    if doubtful:
        _report_doubt(source, doubtful, bool(decided), reading, notices)
    return dict(sorted(decided.items()))


def _report_doubt(
    source: Source,
    doubtful: dict[int, Spelling],
    are_others_read: bool,
    reading: Reading,
    notices: list[Notice],
) -> None:
    options = "pass --written-in ipa, asjp or americanist"
    if source.is_published and are_others_read:
        public = "left out: its words may be ordinary spelling"
        for index, each in doubtful.items():
            subject = source.place, source.lists[index].id, ""
            remedy = f"If they are a transcription, {options}."
            notices.append(Notice(*subject, f"left out: {each.reason}", "Symbols", remedy, public=public))
        return
    names = [source.lists[index].id for index in doubtful]
    message = f"{source.place}: in the list {names[0]}, {next(iter(doubtful.values())).reason}."
    if others := names[1:]:
        more = " ..." if len(others) > _LISTS_NAMED else ""
        message += f" Also in doubt: {', '.join(others[:_LISTS_NAMED])}{more}."
    reading.fail(
        f'{message} If they are a transcription, {options}, or for one list --roles "{names[0]}=ipa".'
        f' To leave a list out, pass --roles "{names[0]}=skip".',
        "Symbols",
    )


def _rows(
    source: Source, index: int, found: list[_Word], decided: Spelling, notices: list[Notice]
) -> list[tuple[object, ...]]:
    """One list's rows for the table of words, in ASJPcode or in IPA."""
    changes: list[tuple[str, str]] = []
    if decided.key != "asjp":
        found = [
            _Word(word.item, each, word.loan, word.line)
            for word in found
            for each in typed_cells.variants_of(word.form)
        ]
        running = [word.form for word in found if source.entries[word.line].kind != "segments"]
        changes = americanist.respellings(running, decided.key == "americanist")
    if changes:
        message = "read " + ", ".join(f"{pattern[0]} as [{sound}]" for pattern, sound in changes)
        remedy = (
            "If its y is the vowel of IPA, pass --roles LIST=ipa." if decided.key == "americanist" else ""
        )
        doculect = source.lists[index]
        notices.append(Notice(doculect.origin, doculect.id, "", message, "Symbols", remedy).declared_public())
    rows: list[tuple[object, ...]] = []
    synonyms = Counter(word.line for word in found if word.form)
    for word in found:
        entry, form = source.entries[word.line], word.form
        typed = entry.typed if entry.typed and synonyms[word.line] == 1 else form
        if changes and entry.kind != "segments":
            form = americanist.respelt(form, changes)
        rows.append((index, word.item, form, word.loan, word.line, typed, entry.cognate_set))
    return rows


def _in_short(spellings: list[Spelling]) -> str:
    counts = Counter(NOTATIONS[each.key] for each in spellings)
    if len(counts) > 1:
        return " and ".join(f"{name} ({count:,} of its lists)" for name, count in counts.most_common())
    if len(set(spellings)) == 1:
        return str(spellings[0])
    return f"{next(iter(counts))} (decided for each of its {len(spellings):,} lists)"
