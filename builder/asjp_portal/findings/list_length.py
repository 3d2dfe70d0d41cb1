"""Question 2: how many items does a list need?"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from asjp_portal.distances.item_scores import ItemDistances, words_of
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.findings.checks import R_MARGIN, Check, check
from asjp_portal.findings.levels import Levels, correlation
from asjp_portal.findings.long_lists import LongLists
from asjp_portal.findings.stability import stability_index
from asjp_portal.findings.statistics import TooThin, estimate, generator
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import in_threads

RANDOM_ORDERS = 10
PAPER_LENGTH = 40
_SHORTEST = 5
_POINTS = 20
# Bounds the memory for a half's matrices, of which there is one an item.
_MOST_CELLS = 80_000_000


@dataclass(frozen=True)
class ListLength:
    # A row a length. `gain` is r minus the r at the reference length, within each draw.
    curve: pd.DataFrame
    languages: int
    reference: int
    checks: list[Check]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"list-length": self.curve}


@dataclass(frozen=True)
class _Half:
    levels: Levels
    # [item, language, language], zero where `shared` is false.
    ldn: np.ndarray
    shared: np.ndarray
    chance: np.ndarray
    ranking: Indices

    def moments(self, order: Indices, lengths: list[int]) -> Floats:
        """[draw, level, length, moment] as the items are added in the given order."""
        total, count = np.zeros(self.chance.shape, np.float32), np.zeros(self.chance.shape, np.uint16)
        found = []
        for length, position in enumerate(order, 1):
            total += self.ldn[position]
            count += self.shared[position]
            if length in lengths:
                with np.errstate(invalid="ignore", divide="ignore"):
                    found.append(self.levels.redrawn(self.levels.sums(total / (count * self.chance))))
        return np.concatenate(found, axis=2)


def list_length(long: LongLists) -> ListLength:
    long.sample.require_families(4)
    items = long.distances.items
    step = _SHORTEST * -(-len(items) // (_SHORTEST * _POINTS))
    reference = min(PAPER_LENGTH, len(items))
    lengths = sorted({*range(_SHORTEST, len(items), step), reference, len(items)})
    halves = [_half(long, rows) for rows in _split_by_family(long.sample.levels, len(items))]
    rng = generator()
    shuffles = [rng.permutation(len(items)) for _ in range(RANDOM_ORDERS)]

    def score(orders: list[Indices]) -> Floats:
        both = [correlation(half.moments(order, lengths)) for half, order in zip(halves, orders, strict=True)]
        return np.asarray(np.mean(both, axis=0))

    crossed = [halves[1].ranking, halves[0].ranking]
    stable, *random = in_threads(score, [crossed, *([order, order] for order in shuffles)])
    if np.isnan(stable[0]).all():
        raise TooThin("This needs related and unrelated languages in each half of the families.")
    gain = stable - stable[:, [lengths.index(reference)]]
    as_observed = np.array(random)[:, 0]
    curve = {
        "items": lengths,
        **estimate("r", stable),
        **estimate("gain", gain),
        "random_mean": as_observed.mean(0),
        "random_least": as_observed.min(0),
        "random_most": as_observed.max(0),
    }
    over_random = (stable - np.mean(random, axis=0))[:, lengths.index(reference)]
    units = sum(half.levels.families_with_pairs for half in halves)
    checks = list(_checks(np.array(lengths), gain, over_random, units))
    return ListLength(pd.DataFrame(curve), sum(len(half.chance) for half in halves), reference, checks)


def _checks(lengths: Indices, gain: Floats, over_random: Floats, units: int) -> Iterator[Check]:
    shorter, longer = gain[:, lengths < PAPER_LENGTH], gain[:, lengths > PAPER_LENGTH]
    if PAPER_LENGTH in lengths:
        yield check("beats_shorter", shorter, "below", 0, units=units, length=PAPER_LENGTH)
    if longer.size:
        yield check("beats_random", over_random, "above", 0, units=units, length=PAPER_LENGTH)
        yield check("longer_no_better", longer, "below", R_MARGIN, units=units, length=PAPER_LENGTH)


def _split_by_family(levels: Levels, items: int) -> list[Indices]:
    """Each family, largest first, goes to the half that has fewer languages so far."""
    halves: list[list[int]] = [[], []]
    for family in np.argsort(-np.bincount(levels.family[levels.family >= 0]), kind="stable"):
        min(halves, key=len).extend(np.flatnonzero(levels.family == family))
    most = int((_MOST_CELLS / items) ** 0.5)
    return [np.sort(generator().permutation(half)[:most]) for half in halves]


def _half(long: LongLists, rows: Indices) -> _Half:
    lists, levels = long.sample.lists[rows], long.sample.levels.among(rows)
    distances, items = ItemDistances(words_of(long.selection, lists)), long.distances.items
    ldn = np.full((len(items), len(rows), len(rows)), np.nan, np.float32)
    for position, item in enumerate(distances.items):
        ldn[items.index(item)] = distances.matrix(position)
    stability = np.array([stability_index(levels, matrix)[0] for matrix in ldn])
    if np.isnan(stability).all():
        raise TooThin(
            "This needs enough genera of two or more languages to rank the items on half the families."
        )
    shared = np.isfinite(ldn)
    ldn[~shared] = 0
    [chance] = distance_matrices(long.selection, lists, ["chance"], quiet=True)
    return _Half(levels, ldn, shared, chance, np.argsort(-stability, kind="stable"))
