"""Files as text."""

from pathlib import Path

import charset_normalizer

from builder.errors import UserError


def read_text(path: Path) -> str:
    # Unrestricted, the guess for ASJP's own Windows files is a Central European code page.
    match = charset_normalizer.from_path(path, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if match is None:
        raise UserError(f"{path}: not a text file in UTF-8, UTF-16 or Windows-1252.")
    return str(match)
