"""A cell as people type it. The browser is given these patterns, so they must be JavaScript's too."""

import re
from collections.abc import Iterator

from asjp_portal.formats.table.sheets import PLACEHOLDERS
from asjp_portal.sounds import asjpcode
from asjp_portal.wordlists import words

REMARK = re.compile(r"(?<=\S) +\([^()]*\)(?![^ ,;])")
ENCLOSED = re.compile(r"(?<![^ ,;%])(?:/([^/ ][^/]*)/|\[([^\[\]]*)\])(?![^ ,;])")
SEPARATOR = re.compile(r",?\s*\n|[;/]| ~ ")


def is_one_plain_word(cell: str) -> bool:
    """Most cells are, and `words_in` would give them back as they are."""
    return cell.isalnum() and cell not in PLACEHOLDERS and cell != asjpcode.MISSING


def words_in(cell: str, *, segmented: bool = False) -> Iterator[tuple[str, bool]]:
    """Each with whether it is marked as a loan. In segments, a slash does not part synonyms."""
    if cell not in PLACEHOLDERS:
        cell = REMARK.sub("", words.without_graphemes(cell) if segmented else cell)
        cell = ENCLOSED.sub(lambda match: match[1] or match[2], cell)
        yield from words.synonyms_in(SEPARATOR.sub(",", cell))
