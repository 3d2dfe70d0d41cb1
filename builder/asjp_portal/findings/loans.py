"""Question 7: which words have neighbours borrowed from each other?"""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels.lexicon import Ints
from asjp_portal.distances.nearest import nearest
from asjp_portal.findings.copies import Copy
from asjp_portal.findings.levels import numbered
from asjp_portal.findings.resemblance import LogOdds, WordTable
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.statistics import TooThin, estimate, generator, q_values, ratio
from asjp_portal.runtime.arrays import Floats, Indices, Matrix

FALSE_DISCOVERY_RATE = 0.05
NEAR_KM, FAR_KM = 1000, 3000
STRANGERS = 15
FEWEST_FAR_PAIRS = 100
_FAR_PAIRS = 150_000
_WITNESSES, _FEWEST_WITNESSES = 30, 2
# A relative supports a word if its own scores this much against it: odds of about 20 to 1.
_SUPPORTING_SCORE = 3.0
SUPPORT_LEAD = 0.25
# Directions are given only if so many can be held against the data's loan marks, and so large a share agrees.
FEWEST_CHECKS, LEAST_AGREEMENT = 30, 0.9
# Scores are tallied in steps of a quarter, from 0.
_STEPS_A_UNIT, _STEPS = 4, 120

ListPairs = tuple[Indices, Indices]


class DirectionCheck(NamedTuple):
    """Of the suggested directions, those with a marked word, and those where only the recipient's is."""

    checked: int
    agreeing: int

    @property
    def passes(self) -> bool:
        return self.checked >= FEWEST_CHECKS and self.agreeing >= LEAST_AGREEMENT * self.checked


@dataclass(frozen=True)
class Loans:
    # A row a pair of words. Where the direction is known, the donor is the first of the two lists.
    candidates: pd.DataFrame
    # For each candidate its two lists, as indices.
    lists: Indices
    # How often words reach each score, among unrelated neighbours and by chance.
    calibration: pd.DataFrame
    languages: int
    pairs: int
    tests: int
    # Words that the data marks as loans: in the sample, with a neighbour to test, and found.
    marked: int
    marked_tested: int
    marked_found: int
    direction: DirectionCheck
    # Pairs of lists that were not searched, as one may be a copy of the other.
    copies: list[Copy]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"loans": self.candidates, "loans-calibration": self.calibration}

    @cached_property
    def by_list(self) -> dict[int, list[dict[str, Any]]]:
        """For each list, the strongest candidate of each item."""
        found: dict[int, dict[int, dict[str, Any]]] = {}
        for (a, b), row in zip(self.lists.tolist(), self.candidates.to_dict("records"), strict=True):
            for own, other, sides, role in (a, b, "ab", "by"), (b, a, "ba", "from"):
                found.setdefault(own, {}).setdefault(
                    row["item"],
                    {
                        "gloss": row["gloss"],
                        "word": row[f"word_{sides[0]}"],
                        "other_word": row[f"word_{sides[1]}"],
                        "other": other,
                        "role": role if row["a_is_donor"] else "",
                    },
                )
        return {index: list(items.values()) for index, items in found.items()}


