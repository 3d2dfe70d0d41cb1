"""Reader for CLDF word lists. In ASJP's the column Form is ASJPcode; in others Segments is IPA."""

import re
from dataclasses import replace
from pathlib import Path

import pandas as pd

from asjp_portal.formats import asjp_text, fields
from asjp_portal.formats.cldf.dataset import Dataset, open_dataset
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.sounds import ipa, spelling
from asjp_portal.wordlists import concepts, items, words
from asjp_portal.wordlists.concepts import Concept
from asjp_portal.wordlists.model import STRICT, Doculect, Extinction, Notice, Provenance, Reading, Wordlists

# Keys of the metadata that `convert` writes: that Form is ASJPcode, and an ASJP text file's header.
FORMAT_KEY, ASJPCODE, HEADER_KEY = "dc:format", "ASJPcode", "prov:value"

_LANGUAGE_COLUMNS = (
    *("name", "glottocode", "glottolog_name", "iso639P3code", "macroarea", "latitude", "longitude", "family"),
    *("classification_wals", "classification_ethnologue", "classification_glottolog"),
    *("recently_extinct", "long_extinct", "year_of_extinction", "code_wals", "transcribers"),
    *("code_iso", "number_of_speakers", "list_id", "list_sources"),
)


def read(path: Path, reading: Reading = STRICT) -> Wordlists:
    with open_dataset(path) as dataset:
        is_release = dataset.metadata.get("rdf:ID") == "asjp"
        is_asjpcode = is_release or dataset.metadata.get(FORMAT_KEY) == ASJPCODE
        optional = ["loan", *["source"] * reading.with_background]
        if not is_release:
            optional += ["segments", "phonemic_segments", "synonym_rank", "comment"]
        forms = dataset.table("FormTable", ("languageReference", "parameterReference", "form"), optional)
        forms_file = dataset.file_of("FormTable")
        keys, lists = _lists(dataset, forms, reading)
        item_of, (_, numbering, notices) = _items(dataset, forms, is_release, reading)
        table = pd.DataFrame(
            {
                "list": _look_up(forms["languageReference"], keys, dataset),
                "item": _look_up(forms["parameterReference"], item_of, dataset),
                "form": pd.Categorical.from_codes(*pd.factorize(forms["form"])),
                "loan": forms["loan"].isin(list(filter(fields.is_true, forms["loan"].unique()))),
                "line": forms.index + 2,
            }
        )
        table = table[table["item"] > 0]
        if reading.with_background:
            lists = _with_background(lists, keys, forms, dataset)
        found = Wordlists(
            lists,
            table,
            _provenance(dataset, path),
            glosses=numbering.glosses,
            concepticon=numbering.concepticon,
        )
        check = words.checked
        if not is_asjpcode:
            table, written_in = _transcriptions(found, forms.loc[table.index], str(forms_file), reading)
            found.spellings[path.resolve().name] = str(written_in)
            check = words.checked_ipa if written_in.key == "ipa" else check  # type: ignore[assignment]
        elif not is_release:
            header = str(dataset.metadata.get(HEADER_KEY, "")).splitlines()
            found = replace(found, stated_settings=asjp_text.stated_settings(header, path))
            table = _as_converted(found, forms.loc[table.index], dataset)
        table, ignored = check(table, lists, lambda line: f"{forms_file}, row {line}", found.glosses, reading)
        return replace(found, words=table, notices=ignored + found.notices + notices)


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
    return words.with_ipa(
        table, forms["segments"], {word: ipa.convert(word) for word in forms["segments"].unique()}
    )


def _transcriptions(
    found: Wordlists, forms: pd.DataFrame, file: str, reading: Reading
) -> tuple[pd.DataFrame, spelling.Spelling]:
    """Form may be ordinary spelling, so it stands in for missing Segments only if the user says it is IPA."""
    table = found.words
    segments = forms["segments"].where(forms["segments"] != "", forms["phonemic_segments"])
    if not segments.any():
        return table, spelling.decide(forms["form"].tolist(), file, reading.written_in, reading.fail)
    if phonemic := int((segments != forms["segments"]).sum()):
        message = f"{phonemic:,} forms have no Segments, and were read from Phonemic_Segments"
        found.notices.append(Notice(file, "", "", message).declared_public())
    if reading.written_in == "ipa" and (unsegmented := int((segments == "").sum())):
        message = f"{unsegmented:,} forms have no Segments, so their Form was read as IPA, as you said"
        found.notices.append(Notice(file, "", "", message).declared_public())
        segments = segments.where(segments != "", forms["form"])
    for index, count in table[segments == ""].groupby("list").size().to_dict().items():
        message = f"left out {count:,} of its forms, which have no Segments and may be ordinary spelling"
        remedy = "If the column Form is IPA, pass --written-in ipa."
        notice = Notice(file, found.lists[index].id, "", message, "Coverage", remedy)  # type: ignore[call-overload]
        found.notices.append(notice.declared_public())
    table = table.assign(form=segments.map(words.without_graphemes))[segments != ""]
    return table, spelling.Spelling("ipa", "the column Segments")


