"""How much a pair's LDND owes to the choice of lists, and to the choice of items."""

from collections import defaultdict
from functools import cache

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.item_scores import item_ldn, square, words_of
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.memory import require_memory
from asjp_portal.wordlists.selection import Selection

RESAMPLINGS = 2000
_RANKS = [round(share * RESAMPLINGS) for share in (0.025, 0.975)]
_PAIRS_A_STEP = 2048
# The generator of the compare page (Park and Miller's), so that both give the same interval.
_MULTIPLIER, _MODULUS = 48271, 2**31 - 1


def range_over_lists(selection: Selection, lists: Indices) -> tuple[Matrix, Matrix]:
    """The least and the greatest LDND between any lists with enough items of each two lists' languages."""
    of_language = defaultdict(list)
    for index in np.flatnonzero(selection.attested >= selection.settings.min_items).tolist():
        if selection.kinds[index] != "proto-language":
            of_language[selection.languages[index]].append(index)
    rivals = [[index, *of_language[selection.languages[index]]] for index in lists.tolist()]
    everyone = np.unique(np.concatenate(rivals))
    [ldnd] = distance_matrices(selection, everyone, quiet=True)
    places = [np.searchsorted(everyone, each) for each in rivals]

    def extreme(which: np.ufunc) -> Matrix:
        to_lists = np.array([which.reduce(ldnd[own]) for own in places])
        return np.array([which.reduce(to_lists[:, own], axis=1) for own in places])

    return extreme(np.fmin), extreme(np.fmax)


def interval_over_items(selection: Selection, lists: Indices, chance: Matrix) -> tuple[Matrix, Matrix]:
    """The middle 95% of LDND when the shared items are drawn with replacement, and `chance` stays."""
    require_memory(len(lists), len(selection.items))
    scores = item_ldn(words_of(selection, lists)).T
    shared = np.isfinite(scores).sum(1)
    limits = np.full((2, len(scores)), np.nan, np.float32)
    steps = [
        (count, pairs[first : first + _PAIRS_A_STEP])
        for count in np.unique(shared[shared > 0]).tolist()
        for pairs in [np.flatnonzero(shared == count)]
        for first in range(0, len(pairs), _PAIRS_A_STEP)
    ]
    is_long = len(scores) > 50 * _PAIRS_A_STEP
    for count, pairs in progress.track(steps, "Redrawing items", len(steps)) if is_long else steps:
        some = scores[pairs]
        limits[:, pairs] = mean_limits(some[np.isfinite(some)].reshape(-1, count)).T
    # A list's chance to itself is 0, and its interval stays 0 to 0.
    divisor = chance + np.eye(len(lists), dtype=np.float32)
    return square(limits[0]) / divisor, square(limits[1]) / divisor


def mean_limits(scores: NDArray[np.floating]) -> NDArray[np.float64]:
    """For each row, the bootstrap interval of its mean."""
    means = scores @ _draws(scores.shape[1])
    means.sort(axis=1)
    return means[:, _RANKS]


@cache
def _draws(items: int) -> NDArray[np.float64]:
    """Each item's weight in each resampling."""
    states, factor = np.array([_MULTIPLIER], np.int64), _MULTIPLIER
    while len(states) < items * RESAMPLINGS:
        states, factor = np.append(states, states * factor % _MODULUS), factor * factor % _MODULUS
    drawn = (states[: items * RESAMPLINGS] / _MODULUS * items).astype(np.intp)
    cells = drawn * RESAMPLINGS + np.arange(len(drawn)) // items
    return np.bincount(cells, minlength=items * RESAMPLINGS).reshape(items, RESAMPLINGS) / items
