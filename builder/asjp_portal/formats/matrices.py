"""A matrix as a file: square CSV, NumPy, our condensed form, relaxed PHYLIP, NEXUS and MEGA."""

import hashlib
import io
import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.formats.csv_tables import text_cell
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import replacing, write_chunks, write_lines, write_text
from asjp_portal.runtime.threads import kernel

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


BLANK = 65_535


def write_ids(path: Path, ids: Sequence[str]) -> None:
    write_text(path, "".join(f"{each}\n" for each in ids))


def ids_file_of(npy: Path) -> Path:
    return npy.with_suffix(".ids.txt")


def write_npy(path: Path, matrix: Matrix, ids: Sequence[str]) -> str:
    """Returns the file's SHA-256, for which a second core is free during the writing."""
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(matrix))
    digest = hashlib.sha256(header.getvalue())
    with replacing(path) as file, ThreadPoolExecutor(1) as background:
        hashing = background.submit(digest.update, matrix.data)
        file.writelines([header.getvalue(), matrix.data])
        hashing.result()
        write_ids(ids_file_of(path), ids)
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


class Format(NamedTuple):
    name: str
    endings: tuple[str, ...]
    lines: Callable[[Matrix, Indices, list[str], str], Iterator[bytes]]

    @property
    def is_mega(self) -> bool:
        return self.lines is _mega

    def require_no_blank(self, matrix: Matrix, ids: list[str], *, by_features: bool) -> None:
        cause, remedy = (
            ("too few features", "Choose lists") if by_features else ("no item", "Raise --min-items")
        )
        for row, values in enumerate(matrix):
            if np.isnan(values).any():
                raise UserError(
                    f"{ids[row]} and {ids[np.isnan(values).argmax()]} have no distance, as they"
                    f" share {cause}, and {self.name} needs every pair. {remedy}, or write CSV."
                )

    def write(self, path: Path, matrix: Matrix, rows: Indices, labels: list[str], title: str) -> None:
        write_lines(path, self.lines(matrix, rows, labels, re.sub(r"[^\w .,+-]", " ", title, flags=re.ASCII)))


def _square(matrix: Matrix, rows: Indices, labels: Sequence[str]) -> Iterator[bytes]:
    for label, values in zip(labels, formatted_rows(matrix, rows), strict=True):
        yield label.encode() + values.replace(b",", b" ") + b"\n"


def _phylip(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    yield f"{len(rows)}\n".encode()
    # Padded, so that strict readers can take files whose names are short.
    yield from _square(matrix, rows, [label.ljust(10) for label in labels])


def _nexus(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    size = f"DIMENSIONS NTAX={len(rows)};\n"
    yield f"#NEXUS\n[{title}]\n\nBEGIN TAXA;\n{size}TAXLABELS\n".encode()
    yield "".join(f"{label}\n" for label in labels).encode()
    yield f";\nEND;\n\nBEGIN DISTANCES;\n{size}FORMAT TRIANGLE=BOTH DIAGONAL LABELS;\nMATRIX\n".encode()
    yield from _square(matrix, rows, labels)
    yield b";\nEND;\n"


def _mega(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    yield f"#mega\n!Title {title};\n".encode()
    yield f"!Format DataType=Distance DataFormat=LowerLeft NTaxa={len(rows)};\n\n".encode()
    yield "".join(f"#{label}\n" for label in labels).encode()
    for values in formatted_rows(matrix, rows, below_diagonal=True):
        yield values.replace(b",", b" ") + b"\n"


FORMATS = (
    Format("relaxed PHYLIP", (".phy", ".phylip"), _phylip),
    Format("NEXUS", (".nex", ".nexus"), _nexus),
    Format("MEGA", (".meg",), _mega),
)
