"""Text and bytes as files, compressed where the name says so."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

from isal import igzip

from builder.atomic import replacing

_LINES_A_CHUNK = 64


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
