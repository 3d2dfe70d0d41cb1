"""Text as a CSV cell."""

import re

_FORMULA_START = ("=", "+", "-", "@", "\t", "\r")
# Unquoted, a # at the start of a line makes it a comment.
_NEEDS_QUOTES = re.compile(r'^#|[",;\t\r\n]').search


def text_cell(text: str) -> str:
    """What a spreadsheet would run as a formula gets an apostrophe in front."""
    if text.startswith(_FORMULA_START):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES(text) else text
