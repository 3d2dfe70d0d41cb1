"""Lists, words and results as CSV tables, with text that stays text in a spreadsheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels.pmi_alignment import PMI_UNIT, Scores
from asjp_portal.runtime.files import write_chunks, write_text
from asjp_portal.sounds.asjpcode import SYMBOLS
from asjp_portal.wordlists.model import Doculect
from asjp_portal.wordlists.representatives import by_iso_code
from asjp_portal.wordlists.selection import Selection

Cell = str | int | float | bool | None
_ROWS_A_CHUNK = 100_000
_LIST_COLUMNS = (
    *("id", "name", "glottolog_name", "iso", "glottocode", "wals_code", "family", "macroarea", "latitude"),
    *("longitude", "speakers", "extinct", "kind", "items", "in_matrix", "left_out_because", "stands_for_iso"),
    *("glottolog", "wals", "ethnologue", "sources", "transcribers"),
)


def write_table(path: Path, header: Sequence[str], rows: Iterable[Iterable[Cell]]) -> None:
    write_text(path, "".join(",".join(map(_cell, row)) + "\n" for row in (header, *rows)))


def write_frame(path: Path, table: pd.DataFrame, decimals: Mapping[str, int] | None = None) -> None:
    """For long tables. Floats get four decimals, unless `decimals` names their column."""

    def texts(column: "pd.Series[Any]", end: str) -> NDArray[np.object_]:
        if pd.api.types.is_float_dtype(column):
            return number_texts(column.to_numpy(), (decimals or {}).get(str(column.name), 4), end)
        codes, values = pd.factorize(column)
        return np.array([*(_cell(value) + end for value in values.tolist()), end], object)[codes]

    def lines(first: int) -> bytes:
        part, ends = table.iloc[first : first + _ROWS_A_CHUNK], "," * (table.shape[1] - 1) + "\n"
        columns = [texts(part[name], end) for name, end in zip(table.columns, ends, strict=True)]
        return "".join(np.column_stack(columns).ravel().tolist()).encode()

    header = ",".join(table.columns) + "\n"
    write_chunks(path, chain([header.encode()], map(lines, range(0, len(table), _ROWS_A_CHUNK))))


def number_texts(values: NDArray[Any], decimals: int, end: str) -> NDArray[np.object_]:
    """Each distinct value is formatted once. NaN has the code -1, and so gets the blank at the end."""
    codes, units = pd.factorize(np.rint(values.astype(np.float64) * 10**decimals))
    texts = [f"{unit / 10**decimals:.{decimals}f}{end}" for unit in units.tolist()]
    table: NDArray[np.object_] = np.array([*texts, end], object)
    return table[codes]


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
        "glottolog": "" if each.has_own_path else " > ".join(each.glottolog),
        "wals": " > ".join(each.wals),
        "ethnologue": " > ".join(each.ethnologue),
        "sources": " | ".join(each.sources),
        "transcribers": each.transcribers,
    }


def list_table(selection: Selection) -> pd.DataFrame:
    return pd.DataFrame(_list_rows(selection), columns=_list_columns(selection))


def write_lists(path: Path, selection: Selection) -> None:
    write_table(path, _list_columns(selection), _list_rows(selection))


def _list_columns(selection: Selection) -> tuple[str, ...]:
    return (
        (*_LIST_COLUMNS, "own_path") if any(each.has_own_path for each in selection.lists) else _LIST_COLUMNS
    )


def _list_rows(selection: Selection) -> list[list[Cell]]:
    classification, by_iso = selection.classification, set(by_iso_code(selection).values())
    rows, columns = [], _list_columns(selection)
    for index, each in enumerate(selection.wordlists.lists):
        family = classification.family_of(index)
        cells = metadata_of(each) | {
            "glottolog_name": each.glottolog_name,
            "family": family.name if family else None,
            "kind": selection.kinds[index],
            "items": int(selection.attested[index]),
            "in_matrix": not selection.reasons[index],
            "left_out_because": selection.reasons[index],
            "stands_for_iso": index in by_iso,
            "own_path": " > ".join(each.glottolog) if each.has_own_path else "",
        }
        rows.append([cells[name] for name in columns])
    return rows


def word_table(selection: Selection) -> pd.DataFrame:
    words = selection.wordlists.words
    columns = {
        "id": np.array([each.id for each in selection.lists], object)[words["list"]],
        "item": words["item"],
        "gloss": words["item"].map(selection.wordlists.glosses),
        **{name: words[name].astype(object) for name in ("form", "ipa")},
        "loan": words["loan"],
        "compared": selection.counted,
        **{name: words[name].astype(object) for name in ("typed", "cognate_set")},
    }
    return pd.DataFrame(columns)


def write_words(path: Path, selection: Selection) -> None:
    """Column by column, since there are half a million rows."""
    wordlists = selection.wordlists
    words = wordlists.words
    ids = np.array([text_cell(each.id) for each in wordlists.lists], object)
    items = {item: f"{item},{text_cell(gloss)}" for item, gloss in wordlists.glosses.items()}
    forms = np.array([text_cell(form) for form in words[selection.compared].cat.categories.tolist()], object)
    truth = np.array(["false", "true"], object)
    columns: list[Iterable[str]] = [
        ids[words["list"]],
        words["item"].map(items).tolist(),
        forms[words[selection.compared].cat.codes],
        truth[words["loan"].astype(int)],
        truth[selection.counted.astype(int)],
    ]
    header = "id,item,gloss,form,loan,compared"
    if (words["ipa"] != "").any():
        header += ",original"
        columns.append(words["ipa"].map(text_cell).tolist())
    lines = map(",".join, zip(*columns, strict=True))
    write_text(path, "\n".join([header, *lines, ""]))


_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
# Unquoted, a # at the start of a line makes it a comment.
_NEEDS_QUOTES = re.compile(r'^#|[",;\t\r\n]').search


def without_formula(text: str) -> str:
    """What a spreadsheet would run as a formula gets an apostrophe in front."""
    return f"'{text}" if text.startswith(_FORMULA_START) else text


def text_cell(text: str) -> str:
    text = without_formula(text)
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES(text) else text


# These can be far too small for four decimals.
_PROBABILITIES = ("p", "q")


def write_tables(tables: Mapping[str, pd.DataFrame], folder: Path) -> list[Path]:
    paths = [folder / f"{name}.csv" for name in tables]
    for path, table in zip(paths, tables.values(), strict=True):
        columns = [[_rounded(value, name) for value in table[name].tolist()] for name in table.columns]
        write_table(path, table.columns.tolist(), zip(*columns, strict=True))
    return paths


def _rounded(value: Cell, column: str) -> Cell:
    if pd.isna(value):
        return None
    if not isinstance(value, float):
        return value
    rounded = float(f"{value:.3g}") if column in _PROBABILITIES else round(value, 4)
    return int(rounded) if rounded.is_integer() else rounded


def write_weights(path: Path, weights: Scores) -> None:
    rows = ([symbol, *row] for symbol, row in zip(SYMBOLS, (weights / PMI_UNIT).tolist(), strict=True))
    write_table(path, ["symbol", *SYMBOLS], rows)
