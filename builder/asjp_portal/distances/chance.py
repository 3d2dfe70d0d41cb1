"""How close the nearest of many unrelated languages comes by chance. chance.js repeats this."""

import math

import numpy as np

from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.wordlists.selection import Selection

# Over the nearest of N strangers, (1 - LDND) * sqrt(shared items) passes ONE_STRANGER + GROWTH * ln N one
# time in twenty. Fitted on the families A to M of ASJP v20, for 1 to 3,000 strangers and 14 to 40 items.
ONE_STRANGER, GROWTH = 0.25, 0.064
# More items do not wear down what is alike all over the world, such as words for "mother".
MOST_ITEMS = 40


def luck_among(selection: Selection, candidates: Indices) -> float:
    """A language's lists are too much alike to count as more than one try."""
    languages = len({selection.languages[index] for index in candidates.tolist()})
    return ONE_STRANGER + GROWTH * math.log(max(languages, 1))


def chance_level(luck: float, shared_items: Indices) -> Floats:
    """An LDND from here up is no closer than the nearest stranger might be."""
    return np.asarray(1 - luck / np.sqrt(np.minimum(np.maximum(shared_items, 1), MOST_ITEMS)))
