"""Reader for ASJP's own CLDF, where the column Form is ASJPcode."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from builder.errors import UserError
from builder.wordlists import asjp_text, fields, items, words
from builder.wordlists.cldf_dataset import Dataset, open_dataset
from builder.wordlists.model import Doculect, Extinction, Notice, Provenance, Wordlists

_LANGUAGE_COLUMNS = (
    *("name", "glottocode", "glottolog_name", "iso639P3code", "macroarea", "latitude", "longitude", "family"),
    *("classification_wals", "classification_ethnologue", "classification_glottolog"),
    *("recently_extinct", "long_extinct", "year_of_extinction", "code_wals", "transcribers"),
)


def read(path: Path, *, with_background: bool) -> Wordlists:
    """`with_background` adds sources and speakers, which take time and change no distance."""
    with open_dataset(path) as dataset:
        forms = dataset.table(
            "FormTable",
            ("languageReference", "parameterReference", "form"),
            ("loan", "source") if with_background else ("loan",),
        )
        if dataset.metadata.get("rdf:ID") != "asjp":
            raise UserError(
                f"{path}: not ASJP's CLDF (its rdf:ID is not asjp), so its forms are not ASJPcode."
            )
        lists = _lists(dataset)
        item_of, notices = _items(dataset)
        forms_file = dataset.file_of("FormTable")
        table = pd.DataFrame(
            {
                "list": _look_up(
                    forms["languageReference"], {each.id: i for i, each in enumerate(lists)}, dataset
                ),
                "item": _look_up(forms["parameterReference"], item_of, dataset),
                "form": pd.Categorical.from_codes(*pd.factorize(forms["form"])),
                "loan": forms["loan"].isin(list(filter(_is_true, forms["loan"].unique()))),
                "line": forms.index + 2,
            }
        )
        if with_background:
            lists = _with_background(lists, forms, dataset)
        table, ignored = words.checked(
            table[table["item"] > 0], lists, lambda line: f"{forms_file}, row {line}"
        )
        return Wordlists(lists, table, _provenance(dataset, path), notices + ignored)


def _is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "1", "yes")


def _look_up(references: "pd.Series[str]", known: dict[str, int], dataset: Dataset) -> "pd.Series[int]":
    found = references.map(known)
    if found.isna().any():
        row = int(found.isna().argmax())
        where = f"{dataset.file_of('FormTable')}, row {row + 2}"
        raise UserError(
            f"{where}: its {references.name} {references[row]!r} is not in the table that it refers to."
        )
    return found


def _items(dataset: Dataset) -> tuple[dict[str, int], list[Notice]]:
    """The Swadesh number of each parameter, or 0."""
    parameters = dataset.table("ParameterTable", ("id",), ("name", "concepticonReference"))
    numbers, notices = {}, []
    for key, name, concepticon in parameters[["id", "name", "concepticonReference"]].values:
        numbers[key] = items.BY_CONCEPTICON.get(concepticon) or items.item_named(name) or 0
        if not numbers[key]:
            notices.append(Notice(str(dataset.file_of("ParameterTable")), "", name, "not a Swadesh item"))
    return numbers, notices


def _lists(dataset: Dataset) -> list[Doculect]:
    table = dataset.table("LanguageTable", ("id",), _LANGUAGE_COLUMNS)
    file = str(dataset.file_of("LanguageTable"))
    rows = {
        f"{file}, row {n}": dict(zip(table.columns.tolist(), row, strict=True))
        for n, row in enumerate(table.values, 2)
    }
    fields.require_distinct_ids((row["id"], where) for where, row in rows.items())
    return [_doculect(row, where) for where, row in rows.items()]


def _doculect(row: dict[str, str], where: str) -> Doculect:
    year = fields.whole_number(row["year_of_extinction"], "the year of extinction", where)
    extinct: Extinction = "recent" if year or _is_true(row["recently_extinct"]) else ""
    return Doculect(
        id=row["id"],
        name=row["name"] or row["id"],
        iso=fields.iso_code(row["iso639P3code"]),
        glottocode=row["glottocode"],
        wals_code=row["code_wals"],
        glottolog_name=row["glottolog_name"],
        family_name=row["family"],
        macroarea=row["macroarea"],
        place=fields.place(row["latitude"], row["longitude"], where),
        extinct="long" if _is_true(row["long_extinct"]) else extinct,
        extinction_year=year,
        glottolog=fields.lineage(row["classification_glottolog"]),
        wals=fields.wals_lineage(row["classification_wals"]),
        ethnologue=fields.lineage(row["classification_ethnologue"]),
        transcribers=row["transcribers"],
    )


def _with_background(lists: list[Doculect], forms: pd.DataFrame, dataset: Dataset) -> list[Doculect]:
    raw = dataset.release_folder / "raw" / "lists.txt"
    speakers = asjp_text.speakers_by_list(raw.read_text("latin-1")) if raw.is_file() else {}
    references = _references(dataset)
    cited: dict[str, dict[str, None]] = {}
    for list_id, keys in forms[["languageReference", "source"]].drop_duplicates().values:
        for key in fields.lineage(keys, ";"):
            cited.setdefault(list_id, {})[references.get(key.partition("[")[0], key)] = None
    return [
        replace(each, speakers=speakers.get(each.id), sources=tuple(cited.get(each.id, ()))) for each in lists
    ]


def _references(dataset: Dataset) -> dict[str, str]:
    import bibtexparser

    file = dataset.folder / dataset.metadata.get("dc:source", "sources.bib")
    if not file.is_file():
        return {}
    references = {}
    for entry in bibtexparser.parse_string(file.read_text("utf-8")).entries:
        values = {each.key.lower(): str(each.value) for each in entry.fields}
        parts = [values[key].rstrip(".") for key in ("author", "year", "title") if values.get(key)]
        references[entry.key] = ". ".join(parts)
    return references


def _provenance(dataset: Dataset, path: Path) -> Provenance:
    citation = str(dataset.metadata.get("dc:bibliographicCitation") or "")
    version = re.search(r"version (\d+(?:\.\d+)?)", citation)
    return Provenance(
        release=f"asjp-v{version[1]}" if version else path.resolve().stem,
        title=f"The ASJP Database, version {version[1]}" if version else path.resolve().name,
        citation=citation,
        licence=str(dataset.metadata.get("dc:license") or ""),
    )