def _look_up(references: "pd.Series[str]", known: dict[str, int], dataset: Dataset) -> "pd.Series[int]":
    found = references.map(known)
    if found.isna().any():
        row = int(found.isna().argmax())
        where = f"{dataset.file_of('FormTable')}, row {row + 2}"
        raise UserError(
            f"{where}: its {references.name} {references[row]!r} is not in the table that it refers to."
        )
    return found


def _table_or_references(
    dataset: Dataset, component: str, references: "pd.Series[str]", columns: tuple[str, ...]
) -> tuple[pd.DataFrame, str]:
    """Only the FormTable is obligatory."""
    if dataset.has(component):
        return dataset.table(component, ("id",), columns), str(dataset.file_of(component))
    table = pd.DataFrame({"id": references.unique()}).assign(**dict.fromkeys(columns, ""))
    return table, str(dataset.file_of("FormTable"))


def _items(
    dataset: Dataset, forms: pd.DataFrame, is_release: bool, reading: Reading
) -> tuple[dict[str, int], concepts.Matching]:
    """The item of each parameter, or 0."""
    columns = "name", "concepticonReference"
    table, file = _table_or_references(dataset, "ParameterTable", forms["parameterReference"], columns)
    by_key = {
        key: Concept(
            name or key, "" if is_release and not items.match_concepticon(concepticon) else concepticon
        )
        for key, name, concepticon in table[["id", *columns]].values
    }
    matching = concepts.match(dict.fromkeys(by_key.values(), file), reading.all_items)
    return {key: matching.item_of[concept] for key, concept in by_key.items()}, matching


def _lists(dataset: Dataset, forms: pd.DataFrame, reading: Reading) -> tuple[dict[str, int], list[Doculect]]:
    """The index of each ID in the data set, and the lists."""
    table, file = _table_or_references(
        dataset, "LanguageTable", forms["languageReference"], _LANGUAGE_COLUMNS
    )
    limits.require_at_most(len(table), "lists", file)
    names = table.columns.tolist()
    cells = table.to_numpy().tolist()
    rows = {f"{file}, row {n}": dict(zip(names, row, strict=True)) for n, row in enumerate(cells, 2)}
    fields.require_distinct_ids(
        ((row["list_id"] or row["id"], where) for where, row in rows.items()), reading
    )
    lists = [_doculect(row, where, reading) for where, row in rows.items()]
    return {key: index for index, key in enumerate(table["id"])}, fields.readable_ids(lists)


def _doculect(row: dict[str, str], where: str, reading: Reading) -> Doculect:
    year = None
    if row["year_of_extinction"]:
        with reading.going_on():
            year = fields.whole_number(row["year_of_extinction"], "the year of extinction", where)
    extinct: Extinction = "recent" if year or fields.is_true(row["recently_extinct"]) else ""
    lineage = fields.lineage(row["classification_glottolog"])
    is_classified_by_asjp = row["classification_wals"] or row["classification_ethnologue"]
    return Doculect(
        id=row["list_id"] or row["id"],
        name=row["name"] or row["id"],
        iso=fields.iso_code(row["iso639P3code"]),
        stand_in_code=fields.stand_in_code(row["code_iso"]),
        glottocode=row["glottocode"],
        wals_code=row["code_wals"],
        glottolog_name=row["glottolog_name"],
        family_name=row["family"],
        macroarea=row["macroarea"],
        place=fields.place(row["latitude"], row["longitude"], where, reading),
        speakers=int(row["number_of_speakers"][:12]) if row["number_of_speakers"].isdecimal() else None,
        extinct="long" if fields.is_true(row["long_extinct"]) else extinct,
        extinction_year=year,
        glottolog=lineage if lineage or is_classified_by_asjp else fields.lineage(row["family"], ">"),
        wals=fields.wals_lineage(row["classification_wals"]),
        ethnologue=fields.lineage(row["classification_ethnologue"]),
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