def loans(sample: Sample) -> Loans:
    sample.require_places()
    sample.require_families(2)
    selection = sample.analysis.selection
    with_loans = selection.wordlists.words["rank"].to_numpy() < selection.settings.synonyms
    table = WordTable(replace(selection, counted=with_loans).words_of(sample.lists), len(sample.lists))
    classified = sample.levels.family >= 0
    unrelated = ~sample.related & classified & classified[:, None]
    copies = []
    for copy in sample.copies:
        rows = np.flatnonzero(np.isin(sample.lists, copy[:2]))
        if len(rows) == 2 and unrelated[rows[0], rows[1]]:
            unrelated[np.ix_(rows, rows)] = False
            copies.append(copy)
    pairs = _neighbours(sample.km, unrelated, STRANGERS)
    if not len(pairs[0]):
        raise TooThin(f"This needs unrelated languages within {NEAR_KM:,} km of each other.")
    chance = _chance(table, pairs, _far_pairs(sample.km, unrelated))

    scores = table.scores(*pairs)
    found = _discoveries(sample, table, chance, pairs, scores)
    found = found.sort_values("score", ascending=False, kind="stable", ignore_index=True)
    from_marked, to_marked = (
        table.marked[found[side]] & found["a_is_donor"] for side in ("word_a", "word_b")
    )
    direction = DirectionCheck(int((from_marked | to_marked).sum()), int((to_marked & ~from_marked).sum()))
    found["a_is_donor"] &= ~from_marked & direction.passes

    tested = np.zeros(table.cells.shape[:2], bool)
    pair, item = np.nonzero(np.isfinite(scores))
    tested[pairs[0][pair], item] = tested[pairs[1][pair], item] = True
    return Loans(
        candidates=_described(sample, table, found),
        lists=sample.lists[found[["a", "b"]].to_numpy()],
        calibration=_calibration(sample, chance, pairs, scores),
        languages=len(sample.lists),
        pairs=len(scores),
        tests=len(pair),
        marked=int(table.marked.sum()),
        marked_tested=int(table.marked[table.cells[tested][table.cells[tested] >= 0]].sum()),
        marked_found=int(table.marked[np.unique(found[["word_a", "word_b"]])].sum()),
        direction=direction,
        copies=copies,
    )


def _neighbours(km: Matrix, allowed: NDArray[np.bool_], count: int) -> ListPairs:
    """Each language with its nearest allowed ones, every pair once."""
    own = np.arange(len(km))
    found = nearest(np.where(allowed & (km <= NEAR_KM), km, np.float32(np.nan)), own, own, own, count)
    pairs = np.unique(np.sort([np.nonzero(found >= 0)[0], found[found >= 0]], axis=0), axis=1)
    return pairs[0].copy(), pairs[1].copy()


def _far_pairs(km: Matrix, unrelated: NDArray[np.bool_]) -> ListPairs:
    cells = np.flatnonzero(np.tril(unrelated & (km > FAR_KM)))
    if len(cells) < FEWEST_FAR_PAIRS:
        raise TooThin(
            f"Measuring chance needs {FEWEST_FAR_PAIRS} pairs of unrelated languages more than {FAR_KM:,} km"
            f" apart, and the data has {len(cells)}."
        )
    return np.divmod(generator().choice(cells, min(len(cells), _FAR_PAIRS), replace=False), len(km))


def _step(scores: LogOdds) -> Indices:
    return np.asarray(np.clip(np.floor(scores * _STEPS_A_UNIT) + 1, 0, _STEPS - 1), np.intp)


def _reaching(scores: LogOdds, groups: Indices | None = None) -> Indices:
    """[item or group of the pair, step]: how many scores reach the step. All reach step 0."""
    pair, item = np.nonzero(np.isfinite(scores))
    row, rows = (item, scores.shape[1]) if groups is None else (groups[pair], groups.max() + 1)
    counts = np.bincount(row * _STEPS + _step(scores[pair, item]), minlength=rows * _STEPS)
    return np.cumsum(counts.reshape(rows, _STEPS)[:, ::-1], axis=1)[:, ::-1]


