"""Writing files whole or not at all."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from isal import igzip

_LINES_A_CHUNK = 64


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    """Compressed if the name ends in .gz."""
    with replacing(path) as file:
        if path.suffix.lower() == ".gz":
            with igzip.IGzipFile("", "wb", 1, file, mtime=0) as packed:  # type: ignore[no-untyped-call]
                packed.writelines(chunks)
        else:
            file.writelines(chunks)


def write_lines(path: Path, lines: Iterable[bytes]) -> None:
    """In batches, as each write to a compressed file has its cost."""
    pending = iter(lines)
    write_chunks(path, iter(lambda: b"".join(islice(pending, _LINES_A_CHUNK)), b""))


def write_text(path: Path, text: str) -> None:
    write_chunks(path, [text.encode()])
