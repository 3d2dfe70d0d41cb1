"""Cognate sets as a zipped CLDF Wordlist with a CognateTable."""

import json
import zipfile
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path

from builder import __version__
from builder.distances.item_scores import Words
from builder.distances.ldnd import Indices
from builder.exports.cells import text_cell
from builder.exports.files import replacing
from builder.wordlists.items import BY_CONCEPTICON
from builder.wordlists.selection import Selection

_TERMS = "http://cldf.clld.org/v1.0/terms.rdf#"
# Each table's file, and its columns with their CLDF terms.
_TABLES = {
    "LanguageTable": (
        "languages.csv",
        {"ID": "id", "Name": "name", "Glottocode": "glottocode", "ISO639P3code": "iso639P3code"},
    ),
    "ParameterTable": (
        "parameters.csv",
        {"ID": "id", "Name": "name", "Concepticon_ID": "concepticonReference"},
    ),
    "FormTable": (
        "forms.csv",
        {
            "ID": "id",
            "Language_ID": "languageReference",
            "Parameter_ID": "parameterReference",
            "Form": "form",
        },
    ),
    "CognateTable": (
        "cognates.csv",
        {"ID": "id", "Form_ID": "formReference", "Cognateset_ID": "cognatesetReference"},
    ),
}
_REFERENCES = {"Language_ID": "languages.csv", "Parameter_ID": "parameters.csv", "Form_ID": "forms.csv"}
_CONCEPTICON = {item: concept for concept, item in BY_CONCEPTICON.items()}


def write_cognate_cldf(path: Path, selection: Selection, lists: Indices, words: Words, sets: Indices) -> None:
    """A language's ID is its place in `lists`, from 1, and its name is the list's ID."""
    wordlists = selection.wordlists
    doculects = [wordlists.lists[index] for index in lists]
    items = words.items[words.table["item"]].tolist()
    numbers = range(1, len(items) + 1)
    forms = map(text_cell, words.table["form"].tolist())
    rows: dict[str, Iterable[Iterable[object]]] = {
        "LanguageTable": (
            (row, *map(text_cell, (each.id, each.glottocode, each.iso)))
            for row, each in enumerate(doculects, 1)
        ),
        "ParameterTable": (
            (item, text_cell(wordlists.glosses[item]), _CONCEPTICON.get(item, ""))
            for item in words.items.tolist()
        ),
        "FormTable": zip(numbers, (words.table["list"] + 1).tolist(), items, forms, strict=True),
        "CognateTable": zip(numbers, numbers, map(cognate_set_id, items, sets.tolist()), strict=True),
    }
    files = {"cldf-metadata.json": json.dumps(_metadata(selection), indent=1, ensure_ascii=False)}
    for table, (name, columns) in _TABLES.items():
        files[name] = "".join(",".join(map(str, row)) + "\n" for row in (columns, *rows[table]))
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, text in files.items():
            # A bare ZipInfo has a fixed date, so equal data gives equal bytes.
            member = zipfile.ZipInfo(name)
            member.external_attr = 0o644 << 16
            archive.writestr(member, text, zipfile.ZIP_DEFLATED)


def cognate_set_id(item: int, number: int) -> str:
    """With a letter between the numbers, or spreadsheets would read a date."""
    return f"{item}_s{number}"


def _metadata(selection: Selection) -> dict[str, object]:
    provenance = selection.wordlists.provenance
    return {
        "@context": ["http://www.w3.org/ns/csvw", {"@language": "en"}],
        "dc:conformsTo": f"{_TERMS}Wordlist",
        "dc:title": f"Automatic cognate sets in {provenance.title}",
        "dc:description": f"Forms are ASJPcode. The sets are from asjp-portal {__version__}, and unchecked."
        f" Settings: {json.dumps(asdict(selection.settings))}",
        "dc:bibliographicCitation": provenance.citation,
        "dc:license": provenance.licence,
        "tables": [
            {
                "url": name,
                "dc:conformsTo": _TERMS + table,
                "tableSchema": {
                    "columns": [
                        {"name": column, "propertyUrl": _TERMS + term, "datatype": "string"}
                        for column, term in columns.items()
                    ],
                    "primaryKey": ["ID"],
                    "foreignKeys": [
                        {
                            "columnReference": [column],
                            "reference": {"resource": to, "columnReference": ["ID"]},
                        }
                        for column, to in _REFERENCES.items()
                        if column in columns
                    ],
                },
            }
            for table, (name, columns) in _TABLES.items()
        ],
    }