def _chance(table: WordTable, near: ListPairs, far: ListPairs) -> Floats:
    """[item, step]: how often an item's words reach a score without contact."""
    rng = generator()
    few = far[0][: len(far[0]) // 2], far[1][: len(far[0]) // 2]
    near_other, far_other = (
        _reaching(table.scores(*pairs, rng.integers(1, 1 << 30, len(pairs[0])))).sum(0) + 1
        for pairs in (near, few)
    )
    by_item = _reaching(table.scores(*far))
    # Neighbours share sounds, which makes even their words for different things more alike.
    floor = near_other / near_other[0]
    areal = np.maximum(1, floor / (far_other / far_other[0]))
    rate = np.fmax(ratio(by_item, by_item[:, :1]) * areal, floor)
    return np.minimum.accumulate(np.minimum(rate, 1), axis=1)


def _discoveries(
    sample: Sample, table: WordTable, chance: Floats, pairs: ListPairs, scores: LogOdds
) -> pd.DataFrame:
    pair, item = np.nonzero(np.isfinite(scores))
    q = q_values(chance[item, _step(scores[pair, item])])
    passed = np.flatnonzero(q <= FALSE_DISCOVERY_RATE)
    a, b, item = pairs[0][pair[passed]], pairs[1][pair[passed]], item[passed]
    word_a, word_b, score = table.best_pair(table.cells[a, item], table.cells[b, item])
    witnesses = _witnesses(sample.levels.family, sample.levels.genus)
    support_a, support_b = (
        _support(table, witnesses[own], item, word) for own, word in ((a, word_a), (b, word_b))
    )
    directed = abs(support_a - support_b) >= np.maximum(SUPPORT_LEAD, np.fmin(support_a, support_b))
    columns = {"position": item, "score": score, "q": q[passed], "a_is_donor": directed}
    swap = directed & (support_b > support_a)
    for name, first, second in ("", a, b), ("word_", word_a, word_b), ("support_", support_a, support_b):
        columns |= {f"{name}a": np.where(swap, second, first), f"{name}b": np.where(swap, first, second)}
    return pd.DataFrame(columns)


def _witnesses(group: Indices, genus: Indices) -> Indices:
    """For each language some others of its group, spread over the genera, padded with -1."""
    found = np.full((len(group), _WITNESSES), -1)
    for number in range(group.max() + 1):
        members = np.flatnonzero(group == number)
        members = members[np.argsort(genus[members], kind="stable")]
        chosen = members[np.unique(np.linspace(0, len(members) - 1, _WITNESSES).round().astype(int))]
        found[members, : len(chosen)] = np.where(members[:, None] == chosen, -1, chosen)
    return found


def _support(table: WordTable, witnesses: Indices, item: Indices, word: Ints) -> Floats:
    """The share of each word's witnesses that have a word like it for the same item."""
    theirs = np.where(witnesses[..., None] >= 0, table.cells[witnesses, item[:, None]], np.int32(-1))
    *_, scores = table.best_pair(np.repeat(word, _WITNESSES)[:, None], theirs.reshape(-1, theirs.shape[2]))
    scores = scores.reshape(-1, _WITNESSES)
    heard = np.isfinite(scores).sum(1)
    return ratio((scores >= _SUPPORTING_SCORE).sum(1), heard * (heard >= _FEWEST_WITNESSES))


def _described(sample: Sample, table: WordTable, found: pd.DataFrame) -> pd.DataFrame:
    selection, items = sample.analysis.selection, [table.items[position] for position in found["position"]]
    columns: dict[str, Any] = {"item": items, "gloss": [selection.wordlists.glosses[item] for item in items]}
    for side in "ab":
        columns |= {
            f"list_{side}": selection.ids(sample.lists[found[side]]),
            f"word_{side}": [table.forms[word] for word in found[f"word_{side}"]],
            f"support_{side}": found[f"support_{side}"],
            f"marked_{side}": table.marked[found[f"word_{side}"]],
        }
    columns["km"] = sample.km[found["a"], found["b"]].round().astype(int)
    # No relatives are searched, but the column is part of the download's format.
    return pd.DataFrame(columns).join(found.assign(related=False)[["a_is_donor", "related", "score", "q"]])


def _calibration(sample: Sample, chance: Floats, pairs: ListPairs, scores: LogOdds) -> pd.DataFrame:
    first, second = np.sort([sample.levels.family[side] for side in pairs], axis=0)
    contact = numbered(list(zip(first.tolist(), second.tolist(), strict=True)))
    example = np.unique(contact, return_index=True)[1]
    weights = (
        sample.levels.family_weights[:, first[example]] * sample.levels.family_weights[:, second[example]]
    )
    reaching, tests = weights @ _reaching(scores, contact), np.isfinite(scores).sum(0)
    steps = np.arange(1, _STEPS * 2 // 3, _STEPS_A_UNIT)
    table = {
        "score": (steps - 1) // _STEPS_A_UNIT,
        **estimate("per_million", 1e6 * ratio(reaching[:, steps], reaching[:, :1])),
        "chance_per_million": 1e6 * (tests @ chance)[steps] / tests.sum(),
    }
    return pd.DataFrame(table)
