"""Writing a file whole or not at all."""

import os
import stat
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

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
