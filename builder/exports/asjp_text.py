"""Word lists in the text format of the official ASJP programs."""

import re
from pathlib import Path

from builder.exports.files import write_text
from builder.exports.labels import distinct_labels
from builder.exports.synonyms import cells_by_list
from builder.wordlists import asjpcode
from builder.wordlists.items import GLOSSES
from builder.wordlists.model import Doculect, Lineage, Wordlists
from builder.wordlists.settings import Settings

# The percentages with which the official dating program is calibrated.
_DATING_CONSTANTS = (92, 72)
# What Holman's asjp62 has room for.
_MOST_SYNONYMS, _MOST_LISTS = 2, 8000


def header(settings: Settings) -> str:
    numbers = settings.synonyms, settings.min_items, settings.extinction_cutoff, int(settings.loans == "drop")
    lines = ["".join(f"{number:6d}" for number in (*numbers, *_DATING_CONSTANTS)), "(I4,20X,10A1)"]
    return "\n".join(
        lines + [f"{item:4d}{'':20}{GLOSSES[item]}" for item in settings.items if item in GLOSSES]
    )


def write_asjp_text(path: Path, wordlists: Wordlists, settings: Settings) -> dict[str, str]:
    """Returns the new name of each list whose ID the format cannot hold."""
    ids = [each.id for each in wordlists.lists]
    names = distinct_labels(ids, _name)
    cells = cells_by_list(wordlists.words, "form", len(ids))
    lines = [header(settings), "", *asjpcode.SYMBOLS, "", ""]
    previous = None
    for name, doculect, words in zip(names, wordlists.lists, cells, strict=True):
        wals = ".".join(
            _path((part,)).replace(".", "_", position == 0) for position, part in enumerate(doculect.wals[:2])
        )
        wals += ".GENUS_NA" * (len(doculect.wals) == 1)
        lines += [f"{name}{{{wals}|{_path(doculect.ethnologue)}@{_path(doculect.glottolog)}}}"]
        lines += [_details(doculect, previous)]
        for item in GLOSSES:
            comment = wordlists.comments.get((doculect.id, item), "")
            if not (item in words or item in settings.items or comment):
                continue
            # Two spaces or " /" would end the words.
            cell = " ".join(words.get(item, asjpcode.MISSING).split()).replace(" /", "/")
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
