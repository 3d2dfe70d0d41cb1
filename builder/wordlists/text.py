"""Files as text."""

import codecs
from contextlib import suppress
from pathlib import Path

from builder.errors import UserError
from builder.wordlists import limits


def read_text(path: Path) -> str:
    limits.require_at_most(path.stat().st_size, "bytes", path)
    data = path.read_bytes()
    # In a fixed order, since a statistical guess can take valid UTF-8 with much IPA for Windows-1252.
    has_utf16_mark = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ["utf-16"] if has_utf16_mark else ["utf-8-sig", "cp1252"]:
        with suppress(UnicodeDecodeError):
            return data.decode(encoding)
    raise UserError(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")


def read_entries(path: Path) -> list[tuple[int, str]]:
    """A file with an entry a line, and each one's line. Comments start with #."""
    lines = (line.strip(' \t,;"') for line in read_text(path).splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]
