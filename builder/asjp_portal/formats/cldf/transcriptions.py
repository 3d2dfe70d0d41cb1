"""The words of a CLDF data set that is not ASJP's: which column holds them."""

import re
from collections import Counter
from dataclasses import replace

import pandas as pd

from asjp_portal.formats import fields, typed_cells
from asjp_portal.formats.cldf.dataset import Dataset
from asjp_portal.formats.entries import Entry, Source, read_entries
from asjp_portal.settings import NOTATIONS
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import Notice, Part, Reading, Role, Wordlists

_NAMED_IPA = re.compile(r"(?:^|[\W_])ipa(?:$|[\W_])").search
_OTHER_ROLES: dict[str, tuple[Role, str]] = {
    "languageReference": ("metadata", "language"),
    "parameterReference": ("glosses", ""),
    "form": ("metadata", "typed"),
    "loan": ("metadata", "loan"),
    **dict.fromkeys(("cognatesetReference", "cognacy", "partial_cognacy"), ("metadata", "cognate_set")),
}


def columns_of(dataset: Dataset, reading: Reading) -> dict[str, str]:
    """The columns of transcriptions, from the best, each with what it promises."""
    stated, named = {}, {}
    described = dataset.columns("FormTable")
    for term, column in described.items():
        role = reading.roles.of(column["name"])
        if role in (*NOTATIONS, "segments", "words"):
            stated[term] = role
        elif not role and term in ("segments", "phonemic_segments"):
            named[term] = "segments"
        elif not role and _NAMED_IPA(term):
            named[term] = "ipa"
    return stated or dict(
        sorted(named.items(), key=lambda each: (each[0] != "segments", each[1] != "segments"))
    )


def read(
    dataset: Dataset, source: Source, forms: pd.DataFrame, known: list[Concept], name: str, reading: Reading
) -> Wordlists:
    """Beside transcriptions, Form may be ordinary spelling, so it stands in only on the user's word."""
    columns = {term: kind for term, kind in columns_of(dataset, reading).items() if (forms[term] != "").any()}
    stated = {index: reading.roles.of(each.id, each.name) for index, each in enumerate(source.lists)}
    kept = {index: new for new, index in enumerate(each for each in stated if stated[each] != "skip")}
    entries, used, lacking = [], Counter[str](), Counter[int]()
    names = ["list", "concept", "form", "loan", "cognate_set", *columns]
    for row, (index, concept, form, loan, own_set, *cells) in zip(
        forms.index, forms[names].values, strict=True
    ):
        if index not in kept:
            continue
        term, cell = next(
            ((term, cell) for term, cell in zip(columns, cells, strict=True) if cell), ("form", form)
        )
        if term not in columns and columns and not (reading.written_in or stated[index] in NOTATIONS):
            lacking[kept[index]] += 1
            continue
        used[term] += 1
        kind, place = columns.get(term, ""), f"{source.place}, row {row + 2}"
        text, typed = (
            (cell if kind == "segments" else typed_cells.tidy(cell)),
            (form if term != "form" else ""),
        )
        entries.append(
            Entry(kept[index], known[concept], text, place, kind, fields.is_loan(loan), typed, own_set)
        )
    declared = {new: stated[index] for index, new in kept.items() if stated[index] in NOTATIONS}
    source = source._replace(
        lists=[source.lists[index] for index in kept], entries=entries, declared=declared
    )
    found = read_entries(source, name, reading)
    notices = _stand_in_notices(dataset, source, columns, used) + _lacking_notices(source, lacking)
    return replace(found, notices=notices + found.notices, parts=_parts(dataset, source.place, used))


def _stand_in_notices(
    dataset: Dataset, source: Source, columns: dict[str, str], used: Counter[str]
) -> list[Notice]:
    names = {term: column["name"] for term, column in dataset.columns("FormTable").items()}
    best = next(iter(columns), "form")
    messages = [
        f"{count:,} forms have no {names[best]}, and were read from {names[term]}"
        for term, count in used.items()
        if term != best
    ]
    return [Notice(source.place, "", "", message).declared_public() for message in messages]


def _lacking_notices(source: Source, lacking: Counter[int]) -> list[Notice]:
    remedy = "If the column Form is IPA, pass --written-in ipa."
    message = "left out {:,} of its forms, which have no Segments and may be ordinary spelling"
    return [
        Notice(
            source.place, source.lists[index].id, "", message.format(count), "Coverage", remedy
        ).declared_public()
        for index, count in lacking.items()
    ]


def _parts(dataset: Dataset, file: str, used: Counter[str]) -> list[Part]:
    roles: dict[str, tuple[Role, str]] = _OTHER_ROLES | dict.fromkeys(used, ("words", ""))
    parts = []
    for number, (term, column) in enumerate(dataset.columns("FormTable").items(), 1):
        role, detail = roles.get(term, ("passed over", "not needed"))
        parts.append(Part(f"{file}, column {number}", column["name"], role, detail))
    return parts
