"""One list for each natural language, so that well-sampled languages do not swamp a result."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.geographic import kilometre_matrix
from asjp_portal.findings.analysis import MOST_IN_SAMPLE, Analysis
from asjp_portal.findings.copies import Copy, suspected_copies
from asjp_portal.findings.levels import Levels
from asjp_portal.findings.statistics import TooThin, generator
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.wordlists.classification import Classification
from asjp_portal.wordlists.representatives import best_of_languages
from asjp_portal.wordlists.selection import Selection


@dataclass(frozen=True)
class Sample:
    analysis: Analysis
    lists: Indices

    @cached_property
    def classification(self) -> Classification:
        """WALS, whose genera are meant to be of like depth, unless another places twice as many lists."""

        def placed(key: str) -> tuple[int, bool]:
            tops = self.analysis.selection.classifications[key].top_groups
            count = sum(len(top.members) for top in tops if top.is_genealogical)
            return count * (2 if key == "wals" else 1), key == self.analysis.selection.classification.key

        return self.analysis.selection.classifications[
            max(self.analysis.selection.classifications, key=placed)
        ]

    @cached_property
    def levels(self) -> Levels:
        return Levels.of(self.classification, self.lists)

    @cached_property
    def ldnd(self) -> Matrix:
        return self.analysis.ldnd[np.ix_(self.lists, self.lists)]

    @cached_property
    def km(self) -> Matrix:
        return kilometre_matrix(self.analysis.places[self.lists])

    @cached_property
    def related(self) -> NDArray[np.bool_]:
        """Whether any of the classifications puts two languages in one family."""
        related = np.zeros((len(self.lists), len(self.lists)), bool)
        for classification in self.analysis.selection.classifications.values():
            family = Levels.of(classification, self.lists).family.astype(np.int32)
            related |= (family[:, None] == family) & (family >= 0)
        return related

    @cached_property
    def copies(self) -> list[Copy]:
        return suspected_copies(self.analysis.selection)

    def require_families(self, least: int) -> None:
        if self.levels.families < least:
            raise TooThin(
                f"This needs classified languages of at least {least} families,"
                f" and the data has {self.levels.families}."
            )

    def require_places(self) -> None:
        if np.isfinite(self.analysis.places[self.lists, 0]).sum() < 2:
            raise TooThin("This needs the languages' coordinates, which the data lacks.")


def natural_languages(analysis: Analysis, selection: Selection, among: Iterable[int]) -> Sample:
    """`selection` decides which of a language's lists is best attested."""
    chosen = best_of_languages(selection, (index for index in among if not selection.kinds[index]))
    lists = np.array(sorted(chosen.values()), np.intp)
    return Sample(analysis, np.sort(generator().permutation(lists)[:MOST_IN_SAMPLE]))
