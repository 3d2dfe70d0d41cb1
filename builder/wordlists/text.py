"""Files as text."""

from pathlib import Path

from builder.errors import UserError
from builder.wordlists import limits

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
