"""A matrix without blanks for phylogenetic programs: relaxed PHYLIP, NEXUS and MEGA."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from builder.distances.ldnd import Indices, Matrix
from builder.exports.files import write_lines
from builder.exports.labels import distinct_labels
from builder.exports.newick import quoted
from builder.exports.square_csv import formatted_rows

# MEGA cuts longer labels.
_LONGEST_IN_MEGA = 40


class Format(NamedTuple):
    name: str
    endings: tuple[str, ...]
    labels: Callable[[Sequence[str]], list[str]]
    lines: Callable[[Matrix, Indices, list[str], str], Iterator[bytes]]

    def write(
        self, path: Path, matrix: Matrix, rows: Indices, ids: Sequence[str], title: str
    ) -> dict[str, str]:
        """Returns the label of each ID that the format cannot hold as it is."""
        labels = self.labels(ids)
        write_lines(path, self.lines(matrix, rows, labels, re.sub(r"[^\w .,+-]", " ", title, flags=re.ASCII)))
        return {old: new for old, new in zip(ids, labels, strict=True) if old != new}


def _square(matrix: Matrix, rows: Indices, labels: Sequence[str]) -> Iterator[bytes]:
    for label, values in zip(labels, formatted_rows(matrix, rows), strict=True):
        yield label.encode() + values.replace(b",", b" ") + b"\n"


def _phylip_labels(ids: Sequence[str]) -> list[str]:
    """A space ends the name, and the others would break the trees that PHYLIP writes."""
    return distinct_labels(ids, lambda each: re.sub(r"[\s()\[\]:;,]", "_", each))


def _phylip(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    yield f"{len(rows)}\n".encode()
    # Padded, so that strict readers can take files whose names are short.
    yield from _square(matrix, rows, [label.ljust(10) for label in labels])


def _nexus_labels(ids: Sequence[str]) -> list[str]:
    return distinct_labels(ids, str, identity=str.casefold)


def _nexus(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    names = list(map(quoted, labels))
    size = f"DIMENSIONS NTAX={len(rows)};\n"
    yield f"#NEXUS\n[{title}]\n\nBEGIN TAXA;\n{size}TAXLABELS\n".encode()
    yield "".join(f"{name}\n" for name in names).encode()
    yield f";\nEND;\n\nBEGIN DISTANCES;\n{size}FORMAT TRIANGLE=BOTH DIAGONAL LABELS;\nMATRIX\n".encode()
    yield from _square(matrix, rows, names)
    yield b";\nEND;\n"


def _mega_labels(ids: Sequence[str]) -> list[str]:
    def allowed(label: str) -> str:
        plain = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", label))
        return re.sub(r"^(?![A-Za-z0-9+.-])", "x", re.sub(r"[^A-Za-z0-9+._*:()|\\/-]", "_", plain))

    return distinct_labels(ids, allowed, longest=_LONGEST_IN_MEGA)


def _mega(matrix: Matrix, rows: Indices, labels: list[str], title: str) -> Iterator[bytes]:
    yield f"#mega\n!Title {title};\n".encode()
    yield f"!Format DataType=Distance DataFormat=LowerLeft NTaxa={len(rows)};\n\n".encode()
    yield "".join(f"#{label}\n" for label in labels).encode()
    for values in formatted_rows(matrix, rows, below_diagonal=True):
        yield values.replace(b",", b" ") + b"\n"


FORMATS = (
    Format("PHYLIP", (".phy", ".phylip"), _phylip_labels, _phylip),
    Format("NEXUS", (".nex", ".nexus"), _nexus_labels, _nexus),
    Format("MEGA", (".meg",), _mega_labels, _mega),
)
