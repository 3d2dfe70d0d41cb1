"""The labels in a classification's paths: how they read, and which of them name no family."""

import re
from functools import cache

from asjp_portal.wordlists.model import Doculect, Lineage

_NOT_A_FAMILY = re.compile(
    r"bookkeeping|spurious|retired|unattested|unclassifi(able|ed)|not classified|unknown|oth(er)?|pidgin"
    r"|cre(ole)?|artificial|speech ?register"
    r"|(artificial|constructed|mixed|sign) ?language|(language ?)?isolate",
    re.IGNORECASE,
).fullmatch


class ProperName(str):
    """A group's name from Glottolog itself, which needs no mending and no other place."""

    __slots__ = ()


def names_a_family(label: str) -> bool:
    return not _NOT_A_FAMILY(label)


def labels_of(doculect: Doculect, key: str) -> Lineage:
    lineage = doculect.lineage(key)
    if key == "wals" and lineage:
        return (
            lineage[0],
            *(readable(genus.title() if genus.isupper() else genus) for genus in lineage[1:]),
        )
    # R writes NA for a missing value.
    if lineage == ("NA",):
        return ()
    return tuple(label if isinstance(label, ProperName) else readable(label) for label in lineage)


@cache
def readable(label: str) -> str:
    """ASJP takes the spaces out of names, or turns them into underscores."""
    if " " in label:
        return label
    label = re.sub(r"^(Unclassifi\w+?)_\w+$", r"\1", label)
    label = re.sub(r"^Languageisolate_(\w+)$", r"Isolate(\1)", label)
    label = re.sub(r"^(Mixed|Constructed|Language)(language|isolate)$", r"\1_\2", label)
    # Small words that Glottolog and Ethnologue write in lower case.
    label = re.sub(r"(?<=[a-z])(?=(linkage|chain|pidgin|languages)$)|(?<=[a-z])(?=based)", "_", label)
    label = re.sub(r"((?:North|South|East|West)(?:ern)?|Central)(?=and[A-Z])", r"\1_", label)
    return re.sub(r"_|(?<=[a-z)])(?<!Mc)(?=[A-Z])|(?<=\w)(?=\()", " ", label)
