"""What the headings of a table can mean. Their names, in eight languages, are in data/headings.csv."""

import re
from functools import lru_cache

from asjp_portal.runtime import resources
from asjp_portal.wordlists.glosses import without_accents


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", without_accents(heading.casefold()))


_NAMES = {row.pop("role"): "|".join(row.values()) for row in resources.table("headings.csv")}
_ROLES = {_key(name): role for role, names in _NAMES.items() for name in names.split("|") if name}

IDENTITY = ("id", "language", "dialect", "name")
METADATA = tuple(_NAMES)[: tuple(_NAMES).index("gloss")]
CONCEPT = ("gloss", "concepticon", "swadesh", "number")
# In order of preference. Only the user states "words".
WORD = ("words", "segments", "ipa", "asjp", "americanist", "form", "word")
# What may stand beside a word.
OF_WORD = ("typed", "loan", "cognate_set", "partial_sets")
PASSED_OVER = ("skip", "spelling", "remark")
_LONGEST_HEADING = 80


@lru_cache(maxsize=10_000)
def role_of(heading: str) -> str:
    if heading in ("#", "№"):
        return "remark"
    if len(heading) > _LONGEST_HEADING:
        return ""
    plain = heading.casefold()
    if re.fullmatch(r"(?!english|concepticon)\w+[ _](gloss|translation)", plain):
        return "remark"
    # "Latitude (degrees)", but not "name (noun)".
    role = _ROLES.get(_key(plain))
    return role or _ROLES.get(_key(plain.partition("(")[0]), "").replace("name", "")


def name_and_role(heading: str) -> tuple[str, str]:
    """Of a heading such as "Alpha (IPA)" or "Alpha notes". The role is "" if it is a name alone."""
    if parts := re.fullmatch(r"(.+?)[ _:(\[-]+(\w+)[)\]]?", heading[:_LONGEST_HEADING]):
        role = role_of(parts[2])
        # Short ones, such as "No" or "Api", are as likely the end of a name.
        is_clear = len(parts[2]) > 4 or parts[2].casefold() in ("ipa", "asjp", "orth", "note", "loan", "cog")
        if is_clear and role in (*WORD, *OF_WORD, *PASSED_OVER):
            return parts[1], role
    return heading, ""
