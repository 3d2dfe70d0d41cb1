"""Notices as sites and manifests may show them: without the text that the reader passed over."""

import re
from pathlib import Path

from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import Notice, Part, Wordlists

_UNDECLARED = "has a notice, which asjp-portal check shows"
_SHEET_NAME = re.compile(r"(, sheet [0-9]+) \(.*\)", re.DOTALL)


def public_notices(wordlists: Wordlists) -> list[Notice]:
    """A message needs a declared public form, and a list or item is named only if it is published anyway."""
    ids = {each.id for each in wordlists.lists}
    glosses = {wordlists.glosses[item] for item in wordlists.words["item"].unique().tolist()}
    glosses.update(GLOSSES.values())
    return [
        each._replace(
            place=public_place(each.place),
            list_id=each.list_id if each.list_id in ids else "",
            item=each.item if each.item in glosses else "",
            message=each.public or _UNDECLARED,
        )
        for each in wordlists.notices
    ]


def public_parts(wordlists: Wordlists) -> list[Part]:
    """With no label but the names of lists, which are published anyway."""
    ids = {each.id for each in wordlists.lists}
    return [
        each._replace(
            place=public_place(each.place),
            label=each.label if each.role != "passed over" and each.label in ids else "",
        )
        for each in wordlists.parts
    ]


def public_place(place: str) -> str:
    """Without folders, and with a sheet's number alone."""
    return Path(_SHEET_NAME.sub(r"\1", place)).name
