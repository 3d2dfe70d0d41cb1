"""Question 3: how well do LDN and LDND follow the experts' classifications?"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from asjp_portal.findings.checks import Check, check
from asjp_portal.findings.levels import LEVELS, Levels, PairSums, correlation, means, numbered
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.statistics import TooThin, estimate, ratio
from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.wordlists.classification import Classification

FEWEST_IN_FAMILY = 10
# Distances that agree to three decimals count as tied, which spares sorting them.
_STEPS_A_UNIT = 1000
_STEPS = 1300


@dataclass(frozen=True)
class Agreement:
    # A row for each classification and statistic, with both measures and the gain of LDND over LDN.
    world: pd.DataFrame
    families: pd.DataFrame
    # The mean distances at each level.
    levels: pd.DataFrame
    # The row of `world` that the gain is judged on: that of WALS if it has the first statistic.
    main: dict[str, Any]
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"agreement": self.world, "agreement-families": self.families, "agreement-levels": self.levels}


def agreement(sample: Sample) -> Agreement:
    sample.require_families(1)
    ldnd = sample.ldnd
    matrices = [sample.analysis.ldn_of(sample.lists), ldnd]
    scored = list(
        in_threads(
            lambda each: _Scores(sample, each, matrices), sample.analysis.selection.classifications.values()
        )
    )
    world = [each.row(statistic) for each in scored for statistic in each.statistics]
    if not world:
        raise TooThin("This needs classified languages of several families, or of one family with subgroups.")
    families = [row for each in scored for row in each.families()]
    columns = ["classification", "family", "languages", "gamma_ldn", "gamma_ldnd", "r_ldn", "r_ldnd"]
    statistic = world[0]["statistic"]
    judged = [each for each in scored if statistic in each.statistics]
    main = max(judged, key=lambda each: each.name == CLASSIFICATIONS["wals"])
    return Agreement(
        pd.DataFrame(world),
        pd.DataFrame(families, columns=columns),
        pd.DataFrame([row for each in scored for row in each.level_means()]),
        main.row(statistic),
        [*(each.follows(statistic) for each in judged), main.correction_helps(statistic)],
    )


class _Scores:
    """Of LDN and of LDND, in that order, against one classification."""

    def __init__(self, sample: Sample, classification: Classification, matrices: list[Matrix]) -> None:
        self.name = classification.name
        self._levels = levels = Levels.of(classification, sample.lists)
        self._tops = [classification.family_of(index) for index in sample.lists]
        self._sums = [levels.sums(matrix) for matrix in matrices]
        self._redrawn = [levels.redrawn(sums) for sums in self._sums]
        lineages = [
            classification.ancestry[index] if top else []
            for index, top in zip(sample.lists, self._tops, strict=True)
        ]
        depth = max(map(len, lineages)) + 1
        paths = numbered([group for each in lineages for group in [*each, *[None] * (depth - len(each))]])
        self._triples = [
            _count_triples(matrix, paths.reshape(-1, depth), levels.family) for matrix in matrices
        ]

    @cached_property
    def statistics(self) -> dict[str, list[Floats]]:
        """The draws of both measures, for each statistic that the classification allows."""
        redrawn = [np.tensordot(self._levels.family_weights, triples, 1) for triples in self._triples]
        statistics = {
            "r": [correlation(each)[:, 0] for each in self._redrawn],
            "gamma": [_gamma(each.sum(1)) for each in redrawn],
            "gamma within families": [_gamma(each[:, 1]) for each in redrawn],
        }
        return {name: draws for name, draws in statistics.items() if np.isfinite(draws[1][0])}

    def row(self, statistic: str) -> dict[str, Any]:
        ldn, ldnd = self.statistics[statistic]
        return {
            "classification": self.name,
            "statistic": statistic,
            "languages": int((self._levels.family >= 0).sum()),
            **estimate("ldn", ldn),
            **estimate("ldnd", ldnd),
            **estimate("gain", ldnd - ldn),
        }

    def follows(self, statistic: str) -> Check:
        return self._positive("follows", self.statistics[statistic][1], statistic)

    def correction_helps(self, statistic: str) -> Check:
        ldn, ldnd = self.statistics[statistic]
        return self._positive("correction_helps", ldnd - ldn, statistic)

    def _positive(self, key: str, draws: Floats, statistic: str) -> Check:
        units = self._levels.families_with_pairs
        return check(key, draws, "above", 0, units=units, classification=self.name, statistic=statistic)

    def families(self) -> Iterator[tuple[object, ...]]:
        numbers, first, sizes = np.unique(self._levels.family, return_index=True, return_counts=True)
        for at in np.argsort(-sizes, kind="stable"):
            family, top = numbers[at], self._tops[first[at]]
            gammas = [float(_gamma(triples[family, 1])) for triples in self._triples] if top else []
            if top and sizes[at] >= FEWEST_IN_FAMILY and np.isfinite(gammas[1]):
                inside = (self._r_inside(sums, family) for sums in self._sums)
                yield (self.name, top.name, sizes[at], *gammas, *inside)

    def level_means(self) -> Iterator[dict[str, Any]]:
        ldn, ldnd = (means(each)[:, :, 0] for each in self._redrawn)
        for level, name in enumerate(LEVELS):
            if np.isfinite(ldnd[0, level]):
                values = estimate("ldn", ldn[:, level]) | estimate("ldnd", ldnd[:, level])
                yield {"classification": self.name, "level": name, **values}

    def _r_inside(self, sums: PairSums, family: int) -> float:
        genera = sums.genera[self._levels.family_of_genus == family].sum(0)
        return float(correlation(np.array([[genera, sums.families[family, family], 0 * genera]]))[0, 0])


def _gamma(counts: Floats) -> Floats:
    concordant, discordant = counts[..., 0], counts[..., 1]
    return ratio(concordant - discordant, concordant + discordant)


@kernel
def _count_triples(matrix: Matrix, paths: Indices, family: Indices) -> Floats:
    """[family, whether all three are in it, concordant or discordant].

    A triple is a language and two others, of which one shares more of its path. Paths end in -1.
    """
    counts = np.zeros((family.max() + 1, 2, 2))
    for a in range(len(paths)):
        if family[a] < 0:
            continue
        histogram = np.zeros((np.argmin(paths[a]) + 1, _STEPS), np.int64)
        for b in range(len(paths)):
            if b != a and family[b] >= 0 and not np.isnan(matrix[a, b]):
                depth = 0
                while family[a] == family[b] and 0 <= paths[a, depth] == paths[b, depth]:
                    depth += 1
                histogram[depth, min(int(matrix[a, b] * _STEPS_A_UNIT + 0.5), _STEPS - 1)] += 1
        closer = np.zeros(_STEPS, np.int64)
        for depth in range(len(histogram) - 1, -1, -1):
            below, above, concordant, discordant = 0, closer.sum(), 0, 0
            for step in range(_STEPS):
                above -= closer[step]
                concordant += histogram[depth, step] * below
                discordant += histogram[depth, step] * above
                below += closer[step]
                closer[step] += histogram[depth, step]
            counts[family[a], min(depth, 1), 0] += concordant
            counts[family[a], min(depth, 1), 1] += discordant
    return counts
