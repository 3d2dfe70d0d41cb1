"""How often is the classifier right on this data, and do its probabilities mean what they say?"""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pandas as pd

from asjp_portal.findings.affiliation import SURE, Classifier
from asjp_portal.findings.affiliation_model import PRIOR
from asjp_portal.findings.affiliation_trials import HIDDEN, Hiding, trials
from asjp_portal.findings.checks import FEWEST_UNITS
from asjp_portal.findings.statistics import TooThin, estimate, generator, ratio, redraw_weights

# Languages tried with each kind of hiding.
MOST_TRIED = 256
_BINS = (0, 0.1, 0.3, 0.5, 0.7, SURE, 0.99, np.inf)


@dataclass(frozen=True)
class Accuracy:
    summary: pd.DataFrame
    calibration: pd.DataFrame
    languages: int
    families: int

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"classification": self.summary, "classification-calibration": self.calibration}


def accuracy(classifier: Classifier) -> Accuracy:
    known, hiding = classifier.known, Hiding(classifier.known)
    if not len(hiding.eligible("language")):
        raise TooThin("This needs a family with at least 2 languages.")
    tried = {hidden: hiding.spread(hiding.eligible(hidden), MOST_TRIED, generator()) for hidden in HIDDEN}
    results = pd.concat(
        trials(classifier, hiding, hidden, some) for hidden, some in tried.items() if len(some)
    )
    summary = pd.DataFrame([_summary(some) for _, some in results.groupby("hidden", sort=False)])
    return Accuracy(summary, calibration(results), len(known.lists), len(known.families))


def _summary(results: pd.DataFrame) -> dict[str, Any]:
    hidden, sure = results["hidden"].iloc[0], results["probability"] >= SURE
    return {
        "hidden": hidden,
        "languages": len(results),
        "families": results["family"].nunique(),
        # With the family hidden, the right answer is "none of these".
        **_share(
            results.assign(weight=1.0), "right", results["none_wins" if hidden == "family" else "right"]
        ),
        **_share(results.assign(weight=1.0), "sure", sure),
        "sure_and_wrong": int((sure & ~results["right"]).sum()),
    }


def calibration(results: pd.DataFrame) -> pd.DataFrame:
    """The kinds of trial weigh as the classifier expects to meet them."""
    weights = results["hidden"].map(PRIOR) / results.groupby("hidden")["hidden"].transform("size")
    results, rows = results.assign(weight=weights), []
    for low, high in pairwise(_BINS):
        if len(some := results[results["probability"].between(low, high, "left")]):
            stated = np.average(some["probability"], weights=some["weight"])
            row = {"from": low, "to": min(high, 1), "answers": len(some), "probability": stated}
            rows.append(row | _share(some, "right", some["right"]))
    return pd.DataFrame(rows)


def _share(results: pd.DataFrame, name: str, holds: "pd.Series[bool]") -> dict[str, float]:
    """With an interval from redrawn families. Redraws cannot vary where all answers are alike."""
    sums = (
        results.assign(held=results["weight"] * holds.to_numpy()).groupby("family")[["held", "weight"]].sum()
    )
    shares = estimate(name, ratio(*(redraw_weights(len(sums)) @ sums.to_numpy()).T))
    has_interval = len(sums) >= FEWEST_UNITS and holds.nunique() > 1
    return {key: float(value) if has_interval or key == name else np.nan for key, value in shares.items()}
