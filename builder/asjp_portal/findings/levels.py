"""Pairs of languages at three levels of kinship, summed so that whole families can be resampled."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.findings.statistics import ratio, redraw_weights
from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.runtime.threads import kernel
from asjp_portal.wordlists.classification import Classification

LEVELS = ("same genus", "same family", "unrelated")
GENUS, FAMILY, UNRELATED = range(3)
# The last axis of all sums.
COUNT, SUM, SQUARES = range(3)

Bands = NDArray[np.int8]


class PairSums(NamedTuple):
    # [genus, band, moment]
    genera: Floats
    # [family, family, band, moment]. The diagonal has the pairs of different genera.
    families: Floats


@dataclass(frozen=True)
class Levels:
    """Each language's family and genus, numbered from 0. Both are -1 if it has no family."""

    family: Indices
    genus: Indices

    @classmethod
    def from_labels(cls, families: Sequence[Hashable], genera: Sequence[Hashable]) -> "Levels":
        """A blank family is unknown, and a blank genus is one of the language's own."""
        own = [
            (family, genus or index) if family else None
            for index, (family, genus) in enumerate(zip(families, genera, strict=True))
        ]
        return cls(numbered(families), numbered(own))

    @classmethod
    def of(cls, classification: Classification, lists: Indices) -> "Levels":
        """Outside WALS, the branches of a family's first split stand in for genera."""
        families = [classification.family_of(index) for index in lists]
        genera = []
        for index in lists:
            top, *below = classification.ancestry[index]
            if classification.key != "wals":
                below = [group for group in below if len(group.members) < len(top.members)]
            genera.append(below[0] if below else None)
        return cls.from_labels(families, genera)

    def among(self, rows: Indices) -> "Levels":
        return Levels.from_labels((self.family[rows] + 1).tolist(), (self.genus[rows] + 1).tolist())

    def only(self, kept: NDArray[np.bool_]) -> "Levels":
        """The same languages, with all but the kept ones treated as unclassified."""
        return Levels.from_labels(((self.family + 1) * kept).tolist(), (self.genus + 1).tolist())

    @property
    def families(self) -> int:
        return int(self.family.max(initial=-1)) + 1

    @property
    def genera(self) -> int:
        return int(self.genus.max(initial=-1)) + 1

    @property
    def families_with_pairs(self) -> int:
        return int((np.bincount(self.family[self.family >= 0]) > 1).sum())

    @cached_property
    def family_weights(self) -> Floats:
        return redraw_weights(self.families)

    @cached_property
    def genus_weights(self) -> Floats:
        return redraw_weights(self.genera)

    @cached_property
    def family_of_genus(self) -> Indices:
        family = np.zeros(self.genera, np.intp)
        family[self.genus[self.genus >= 0]] = self.family[self.genus >= 0]
        return family

    def sums(self, matrix: Matrix, band: Bands | None = None, bands: int = 1) -> PairSums:
        """Blank cells are skipped, as are pairs whose `band` is negative."""
        sums = PairSums(np.zeros((self.genera, bands, 3)), np.zeros((self.families, self.families, bands, 3)))
        _add_pairs(
            matrix, np.zeros((0, 0), np.int8) if band is None else band, self.family, self.genus, *sums
        )
        return sums

    def redrawn(self, sums: PairSums) -> Floats:
        """[draw, level, band, moment], where draw 0 is the data as it is."""
        weights, own = self.family_weights, np.arange(self.families)
        between = sums.families.copy()
        between[own, own] = 0
        by_level = (
            np.tensordot(weights[:, self.family_of_genus], sums.genera, 1),
            np.tensordot(weights, sums.families[own, own], 1),
            np.einsum("df,dfbm->dbm", weights, np.tensordot(weights, between, 1)),
        )
        return np.stack(by_level, axis=1)

    def families_in(self, sums: PairSums) -> Indices:
        """[level, band]: how many families have pairs there."""
        in_genera = np.zeros((self.families, sums.genera.shape[1]))
        np.add.at(in_genera, self.family_of_genus, sums.genera[..., COUNT])
        pairs, own = sums.families[..., COUNT], np.arange(self.families)
        between = pairs.sum(0) + pairs.sum(1) - 2 * pairs[own, own]
        return np.asarray((np.stack([in_genera, pairs[own, own], between]) > 0).sum(1))

    def agreement(self, matrix: Matrix) -> Floats:
        """For each draw, Pearson's r of the distances with the level."""
        return correlation(self.redrawn(self.sums(matrix)))[:, 0]


def means(moments: Floats) -> Floats:
    return ratio(moments[..., SUM], moments[..., COUNT])


def correlation(redrawn: Floats) -> Floats:
    """[draw, band]: Pearson's r of the values with the level, counted 0, 1, 2."""
    count, total, squares = np.moveaxis(redrawn, -1, 0)
    level = np.arange(3)[:, None]
    pairs, values, levels = count.sum(1), total.sum(1), (level * count).sum(1)
    spread = (pairs * squares.sum(1) - values**2) * (pairs * (level**2 * count).sum(1) - levels**2)
    varied = (count > 0).sum(1) > 1
    return ratio(pairs * (level * total).sum(1) - values * levels, np.sqrt(np.maximum(spread, 0)) * varied)


def numbered(labels: Sequence[Hashable]) -> Indices:
    """In the order of first appearance, with -1 for blanks."""
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(label, len(numbers)) if label else -1 for label in labels], np.intp)


@kernel
def _add_pairs(
    matrix: Matrix, band: Bands, family: Indices, genus: Indices, genera: Floats, families: Floats
) -> None:
    for a in range(len(family)):
        if family[a] < 0:
            continue
        for b in range(a):
            value, at = np.float64(matrix[a, b]), band[a, b] if len(band) else 0
            if family[b] < 0 or at < 0 or np.isnan(value):
                continue
            if genus[a] == genus[b]:
                genera[genus[a], at, COUNT] += 1
                genera[genus[a], at, SUM] += value
                genera[genus[a], at, SQUARES] += value * value
            else:
                families[family[a], family[b], at, COUNT] += 1
                families[family[a], family[b], at, SUM] += value
                families[family[a], family[b], at, SQUARES] += value * value
