"""Cognate sets as a binary NEXUS matrix, for BEAST and MrBayes."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from asjp_portal.distances.item_scores import Words
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.files import write_chunks


def write_cognate_nexus(
    path: Path, words: Words, sets: Indices, labels: Sequence[str], *, is_given: bool = False
) -> None:
    """A column for each set. A list that lacks an item has ? in all its columns."""
    write_chunks(path, (f"{line}\n".encode() for line in _lines(words, sets, labels, is_given)))


def _lines(words: Words, sets: Indices, labels: Sequence[str], is_given: bool) -> Iterator[str]:
    owner, item = words.table["list"].to_numpy(), words.table["item"].to_numpy()
    widths = np.zeros(len(words.items), np.intp)
    np.maximum.at(widths, item, sets)
    starts = np.cumsum(widths) - widths
    absent = np.full((words.lists, len(widths)), ord("?"), np.uint8)
    absent[owner, item] = ord("0")
    matrix = np.repeat(absent, widths, axis=1)
    matrix[owner, starts[item] + sets - 1] = ord("1")

    yield "#NEXUS"
    origin = (
        "Cognate sets as given in the data"
        if is_given
        else "Automatic cognate sets from asjp-portal, unchecked"
    )
    yield f"[{origin}. Column k of an item is its set k.]"
    yield "BEGIN DATA;"
    yield f"DIMENSIONS NTAX={len(matrix)} NCHAR={matrix.shape[1]};"
    yield 'FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;'
    yield "MATRIX"
    yield from (f"{label} {row.tobytes().decode()}" for label, row in zip(labels, matrix, strict=True))
    # MrBayes reads charsets in no other block. BEAST reads them here too, and would add those of a second.
    yield ";\nEND;\nBEGIN MRBAYES;"
    for key, start, width in zip(words.items, starts, widths, strict=True):
        yield f"CHARSET item_{key} = {start + 1}-{start + width};"
    yield "END;"
