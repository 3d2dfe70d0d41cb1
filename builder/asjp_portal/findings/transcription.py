"""Question 6: does ASJPcode lose what full IPA would show?"""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.findings.checks import FEWEST_UNITS, Check, check
from asjp_portal.findings.levels import Levels
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.statistics import TooThin, estimate, generator, ratio, redraw_weights
from asjp_portal.runtime.arrays import Floats, Indices, Matrix
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.support import inner_splits
from asjp_portal.wordlists.selection import select

FEWEST_LANGUAGES = 4
MOST_PAIRS_LISTED = 3000
_LIKE_DISTANCES = 0.9


@dataclass(frozen=True)
class Transcription:
    # One row: the correlation of the matrices, and how many inner branches the trees share.
    summary: pd.DataFrame
    # Both distances, for all pairs or a random choice of them.
    pairs: pd.DataFrame
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"transcription": self.summary, "transcription-pairs": self.pairs}


def transcription(sample: Sample) -> Transcription:
    selection = sample.analysis.selection
    words = selection.wordlists.words
    not_ipa = words["list"][words["ipa"] == ""]
    lists = np.setdiff1d(sample.lists, not_ipa)
    if len(lists) < FEWEST_LANGUAGES:
        raise TooThin(
            f"This needs at least {FEWEST_LANGUAGES} languages written in IPA, and the data has"
            f" {len(lists) or 'none'}. Build the site from a CLDF word list or a table in IPA to see it."
        )
    in_ipa = replace(selection.wordlists, words=words[words["list"].isin(lists)])
    asjp, ipa = (
        distance_matrices(
            select(in_ipa, selection.settings.but(transcription=each, tone="drop")), lists, quiet=True
        )[0]
        for each in ("asjp", "ipa")
    )
    known = np.tril(np.isfinite(asjp + ipa), -1)
    unit_name, unit = _units(Levels.of(sample.classification, lists))
    r = _weighted_correlation(asjp, ipa, known, redraw_weights(unit.max() + 1)[:, unit])
    first, second = (
        inner_splits(neighbour_joining(matrix + 0 * other)) for matrix, other in ((asjp, ipa), (ipa, asjp))
    )
    if np.isnan(r[0]) or not first:
        raise TooThin(f"This needs {FEWEST_LANGUAGES} different lists in IPA that have items in common.")
    summary = {
        "languages": len(lists),
        **estimate("r", r),
        "resampled": unit_name,
        "mean_asjpcode": asjp[known].mean(dtype=np.float64),
        "mean_ipa": ipa[known].mean(dtype=np.float64),
        "branches": len(first),
        "shared_branches": len(first & second),
    }
    a, b = np.divmod(np.sort(generator().permutation(np.flatnonzero(known))[:MOST_PAIRS_LISTED]), len(lists))
    pairs = {"list_a": selection.ids(lists[b]), "list_b": selection.ids(lists[a])}
    return Transcription(
        pd.DataFrame([summary]),
        pd.DataFrame(pairs).assign(asjpcode=asjp[a, b], ipa=ipa[a, b]),
        [check("like_distances", r, "above", _LIKE_DISTANCES, units=unit.max() + 1)],
    )


def _units(levels: Levels) -> tuple[str, Indices]:
    """The largest groups that are numerous enough to resample. IPA data is often of one family."""
    for name, unit in ("families", levels.family), ("genera", levels.genus):
        if unit.min() >= 0 and unit.max() + 1 >= FEWEST_UNITS:
            return name, unit
    return "languages", np.arange(len(levels.family))


def _weighted_correlation(first: Matrix, second: Matrix, known: np.ndarray, weights: Floats) -> Floats:
    x, y = (np.where(known, each, 0).astype(np.float64) for each in (first, second))
    n, sx, sy, sxx, syy, sxy = (
        (weights @ each * weights).sum(1) for each in (known, x, y, x * x, y * y, x * y)
    )
    return ratio(n * sxy - sx * sy, np.sqrt(np.maximum((n * sxx - sx**2) * (n * syy - sy**2), 0)))
