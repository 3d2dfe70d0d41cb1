"""Small statistics that several questions share."""

from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from asjp_portal.runtime.arrays import Floats
from asjp_portal.runtime.errors import UserError

SEED = 2008
REDRAWS = 200
# Below this, nearly all of a redraw's weight would fall on one unit.
_LEAST_SHAPE = 0.2


class TooThin(UserError):
    """The data cannot answer a question. The message says what is missing."""


def generator() -> np.random.Generator:
    """A fresh one for each use, so that no result depends on which others were computed."""
    return np.random.default_rng(SEED)


def ratio(above: ArrayLike, below: ArrayLike) -> Floats:
    """NaN where `below` is not positive."""
    a, b = np.broadcast_arrays(np.asarray(above, np.float64), np.asarray(below, np.float64))
    return np.asarray(np.divide(a, b, out=np.full(a.shape, np.nan), where=b > 0))


@lru_cache(256)
def redraw_weights(units: int) -> Floats:
    """Row 0 weighs all units alike; the others are a Bayesian bootstrap, which never empties a sample.

    Its usual weights give intervals that are too narrow for few units. These vary more, by as much as gives
    a mean the width of Student's interval.
    """
    freedom = max(units - 1, 1)
    t_over_z = 1 + 1.21 / freedom + 1.44 / freedom**2
    shape = max((freedom / t_over_z**2 - 1) / (freedom + 1), _LEAST_SHAPE)
    weights = np.vstack([np.ones(units), generator().gamma(shape, size=(REDRAWS, units))])
    weights.flags.writeable = False
    return weights


def interval(draws: Floats) -> Floats:
    """The bounds of the middle 95% of the redraws, which are the rows after the first."""
    return np.asarray(np.quantile(draws[1:], [0.025, 0.975], axis=0, method="weibull"))


def estimate(name: str, draws: Floats) -> dict[str, Any]:
    """Table columns for the value in row 0, and for its interval."""
    low, high = interval(draws)
    return {name: draws[0], f"{name}_low": low, f"{name}_high": high}


def pearson(first: ArrayLike, second: ArrayLike) -> float:
    """Over the places where both have a value."""
    a, b = np.asarray(first, np.float64), np.asarray(second, np.float64)
    both = np.isfinite(a + b)
    if both.sum() < 3:
        return np.nan
    a, b = a[both] - a[both].mean(), b[both] - b[both].mean()
    return float(ratio((a * b).sum(), np.sqrt((a * a).sum() * (b * b).sum())))


def spearman(first: ArrayLike, second: ArrayLike) -> float:
    ranks = pd.DataFrame({"a": np.asarray(first), "b": np.asarray(second)}).dropna().rank()
    return pearson(ranks["a"], ranks["b"])


def q_values(p: Floats) -> Floats:
    """For each test the least false discovery rate at which it passes (Benjamini & Hochberg 1995)."""
    order = np.argsort(p, kind="stable")
    scaled = p[order] * len(p) / np.arange(1, len(p) + 1)
    q = np.empty(len(p))
    q[order] = np.minimum.accumulate(scaled[::-1])[::-1]
    return np.minimum(q, 1)
