"""The one rule by which a claim holds, fails or stays open."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import numpy as np

from asjp_portal.findings.statistics import interval
from asjp_portal.runtime.arrays import Floats

# With fewer groups the intervals are far too narrow, and with one they have no width at all.
FEWEST_UNITS = 10
# A classification whose r is within this of another's counts as equally good.
R_MARGIN = 0.01


class Check(NamedTuple):
    """One claim held against the data. The templates have its sentences, under `key`."""

    key: str
    holds: bool | None
    value: float
    # The 95% interval, or NaN if there are too few groups to redraw.
    low: float
    high: float
    threshold: float
    # What else the sentences name.
    about: Mapping[str, str | float]


def check(
    key: str,
    draws: Floats,
    side: Literal["above", "below"],
    threshold: float,
    *,
    units: int,
    **about: str | float,
) -> Check:
    """The claim holds if the whole interval is on its `side`, and fails if it is all on the other.

    Row 0 of `draws` is the data, and the others are redraws of so many `units`. With several columns the
    claim is about the largest, which lies between their highest lower and highest upper bound.
    """
    value = float(np.max(draws[0]))
    low, high = (float(np.max(each)) if units >= FEWEST_UNITS else np.nan for each in interval(draws))
    found = "above" if low > threshold else "below" if high < threshold else None
    return Check(key, found == side if found else None, value, low, high, threshold, about)
