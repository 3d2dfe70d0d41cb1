"""A matrix in binary form, with its IDs in a text file beside it."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from builder.atomic import replacing
from builder.distances.ldnd import Indices, Matrix
from builder.errors import UserError
from builder.exports.files import write_chunks, write_text

BLANK = 65_535


def write_ids(path: Path, ids: Sequence[str]) -> None:
    write_text(path, "".join(f"{each}\n" for each in ids))


def write_npy(path: Path, matrix: Matrix, ids: Sequence[str]) -> None:
    with replacing(path) as file:
        np.save(file, matrix)
        write_ids(path.with_suffix(".ids.txt"), ids)


def write_condensed(path: Path, matrix: Matrix, rows: Indices) -> None:
    """Each pair once, in the order of R's dist and SciPy's squareform, as 16-bit ten-thousandths."""
    write_chunks(path, _condensed_rows(matrix, rows))


def _condensed_rows(matrix: Matrix, rows: Indices) -> Iterator[bytes]:
    for position, row in enumerate(rows):
        units = np.rint(matrix[row].take(rows[position + 1 :]).astype(np.float64) * 10_000)
        if (units >= BLANK).any():
            raise UserError(
                f"A distance of {np.nanmax(units) / 10_000} is too large for the world matrix. It takes lists"
                " whose few words are nearly all the same: raise --min-items."
            )
        yield np.fmin(units, BLANK).astype("<u2").tobytes()
