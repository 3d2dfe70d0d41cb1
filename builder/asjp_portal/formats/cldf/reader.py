"""Reader for CLDF word lists. In ASJP's the column Form is ASJPcode; in others Segments is IPA."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np
import pandas as pd

from asjp_portal.formats import asjp_text, fields
from asjp_portal.formats.cldf import transcriptions
from asjp_portal.formats.cldf.dataset import Dataset, open_dataset
from asjp_portal.formats.entries import Source
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import ipa
from asjp_portal.wordlists import concepts, glosses, items, words
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import (
    STRICT,
    Doculect,
    Extinction,
    Notice,
    Provenance,
    Reading,
    Wordlists,
)

# Keys of the metadata that `convert` writes: that Form is ASJPcode, and an ASJP text file's header.
FORMAT_KEY, ASJPCODE, HEADER_KEY = "dc:format", "ASJPcode", "prov:value"

# From the top down.
_SUBGROUP_COLUMNS = "subfamily", "branch", "clade", "subgroup", "sub_group", "dialectgroup", "dialect_group"
_FORM_COLUMNS = (
    *("id", "segments", "phonemic_segments", "ipa", "value", "synonym_rank", "comment"),
    *("cognatesetReference", "cognacy", "partial_cognacy"),
)
_LANGUAGE_COLUMNS = (
    *("name", "glottocode", "glottolog_name", "iso639P3code", "macroarea", "latitude", "longitude", "family"),
    *("classification_wals", "classification_ethnologue", "classification_glottolog"),
    *("recently_extinct", "long_extinct", "year_of_extinction", "code_wals", "transcribers"),
    *("code_iso", "number_of_speakers", "list_id", "list_sources", "own_classification", *_SUBGROUP_COLUMNS),
)


def read(path: Path, reading: Reading = STRICT) -> Wordlists:
    with open_dataset(path) as dataset:
        is_release = dataset.metadata.get("rdf:ID") == "asjp"
        is_asjpcode = is_release or dataset.metadata.get(FORMAT_KEY) == ASJPCODE
        # Before the forms, which take long if there are too many lists.
        languages = _table(dataset, "LanguageTable", _LANGUAGE_COLUMNS)
        if languages is not None:
            limits.require_at_most(len(languages), "lists", dataset.file_of("LanguageTable"))
        optional = ["loan", "source"] if reading.with_background else ["loan"]
        if not is_release:
            optional += [*_FORM_COLUMNS, *transcriptions.columns_of(dataset, reading)]
        forms = dataset.table("FormTable", ("languageReference", "parameterReference", "form"), optional)
        notices: list[Notice] = []
        keys, lists = _lists(dataset, languages, forms, reading, notices)
        if reading.with_background:
            lists = _with_background(lists, keys, forms, dataset)
        forms["list"] = _look_up(forms["languageReference"], keys, dataset)
        if not is_release:
            forms["cognate_set"] = _cognate_sets(dataset, forms)
            forms = _a_row_for_each_meaning(dataset, forms, notices)
        by_key, places = _concepts(dataset, forms, is_release)
        forms["concept"] = _look_up(
            forms["parameterReference"], {key: n for n, key in enumerate(by_key)}, dataset
        )
        source = Source(
            str(dataset.file_of("FormTable")), _provenance(dataset, path), lists, places, [], {}, True
        )
        if is_asjpcode:
            found = _read_asjpcode(dataset, source, forms, list(by_key.values()), reading, is_release)
        else:
            found = transcriptions.read(
                dataset, source, forms, list(by_key.values()), path.resolve().name, reading
            )
        return replace(found, notices=notices + found.notices)


def _read_asjpcode(
    dataset: Dataset,
    source: Source,
    forms: pd.DataFrame,
    known: list[Concept],
    reading: Reading,
    is_release: bool,
) -> Wordlists:
    """Each form is one word in ASJPcode, so half a million are taken column by column."""
    matching = concepts.match(source.concepts, reading)
    mark_of, marks = pd.factorize(forms["loan"])
    table = pd.DataFrame(
        {
            "list": forms["list"],
            "item": np.array([matching.item_of[concept] for concept in known], np.int32)[forms["concept"]],
            "form": pd.Categorical.from_codes(*pd.factorize(forms["form"])),
            "loan": np.array([fields.is_loan(mark) for mark in marks], bool)[mark_of],
            "line": forms.index + 2,
        }
    )
    is_kept = table["item"].to_numpy() > 0
    numbering, table = matching.numbering, table if is_kept.all() else table[is_kept]
    found = Wordlists(
        source.lists,
        table,
        source.provenance,
        glosses=numbering.glosses,
        concepticon=numbering.concepticon,
        unmatched=matching.unmatched,
    )
    if not is_release:
        header = str(dataset.metadata.get(HEADER_KEY, "")).splitlines()
        found = replace(found, stated_settings=asjp_text.stated_settings(header, Path(source.place)))
        table = _as_converted(found, forms[is_kept], dataset)
    table, ignored = words.checked(
        table, found.lists, lambda line: f"{source.place}, row {line}", found.glosses, reading
    )
    return replace(found, words=table, notices=ignored + matching.notices)


def _as_converted(found: Wordlists, forms: pd.DataFrame, dataset: Dataset) -> pd.DataFrame:
    """Take back what `convert` keeps beside the words."""
    table = found.words
    for index, item, comment in zip(table["list"], table["item"], forms["comment"], strict=True):
        if comment:
            found.comments[found.lists[index].id, item] = comment
    gaps = dataset.table("LanguageTable", ("id",), ("comments_on_gaps",))["comments_on_gaps"]
    for doculect, lines in zip(found.lists, gaps, strict=False):
        for item, comment in re.findall(r"(?m)^([0-9]{1,3}): (.*)", lines):
            found.comments[doculect.id, int(item)] = comment
    if forms["synonym_rank"].str.fullmatch("[1-9][0-9]{0,5}").all():
        table = table.assign(rank=forms["synonym_rank"].astype(int) - 1)
    in_ipa = forms["ipa"].where(forms["ipa"] != "", forms["segments"])
    typed = forms["value"].where(forms["value"] != "", in_ipa.where(in_ipa != "", forms["form"]))
    table = table.assign(typed=typed, cognate_set=forms["cognate_set"])
    return words.with_ipa(table, in_ipa, {word: ipa.convert(word) for word in in_ipa.unique()})


def _cognate_sets(dataset: Dataset, forms: pd.DataFrame) -> "pd.Series[str]":
    """From the CognateTable, which may have a row for each morpheme, or else from a column."""
    sets = forms["partial_cognacy"].map(lambda cell: fields.cognate_label(cell, partial=True))
    for column in "cognacy", "cognatesetReference":
        sets = (
            forms[column]
            .map(lambda cell: fields.cognate_label(cell, partial=True))
            .where(forms[column] != "", sets)
        )
    if not dataset.has("CognateTable"):
        return sets
    judged = dataset.table("CognateTable", (), ("formReference", "cognatesetReference", "segmentSlice"))
    first_segment = judged["segmentSlice"].str.extract("^([0-9]{1,6})")[0].fillna("0").astype(int)
    by_form: dict[str, list[str]] = defaultdict(list)
    for form, label in judged.iloc[first_segment.argsort(kind="stable")][
        ["formReference", "cognatesetReference"]
    ].values:
        if form and label:
            by_form[form].append("_".join(label.split()))
    return forms["id"].map({form: " ".join(labels) for form, labels in by_form.items()}).fillna(sets)


def _a_row_for_each_meaning(dataset: Dataset, forms: pd.DataFrame, notices: list[Notice]) -> pd.DataFrame:
    """A form may have several meanings, or none. Its rows keep its index."""
    separator = dataset.columns("FormTable")["parameterReference"].get("separator")
    if separator and isinstance(separator, str):
        meanings = forms["parameterReference"].map(lambda cell: list(fields.lineage(cell, separator)) or [""])
        forms = forms.assign(parameterReference=meanings).explode("parameterReference")
    is_blank = forms["parameterReference"] == ""
    if is_blank.any():
        where = f"{dataset.file_of('FormTable')}, row {forms.index[is_blank][0] + 2}"
        message = f"left out {is_blank.sum():,} of the forms, from here on, which have no meaning"
        notices.append(Notice(where, "", "", message).declared_public())
    return forms[~is_blank].copy()


def _look_up(references: "pd.Series[str]", known: dict[str, int], dataset: Dataset) -> "pd.Series[int]":
    codes, distinct = pd.factorize(references)
    found = np.array([known.get(each, -1) for each in distinct], np.int32)[codes]
    if (found < 0).any():
        row = int(found.argmin())
        where = f"{dataset.file_of('FormTable')}, row {references.index[row] + 2}"
        raise UserError(
            f"{where}: its {references.name} {references.iloc[row]!r} is not in the table that it refers to."
        )
    return pd.Series(found, references.index)


def _table(dataset: Dataset, component: str, columns: tuple[str, ...]) -> pd.DataFrame | None:
    """Only the FormTable is obligatory."""
    return dataset.table(component, ("id",), columns) if dataset.has(component) else None


def _of_references(references: "pd.Series[str]", columns: tuple[str, ...]) -> pd.DataFrame:
    return pd.DataFrame({"id": references.unique()}).assign(**dict.fromkeys(columns, ""))


def _concepts(
    dataset: Dataset, forms: pd.DataFrame, is_release: bool
) -> tuple[dict[str, Concept], dict[Concept, str]]:
    """The concept of each parameter, and where each concept stands."""
    columns = "name", "concepticonReference"
    table = _table(dataset, "ParameterTable", columns)
    file = str(dataset.file_of("FormTable" if table is None else "ParameterTable"))
    if table is None:
        table = _of_references(forms["parameterReference"], columns)
        if "concepticon" in str(dataset.columns("FormTable")["parameterReference"].get("valueUrl")):
            table["concepticonReference"] = table["id"]
    rows = table[["id", *columns]].values
    language = glosses.language_of(
        name or key for key, name, concepticon in rows if is_release or not concepticon
    )
    has_numerals = concepts.are_numerals(name or key for key, name, _ in rows)
    by_key = {}
    for key, name, concepticon in rows:
        if is_release and not items.match_concepticon(concepticon):
            concepticon = ""
        is_number = not concepticon and not has_numerals and (name or key).isdecimal()
        by_key[key] = (
            Concept("", number=name or key)
            if is_number
            else Concept(name or key, concepticon, language=language)
        )
    return by_key, dict.fromkeys(by_key.values(), file)


def _lists(
    dataset: Dataset, table: pd.DataFrame | None, forms: pd.DataFrame, reading: Reading, notices: list[Notice]
) -> tuple[dict[str, int], list[Doculect]]:
    """The index of each ID in the data set, and the lists."""
    file = dataset.file_of("FormTable" if table is None else "LanguageTable")
    if table is None:
        table = _of_references(forms["languageReference"], _LANGUAGE_COLUMNS)
        limits.require_at_most(len(table), "lists", file)
    table = table.assign(subgroup=_subgroups(table)).drop(columns=list({*_SUBGROUP_COLUMNS} - {"subgroup"}))
    names, cells = table.columns.tolist(), table.to_numpy().tolist()
    rows = {f"{file}, row {n}": dict(zip(names, row, strict=True)) for n, row in enumerate(cells, 2)}
    fields.require_distinct_ids(
        ((row["list_id"] or row["id"], where) for where, row in rows.items()), reading
    )
    lists = [_doculect(row, where, reading, notices) for where, row in rows.items()]
    return {key: index for index, key in enumerate(table["id"])}, fields.readable_ids(lists)


def _subgroups(table: pd.DataFrame) -> list[str]:
    """Each list's path through the data set's own groups."""
    given = [";".join(cells) for cells in table[list(_SUBGROUP_COLUMNS)].to_numpy().tolist()]
    paths = {
        text: ">".join(label for label, _ in groupby(fields.lineage(text.replace(";", ">"), ">")))
        for text in set(given)
    }
    return [paths[text] for text in given]


def _doculect(row: dict[str, str], where: str, reading: Reading, notices: list[Notice]) -> Doculect:
    year = None
    if row["year_of_extinction"]:
        with reading.going_on():
            year = fields.whole_number(row["year_of_extinction"], "the year of extinction", where)
    extinct: Extinction = "recent" if year or fields.is_true(row["recently_extinct"]) else ""
    own_path = fields.lineage(row["own_classification"], ">")
    lineage = fields.lineage(row["classification_glottolog"]) or own_path
    list_id = row["list_id"] or row["id"]
    is_classified_by_asjp = row["classification_wals"] or row["classification_ethnologue"]
    return Doculect(
        id=list_id,
        name=row["name"] or row["id"],
        iso=fields.iso_code(row["iso639P3code"]),
        stand_in_code=fields.stand_in_code(row["code_iso"]),
        glottocode=row["glottocode"],
        wals_code=row["code_wals"],
        glottolog_name=row["glottolog_name"],
        family_name=row["family"],
        macroarea=row["macroarea"],
        place=fields.optional_place(row["latitude"], row["longitude"], where, list_id, reading, notices),
        speakers=int(row["number_of_speakers"][:12]) if row["number_of_speakers"].isdecimal() else None,
        extinct="long" if fields.is_true(row["long_extinct"]) else extinct,
        extinction_year=year,
        glottolog=lineage if lineage or is_classified_by_asjp else fields.lineage(row["family"], ">"),
        wals=fields.wals_lineage(row["classification_wals"]),
        ethnologue=fields.lineage(row["classification_ethnologue"]),
        subgroups=fields.lineage(row["subgroup"], ">"),
        # Lexibank fills Family from Glottolog, together with the name.
        has_own_path=bool(
            own_path or (row["family"] and not (lineage or is_classified_by_asjp or row["glottolog_name"]))
        ),
        sources=fields.lineage(row["list_sources"], " | "),
        transcribers=row["transcribers"],
        origin=where,
    )


def _with_background(
    lists: list[Doculect], keys: dict[str, int], forms: pd.DataFrame, dataset: Dataset
) -> list[Doculect]:
    raw = dataset.release_folder / "raw" / "lists.txt"
    speakers = asjp_text.speakers_by_list(raw.read_text("latin-1")) if raw.is_file() else {}
    references = _references(dataset)
    cited: dict[int, dict[str, None]] = {}
    for list_id, sources in forms[["languageReference", "source"]].drop_duplicates().values:
        for key in fields.lineage(sources, ";"):
            cited.setdefault(keys[list_id], {})[references.get(key.partition("[")[0], key)] = None
    return [
        replace(
            each, speakers=speakers.get(each.id, each.speakers), sources=tuple(cited.get(index, each.sources))
        )
        for index, each in enumerate(lists)
    ]


def _references(dataset: Dataset) -> dict[str, str]:
    import bibtexparser

    file = dataset.folder / str(dataset.metadata.get("dc:source") or "sources.bib")
    if not file.is_file():
        return {}
    references = {}
    for entry in bibtexparser.parse_string(file.read_bytes().decode(errors="replace")).entries:
        values = {each.key.lower(): str(each.value) for each in entry.fields}
        parts = [values[key].rstrip(".") for key in ("author", "year", "title") if values.get(key)]
        references[entry.key] = ". ".join(parts)
    return references


def _provenance(dataset: Dataset, path: Path) -> Provenance:
    citation = str(dataset.metadata.get("dc:bibliographicCitation") or "")
    licence, key = (str(dataset.metadata.get(name) or "") for name in ("dc:license", "rdf:ID"))
    version = re.search(r"version (\d+(?:\.\d+)?)", citation)
    if key == "asjp" and version:
        return Provenance(
            f"asjp-v{version[1]}", f"The ASJP Database, version {version[1]}", citation, licence
        )
    return Provenance(key or path.resolve().stem, key or path.resolve().name, citation, licence)
