"""The tables of the findings as CSV files."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from builder.exports.tables import Cell, write_table

# These can be far too small for four decimals.
_PROBABILITIES = ("p", "q")


def write_tables(tables: Mapping[str, pd.DataFrame], folder: Path) -> list[Path]:
    paths = [folder / f"{name}.csv" for name in tables]
    for path, table in zip(paths, tables.values(), strict=True):
        columns = [[_cell(value, name) for value in table[name].tolist()] for name in table.columns]
        write_table(path, table.columns.tolist(), zip(*columns, strict=True))
    return paths


def _cell(value: Cell, column: str) -> Cell:
    if pd.isna(value):
        return None
    if not isinstance(value, float):
        return value
    rounded = float(f"{value:.3g}") if column in _PROBABILITIES else round(value, 4)
    return int(rounded) if rounded.is_integer() else rounded
