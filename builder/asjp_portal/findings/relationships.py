"""Question 8: are some families more alike than a permutation of meanings allows?"""

from collections import Counter
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels import lexicon
from asjp_portal.distances.kernels.levenshtein import LDN_UNIT, add_ldn_sums
from asjp_portal.findings.copies import Copy
from asjp_portal.findings.levels import Levels, numbered
from asjp_portal.findings.resemblance import WordTable
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.statistics import SEED, TooThin, q_values, ratio
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.lanes import LANES
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.sounds.segments import Column
from asjp_portal.wordlists.classification import Group

FALSE_DISCOVERY_RATE = 0.05
# More than the world has. Beyond it the least p that permuting can give hardly passes, at a great cost.
MOST_FAMILIES = 600
LISTS_A_FAMILY = 6
FEWEST_ITEMS = 15
# Permuting stops once so many permutations have matched the data (Besag & Clifford 1991).
ENOUGH_MATCHES = 10
MOST_PERMUTATIONS = 200_000
# With fewer families, what all of them share cannot be told from a link between two.
FEWEST_FOR_BASELINE = 10
_BASELINE_FAMILIES = 40
_WORDS_SHOWN = 5
# What may explain a pair's likeness. The first that applies is the pair's kind.
KINDS = ("copied", "accepted", "contact", "unexplained")
CONTACT_KM = 1000


class Tally(NamedTuple):
    """Of the pairs of one kind."""

    tested: int
    passed: int
    # How many would pass if none were alike.
    by_chance: float


@dataclass(frozen=True)
class Relationships:
    # A row for each pair that passes, the strongest first.
    links: pd.DataFrame
    groups: list[tuple[Group, Group]]
    # The z scores of all pairs tested, in bins, beside those of one permutation of each.
    spread: pd.DataFrame
    families: int
    tests: int
    kinds: dict[str, Tally]
    # Among the lists that stand for the families.
    copies: list[Copy]

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        return {"relationships": self.links, "relationships-spread": self.spread}


class _FamilyWords:
    """Each family's words for one item count as one list, so that a family fills one block of lanes."""

    def __init__(self, words: pd.DataFrame, family: Indices, compared: Column) -> None:
        commonest = words["item"].value_counts(sort=False).sort_values(ascending=False, kind="stable")
        self.items: list[int] = sorted(commonest.index[:LANES])
        words = words[words["item"].isin(self.items)]
        lane = family[words["list"]] * LANES + np.searchsorted(self.items, words["item"])
        self._counts = np.bincount(lane, minlength=(family.max() + 1) * LANES).reshape(-1, LANES)
        pooled = words.assign(list=lane, item=0).sort_values("list", kind="stable")
        self._spellings, entries = lexicon.encode(pooled, compared)
        # Dividing by the counts afterwards lets the kernel sum in whole numbers.
        self._entries = entries._replace(synonyms=np.ones_like(entries.synonyms))
        self._tries = lexicon.tries(self._spellings, self._entries, self._entries.item)

    def similarities(self, family: int) -> Floats:
        """[earlier family, its item, this family's item]: mean 1 - LDN, blank for items not shared."""
        sums, size = np.zeros((family * LANES, LANES)), len(self.items)
        block = self._entries.of_lists(family * LANES, (family + 1) * LANES)
        add_ldn_sums(self._spellings, block, self._tries, 0, sums)
        theirs, own = self._counts[:family, :size], self._counts[family, :size]
        pairings = theirs[..., None] * own
        similarity = 1 - ratio(sums.reshape(family, LANES, LANES)[:, :size, :size], LDN_UNIT * pairings)
        shared = (theirs > 0) & (own > 0)
        similarity[~(shared[:, :, None] & shared[:, None, :])] = np.nan
        return similarity

    def baseline(self) -> Floats:
        """How much more alike each item is all over the world, by sound symbolism and nursery words."""
        families = len(self._counts)
        if families < FEWEST_FOR_BASELINE:
            return np.zeros(len(self.items))
        some = np.unique(np.linspace(1, families - 1, _BASELINE_FAMILIES).astype(int))
        excess = np.concatenate(list(in_threads(lambda family: _excesses(self.similarities(family)), some)))
        return np.fmax(ratio(np.nansum(excess, axis=0), np.isfinite(excess).sum(0)), 0)


