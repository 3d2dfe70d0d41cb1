"""Word lists as a sheet that people can edit, and a blank one to fill in."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from asjp_portal.formats.csv_tables import Cell, metadata_of, write_table
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import replacing
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import Wordlists
from asjp_portal.wordlists.words import cells_by_list

_BLANK_METADATA = ("iso", "glottocode", "latitude", "longitude", "family", "subgroup")
_COLUMN_WIDTH, _BLANK_COLUMNS = 18, 200


def write_wordlists(path: Path, wordlists: Wordlists) -> None:
    """A row a list. The words are in IPA if all were given so, and else in ASJPcode."""
    words = wordlists.words
    in_ipa = (words["ipa"] != "").all()
    cells = cells_by_list(words, "ipa" if in_ipa else "form", len(wordlists.lists))
    items = sorted(words["item"].unique().tolist())
    metadata = [metadata_of(each) | {"iso": each.iso or each.stand_in_code} for each in wordlists.lists]
    rows = [
        [*facts.values(), *(each.get(item, "") for item in items)]
        for facts, each in zip(metadata, cells, strict=True)
    ]
    _write(path, [*metadata[0], *(wordlists.glosses[item] for item in items)], rows)


def write_blank(path: Path, items: Iterable[int]) -> None:
    """A column a list, which is the easier way to type."""
    labels = [*_BLANK_METADATA, *(GLOSSES[item] for item in items)]
    _write(path, ["concept", "My language"], [[label, ""] for label in labels])


def _write(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
    if path.suffix.lower() == ".csv":
        write_table(path, header, rows)
        return
    import xlsxwriter

    with replacing(path) as file, xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        # With no time of its own, the same sheet has the same bytes.
        book.set_properties({"created": datetime(1980, 1, 1)})
        sheet = book.add_worksheet("Words")
        # Cells formatted as text, or a spreadsheet would turn the word 7E3 into 7000.
        text, bold = book.add_format({"num_format": "@"}), book.add_format({"num_format": "@", "bold": True})
        sheet.set_column(0, max(len(header), _BLANK_COLUMNS), _COLUMN_WIDTH, text)
        sheet.freeze_panes(1, 1)
        for row, cells in enumerate([header, *rows]):
            for column, cell in enumerate(cells):
                style = text if row and column else bold
                if cell not in (None, "") and sheet.write_string(row, column, str(cell), style):
                    raise UserError(
                        f"{path}: row {row + 1}, column {column + 1} is too long for xlsx. Write CSV."
                    )
