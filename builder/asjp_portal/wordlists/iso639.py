"""What each ISO 639 code means, whether or not the data has a list for it."""

import re
from functools import cache
from typing import NamedTuple

from asjp_portal.runtime import resources

# With the punctuation that clings to a pasted code. A lone apostrophe or an accent makes it a name.
# The browser is given this pattern, so it must be JavaScript's too.
WRITTEN_CODE = re.compile(r"""^[\s"(\[]*('?)([A-Za-z]{2,3})\1[\s".,;)\]]*$""")


class Language(NamedTuple):
    # Of part 3, unless it is a collection of languages or a retired code of another part.
    code: str
    name: str
    # Of a macrolanguage.
    members: tuple[str, ...]


@cache
def languages() -> dict[str, Language]:
    """By each of their codes in parts 1, 2B and 3."""
    return {
        code: Language(row["code"], row["name"], tuple(row["members"].split()))
        for row in resources.table("iso639.csv")
        for code in (row["code"], *row["other_codes"].split())
    }


def code_in(text: str) -> str:
    """In small letters, or "" if the text has not the shape of a code."""
    match = WRITTEN_CODE.match(text)
    return match[2].lower() if match else ""


def language_of(text: str) -> Language | None:
    code = code_in(text)
    return languages().get(code) if code else None
