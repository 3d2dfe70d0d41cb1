"""A matrix as a square CSV table."""

from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel
from builder.distances.ldnd import Indices, Matrix
from builder.exports.cells import text_cell
from builder.exports.files import write_lines

# A comma, the whole part of any LDND, a point and four decimals.
_WIDEST_CELL = 20


def write_square_csv(path: Path, matrix: Matrix, rows: Indices, labels: Sequence[str]) -> None:
    cells = [text_cell(label).encode() for label in labels]
    lines = (cell + values + b"\n" for cell, values in zip(cells, formatted_rows(matrix, rows), strict=True))
    write_lines(path, chain([b",".join([b"id", *cells]) + b"\n"], lines))


def formatted_rows(matrix: Matrix, rows: Indices, *, below_diagonal: bool = False) -> Iterator[bytes]:
    """Each value has a comma before it."""
    buffer = np.empty(_WIDEST_CELL * len(rows), np.uint8)
    for position, row in enumerate(rows):
        yield buffer[: _format(matrix[row], rows[:position] if below_diagonal else rows, buffer)].tobytes()


@kernel
def _format(values: NDArray[np.float32], columns: Indices, out: NDArray[np.uint8]) -> int:
    """Write each value after a comma, as "%.4f" would, or nothing for NaN. Returns the length."""
    end = 0
    for column in columns:
        out[end] = ord(",")
        end += 1
        if np.isnan(values[column]):
            continue
        units = np.uint64(np.rint(np.float64(values[column]) * 10_000))
        digits, ten, limit = 5, np.uint64(10), np.uint64(100_000)
        while units >= limit:
            digits, limit = digits + 1, limit * ten
        out[end + digits - 4] = ord(".")
        for digit in range(digits):
            out[end + digits - digit - (digit >= 4)] = np.uint64(ord("0")) + units % ten
            units //= ten
        end += digits + 1
    return end
