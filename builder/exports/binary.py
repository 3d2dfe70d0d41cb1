"""A matrix in binary form, with its IDs in a text file beside it."""

import hashlib
import io
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np

from builder.atomic import replacing
from builder.distances.ldnd import Indices, Matrix
from builder.errors import UserError
from builder.exports.files import write_chunks, write_text

BLANK = 65_535


def write_ids(path: Path, ids: Sequence[str]) -> None:
    write_text(path, "".join(f"{each}\n" for each in ids))


def write_npy(path: Path, matrix: Matrix, ids: Sequence[str]) -> str:
    """Returns the file's SHA-256, for which a second core is free during the writing."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(matrix))
    digest = hashlib.sha256(header.getvalue())
    with replacing(path) as file, ThreadPoolExecutor(1) as background:
        hashing = background.submit(digest.update, matrix.data)
        file.writelines([header.getvalue(), matrix.data])
        hashing.result()
        write_ids(path.with_suffix(".ids.txt"), ids)
    return digest.hexdigest()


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
