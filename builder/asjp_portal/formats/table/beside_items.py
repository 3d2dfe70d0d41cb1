"""In a wide table, metadata stands beside the glosses, and some labels can be either."""

import re
from collections.abc import Sequence

from asjp_portal.formats.table import headings
from asjp_portal.formats.table.contents import SAMPLE
from asjp_portal.sounds.spelling import has_ipa_sign
from asjp_portal.wordlists import glosses

# Their headings are glosses too, in lists longer than Swadesh's. In French, "langue" is even the tongue.
_ALSO_CONCEPTS = ("language", "dialect", "family", "subgroup", "group", "sources")


def roles_beside_items(
    labels: Sequence[str], values: Sequence[Sequence[str]], stated: Sequence[str]
) -> list[str]:
    """The role of each label, or "" for a concept. Where it can be either, place and values decide."""
    roles = [role if role in (*headings.METADATA, "remark") else "" for role in map(headings.role_of, labels)]
    language = glosses.language_of(labels)

    def share(position: int, test: str | None = None) -> float:
        filled = list(filter(None, values[position][:SAMPLE]))
        fitting = (re.match(test, value) if test else has_ipa_sign(value) for value in filled)
        return sum(map(bool, fitting)) / max(len(filled), 1)

    for position, label in enumerate(labels):
        if (
            label.casefold() == "long"
            and "latitude" in roles
            and share(position, r"[-−+NSEW]? ?\d+([.,°]|$)") > 0.5
        ):
            roles[position] = "longitude"
    concepts = [position for position, label in enumerate(labels) if label and not roles[position]] or [0]
    for position, label in enumerate(labels):
        if roles[position] not in _ALSO_CONCEPTS and label.casefold() not in ("no", "row"):
            continue
        others = {*roles[:position], *roles[position + 1 :], *stated}
        is_needed = roles[position] in headings.IDENTITY and not others & {*headings.IDENTITY}
        is_item = position > concepts[0] and glosses.item_named(label, language)
        is_among = concepts[0] < position < concepts[-1] or (position > 0 and share(position) > 0.3)
        if not is_needed and (is_item or (is_among and share(position, "[A-Z0-9]") <= 0.5)):
            roles[position] = ""

    def metadata_beside(position: int) -> list[bool]:
        beside = roles[max(position - 1, 0) : position] + roles[position + 1 : position + 2]
        return [role in headings.METADATA for role in beside]

    names = [position for position, role in enumerate(roles) if role == "name"]
    if names:
        best = max(names, key=lambda each: (sum(metadata_beside(each)) == 2, share(each, "[A-Z]")))
        near = metadata_beside(best)
        is_only_identity = not {"id", "language", "dialect"} & {*roles} and (best == 0 or any(near))
        is_metadata = (
            len(names) > 1 or is_only_identity or all(near) or (any(near) and share(best, "[A-Z]") > 0.5)
        )
        for position in names:
            roles[position] = "name" if position == best and is_metadata else ""
    # A place may stand beside the dialect's name.
    for position in [position for position, role in enumerate(roles) if role == "dialect"][1:]:
        roles[position] = "remark"
    is_concept = "words", "gloss"
    return ["" if said in is_concept else said or role for said, role in zip(stated, roles, strict=True)]
