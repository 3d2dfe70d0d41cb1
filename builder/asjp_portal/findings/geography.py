"""Question 4: how does similarity fall with distance, among relatives and among strangers?"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.findings.checks import Check, check
from asjp_portal.findings.levels import COUNT, GENUS, LEVELS, UNRELATED, means
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.statistics import TooThin, estimate
from asjp_portal.runtime.arrays import Floats

NEAR_KM, FAR_KM = 100, 3000
# Where each band begins.
BANDS_KM = (0, NEAR_KM, 200, 400, 700, 1200, 2000, FAR_KM)
FEWEST_PAIRS = 5
_MOST_BORROWED_SHARE = 2 / 40


class _Fall(NamedTuple):
    """Similarity in the nearest band minus that in the farthest."""

    points: Floats
    # In the band that has fewer.
    families: int


@dataclass(frozen=True)
class Geography:
    # A row for each level and band. Similarity is 100 * (1 - LDND).
    bands: pd.DataFrame
    # A row a level: the nearest band that has enough pairs against the farthest, in points and in items.
    excess: pd.DataFrame
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"geography": self.bands, "geography-excess": self.excess}


def geography(sample: Sample) -> Geography:
    sample.require_places()
    sample.require_families(1)
    band = np.full(sample.km.shape, -1, np.int8)
    for start in BANDS_KM:
        band += sample.km >= start
    sums = sample.levels.sums(sample.ldnd, band, len(BANDS_KM))
    moments, families = sample.levels.redrawn(sums), sample.levels.families_in(sums)
    similarity, pairs = 100 * (1 - means(moments)), moments[0, ..., COUNT].round().astype(int)
    ends = [*BANDS_KM[1:], np.nan]
    items = len(sample.analysis.selection.items)
    bands, excess, falls = [], [], {}
    for level, name in enumerate(LEVELS):
        filled = np.flatnonzero(pairs[level] >= FEWEST_PAIRS)
        for at in filled:
            place = {"level": name, "from_km": BANDS_KM[at], "to_km": ends[at], "pairs": pairs[level, at]}
            bands.append(place | estimate("similarity", similarity[:, level, at]))
        if len(filled) > 1:
            points = similarity[:, level, filled[0]] - similarity[:, level, filled[-1]]
            falls[level] = _Fall(points, families[level, filled[[0, -1]]].min())
            span = {"level": name, "near_to_km": ends[filled[0]], "far_from_km": BANDS_KM[filled[-1]]}
            excess.append(span | estimate("points", points) | estimate("items", points * items / 100))
    if not excess:
        raise TooThin(f"This needs {FEWEST_PAIRS} or more pairs of languages at each of two distances.")
    table = pd.DataFrame(bands).astype({"to_km": "Int64"})
    return Geography(table, pd.DataFrame(excess), list(_checks(falls, items)))


def _checks(falls: dict[int, _Fall], items: int) -> Iterator[Check]:
    for level, fall in falls.items():
        yield check("falls", fall.points, "above", 0, units=fall.families, level=LEVELS[level])
    genus, strangers = falls.get(GENUS), falls.get(UNRELATED)
    if genus and strangers:
        units = min(genus.families, strangers.families)
        yield check("faster_among_relatives", genus.points - strangers.points, "above", 0, units=units)
    if strangers:
        borrowed, most = strangers.points * items / 100, _MOST_BORROWED_SHARE * items
        yield check("few_borrowed", borrowed, "below", most, units=strangers.families, compared=items)
