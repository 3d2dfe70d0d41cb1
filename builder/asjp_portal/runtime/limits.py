"""Sizes far beyond real use, past which input is refused at once. Words have `asjpcode.MAX_SEGMENTS`."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from asjp_portal.runtime.errors import UserError

LIMITS = {"lists": 100_000, "items": 5_000, "bytes": 10**9, "bytes when unpacked": 2 * 10**9}


def require_at_most(count: int, what: str, source: object) -> None:
    if count > LIMITS[what]:
        raise UserError(f"{source}: {count:,} {what}; the limit is {LIMITS[what]:,}. Split the data.")


@contextmanager
def archive(file: Path | IO[bytes], name: object) -> Iterator[zipfile.ZipFile]:
    """zipfile unpacks no more than a member's stated size, so the sum of those bounds the work."""
    try:
        with zipfile.ZipFile(file) as opened:
            require_at_most(sum(each.file_size for each in opened.infolist()), "bytes when unpacked", name)
            if any(each.flag_bits & 1 for each in opened.infolist()):
                raise UserError(f"{name}: the zip file has a password. Unpack it first.")
            yield opened
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeDecodeError) as error:
        raise UserError(f"{name}: the zip file is damaged or incomplete ({error}).") from None
