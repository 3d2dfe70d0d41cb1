"""Text tables and DataFrames as rows of text cells."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from asjp_portal.formats.table import headings
from asjp_portal.formats.typed_cells import tidy
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError

# Titles and notes may stand above the header.
ROWS_TO_SEARCH = 30
_LINES_TO_SAMPLE = 60
_LINGPY_BLOCK = re.compile(r"^<(\w+)(?: [^<>\n]*)?>[ \t]*\n.*?^</\1>[ \t]*$", re.MULTILINE | re.DOTALL)
# LingPy's files have comments, and lines like "@author: ...". Its header may start with #.
_COMMENT = re.compile(r"(?!# ?\w+\t)#(?![,;\t|])|@\w+:").match


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if 0 <= column < len(self.cells) else ""


class Sheet(NamedTuple):
    name: str
    # What its rows are called: "line" or "row".
    unit: str
    # Without the empty ones.
    rows: list[Row]
    # The name on its tab, or its file's. A sheet with one list may have no other name for it.
    title: str
    # Places that were left out while loading, each with why and the remedy.
    left_out: Sequence[tuple[str, str, str]] = ()
    # A hidden sheet's cells are not read.
    is_hidden: bool = False

    def at(self, row: Row, column: int | None = None) -> str:
        return f"{self.name}, {self.unit} {row.number}" + ("" if column is None else f", column {column + 1}")


def text_rows(raw: Sequence[tuple[int, Sequence[Any]]], source: object) -> list[Row]:
    """Numbered rows of any values as text, without the empty ones."""
    _refuse_too_many_lists(raw, source)
    rows = (Row(number, list(map(_text, cells))) for number, cells in raw)
    return [row for row in rows if any(row.cells)]


def _refuse_too_many_lists(raw: Sequence[tuple[int, Sequence[Any]]], source: object) -> None:
    """Before any cell is looked at closely, which for so many would take long."""
    limit = limits.LIMITS["lists"]
    for position, (_, cells) in enumerate(raw[:ROWS_TO_SEARCH]):
        if len(raw) <= limit and len(cells) <= limit:
            continue
        roles = [headings.role_of(_text(cell)) for cell in cells[:ROWS_TO_SEARCH]]
        if {*roles} & {*headings.CONCEPT} and not {*roles} & {*headings.WORD}:
            limits.require_at_most(len(set(cells) - {""}) - sum(map(bool, roles)), "lists", source)
            return
        # Beside a column of words, an ID may number the rows.
        naming = {"language", "dialect"} if {*roles} & {*headings.WORD} else {"id", "language", "dialect"}
        for column in (column for column, role in enumerate(roles) if role in naming):
            names = {row[column] for _, row in raw[position + 1 :] if column < len(row)}
            limits.require_at_most(len(names - {""}), "lists", source)


def sheet_of(frame: pd.DataFrame) -> Sheet:
    """An index counts as a column unless it only numbers the rows."""
    if not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True, names=[name or "" for name in frame.index.names])
    header = [
        [_as_typed(name, frame.columns) for name in frame.columns.get_level_values(level)]
        for level in range(frame.columns.nlevels)
    ]
    rows = [*header, *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]
    return Sheet("DataFrame", "row", text_rows(list(enumerate(rows)), "DataFrame"), "DataFrame")


def _as_typed(name: object, names: "pd.Index[Any]") -> object:
    """pandas reads a second heading "name" as "name.1", and an empty one as "Unnamed: 3"."""
    stem = re.sub(r"(?<=\D)\.\d+$", "", str(name))
    return "" if stem.startswith("Unnamed: ") else stem if stem in names.tolist() else name


def text_sheet(path: Path, text: str) -> Sheet:
    text = io.StringIO(text, newline=None).read()
    written = list(io.StringIO(_LINGPY_BLOCK.sub(lambda block: "\n" * block[0].count("\n"), text)))
    lines = ["\n" if _COMMENT(line) else line for line in written]
    delimiter = max("\t;|,", key=lambda each: _evidence_for(each, lines))
    try:
        raw = _split(lines, delimiter, csv.QUOTE_MINIMAL, path)
        # In ASJPcode a quote is a sound, and the editors' table has no quoting.
        swallowed = len(raw) < len(lines) and any("\t" in c and "\n" in c for _, cells in raw for c in cells)
    except UserError:
        if delimiter != "\t":
            raise
        swallowed = True
    if swallowed and delimiter == "\t":
        raw = _split(lines, delimiter, csv.QUOTE_NONE, path)
    rows = text_rows(raw, path)
    # A comment with as many cells as a row may be a list, such as #Hoan.
    commented_out = [
        (f"{path}, line {number}", "it starts with #", "If it holds words, quote its first cell.")
        for number, (line, kept) in enumerate(zip(written, lines, strict=True), 1)
        if line != kept and line.startswith("#") and rows and line.count(delimiter) + 1 >= len(rows[-1].cells)
    ]
    return Sheet(str(path), "line", rows, path.stem, commented_out)


def _evidence_for(delimiter: str, lines: list[str]) -> int:
    """The separator is what most lines have equally often; commas between synonyms come and go."""
    top = islice(filter(str.strip, lines), _LINES_TO_SAMPLE)
    sample = [re.sub(r'(?<![^,;\t| ])"(?:[^"]|"")*"', "", line[:20_000]) for line in top]
    counts = [count for line in sample if (count := line.count(delimiter))]
    return len(counts) + max(map(counts.count, counts), default=0)


def _split(lines: list[str], delimiter: str, quoting: int, path: Path) -> list[tuple[int, list[str]]]:
    padding = re.compile(rf'(?<=[^ ]") +(?={re.escape(delimiter)}|$)')
    unpadded = (padding.sub("", line) if '" ' in line else line for line in lines)
    # Strict, or a quote that is never closed would swallow the rest of the file.
    reader = csv.reader(unpadded, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows, start = [], 1
    try:
        for cells in reader:
            rows.append((start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {start}: {error}. A cell that starts with a quote must end with one,"
            " and a quote inside it is doubled."
        ) from None
    return [row for row in rows if row[1]]


def _text(value: object) -> str:
    if type(value) is str and value.isascii() and "'" not in value:
        return value.strip()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # A spreadsheet's error, such as #NAME?, holds its text in `value`.
    text = tidy(str(getattr(value, "value", value)))
    # The apostrophe with which spreadsheets, and our own CSV files, keep text from being a formula.
    return re.sub("^'(?=[-=+@])", "", text) if "'" in text else text
