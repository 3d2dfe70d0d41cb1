"""Reading text, and writing a file whole or not at all."""

import os
import stat
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from isal import igzip

from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError

_SECONDS_BEFORE_RETRIES = (0.1, 0.2, 0.5, 1, 2, 4)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, and its permissions, once it is complete."""
    if path.is_symlink():
        path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            keep_permissions(path, partial)
            yield file
        rename(partial, path)
    finally:
        partial.unlink(missing_ok=True)


def keep_permissions(old: Path, new: Path) -> None:
    """Give `new` the group and mode of `old`, if both exist and the file system has such things."""
    with suppress(OSError):
        before, now = old.stat(), new.stat()
        if before.st_gid != now.st_gid:
            with suppress(PermissionError):
                os.chown(new, -1, before.st_gid)
        if before.st_mode != now.st_mode and stat.S_IFMT(before.st_mode) == stat.S_IFMT(now.st_mode):
            new.chmod(stat.S_IMODE(before.st_mode))


def rename(source: Path, target: Path) -> None:
    """Windows refuses for as long as a virus scanner or an indexer has one of the files open."""
    for seconds in _SECONDS_BEFORE_RETRIES:
        with suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(seconds)
    source.replace(target)


_LINES_A_CHUNK = 64


def write_chunks(path: Path, chunks: Iterable[bytes]) -> None:
    """Compressed if the name ends in .gz."""
    with replacing(path) as file:
        if path.suffix.lower() == ".gz":
            with igzip.IGzipFile("", "wb", 3, file, mtime=0) as packed:  # type: ignore[no-untyped-call]
                packed.writelines(chunks)
        else:
            file.writelines(chunks)


def write_lines(path: Path, lines: Iterable[bytes]) -> None:
    """In batches, as each write to a compressed file has its cost."""
    pending = iter(lines)
    write_chunks(path, iter(lambda: b"".join(islice(pending, _LINES_A_CHUNK)), b""))


def write_text(path: Path, text: str) -> None:
    write_chunks(path, [text.encode()])


_ENCODINGS = ("utf-8", "utf-16le", "utf-16be", "cp1252")


def read_text(path: Path) -> str:
    from bs4 import UnicodeDammit

    limits.require_at_most(path.stat().st_size, "bytes", path)
    # In this order, since a statistical guess can take valid UTF-8 with much IPA for Windows-1252.
    text = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "cp1252"])
    if text.original_encoding not in _ENCODINGS or text.contains_replacement_characters:
        raise UserError(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(text.unicode_markup)


def read_entries(path: Path) -> list[tuple[int, str]]:
    """A file with an entry a line, and each one's line. Comments start with #."""
    lines = (line.strip(' \t,;"') for line in read_text(path).splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]
