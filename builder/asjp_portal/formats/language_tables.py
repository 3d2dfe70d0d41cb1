"""The user's own tables of languages: `label,code`, and `region,language,share`."""

import math
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd

from asjp_portal.formats.table import workbook
from asjp_portal.formats.table.sheets import Row, Sheet, sheet_of, text_sheet
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_text
from asjp_portal.wordlists.classification import name_key
from asjp_portal.wordlists.matches import Wanted
from asjp_portal.wordlists.territories import Share, Shares

Table = Path | pd.DataFrame

MOST_LANGUAGES, MOST_REGIONS = 20_000, 2_000
# The browser is given these. Of several that a table has, the first counts.
CODE_HEADINGS = ("code", "codes", "glottocode", "iso", "isocode", "iso6393", "tag", "language", "languages")
LABEL_HEADINGS = ("label", "labels")
_SHARE_HEADINGS = {
    "region": ("region", "country"),
    "language": ("language", "code"),
    "share": ("share", "percent", "speakers"),
}
_TRUTH = {"": False, "0": False, "false": False, "no": False, "1": True, "true": True, "yes": True}
# What R and spreadsheets write for nothing. In small letters, na is the code of Nauruan.
_MISSING = ("NA", "N/A", "#N/A")


def read_languages(table: Table) -> list[Wanted]:
    """A code a line, or the column `code`, with or without `label`."""
    sheet = _sheet(table)
    if found := _under_header(sheet, {"code": CODE_HEADINGS}, {"label": LABEL_HEADINGS}):
        rows, columns = found
        wanted = []
        for row in rows:
            label, code = row.cell(columns["label"]), row.cell(columns["code"])
            if label or code:
                wanted.append(Wanted(label or code, "" if label and code in _MISSING else code))
    else:
        filled = [[cell for cell in row.cells if cell] for row in sheet.rows]
        for row, cells in zip(sheet.rows, filled, strict=True):
            if len(cells) > 1 and len(filled) > 1:
                raise UserError(
                    f"{sheet.at(row)}: has {len(cells)} cells. Give a code a line, with quotes around a name"
                    " that holds a comma, or head the columns label and code."
                )
        wanted = [Wanted(cell, cell) for cells in filled for cell in cells]
    if not wanted:
        raise UserError(f"{sheet.name}: names no language.")
    _require_at_most(len(wanted), MOST_LANGUAGES, "languages", sheet)
    return wanted


def read_shares(table: Table) -> Shares:
    """Shares may be fractions, percentages or counts, since each region's are scaled."""
    sheet = _sheet(table)
    if not (found := _under_header(sheet, _SHARE_HEADINGS, {"official": ("official",)})) or not found[0]:
        raise UserError(f"{sheet.name}: needs rows under the headings region, language and share.")
    rows, columns = found
    regions = defaultdict(list)
    for row in rows:
        region, language, official = (row.cell(columns[name]) for name in ("region", "language", "official"))
        if not region or not language or language in _MISSING:
            raise UserError(f"{sheet.at(row)}: has no {'language' if region else 'region'}.")
        if official.lower() not in _TRUTH:
            raise UserError(f"{sheet.at(row)}: official must be true or false, not {official!r}.")
        share = _share(row.cell(columns["share"]), sheet.at(row))
        regions[region].append(Share(language, share, _TRUTH[official.lower()]))
    _require_at_most(len(regions), MOST_REGIONS, "regions", sheet)
    for region, shares in regions.items():
        if not any(each.share for each in shares):
            raise UserError(f"{sheet.name}: all the shares of {region} are 0.")
    return Shares(dict(regions), is_cldr=False)


def _share(cell: str, place: str) -> float:
    text = cell.removesuffix("%").strip()
    if re.fullmatch(r"[1-9]\d{0,2},\d{3}", text):
        raise UserError(f"{place}: the comma in {cell} may mark thousands or decimals. Write it without one.")
    try:
        share = float(text.replace(",", "."))
    except ValueError:
        share = math.nan
    if not 0 <= share < math.inf:
        raise UserError(f"{place}: the share must be a number, 0 or more, not {cell!r}.")
    return share


def _sheet(table: Table) -> Sheet:
    if isinstance(table, pd.DataFrame):
        return sheet_of(table)
    if not table.is_file():
        raise UserError(f"{table}: no such file.")
    is_workbook = table.suffix.lower() in workbook.SUFFIXES
    sheets = workbook.read_workbook(table) if is_workbook else [text_sheet(table, read_text(table))]
    filled = [sheet for sheet in sheets if sheet.rows]
    if len(filled) != 1:
        raise UserError(f"{table}: " + ("has several sheets. Save the one alone." if filled else "is empty."))
    return filled[0]


def _under_header(
    sheet: Sheet, required: Mapping[str, Sequence[str]], optional: Mapping[str, Sequence[str]]
) -> tuple[list[Row], dict[str, int]] | None:
    """The rows below the fullest header among the first ten rows, and each column's place, or -1."""
    headers = []
    for position, row in enumerate(sheet.rows[:10]):
        keys = list(map(name_key, row.cells))
        columns = {
            name: next((keys.index(each) for each in headings if each in keys), -1)
            for name, headings in {**required, **optional}.items()
        }
        # Below a first row, iso and tag are the codes of Isoko and Tagoi.
        is_code = position and sum(map(bool, keys)) == 1 and max(map(len, keys)) == 3
        if all(columns[name] >= 0 for name in required) and not is_code:
            headers.append((sheet.rows[position + 1 :], columns))
    return max(headers, key=lambda each: sum(place >= 0 for place in each[1].values()), default=None)


def _require_at_most(count: int, most: int, what: str, sheet: Sheet) -> None:
    if count > most:
        raise UserError(f"{sheet.name}: {count:,} {what}; the limit is {most:,}.")
