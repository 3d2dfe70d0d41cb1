"""Word lists as a sheet that people can edit, and a blank one to fill in."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from asjp_portal.formats.csv_tables import Cell, metadata_of, write_table
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import replacing
from asjp_portal.sounds.americanist import y_is_glide
from asjp_portal.wordlists.items import CONCEPTICON, GLOSSES
from asjp_portal.wordlists.model import Doculect, Wordlists
from asjp_portal.wordlists.words import cells_by_list

_BLANK_METADATA = ("iso", "glottocode", "latitude", "longitude", "family", "subgroup")
_COLUMN_WIDTH, _BLANK_COLUMNS = 18, 200


def write_wordlists(path: Path, wordlists: Wordlists) -> None:
    """A row a list, or a row a word if words have more than a cell can hold. In IPA if all were given so."""
    words = wordlists.words
    column = "ipa" if (words["ipa"] != "").all() else "form"
    cells = cells_by_list(words, column, len(wordlists.lists))
    metadata = metadata_rows(wordlists.lists, cells if column == "ipa" else [])
    if (words["cognate_set"] != "").any() or (
        words["typed"].astype(object) != words[column].astype(object)
    ).any():
        _write_word_a_row(path, wordlists, column, metadata)
        return
    items = sorted(words["item"].unique().tolist())
    rows = [
        [*facts.values(), *(each.get(item, "") for item in items)]
        for facts, each in zip(metadata, cells, strict=True)
    ]
    write_sheet(path, [*metadata[0], *(wordlists.glosses[item] for item in items)], rows)


def metadata_rows(lists: list[Doculect], in_ipa: list[dict[int, str]]) -> list[dict[str, Cell]]:
    rows = [metadata_of(each) | {"iso": each.iso or each.stand_in_code} for each in lists]
    further: dict[str, list[str]] = {
        "family": [" > ".join(each.glottolog) if each.has_own_path else "" for each in lists],
        "group": [" > ".join(each.subgroups) for each in lists],
        # Or the reader would take a y that is known to be a vowel for a glide.
        "written_in": ["ipa" if y_is_glide(cells.values()) else "" for cells in in_ipa],
    }
    filled = {name: values for name, values in further.items() if any(values)}
    return [row | {name: values[index] for name, values in filled.items()} for index, row in enumerate(rows)]


def _write_word_a_row(path: Path, wordlists: Wordlists, column: str, metadata: list[dict[str, Cell]]) -> None:
    concepticon = CONCEPTICON | wordlists.concepticon
    words = wordlists.words.sort_values(["list", "item", "rank"], kind="stable")
    by_list: dict[int, list[list[Cell]]] = defaultdict(list)
    last_ranks: dict[tuple[int, int], int] = {}
    for index, item, word, typed, loan, rank, own_set in words[
        ["list", "item", column, "typed", "loan", "rank", "cognate_set"]
    ].values:
        # A word that the reader had to drop leaves an empty place, so the same synonyms count as before.
        gaps = ", " * (rank - last_ranks.get((index, item), -1) - 1)
        last_ranks[index, item] = rank
        concept = wordlists.glosses[item], concepticon.get(item)
        by_list[index].append([*concept, gaps + word, typed, "true" if loan else "", own_set])
    no_word: list[Cell] = [GLOSSES[1], CONCEPTICON[1], "", "", "", ""]
    rows = [
        [*facts.values(), *row] for index, facts in enumerate(metadata) for row in by_list[index] or [no_word]
    ]
    sets = "partial_cognacy" if words["cognate_set"].str.contains(" ").any() else "cognate_set"
    header = ["concept", "concepticon_id", "ipa" if column == "ipa" else "asjpcode", "as_typed", "loan", sets]
    # A plain "id" could number the rows.
    write_sheet(path, ["list_id" if name == "id" else name for name in [*metadata[0], *header]], rows)


def write_blank(path: Path, items: Iterable[int]) -> None:
    """A column a list, which is the easier way to type."""
    labels = [*_BLANK_METADATA, *(GLOSSES[item] for item in items)]
    write_sheet(path, ["concept", "My language"], [[label, ""] for label in labels])


def write_sheet(path: Path, header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> None:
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
