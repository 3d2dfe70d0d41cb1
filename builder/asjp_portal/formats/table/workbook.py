"""A workbook as its user sees it: a merged cell holds for all that it covers, and nothing hidden counts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from asjp_portal.formats.table import markup
from asjp_portal.formats.table.markup import Markup
from asjp_portal.formats.table.sheets import Row, Sheet, text_rows
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError

SUFFIXES = (".xlsx", ".xlsm", ".xls", ".ods")
_TO_UNHIDE = "To use it, unhide it or clear the filter."


def read_workbook(path: Path) -> list[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    suffix, sheets = path.suffix.lower(), []
    markups: dict[str, Markup] = {}
    packed = None
    try:
        if suffix != ".xls":
            with limits.archive(path, path) as archive:
                markups, packed = (
                    (markup.of_ods(archive), None) if suffix == ".ods" else markup.of_xlsx(archive)
                )
        with CalamineWorkbook.from_filelike(packed) if packed else CalamineWorkbook.from_path(path) as book:
            for number, each in enumerate(book.sheets_metadata, 1):
                # `public_place` takes the name in brackets out again.
                sheet = Sheet(f"{path}, sheet {number} ({each.name})", "row", [], each.name)
                if each.visible != SheetVisibleEnum.Visible:
                    sheets.append(sheet._replace(is_hidden=True))
                    continue
                cells = book.get_sheet_by_name(each.name, load_merged_cells=suffix == ".xls")
                marked = Markup(merged=cells.merged_cell_ranges) if suffix == ".xls" else markups[each.name]
                table = cells.to_python(skip_empty_area=False, preserve_errors=True)
                sheets.append(_as_seen(sheet, _rows(table, marked, path), marked))
    except (CalamineError, ParseError, KeyError, ValueError) as error:
        raise UserError(f"{path}: cannot be read as a workbook ({error}). Save it again as .xlsx.") from None
    return [sheet for sheet in sheets if sheet.rows or sheet.left_out or sheet.is_hidden]


def _rows(table: Sequence[Sequence[Any]], marked: Markup, path: Path) -> list[Row]:
    numbers = marked.rows or range(len(table))
    rows = text_rows([(number + 1, cells) for number, cells in zip(numbers, table, strict=False)], path)
    if not marked.columns:
        return rows
    placed = [{at: cell for at, cell in zip(marked.columns, row.cells, strict=False) if cell} for row in rows]
    width = max(map(max, placed), default=0) + 1
    return [
        Row(row.number, [cells.get(column, "") for column in range(width)])
        for row, cells in zip(rows, placed, strict=True)
    ]


def _as_seen(sheet: Sheet, rows: list[Row], marked: Markup) -> Sheet:
    numbers = [row.number - 1 for row in rows]

    def rows_in(first: int, last: int) -> list[Row]:
        return rows[bisect_left(numbers, first) : bisect_right(numbers, last)]

    # A title or a subheading is alone in its row, and is no cell of each column under it.
    alone = {row.number for row in rows if sum(map(bool, row.cells)) == 1} if marked.merged else set()
    for (top, left), (bottom, right) in marked.merged:
        if top + 1 in alone and right > left:
            continue
        value = next((row.cell(left) for row in rows_in(top, top)), "")
        for row in rows_in(top, bottom):
            row.cells[left : right + 1] = [value] * len(row.cells[left : right + 1])
    hidden = {row.number for span in marked.hidden_rows for row in rows_in(span.start, span.stop - 1)}
    left_out = [(f"{sheet.name}, {span}", "it is hidden", _TO_UNHIDE) for span in _row_spans(sorted(hidden))]
    rows = [row for row in rows if row.number not in hidden]
    width = max((len(row.cells) for row in rows), default=0)
    for column in (column for span in marked.hidden_columns for column in span[: max(width - span.start, 0)]):
        if any(row.cell(column) for row in rows):
            left_out.append((f"{sheet.name}, column {column + 1}", "it is hidden", _TO_UNHIDE))
        for row in rows:
            row.cells[column] = ""
    remedy = "Open the workbook in a spreadsheet program and save it, which computes the values."
    left_out += [
        (f"{sheet.name}, row {row + 1}, column {column + 1}", "its formula has no saved value", remedy)
        for row, column in marked.uncomputed
    ]
    return sheet._replace(rows=[row for row in rows if any(row.cells)], left_out=left_out)


def _row_spans(numbers: Iterable[int]) -> list[str]:
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][1] == number - 1:
            spans[-1][1] = number
        else:
            spans.append([number, number])
    return [f"row {first}" if first == last else f"rows {first} to {last}" for first, last in spans]
