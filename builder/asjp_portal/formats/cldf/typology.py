"""Reader for WALS or any other CLDF StructureDataset, and its join to word lists."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.formats import releases
from asjp_portal.formats.cldf.dataset import Dataset, open_dataset
from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.glottolog import Glottolog
from asjp_portal.wordlists.model import Doculect, Provenance
from asjp_portal.wordlists.selection import content_of_table

_UNKNOWN = ("", "?")
_LANGUAGE_COLUMNS = ("iso639P3code", "glottocode", "family", "genus")


@dataclass(frozen=True)
class Typology:
    provenance: Provenance
    # Columns: id, iso639P3code, glottocode, family and genus, blank where the data has none.
    languages: pd.DataFrame
    # Columns: id and name.
    features: pd.DataFrame
    # [language, feature]: equal numbers are equal values, and -1 is unknown.
    values: NDArray[np.int32]
    glottolog: Glottolog | None = None

    def content(self) -> tuple[object, ...]:
        """Everything that it holds, in a form whose repr shows all of it."""
        return self.provenance, *map(
            content_of_table, (self.languages, self.features, pd.DataFrame(self.values))
        )

    def rows_of(self, lists: list[Doculect]) -> NDArray[np.intp]:
        """Each list's language by WALS code, else ISO code, else Glottocode; -1 if there is none.

        With Glottolog, a dialect and its language match too, as Grambank's codes need.
        Of several languages with one code, the one with most features stands for it.
        """
        attested = (self.values >= 0).sum(1)
        fullest_last = [row for row in np.argsort(-attested, kind="stable")[::-1].tolist() if attested[row]]
        by_wals, by_iso, by_glottocode = (
            {code: row for row in fullest_last if (code := codes[row])}
            for codes in (self.languages[name].tolist() for name in ("id", "iso639P3code", "glottocode"))
        )
        if self.provenance.release != "wals":
            by_wals = {}
        language_of = self.glottolog.language_of if self.glottolog else str
        glottocodes = self.languages["glottocode"].tolist()
        by_language = {language_of(glottocodes[row]): row for row in fullest_last if glottocodes[row]}
        rows = []
        for each in lists:
            language = language_of(each.glottocode)
            found = (
                by_wals.get(each.wals_code),
                by_iso.get(each.iso),
                by_glottocode.get(each.glottocode),
                by_glottocode.get(language),
                by_language.get(language),
            )
            rows.append(next((row for row in found if row is not None), -1))
        return np.array(rows, np.intp)


def typology_path(source: str) -> Path:
    """`source` is a path, or "wals" for the pinned release."""
    path = releases.fetch(source) if source == "wals" else Path(source)
    if not path.exists():
        raise UserError(
            f"{source}: no such file or folder. The typology is a CLDF StructureDataset, or wals."
        )
    return path


def load_typology(source: str, glottolog: Glottolog | None = None) -> Typology:
    path = typology_path(source)
    with progress.step(f"Reading {path.name or path}"), open_dataset(path) as dataset:
        if not dataset.has("ValueTable"):
            raise UserError(f"{path}: not a CLDF StructureDataset, since its metadata lists no ValueTable.")
        return replace(_read(dataset, path), glottolog=glottolog)


def _read(dataset: Dataset, path: Path) -> Typology:
    table = dataset.table(
        "ValueTable", ("languageReference", "parameterReference"), ("value", "codeReference")
    )
    table = table.assign(value=table["value"].where(table["value"] != "", table["codeReference"]))
    table = table[~table["value"].isin(_UNKNOWN)]
    if table.empty:
        raise UserError(f"{dataset.file_of('ValueTable')}: holds no values.")
    languages = _described(dataset, "LanguageTable", table["languageReference"], _LANGUAGE_COLUMNS)
    features = _described(dataset, "ParameterTable", table["parameterReference"], ("name",))
    # A data set with no table of languages names them by Glottocode.
    languages["glottocode"] = languages["glottocode"].where(languages["glottocode"] != "", languages["id"])
    features["name"] = features["name"].where(features["name"] != "", features["id"])

    cell = ["languageReference", "parameterReference"]
    table = table.drop_duplicates([*cell, "value"]).sort_values("value")
    several = table.duplicated(cell, keep=False)
    # Several values of one feature count together as a value of their own.
    joined = table[several].groupby(cell, as_index=False).agg({"value": "\n".join})
    table = pd.concat([table[~several], joined])
    values = np.full((len(languages), len(features)), -1, np.int32)
    rows = pd.Index(languages["id"]).get_indexer(pd.Index(table["languageReference"]))
    columns = pd.Index(features["id"]).get_indexer(pd.Index(table["parameterReference"]))
    values[rows, columns] = pd.factorize(table["value"])[0]
    return Typology(_provenance(dataset, path), languages, features, values)


def _described(
    dataset: Dataset, component: str, used: "pd.Series[str]", columns: tuple[str, ...]
) -> pd.DataFrame:
    """A row for each ID in use, with what the optional table says of it."""
    ids = pd.DataFrame({"id": sorted(set(used.tolist()))}, dtype=object)
    if not dataset.has(component):
        return ids.assign(**dict.fromkeys(columns, ""))
    table = dataset.table(component, ("id",), columns).drop_duplicates("id")
    if unknown := sorted(set(ids["id"]) - set(table["id"])):
        raise UserError(
            f"{dataset.file_of('ValueTable')}: refers to {unknown[0]!r}, which the {component} lacks."
        )
    return table[table["id"].isin(ids["id"])].reset_index(drop=True)


def _provenance(dataset: Dataset, path: Path) -> Provenance:
    release, title, citation, licence = (
        str(dataset.metadata.get(key) or "")
        for key in ("rdf:ID", "dc:title", "dc:bibliographicCitation", "dc:license")
    )
    return Provenance(release or path.resolve().stem, title or path.resolve().name, citation, licence)
