"""Which lists have words that contradict their recorded family?"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.distances.nearest import nearest
from asjp_portal.findings.affiliation import Classifier, Verdict
from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.known_families import Mask
from asjp_portal.findings.levels import numbered
from asjp_portal.findings.statistics import TooThin
from asjp_portal.runtime.arrays import Indices
from asjp_portal.wordlists.selection import Selection

_COLUMNS = [
    *("list", "family", "nearest", "nearest_family", "ldnd", "nearest_relative", "relative_ldnd"),
    *("one_family_in", "probability"),
]


class Misfit(NamedTuple):
    verdict: Verdict
    # The nearest language of the family that the words point to, and of the recorded one, with their LDND.
    nearest: tuple[int, float]
    relative: tuple[int, float]
    # The classifications that put the list and `nearest` in one family.
    one_family_in: str


@dataclass(frozen=True)
class Misfits:
    lists: list[Misfit]
    # The lists that have a relative to be compared with.
    searched: int
    table: pd.DataFrame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"misfits": self.table}


def misfits(analysis: Analysis, classifier: Classifier) -> Misfits:
    """Only lists whose nearest language is of another family are classified, which saves most of the work."""
    selection, known = analysis.selection, classifier.known.lists
    if (families := len(classifier.known.families)) < 2:
        raise TooThin(f"This needs classified languages of at least 2 families, and the data has {families}.")
    family, language = selection.family_numbers, numbered(selection.languages)

    def nearest_in(number: int, index: int) -> tuple[int, float]:
        others = known[(family[known] == number) & (language[known] != language[index])]
        other = int(others[np.nan_to_num(analysis.ldnd[index, others], nan=np.inf).argmin()])
        return other, float(analysis.ldnd[index, other])

    searched = _with_relatives(selection, known, language)
    closest = nearest(analysis.ldnd, known, language, language, 1)[searched, 0]
    screened = searched[(closest >= 0) & (family[closest] != family[searched])]
    suspects = np.array([each.list for each in _contradicting(classifier, screened)], np.intp)
    # A misfiled list draws its true relatives after it, so suspects may not speak for their families.
    trusted = ~np.isin(language[known], language[suspects]) | (family[known] == family[suspects, None])
    found = []
    for verdict in _contradicting(classifier, suspects, trusted):
        index = verdict.list
        near = nearest_in(family[verdict.families[0].group.members[0]], index)
        joined = _one_family_in(selection, index, near[0])
        found.append(Misfit(verdict, near, nearest_in(family[index], index), joined))
    found.sort(key=lambda each: -each.verdict.families[0].probability)
    return Misfits(
        found, len(searched), pd.DataFrame([_row(selection, each) for each in found], columns=_COLUMNS)
    )


def _contradicting(classifier: Classifier, lists: Indices, visible: Mask | bool = True) -> list[Verdict]:
    return [
        each
        for each in classifier.verdicts(lists, visible=visible)
        if each.is_sure and each.families[0].group is not classifier.known.classification.family_of(each.list)
    ]


def _with_relatives(selection: Selection, known: Indices, language: Indices) -> Indices:
    family = selection.family_numbers
    lists = np.array([each for each in selection.used if not selection.kinds[each] and family[each] >= 0])
    sizes = np.bincount(family[known], minlength=family.max() + 1)
    family_of_language = np.full(language.max() + 1, -1)
    family_of_language[language[known]] = family[known]
    return np.asarray(lists[sizes[family[lists]] > (family_of_language[language[lists]] == family[lists])])


def _one_family_in(selection: Selection, first: int, second: int) -> str:
    return ", ".join(
        each.name
        for each in selection.classifications.values()
        if each.family_of(first) and each.family_of(first) is each.family_of(second)
    )


def _row(selection: Selection, misfit: Misfit) -> tuple[object, ...]:
    index, (family, probability) = misfit.verdict.list, misfit.verdict.families[0]
    (near, ldnd), (relative, relative_ldnd) = misfit.nearest, misfit.relative
    return (
        *(selection.lists[index].id, selection.classification.ancestry[index][0].name),
        *(selection.lists[near].id, family.name, ldnd, selection.lists[relative].id, relative_ldnd),
        *(misfit.one_family_in, probability),
    )
