"""Question 8, second part: lists whose nearest neighbours contradict their classification."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from asjp_portal.distances.nearest import nearest
from asjp_portal.findings.levels import Levels, numbered
from asjp_portal.findings.sample import Sample
from asjp_portal.settings import CLASSIFICATIONS

NEIGHBOURS = 3
# Beyond this, being nearest is mostly chance.
LARGEST_LDND = 0.85
_COLUMNS = [
    *("list", "family", "nearest", "nearest_family", "ldnd", "nearest_relative", "relative_ldnd"),
    "one_family_in",
]


@dataclass(frozen=True)
class Misfits:
    table: pd.DataFrame
    # For each row the list, its nearest list and its nearest relative, each with its LDND from the first.
    lists: list[list[tuple[int, float]]]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"misfits": self.table}


def misfits(sample: Sample) -> Misfits:
    sample.require_families(2)
    analysis = sample.analysis
    classification, everyone = analysis.selection.classification, np.arange(len(analysis.selection.lists))
    family = Levels.of(classification, everyone).family
    language = numbered(analysis.selection.languages)
    candidates = sample.lists[family[sample.lists] >= 0]
    closest = nearest(analysis.ldnd, candidates, language, language, NEIGHBOURS)
    found = []
    for index in analysis.selection.used.tolist():
        first, others = int(closest[index, 0]), family[closest[index]]
        if analysis.selection.kinds[index] or family[index] < 0 or closest[index].min() < 0:
            continue
        if (
            (others == family[index]).any()
            or len(set(others)) > 1
            or analysis.ldnd[index, first] > LARGEST_LDND
        ):
            continue
        relatives = candidates[
            (family[candidates] == family[index]) & (language[candidates] != language[index])
        ]
        distances = analysis.ldnd[index, relatives]
        if np.isfinite(distances).any():
            found.append((index, first, int(relatives[np.nanargmin(distances)])))
    found.sort(key=lambda each: analysis.ldnd[each[0], each[1]] - analysis.ldnd[each[0], each[2]])
    rows = [
        (
            *(analysis.selection.lists[own].id, classification.ancestry[own][0].name),
            *(
                analysis.selection.lists[near].id,
                classification.ancestry[near][0].name,
                analysis.ldnd[own, near],
            ),
            *(analysis.selection.lists[relative].id, analysis.ldnd[own, relative]),
            ", ".join(
                CLASSIFICATIONS[key]
                for key, each in analysis.selection.classifications.items()
                if each.family_of(own) and each.family_of(own) is each.family_of(near)
            ),
        )
        for own, near, relative in found
    ]
    lists = [[(index, analysis.ldnd[row[0], index]) for index in row] for row in found]
    return Misfits(pd.DataFrame(rows, columns=_COLUMNS), lists)