def relationships(sample: Sample) -> Relationships:
    analysis = sample.analysis
    levels = Levels.of(analysis.selection.classification, sample.lists)
    if levels.families < 2:
        raise TooThin(f"This needs at least 2 families or isolates, and the data has {levels.families}.")
    largest = np.argsort(-np.bincount(levels.family[levels.family >= 0]), kind="stable")[:MOST_FAMILIES]
    levels = levels.only(np.isin(levels.family, largest))
    members = [np.flatnonzero(levels.family == number) for number in range(levels.families)]
    chosen = [_spread_over_subgroups(sample, rows) for rows in members]
    words = analysis.selection.words_of(sample.lists[np.concatenate(chosen)])
    family = levels.family[np.concatenate(chosen)]
    pooled = _FamilyWords(words, family, analysis.selection.compared)
    second, first = np.tril_indices(levels.families, -1)
    most = int(np.clip(20 * len(first) / FALSE_DISCOVERY_RATE, MOST_PERMUTATIONS / 10, MOST_PERMUTATIONS))
    jobs = in_threads(partial(_test_family, pooled, pooled.baseline(), most), range(1, levels.families))
    results, excess = map(np.concatenate, zip(*jobs, strict=True))
    tested = np.flatnonzero(np.isfinite(results[:, 0]))
    if not len(tested):
        raise TooThin(f"This needs two families that have {FEWEST_ITEMS} items in common.")
    p, z, z_permuted = results[tested].T
    q = q_values(p)
    passes = q <= FALSE_DISCOVERY_RATE

    family_of = dict(zip(sample.lists[np.concatenate(chosen)].tolist(), family.tolist(), strict=True))
    copies = [copy for copy in sample.copies if copy.first in family_of and copy.second in family_of]
    copied = np.zeros((levels.families, levels.families), bool)
    for copy in copies:
        copied[family_of[copy.first], family_of[copy.second]] = True
    joined, km, pair = _joined(sample, members), _least_km(sample, members), (first[tested], second[tested])
    # Without places, contact cannot be ruled out.
    explained = (
        (copied | copied.T)[pair],
        np.any(list(joined.values()), axis=0)[pair],
        ~(km[pair] > CONTACT_KM),
    )
    kind = np.select(explained, KINDS[:-1], KINDS[-1])
    q_in_kind, tallies = np.ones(len(p)), {}
    for name in KINDS:
        own = kind == name
        q_in_kind[own] = q_values(p[own])
        by_chance = float(own.sum() * p[passes].max(initial=0))
        tallies[name] = Tally(int(own.sum()), int((own & passes).sum()), by_chance)

    table, rows, groups = WordTable(words, len(family)), [], []
    for at in sorted(np.flatnonzero(passes), key=lambda at: -z[at]):
        a, b, pair_excess = first[tested[at]], second[tested[at]], excess[tested[at]]
        tops = [
            analysis.selection.classification.ancestry[sample.lists[members[side][0]]][0] for side in (a, b)
        ]
        telling = [
            pooled.items[position] for position in np.argsort(-pair_excess, kind="stable")[:_WORDS_SHOWN]
        ]
        glosses = analysis.selection.wordlists.glosses
        evidence = [
            f"{glosses[item]}: {_best_words(table, family == a, family == b, item)}" for item in telling
        ]
        rows.append(
            (
                *(tops[0].name, tops[1].name, np.round(km[a, b]), np.isfinite(pair_excess).sum()),
                *(z[at], p[at], q[at], ", ".join(name for name in joined if joined[name][a, b])),
                *("; ".join(evidence), str(kind[at]), q_in_kind[at]),
            )
        )
        groups.append((tops[0], tops[1]))
    columns = ["family_a", "family_b", "km", "items", "z", "p", "q", "one_family_in", "words"]
    links = pd.DataFrame(rows, columns=[*columns, "kind", "q_in_kind"]).astype({"km": "Int64"})
    spread = _spread(z, z_permuted)
    return Relationships(links, groups, spread, levels.families, len(tested), tallies, copies)


def _spread_over_subgroups(sample: Sample, rows: Indices) -> Indices:
    ancestry = sample.analysis.selection.classification.ancestry
    ordered = sorted(rows, key=lambda row: [group.label for group in ancestry[sample.lists[row]]])
    count = min(len(rows), LISTS_A_FAMILY)
    return np.array([ordered[int((step + 0.5) * len(rows) / count)] for step in range(count)])


