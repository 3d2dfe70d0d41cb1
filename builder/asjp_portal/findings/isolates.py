"""The lists that have no relative in the data, and what their words say."""

from typing import Literal

import numpy as np

from asjp_portal.findings.affiliation import Classifier, Verdict
from asjp_portal.wordlists.classification import Group, name_key
from asjp_portal.wordlists.group_labels import labels_of
from asjp_portal.wordlists.selection import Selection

# A language is "alone" if its family may have others, which the data lacks.
Standing = Literal["", "isolate", "alone", "unclassified"]


def standings_of(selection: Selection) -> list[Standing]:
    standings: list[Standing] = [""] * len(selection.lists)
    for top in selection.classification.top_groups:
        natural = [index for index in top.members if not selection.kinds[index]]
        if top.is_genealogical and len({selection.languages[index] for index in natural}) > 1:
            continue
        for index in natural:
            if _is_isolate(selection, index, top):
                standings[index] = "isolate"
            else:
                standings[index] = "alone" if top.is_genealogical else "unclassified"
    return standings


def _is_isolate(selection: Selection, index: int, top: Group) -> bool:
    """Glottolog makes an isolate a family of its own name. Others label it so."""
    doculect = selection.lists[index]
    if "isolate" in top.label.casefold():
        return True
    if not top.is_genealogical or top.children:
        return False
    labelled = any("isolate" in label.casefold() for label in labels_of(doculect, "ethnologue"))
    return labelled or name_key(top.name) == name_key(doculect.glottolog_name)


def lone_verdicts(classifier: Classifier) -> list[Verdict]:
    selection = classifier.known.selection
    lone = np.array(standings_of(selection)) != ""
    verdicts = classifier.verdicts(
        np.flatnonzero(lone & (selection.attested >= selection.items_for_neighbours))
    )
    return [each for each in verdicts if each.families]
