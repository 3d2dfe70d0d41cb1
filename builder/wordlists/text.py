"""Files as text."""

from pathlib import Path

import charset_normalizer

from builder.errors import UserError
from builder.wordlists import limits


def read_text(path: Path) -> str:
    limits.require_at_most(path.stat().st_size, "bytes", path)
    # Unrestricted, the guess for ASJP's own Windows files is a Central European code page.
    match = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise UserError(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(match)


def read_entries(path: Path) -> list[tuple[int, str]]:
    """A file with an entry a line, and each one's line. Comments start with #."""
    lines = (line.strip(' \t,;"') for line in read_text(path).splitlines())
    return [(number, line) for number, line in enumerate(lines, 1) if line and not line.startswith("#")]