def _test_family(pooled: _FamilyWords, baseline: Floats, most: int, family: int) -> tuple[Floats, Floats]:
    similarity = pooled.similarities(family)
    own = np.arange(len(baseline))
    similarity[:, own, own] -= baseline
    return _permutation_tests(similarity, most, SEED + family), _excesses(similarity)


def _best_words(table: WordTable, first: np.ndarray, second: np.ndarray, item: int) -> str:
    position = table.items.index(item)
    [a], [b], _ = table.best_pair(*(table.cells[side, position].reshape(1, -1) for side in (first, second)))
    return f"{table.forms[a]} / {table.forms[b]}"


def _joined(sample: Sample, members: list[Indices]) -> dict[str, NDArray[np.bool_]]:
    """For each classification, [family, family]: whether it puts most of both in one family."""
    joined = {}
    for classification in sample.analysis.selection.classifications.values():
        majorities = []
        for rows in members:
            [(top, count)] = Counter(map(classification.family_of, sample.lists[rows])).most_common(1)
            majorities.append(top if 2 * count > len(rows) else None)
        number = numbered(majorities)
        joined[classification.name] = (number[:, None] == number) & (number >= 0)
    return joined


def _least_km(sample: Sample, members: list[Indices]) -> Floats:
    """[family, family]: between the two nearest languages."""
    to_languages = np.array([np.fmin.reduce(sample.km[rows]) for rows in members], np.float64)
    return np.array([np.fmin.reduce(to_languages[:, rows], axis=1) for rows in members])


def _spread(z: Floats, z_permuted: Floats) -> pd.DataFrame:
    edges = np.arange(np.floor(min(z.min(), z_permuted.min())), max(z.max(), z_permuted.max()) + 0.5, 0.5)
    pairs, permuted = (np.histogram(each, edges)[0] for each in (z, z_permuted))
    return pd.DataFrame({"z": edges[:-1] + 0.25, "pairs": pairs, "pairs_permuted": permuted})


@kernel
def _centred(square: Floats) -> tuple[Indices, Floats]:
    """The shared items, and their similarities less the means of row and column."""
    shared = np.flatnonzero(np.isfinite(np.diag(square)))
    size = len(shared)
    centred, rows, columns = np.empty((size, size)), np.zeros(size), np.zeros(size)
    for i in range(size):
        for j in range(size):
            centred[i, j] = square[shared[i], shared[j]]
            rows[i] += centred[i, j] / size
            columns[j] += centred[i, j] / size
    mean = rows.sum() / size
    for i in range(size):
        for j in range(size):
            centred[i, j] += mean - rows[i] - columns[j]
    return shared, centred


@kernel
def _excesses(similarity: Floats) -> Floats:
    """[pair, item]: how far the same meaning beats different ones."""
    excess = np.full(similarity.shape[:2], np.nan)
    for pair in range(len(similarity)):
        shared, centred = _centred(similarity[pair])
        for i, item in enumerate(shared):
            excess[pair, item] = centred[i, i]
    return excess


@kernel
def _permutation_tests(similarity: Floats, most: int, seed: int) -> Floats:
    """[pair, (p, z, z of one permutation)] for the sum of each matrix's diagonal."""
    results = np.full((len(similarity), 3), np.nan)
    state = np.uint64(seed)
    for pair in range(len(similarity)):
        shared, centred = _centred(similarity[pair])
        size = len(shared)
        deviation = np.sqrt((centred * centred).sum() / (size - 1))
        if size < FEWEST_ITEMS or deviation < 1e-9:
            continue
        observed, order, matches, tried = np.trace(centred), np.arange(size), 0, 0
        while matches < ENOUGH_MATCHES and tried < most:
            total = 0.0
            for i in range(size - 1, -1, -1):
                # Knuth's 64-bit congruential generator, of which only the good upper half is used.
                state = state * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                j = ((state >> np.uint64(32)) * np.uint64(i + 1)) >> np.uint64(32)
                order[i], order[j] = order[j], order[i]
                total += centred[i, np.uintp(order[i])]
            if not tried:
                results[pair, 2] = total / deviation
            tried += 1
            matches += total >= observed - 1e-9
        results[pair, 0] = matches / tried if matches == ENOUGH_MATCHES else (matches + 1) / (tried + 1)
        results[pair, 1] = observed / deviation
    return results
