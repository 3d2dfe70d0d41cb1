"""A matrix without blanks for phylogenetic programs: relaxed PHYLIP, NEXUS and MEGA."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from builder.distances.ldnd import Indices, Matrix
from builder.exports.files import write_lines
from builder.exports.square_csv import formatted_rows


class Format(NamedTuple):
    name: str
    endings: tuple[str, ...]
    lines: Callable[[Matrix, Indices, list[str], str], Iterator[bytes]]

    @property
    def is_mega(self) -> bool:
        return self.lines is _mega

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
