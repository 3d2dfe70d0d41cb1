"""What calamine does not tell of a workbook: hidden rows and columns, formulas without a value, and merged
cells in .ods. It also lays a sheet out as one block, which a stray cell far away makes huge."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.etree import ElementTree

# Rows and columns count from 0.
Position = tuple[int, int]

_CELL = re.compile(rb'(<(?:\w+:)?c\s(?:[^>]*?\s)?r=")([A-Z]{1,3})([0-9]{1,7})"')
_MAY_MATTER = re.compile(rb"hidden=|mergeCell|<(?:\w+:)?f[\s>/]")
_ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
# A sheet is packed if its block has so many cells, and so many times more than are filled.
_LARGE_BLOCK, _SPARSE = 500_000, 10


@dataclass
class Markup:
    hidden_rows: list[range] = field(default_factory=list)
    hidden_columns: list[range] = field(default_factory=list)
    # The first and the last cell of each.
    merged: list[tuple[Position, Position]] = field(default_factory=list)
    uncomputed: list[Position] = field(default_factory=list)
    # If the sheet was packed: where each of its rows and columns stood.
    rows: list[int] = field(default_factory=list)
    columns: list[int] = field(default_factory=list)


def of_xlsx(archive: zipfile.ZipFile) -> tuple[dict[str, Markup], io.BytesIO | None]:
    """By sheet name, and a copy of the workbook if a sheet had to be packed."""
    found, packed = {}, {}
    for name, member in _sheet_members(archive):
        xml = archive.read(member)
        found[name] = markup = _of_worksheet(xml) if _MAY_MATTER.search(xml) else Markup()
        if smaller := _packed(xml, markup):
            packed[member] = smaller
    if not packed:
        return found, None
    copy = io.BytesIO()
    with zipfile.ZipFile(copy, "w") as written:
        for member in dict.fromkeys(archive.namelist()):
            written.writestr(member, packed.get(member) or archive.read(member))
    copy.seek(0)
    return found, copy


def _sheet_members(archive: zipfile.ZipFile) -> Iterator[tuple[str, str]]:
    relations = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    targets = {each.get("Id"): each.get("Target", "") for each in relations}
    for sheet in ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        for key, value in sheet.items():
            if key.endswith("}id") and targets.get(value):
                yield sheet.get("name", ""), posixpath.normpath(posixpath.join("/xl", targets[value]))[1:]


def _of_worksheet(xml: bytes) -> Markup:
    markup, row = Markup(), 0
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        tag, is_hidden = element.tag.rpartition("}")[2], element.get("hidden") in ("1", "true")
        if tag == "row":
            row = int(element.get("r", row + 1))
            if is_hidden:
                markup.hidden_rows.append(range(row - 1, row))
            element.clear()
        elif tag == "col" and is_hidden:
            markup.hidden_columns.append(range(int(element.attrib["min"]) - 1, int(element.attrib["max"])))
        elif tag == "mergeCell":
            corners = element.attrib["ref"].split(":")
            markup.merged.append((_position(corners[0]), _position(corners[-1])))
        elif tag == "c" and "r" in element.attrib and _is_uncomputed(element):
            markup.uncomputed.append(_position(element.attrib["r"]))
    return markup


def _is_uncomputed(cell: ElementTree.Element) -> bool:
    """A formula whose result is empty text has the type "str"."""
    return cell.find("{*}f") is not None and not cell.findtext("{*}v") and cell.get("t") != "str"


def _position(reference: str) -> Position:
    letters = reference.rstrip("0123456789")
    return int(reference[len(letters) :]) - 1, _column(letters)


def _column(letters: str) -> int:
    return sum((ord(letter) - ord("@")) * 26**power for power, letter in enumerate(reversed(letters))) - 1


def _packed(xml: bytes, markup: Markup) -> bytes | None:
    """The sheet without the rows and columns that have no cell, if those are nearly all."""
    from xlsxwriter.utility import xl_col_to_name

    cells = _CELL.findall(xml)
    rows = sorted({int(number) - 1 for _, _, number in cells})
    columns = sorted(_column(letters.decode()) for letters in {letters for _, letters, _ in cells})
    if not cells or (rows[-1] + 1) * (columns[-1] + 1) < max(_LARGE_BLOCK, _SPARSE * len(cells)):
        return None
    markup.rows, markup.columns = rows, columns
    new_row = {row + 1: new for new, row in enumerate(rows, 1)}
    new_column = {
        xl_col_to_name(old).encode(): xl_col_to_name(new).encode() for new, old in enumerate(columns)
    }
    return _CELL.sub(lambda cell: b'%s%s%d"' % (cell[1], new_column[cell[2]], new_row[int(cell[3])]), xml)


def of_ods(archive: zipfile.ZipFile) -> dict[str, Markup]:
    found = {}
    for table in ElementTree.fromstring(archive.read("content.xml")).iter(f"{_ODS}table"):
        found[table.get(f"{_ODS}name", "")] = markup = Markup()
        for span, element in _spans(table.iter(f"{_ODS}table-column"), "columns"):
            if element.get(f"{_ODS}visibility", "visible") != "visible":
                markup.hidden_columns.append(span)
        for rows, row in _spans(table.iter(f"{_ODS}table-row"), "rows"):
            if row.get(f"{_ODS}visibility", "visible") != "visible":
                markup.hidden_rows.append(rows)
            for columns, cell in _spans(iter(row), "columns"):
                down, across = (
                    int(cell.get(f"{_ODS}number-{each}-spanned", 1)) for each in ("rows", "columns")
                )
                if down * across > 1:
                    last = rows.start + down - 1, columns.start + across - 1
                    markup.merged.append(((rows.start, columns.start), last))
    return found


def _spans(elements: Iterator[ElementTree.Element], unit: str) -> Iterator[tuple[range, ElementTree.Element]]:
    """In .ods, one element may stand for many equal rows or columns."""
    start = 0
    for element in elements:
        span = range(start, start + int(element.get(f"{_ODS}number-{unit}-repeated", 1)))
        yield span, element
        start = span.stop
