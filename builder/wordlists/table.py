"""Reader for a wide table like the starter set: a row a list, a column an item."""

import csv
import io
from collections import defaultdict
from pathlib import Path

import pandas as pd

from builder.errors import UserError
from builder.wordlists import fields, items, words
from builder.wordlists.model import Doculect, Extinction, Notice, Provenance, Wordlists
from builder.wordlists.text import read_text

_METADATA = {
    *("id", "name", "iso", "glottocode", "macroarea", "latitude", "longitude", "speakers", "extinct"),
    *("glottolog", "wals", "ethnologue"),
}


def read(path: Path) -> Wordlists:
    reader = csv.reader(io.StringIO(read_text(path), newline=""))
    records = [(reader.line_num, cells) for cells in reader if any(map(str.strip, cells))]
    header = [cell.strip().lower() for cell in records[0][1]] if records else []
    if "id" not in header:
        raise UserError(f"{path}, line 1: expected comma-separated column names, among them id.")
    # "name" is an item too: the first column of that name holds the list's.
    metadata = {name: header.index(name) for name in _METADATA if name in header}
    item_columns = {i: items.item_named(name) for i, name in enumerate(header) if i not in metadata.values()}
    notices = [
        Notice(str(path), "", header[i], "not a Swadesh item") for i, n in item_columns.items() if not n
    ]
    lists, rows = [], []
    for index, (line, cells) in enumerate(records[1:]):
        where = f"{path}, line {line}"
        if len(cells) != len(header):
            raise UserError(f"{where}: {len(cells)} cells under {len(header)} column names.")
        lists.append(
            _doculect(defaultdict(str, {name: cells[i].strip() for name, i in metadata.items()}), where)
        )
        for column, item in item_columns.items():
            rows += [(index, item, *word, line) for word in words.synonyms_in(cells[column]) if item]
    fields.require_distinct_ids(
        (each.id, f"{path}, line {line}") for each, (line, _) in zip(lists, records[1:], strict=True)
    )
    table, ignored = words.checked(
        pd.DataFrame(rows, columns=words.COLUMNS), lists, lambda n: f"{path}, line {n}"
    )
    return Wordlists(lists, table, Provenance(release=path.stem, title=path.name), notices + ignored)


def _doculect(row: dict[str, str], where: str) -> Doculect:
    states: dict[str, Extinction] = {"": "", "recent": "recent", "long": "long"}
    state = row["extinct"].lower()
    year = None if state in states else fields.whole_number(state, "extinct, unless recent or long,", where)
    return Doculect(
        id=row["id"],
        name=row["name"] or row["id"],
        iso=fields.iso_code(row["iso"]),
        glottocode=row["glottocode"],
        macroarea=row["macroarea"],
        place=fields.place(row["latitude"], row["longitude"], where),
        speakers=fields.whole_number(row["speakers"], "speakers", where) or None,
        extinct=states.get(state, "recent"),
        extinction_year=year,
        glottolog=fields.lineage(row["glottolog"], ">"),
        wals=fields.lineage(row["wals"], ">"),
        ethnologue=fields.lineage(row["ethnologue"], ">"),
    )
