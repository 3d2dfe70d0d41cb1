"""PMI weights as a square CSV table."""

from pathlib import Path

from builder.distances.pmi_alignment import UNIT, Scores
from builder.exports.tables import write_table
from builder.wordlists.asjpcode import SYMBOLS


def write_weights(path: Path, weights: Scores) -> None:
    rows = ([symbol, *row] for symbol, row in zip(SYMBOLS, (weights / UNIT).tolist(), strict=True))
    write_table(path, ["symbol", *SYMBOLS], rows)
