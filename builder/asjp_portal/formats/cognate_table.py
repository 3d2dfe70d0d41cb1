"""Words with their cognate sets, to correct in a spreadsheet or EDICTOR and to read in again."""

import unicodedata
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd

from asjp_portal.distances.cognacy import Cognates, cognates_by_family
from asjp_portal.formats.csv_tables import without_formula
from asjp_portal.formats.table.writer import metadata_rows, write_sheet
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.files import write_text
from asjp_portal.sounds import tone
from asjp_portal.wordlists.items import CONCEPTICON
from asjp_portal.wordlists.selection import Selection
from asjp_portal.wordlists.words import cells_by_list

ENDINGS = (".csv", ".xlsx", ".tsv")


def cognate_table(selection: Selection, lists: Indices, found: Sequence[Cognates] = ()) -> pd.DataFrame:
    """A row for every word of the lists, by item. `found` saves detecting the sets again.

    The sets are numbered through the whole table, as EDICTOR needs, and 0 is a word without one.
    """
    wordlists = selection.wordlists
    words = wordlists.words.assign(label=wordlists.words["cognate_set"].astype(object))
    if selection.settings.cognates == "detect":
        words["label"] = ""
        used = np.intersect1d(lists, selection.used)
        for family, each in enumerate(found or cognates_by_family(selection, used)):
            words.loc[each.words.table.index, "label"] = [f"{family}_{number}" for number in each.sets]
    words = words[words["list"].isin(lists)].sort_values(["item", "list", "rank"], kind="stable")
    numbers: dict[tuple[int, str], int] = {}
    sets = [
        " ".join(str(numbers.setdefault((item, part), len(numbers) + 1)) for part in label.split()) or "0"
        for item, label in zip(words["item"].tolist(), words["label"].tolist(), strict=True)
    ]
    in_ipa = bool((words["ipa"] != "").all())
    cells = cells_by_list(words, "ipa", len(wordlists.lists)) if in_ipa else []
    metadata = pd.DataFrame(metadata_rows(wordlists.lists, cells), dtype=object).iloc[words["list"]]
    metadata = metadata.set_axis(words.index).fillna("")
    # A word that the reader had to drop leaves an empty place, so the same synonyms count as before.
    gaps = words["rank"] - words.groupby(["list", "item"])["rank"].shift(fill_value=-1) - 1
    columns = {
        "ID": np.arange(1, len(words) + 1),
        "DOCULECT": metadata.pop("id"),
        "CONCEPT": words["item"].map(wordlists.glosses),
        "AS_TYPED": words["typed"].astype(object),
        "IPA" if in_ipa else "ASJPCODE": gaps.map(", ".__mul__)
        + words["ipa" if in_ipa else "form"].astype(str),
        "COGIDS" if any(" " in each for each in sets) else "COGID": sets,
        "LOAN": words["loan"].map({True: "true", False: ""}),
        "CONCEPTICON_ID": words["item"].map(CONCEPTICON | wordlists.concepticon).fillna(""),
        **{str(name).upper(): column for name, column in metadata.items() if (column != "").any()},
    }
    return pd.DataFrame(columns).reset_index(drop=True)


def write_cognate_table(path: Path, table: pd.DataFrame) -> None:
    if path.suffix.lower() != ".tsv":
        write_sheet(path, table.columns.tolist(), table.to_numpy().tolist())
        return
    if "IPA" in table:
        table = table.copy()
        table.insert(table.columns.tolist().index("IPA") + 1, "TOKENS", table["IPA"].map(_tokens))
    # EDICTOR knows no quoting.
    rows = [table.columns.tolist(), *table.to_numpy().tolist()]
    lines = ("\t".join(without_formula(" ".join(str(cell).split())) for cell in row) for row in rows)
    write_text(path, "".join(f"{line}\n" for line in lines))


def _tokens(word: str) -> str:
    """With + between morphemes, by which EDICTOR counts partial sets. An accent stays on its vowel."""
    morphemes = (" ".join(tone.segments_with_tone(each)) for each in word.split("+"))
    return unicodedata.normalize("NFC", " + ".join(filter(None, morphemes)).replace(f" {tone.CARRIER}", ""))
