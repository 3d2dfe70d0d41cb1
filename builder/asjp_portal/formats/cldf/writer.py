"""Word lists as a CLDF Wordlist. Form is ASJPcode, and Segments the IPA if it was given."""

import csv
import io
import json
import re
import unicodedata
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from asjp_portal import __version__
from asjp_portal.distances.item_scores import Words
from asjp_portal.formats import asjp_text
from asjp_portal.formats.cldf.reader import ASJPCODE, FORMAT_KEY, HEADER_KEY
from asjp_portal.formats.labels import distinct_labels
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.files import replacing, write_text
from asjp_portal.settings import Settings
from asjp_portal.wordlists.items import CONCEPTICON
from asjp_portal.wordlists.model import Doculect, Wordlists
from asjp_portal.wordlists.selection import Selection

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
_METADATA_FILE = "cldf-metadata.json"
# Each column's name, and its CLDF term if it has one.
_TABLES = {
    "FormTable": {
        **{"ID": "id", "Language_ID": "languageReference", "Parameter_ID": "parameterReference"},
        **{"Form": "form", "Segments": "segments", "Loan": "", "Synonym_Rank": "", "Comment": "comment"},
        **{"Value": "value", "IPA": "", "Cognateset_ID": "cognatesetReference"},
    },
    "LanguageTable": {
        **{"ID": "id", "Name": "name", "Glottocode": "glottocode", "ISO639P3code": "iso639P3code"},
        **{"Macroarea": "macroarea", "Latitude": "latitude", "Longitude": "longitude"},
        **dict.fromkeys(("List_ID", "Glottolog_Name", "Family", "classification_glottolog"), ""),
        **dict.fromkeys(("classification_wals", "classification_ethnologue", "code_wals", "code_iso"), ""),
        **dict.fromkeys(("number_of_speakers", "recently_extinct", "long_extinct", "year_of_extinction"), ""),
        **dict.fromkeys(
            ("transcribers", "list_sources", "comments_on_gaps", "SubGroup", "Own_Classification"), ""
        ),
    },
    "ParameterTable": {"ID": "id", "Name": "name", "Concepticon_ID": "concepticonReference"},
    "CognateTable": {"ID": "id", "Form_ID": "formReference", "Cognateset_ID": "cognatesetReference"},
}
# These stand last, and are written only for data that has something to put in them.
_OPTIONAL = {"FormTable": 3, "LanguageTable": 2}
_FILES = {"FormTable": "forms.csv", "LanguageTable": "languages.csv", "ParameterTable": "parameters.csv"}
WORDLIST_FILES = (*_FILES.values(), _METADATA_FILE)
_FILES["CognateTable"] = "cognates.csv"
_REFERENCES = {"Language_ID": "LanguageTable", "Parameter_ID": "ParameterTable", "Form_ID": "FormTable"}
_DATATYPES = {
    **dict.fromkeys(("Latitude", "Longitude"), "decimal"),
    **dict.fromkeys(("Loan", "recently_extinct", "long_extinct"), "boolean"),
    **dict.fromkeys(("Synonym_Rank", "number_of_speakers", "year_of_extinction"), "integer"),
}


def write_cldf(path: Path, wordlists: Wordlists, settings: Settings | None, sets: Sequence[str] = ()) -> None:
    """`settings` travel with the data, as an ASJP text file's header does. `sets` are the words' cognates."""
    # CLDF's IDs are narrower than ours, which List_ID keeps.
    keys = distinct_labels(
        [each.id for each in wordlists.lists], lambda each: re.sub("[^A-Za-z0-9_-]", "_", each)
    )
    concepticon = CONCEPTICON | wordlists.concepticon
    items = sorted(wordlists.words["item"].unique().tolist())
    rows: dict[str, Iterable[Sequence[object]]] = {
        "FormTable": _forms(wordlists, keys, with_own_sets=not sets),
        "LanguageTable": map(_language, keys, wordlists.lists, _comments_on_gaps(wordlists)),
        "ParameterTable": [(item, wordlists.glosses[item], concepticon.get(item)) for item in items],
    }
    metadata = _metadata(wordlists, settings)
    if sets:
        rows["CognateTable"] = ((number, number, name) for number, name in enumerate(sets, 1))
    if sets and not (settings and settings.cognates == "given"):
        metadata["dc:description"] = f"With automatic, unchecked cognate sets from asjp-portal {__version__}."
    tables = {table: _without_unused(table, list(rows[table])) for table in rows}
    metadata["tables"] = [_description(table, header) for table, (header, *_) in tables.items()]
    files = {_FILES[table]: _csv(cells) for table, cells in tables.items()}
    files[_METADATA_FILE] = json.dumps(metadata, indent=1, ensure_ascii=False) + "\n"
    if path.suffix.lower() == ".zip" and not path.is_dir():
        with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
            for name, text in files.items():
                member = zipfile.ZipInfo(f"cldf/{name}")
                member.external_attr = 0o644 << 16
                archive.writestr(member, text, zipfile.ZIP_DEFLATED)
    else:
        for name, text in files.items():
            write_text(path / name, text)


