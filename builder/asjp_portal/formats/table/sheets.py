"""Text tables and workbooks as rows of text cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_text

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
# What people, R and spreadsheets write for nothing. None is a word in IPA or ASJPcode, or a code.
PLACEHOLDERS = {"NA", "N/A", "n/a", "#N/A", "NULL", "\\N", "-", "--", "–", "—", "?", "∅"}
# These two are words in ASJPcode.
METADATA_PLACEHOLDERS = PLACEHOLDERS | {"NaN", "None"}
# Invisible characters go, and full-width ones become ASCII. NFKC would also turn ʰ into h.
_PLAIN: dict[int, int | None] = dict.fromkeys(map(ord, "\ufeff\u200b\u200e\u200f\u2060\xad"))
_PLAIN |= {code + 0xFEE0: code for code in range(0x21, 0x7F)}
_LINES_TO_SAMPLE = 60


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
    # Comments with as many cells as a row. They may be a list, such as #Hoan.
    commented_out: Sequence[Row] = ()
    # A hidden sheet's cells are not read.
    is_hidden: bool = False

    def at(self, row: Row, column: int | None = None) -> str:
        return f"{self.name}, {self.unit} {row.number}" + ("" if column is None else f", column {column + 1}")


def read_sheets(path: Path) -> list[Sheet]:
    return _workbook(path) if path.suffix.lower() in WORKBOOKS else [_text_table(path)]


def sheet_of(frame: pd.DataFrame) -> Sheet:
    """An index counts as a column unless it only numbers the rows."""
    if not pd.api.types.is_integer_dtype(frame.index):
        frame = frame.reset_index(allow_duplicates=True, names=[name or "" for name in frame.index.names])
    # pandas reads a second heading "name", as of the list and of the item, as "name.1".
    stems = [re.sub(r"(?<=\D)\.\d+$", "", str(name)) for name in frame.columns]
    headings = [
        stem if stem in frame.columns else name for stem, name in zip(stems, frame.columns, strict=True)
    ]
    rows = [headings, *frame.astype(object).where(frame.notna(), "").to_numpy().tolist()]
    return Sheet("DataFrame", "row", _filled([Row(n, list(map(_text, row))) for n, row in enumerate(rows)]))


def _workbook(path: Path) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    if path.suffix.lower() != ".xls":
        with limits.archive(path, path):
            pass
    sheets = []
    try:
        with CalamineWorkbook.from_path(path) as book:
            for number, each in enumerate(book.sheets_metadata, 1):
                # `public_place` takes the name in brackets out again.
                name = f"{path}, sheet {number} ({each.name})"
                if each.visible != SheetVisibleEnum.Visible:
                    sheets.append(Sheet(name, "row", [], is_hidden=True))
                    continue
                cells = book.get_sheet_by_name(each.name, load_merged_cells=False)
                table: Sequence[Sequence[object]] = cells.to_python(
                    skip_empty_area=False, preserve_errors=True
                )
                if rows := _filled([Row(n, list(map(_text, row))) for n, row in enumerate(table, 1)]):
                    sheets.append(Sheet(name, "row", rows))
    except CalamineError as error:
        raise UserError(f"{path}: cannot be read as a workbook ({error}). Save it again as .xlsx.") from None
    return sheets


def _text_table(path: Path) -> Sheet:
    written = list(io.StringIO(read_text(path), newline=None))
    # LingPy's files have comments, and lines like "@author: ...".
    lines = [
        "\n" if re.match(r"#(?![,;\t|])|@\w+:", line) and not re.match(r"# ?\w+\t", line) else line
        for line in written
    ]
    delimiter = max("\t;|,", key=lambda each: _evidence_for(each, lines))
    try:
        rows = _split(lines, delimiter, csv.QUOTE_MINIMAL, path)
        # In ASJPcode a quote is a sound, and the editors' table has no quoting.
        swallowed = any("\t" in cell and "\n" in cell for row in rows for cell in row.cells)
    except UserError:
        if delimiter != "\t":
            raise
        swallowed = True
    if swallowed and delimiter == "\t":
        rows = _split(lines, delimiter, csv.QUOTE_NONE, path)
    rows = _filled([Row(row.number, list(map(_text, row.cells))) for row in rows])
    comments = [
        Row(number, line.split(delimiter))
        for number, (line, kept) in enumerate(zip(written, lines, strict=True), 1)
        if line != kept and line.startswith("#")
    ]
    full = [row for row in comments if rows and len(row.cells) >= len(rows[-1].cells)]
    return Sheet(str(path), "line", rows, full)


def _evidence_for(delimiter: str, lines: list[str]) -> int:
    """The separator is what most lines have equally often; commas between synonyms come and go."""
    sample = [re.sub(r'(?<![^,;\t| ])"(?:[^"]|"")*"', "", line[:20_000]) for line in lines[:_LINES_TO_SAMPLE]]
    counts = [count for line in sample if (count := line.count(delimiter))]
    return len(counts) + max(map(counts.count, counts), default=0)


def _split(lines: list[str], delimiter: str, quoting: int, path: Path) -> list[Row]:
    # Strict, or a quote that is never closed would swallow the rest of the file.
    tidy = (re.sub(rf'(?<=[^ ]") +(?={re.escape(delimiter)}|$)', "", line) for line in lines)
    reader = csv.reader(tidy, delimiter=delimiter, quoting=quoting, skipinitialspace=True, strict=True)  # type: ignore[arg-type]
    rows, start = [], 1
    try:
        for cells in reader:
            rows.append(Row(start, cells))
            start = reader.line_num + 1
    except csv.Error as error:
        raise UserError(
            f"{path}, line {start}: {error}. A cell that starts with a quote must end with one,"
            " and a quote inside it is doubled."
        ) from None
    return rows


def _filled(rows: list[Row]) -> list[Row]:
    return [row for row in rows if any(row.cells)]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    # A spreadsheet's error, such as #NAME?, holds its text in `value`.
    text = str(getattr(value, "value", value))
    if not text.isascii():
        text = re.sub(r"[^\S\n]", " ", unicodedata.normalize("NFC", text.translate(_PLAIN)))
    # The apostrophe with which spreadsheets, and our own CSV files, keep text from being a formula.
    return re.sub("^'(?=[-=+@])", "", text.strip()) if "'" in text else text.strip()
