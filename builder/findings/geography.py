"""Question 4: how does similarity fall with distance, among relatives and among strangers?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from builder.findings.levels import COUNT, LEVELS, means
from builder.findings.sample import Sample
from builder.findings.statistics import TooThin, estimate

NEAR_KM, FAR_KM = 100, 3000
# Where each band begins.
BANDS_KM = (0, NEAR_KM, 200, 400, 700, 1200, 2000, FAR_KM)
FEWEST_PAIRS = 5


@dataclass(frozen=True)
class Geography:
    # A row for each level and band. Similarity is 100 * (1 - LDND).
    bands: pd.DataFrame
    # A row a level: the nearest band that has enough pairs against the farthest, in points and in items.
    excess: pd.DataFrame

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"geography": self.bands, "geography-excess": self.excess}


def geography(sample: Sample) -> Geography:
    sample.require_places()
    sample.require_families(1)
    band = np.full(sample.km.shape, -1, np.int8)
    for start in BANDS_KM:
        band += sample.km >= start
    moments = sample.levels.redrawn(sample.levels.sums(sample.ldnd, band, len(BANDS_KM)))
    similarity, pairs = 100 * (1 - means(moments)), moments[0, ..., COUNT].round().astype(int)
    ends = [*BANDS_KM[1:], np.nan]
    items = len(sample.analysis.selection.settings.items)
    bands, excess = [], []
    for level, name in enumerate(LEVELS):
        filled = np.flatnonzero(pairs[level] >= FEWEST_PAIRS)
        for at in filled:
            place = {"level": name, "from_km": BANDS_KM[at], "to_km": ends[at], "pairs": pairs[level, at]}
            bands.append(place | estimate("similarity", similarity[:, level, at]))
        if len(filled) > 1:
            points = similarity[:, level, filled[0]] - similarity[:, level, filled[-1]]
            span = {"level": name, "near_to_km": ends[filled[0]], "far_from_km": BANDS_KM[filled[-1]]}
            excess.append(span | estimate("points", points) | estimate("items", points * items / 100))
    if not excess:
        raise TooThin(f"This needs {FEWEST_PAIRS} or more pairs of languages at each of two distances.")
    return Geography(pd.DataFrame(bands).astype({"to_km": "Int64"}), pd.DataFrame(excess))