def _without_unused(table: str, rows: list[Sequence[object]]) -> list[Sequence[object]]:
    """The rows under their header."""
    header = list(_TABLES[table])
    width = len(header) - _OPTIONAL.get(table, 0)
    used = any(any(row[width:]) for row in rows)
    return [header, *rows] if used else [row[:width] for row in (header, *rows)]


def _forms(wordlists: Wordlists, keys: list[str], with_own_sets: bool) -> Iterator[Sequence[object]]:
    names = "list", "item", "form", "segments", "loan", "rank", "typed", "ipa", "cognate_set"
    rows = zip(*(wordlists.words[name].tolist() for name in names), strict=True)
    for number, (index, item, form, segments, loan, rank, typed, in_ipa, own_set) in enumerate(rows, 1):
        comment = wordlists.comments.get((wordlists.lists[index].id, item))
        yield (
            *(number, keys[index], item, form, unicodedata.normalize("NFC", segments)),
            *(_boolean(loan), rank + 1, comment),
            *(typed if in_ipa or typed != form else "", in_ipa, own_set if with_own_sets else ""),
        )


def _comments_on_gaps(wordlists: Wordlists) -> list[str]:
    """An item without a word has no row among the forms, so its comment stays with the list."""
    ids, words = [each.id for each in wordlists.lists], wordlists.words
    if not wordlists.comments:
        return [""] * len(ids)
    filled = {(ids[index], item) for index, item in zip(words["list"], words["item"], strict=True)}
    lines = defaultdict(list)
    for (list_id, item), comment in wordlists.comments.items():
        if (list_id, item) not in filled:
            lines[list_id].append(f"{item}: {comment}")
    return ["\n".join(lines[list_id]) for list_id in ids]


def _language(key: str, each: Doculect, comments: str) -> Sequence[object]:
    place = [f"{value:.10f}".rstrip("0").rstrip(".") for value in each.place] if each.place else ["", ""]
    return (
        *(key, each.name, each.glottocode, each.iso, each.macroarea, *place),
        *(
            each.id,
            each.glottolog_name,
            each.family_name,
            "" if each.has_own_path else ",".join(each.glottolog),
        ),
        *(".".join(each.wals), ",".join(each.ethnologue), each.wals_code, each.iso or each.stand_in_code),
        *(
            each.speakers,
            _boolean(each.extinct == "recent"),
            _boolean(each.extinct == "long"),
            each.extinction_year,
        ),
        *(each.transcribers, " | ".join(each.sources), comments),
        *(" > ".join(each.subgroups), " > ".join(each.glottolog) if each.has_own_path else ""),
    )


def _boolean(value: bool) -> str:
    return "true" if value else "false"


def _csv(rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def _metadata(wordlists: Wordlists, settings: Settings | None) -> dict[str, Any]:
    provenance = wordlists.provenance
    optional = {
        "dc:bibliographicCitation": provenance.citation,
        "dc:license": provenance.licence,
        HEADER_KEY: settings and asjp_text.header(settings),
    }
    return {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Wordlist",
        "dc:title": provenance.title,
        FORMAT_KEY: ASJPCODE,
        **{key: value for key, value in optional.items() if value},
        "dialect": {"commentPrefix": None},
    }


def _description(table: str, header: Sequence[object]) -> dict[str, Any]:
    columns = [
        {"name": name, "datatype": _DATATYPES.get(name, "string")}
        | ({"propertyUrl": _TERMS + term} if term else {})
        | ({"separator": " "} if term == "segments" else {})
        for name, term in _TABLES[table].items()
        if name in header
    ]
    references = [
        {"columnReference": [column], "reference": {"resource": _FILES[target], "columnReference": ["ID"]}}
        for column, target in _REFERENCES.items()
        if column in _TABLES[table]
    ]
    schema = {"columns": columns, "primaryKey": ["ID"], "foreignKeys": references}
    return {"url": _FILES[table], "dc:conformsTo": _TERMS + table, "tableSchema": schema}


def write_cognate_cldf(path: Path, selection: Selection, lists: Indices, words: Words, sets: Indices) -> None:
    """`words` are those of `lists`."""
    whole, items = selection.wordlists, words.items[words.table["item"]]
    family = replace(
        whole,
        lists=[whole.lists[index] for index in lists],
        words=words.table.assign(item=items),
        comments={},
    )
    # With a letter between the numbers, or spreadsheets would read a date.
    names = [f"{item}_s{number}" for item, number in zip(items.tolist(), sets.tolist(), strict=True)]
    write_cldf(path, family, selection.settings, names)
