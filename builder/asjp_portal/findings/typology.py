"""Question 5: does grammar add to what the words say?"""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from asjp_portal.distances import typological
from asjp_portal.distances.typological import FEWEST_SHARED, TYPOLOGY_WEIGHT, feature_distances
from asjp_portal.findings.checks import R_MARGIN, Check, check
from asjp_portal.findings.combined import Combined
from asjp_portal.findings.levels import Levels
from asjp_portal.findings.statistics import TooThin, estimate

_MANY_FEATURES = 100
ATTESTED_STEPS = (FEWEST_SHARED, 20, 40, 60, 80, _MANY_FEATURES, 120)
WEIGHTS = [step / 20 for step in range(21)]


@dataclass(frozen=True)
class TypologyFinding:
    features: pd.DataFrame
    # Words against all features, on the languages that attest at least so many features.
    attested: pd.DataFrame
    # A row a weight of the stable features. `gain` is over the words alone, within each draw.
    weights: pd.DataFrame
    languages: int
    scale: float
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {
            "feature-stability": self.features,
            "typology-attested": self.attested,
            "typology-weights": self.weights,
        }


def typology(measures: Combined) -> TypologyFinding:
    sample, lists = measures.sample, measures.languages
    sample.require_families(1)
    levels = Levels.of(sample.classification, lists)
    ldnd = sample.analysis.ldnd[np.ix_(lists, lists)]
    distance = feature_distances(measures.stable_values(lists)).distance
    scaled, unscaled = (
        np.array([levels.agreement(typological.combined(ldnd, distance, scale, each)) for each in WEIGHTS]).T
        for scale in (measures.scale, 1)
    )
    if np.isnan(scaled[0]).all():
        raise TooThin("This needs related and unrelated languages that have both words and features.")
    weights = {
        "weight": WEIGHTS,
        **estimate("r", scaled),
        **estimate("gain", scaled - scaled[:, :1]),
        "r_unscaled": unscaled[0],
    }
    at, units = WEIGHTS.index(TYPOLOGY_WEIGHT), levels.families_with_pairs
    attested, features_alone = _by_attested(measures)
    checks = [
        check("features_help", scaled[:, at] - scaled[:, 0], "above", 0, units=units),
        check("near_best", np.delete(scaled, at, axis=1) - scaled[:, [at]], "below", R_MARGIN, units=units),
        *features_alone,
    ]
    return TypologyFinding(
        measures.features, attested, pd.DataFrame(weights), len(lists), measures.scale, checks
    )


def _by_attested(measures: Combined) -> tuple[pd.DataFrame, list[Check]]:
    sample, rows, checks = measures.sample, [], []
    values = measures.values(sample.lists)
    for least in ATTESTED_STEPS:
        kept = np.flatnonzero((values >= 0).sum(1) >= least)
        levels, distance = sample.levels.among(kept), feature_distances(values[kept]).distance
        ldnd = sample.ldnd[np.ix_(kept, kept)]
        # Adding zero times the other matrix blanks the same pairs in both.
        words, features = levels.agreement(ldnd + 0 * distance), levels.agreement(distance + 0 * ldnd)
        if np.isfinite(words[0]):
            estimates = estimate("words", words) | estimate("features", features)
            rows.append(
                {"least_features": least, "languages": len(kept)}
                | estimates
                | estimate("gap", features - words)
            )
            if least == _MANY_FEATURES:
                about, units = {"features": least, "languages": len(kept)}, levels.families_with_pairs
                checks.append(
                    check("equals_words", features - words, "above", -R_MARGIN, units=units, **about)
                )
    return pd.DataFrame(rows), checks
