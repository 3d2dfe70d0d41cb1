"""The lists and their words as CSV tables."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from builder.exports.cells import text_cell
from builder.exports.files import write_text
from builder.wordlists.classification import Classification, kind_of
from builder.wordlists.model import Doculect
from builder.wordlists.selection import Selection

Cell = str | int | float | bool | None
_LIST_COLUMNS = (
    *("id", "name", "glottolog_name", "iso", "glottocode", "wals_code", "family", "macroarea", "latitude"),
    *("longitude", "speakers", "extinct", "kind", "items", "in_matrix", "left_out_because", "stands_for_iso"),
    *("glottolog", "wals", "ethnologue", "sources", "transcribers"),
)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Sequence[Cell]]) -> None:
    write_text(path, "".join(",".join(map(_cell, row)) + "\n" for row in (header, *rows)))


def _cell(value: Cell) -> str:
    if isinstance(value, str):
        return text_cell(value)
    return "" if value is None or value != value else str(value).lower()


def metadata_of(each: Doculect) -> dict[str, Cell]:
    latitude, longitude = each.place or (None, None)
    return {
        "id": each.id,
        "name": each.name,
        "iso": each.iso,
        "glottocode": each.glottocode,
        "wals_code": each.wals_code,
        "macroarea": each.macroarea,
        "latitude": latitude,
        "longitude": longitude,
        "speakers": each.speakers,
        "extinct": each.extinction_year or each.extinct,
        "glottolog": " > ".join(each.glottolog),
        "wals": " > ".join(each.wals),
        "ethnologue": " > ".join(each.ethnologue),
        "sources": " | ".join(each.sources),
        "transcribers": each.transcribers,
    }


def write_lists(path: Path, selection: Selection, classification: Classification, by_iso: set[int]) -> None:
    rows = []
    for index, each in enumerate(selection.wordlists.lists):
        family = classification.family_of(index)
        cells = metadata_of(each) | {
            "glottolog_name": each.glottolog_name,
            "family": family.name if family else None,
            "kind": kind_of(each),
            "items": int(selection.attested[index]),
            "in_matrix": not selection.reasons[index],
            "left_out_because": selection.reasons[index],
            "stands_for_iso": index in by_iso,
        }
        rows.append([cells[name] for name in _LIST_COLUMNS])
    write_table(path, _LIST_COLUMNS, rows)


def write_words(path: Path, selection: Selection) -> None:
    """Column by column, since there are half a million rows."""
    wordlists = selection.wordlists
    words = wordlists.words
    ids = np.array([text_cell(each.id) for each in wordlists.lists], object)
    items = {item: f"{item},{text_cell(gloss)}" for item, gloss in wordlists.glosses.items()}
    forms = np.array([text_cell(form) for form in words["form"].cat.categories.tolist()], object)
    truth = np.array(["false", "true"], object)
    columns: list[Iterable[str]] = [
        ids[words["list"]],
        words["item"].map(items).tolist(),
        forms[words["form"].cat.codes],
        truth[words["loan"].astype(int)],
        truth[selection.counted.astype(int)],
    ]
    header = "id,item,gloss,form,loan,compared"
    if "original" in words:
        header += ",original"
        columns.append(words["original"].map(text_cell).tolist())
    lines = map(",".join, zip(*columns, strict=True))
    write_text(path, "\n".join([header, *lines, ""]))
