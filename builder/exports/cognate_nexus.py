"""Cognate sets as a binary NEXUS matrix, for BEAST and MrBayes."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from builder.distances.item_scores import Words
from builder.distances.ldnd import Indices
from builder.exports.files import write_chunks
from builder.exports.labels import distinct_labels


def write_cognate_nexus(path: Path, words: Words, sets: Indices, ids: Sequence[str]) -> None:
    """A column for each set. A list that lacks an item has ? in all its columns."""
    write_chunks(path, (f"{line}\n".encode() for line in _lines(words, sets, taxon_names(ids))))


def taxon_names(ids: Sequence[str]) -> list[str]:
    """MrBayes reads no quoted names and none over 99 characters, and NEXUS ignores case."""

    def allowed(label: str) -> str:
        return "L" * (not re.search("[A-Za-z]", label)) + re.sub("[^A-Za-z0-9_]", "_", label)

    return distinct_labels(ids, allowed, identity=str.lower, longest=99)


def _lines(words: Words, sets: Indices, names: list[str]) -> Iterator[str]:
    owner, item = words.table["list"].to_numpy(), words.table["item"].to_numpy()
    widths = np.zeros(len(words.items), np.intp)
    np.maximum.at(widths, item, sets)
    starts = np.cumsum(widths) - widths
    absent = np.full((words.lists, len(widths)), ord("?"), np.uint8)
    absent[owner, item] = ord("0")
    matrix = np.repeat(absent, widths, axis=1)
    matrix[owner, starts[item] + sets - 1] = ord("1")

    yield "#NEXUS"
    yield "[Automatic cognate sets from asjp-portal, unchecked. Column k of an item is its set k.]"
    yield "BEGIN DATA;"
    yield f"DIMENSIONS NTAX={len(matrix)} NCHAR={matrix.shape[1]};"
    yield 'FORMAT DATATYPE=STANDARD SYMBOLS="01" MISSING=? GAP=-;'
    yield "MATRIX"
    yield from (f"{name} {row.tobytes().decode()}" for name, row in zip(names, matrix, strict=True))
    yield ";\nEND;\nBEGIN ASSUMPTIONS;"
    for key, start, width in zip(words.items, starts, widths, strict=True):
        yield f"CHARSET item_{key} = {start + 1}-{start + width};"
    yield "END;"
