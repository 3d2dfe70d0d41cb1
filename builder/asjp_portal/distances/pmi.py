"""Jäger's PMI distance: how far same-item words outscore words of different meaning."""

import csv
import math
from collections.abc import Iterator
from functools import cache

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.item_scores import (
    ItemScores,
    Mapper,
    Pairs,
    Words,
    pair_count,
    square,
    weighted_means,
    words_of,
)
from asjp_portal.distances.kernels.pmi_alignment import (
    NO_SCORE,
    PMI_UNIT,
    Scores,
    alignment_scores,
    sounds_of,
)
from asjp_portal.runtime import progress, resources
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.memory import require_memory
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.wordlists.selection import Selection

WEIGHTS_FILE = resources.DATA / "pmi-weights.csv"
# Lists aligned at a time against all before them.
_BLOCK = 24


@cache
def trained_weights() -> Scores:
    """A row and a column for each symbol of ASJPcode, in its order."""
    with WEIGHTS_FILE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return np.array([[round(float(cell) * PMI_UNIT) for cell in row[1:]] for row in rows], np.int16)


def item_evidence(words: Words, mapper: Mapper = map) -> ItemScores:
    """c = -ln(rank / (m + 1)) of each shared item among a pair's m scores of different items."""
    evidence = np.empty((len(words.items), pair_count(words.lists)), np.float32)
    for pairs, block in _blocks(words, mapper):
        evidence[:, pairs] = block
    return evidence


def mean_evidence(words: Words, cap: float, mapper: Mapper) -> tuple[Pairs, Pairs]:
    """Each pair's mean c and shared items, each c cut to `cap`, without keeping the items."""
    means, shared = np.empty((2, pair_count(words.lists)), np.float32)
    for pairs, block in _blocks(words, mapper):
        means[pairs], shared[pairs] = weighted_means(np.minimum(block, cap), np.ones(len(block)))
    return means, shared


def pmi_matrix(selection: Selection, lists: Indices) -> Matrix:
    """Square, in the order of `lists`. A pair with no item in common is NaN."""
    require_memory(len(lists), 4)
    with progress.step(f"Aligning {len(lists):,} lists"):
        means, shared = mean_evidence(words_of(selection, lists), np.inf, in_threads)
    return square(pmi_distance(means, shared, len(selection.items)))


def pmi_distance(mean_evidence: Pairs, shared: Pairs, items: int) -> Pairs:
    """`items` is the length of a full list, which fixes the highest and lowest similarity."""
    if items < 2:
        return np.full_like(shared, np.nan)
    highest, lowest = (math.log(items * (items - 1) + 1) - 1) * np.sqrt(items), -np.sqrt(items)
    similarity = (mean_evidence - 1) * np.sqrt(shared)
    distances: Pairs = ((highest - similarity) / (highest - lowest)).astype(np.float32)
    return distances


def _blocks(words: Words, mapper: Mapper) -> Iterator[tuple[slice, ItemScores]]:
    firsts = range(0, words.lists, _BLOCK)
    for first, block in zip(firsts, mapper(_Ranker(words, trained_weights()).block, firsts), strict=True):
        yield slice(pair_count(first), pair_count(first) + block.shape[1]), block


class _Ranker:
    def __init__(self, words: Words, weights: Scores) -> None:
        self.sounds, self.word = sounds_of(words.table["form"].tolist())
        self.weights, self.lists, self.items = weights, words.lists, len(words.items)
        self.owner, self.item = (words.table[name].to_numpy(np.intp, copy=True) for name in ("list", "item"))
        self.start = np.searchsorted(self.owner, np.arange(words.lists + 1))
        # Not numpy's logarithm, whose last digit depends on the processor.
        self.logs = np.fromiter(map(math.log, range(1, self.items**2 + 2)), np.float32)

    def block(self, first: int) -> ItemScores:
        """For the pairs of each list of a block with all lists before it."""
        stop = min(first + _BLOCK, self.lists)
        begin, end = self.start[first], self.start[stop]
        rows, row_of = np.unique(self.word[:end], return_inverse=True)
        # A column for each list and item, and after those one for each further synonym.
        cell = (self.owner[begin:end] - first) * self.items + self.item[begin:end]
        filled, leading = np.unique(cell, return_index=True)
        further = np.setdiff1d(np.arange(len(cell)), leading)
        columns = np.full((stop - first) * self.items, self.word[begin])
        columns[filled] = self.word[begin:end][leading]
        blank = np.setdiff1d(np.arange(len(columns)), filled)
        scores = alignment_scores(
            self.sounds, self.weights, rows, np.append(columns, self.word[begin:end][further])
        )
        _keep_best_synonyms(scores, cell[further], blank)
        evidence = np.full((self.items, pair_count(stop) - pair_count(first)), np.nan, np.float32)
        attested = np.bincount(filled // self.items)
        _rank(scores, row_of, self.item, self.start, first, attested, self.logs, evidence)
        return evidence


@kernel
def _keep_best_synonyms(scores: Scores, cell_of_further: Indices, blank: Indices) -> None:
    cells = scores.shape[1] - len(cell_of_further)
    for row in range(len(scores)):
        for further, cell in enumerate(cell_of_further):
            scores[row, cell] = max(scores[row, cell], scores[row, cells + further])
        for cell in blank:
            scores[row, cell] = NO_SCORE


@kernel
def _rank(
    scores: Scores,
    row_of: Indices,
    item_of: Indices,
    start: Indices,
    first: int,
    attested: Indices,
    logs: NDArray[np.float32],
    out: ItemScores,
) -> None:
    """A rank is 1 plus the scores of different items that are at least as high. `logs[k]` is ln(k + 1)."""
    items, index = len(out), np.uintp
    table = np.empty(-(-items * items // 64) * 64, np.int16)
    same = np.empty(items, np.int16)
    has_item = np.empty(items, np.bool_)
    for b in range(first + len(attested) - 1):
        for a in range(max(first, b + 1), first + len(attested)):
            table[:], has_item[:] = NO_SCORE, False
            for entry in range(start[b], start[b + 1]):
                row, source, target = (
                    index(row_of[entry]),
                    index((a - first) * items),
                    index(item_of[entry] * items),
                )
                has_item[item_of[entry]] = True
                for k in range(index(items)):
                    table[target + k] = max(table[target + k], scores[row, source + k])
            different = 0
            for item in range(items):
                same[item], table[item * (items + 1)] = table[item * (items + 1)], NO_SCORE
                different += has_item[item] * attested[a - first] - (same[item] != NO_SCORE)
            pair = (a * (a - 1) - first * (first - 1)) // 2 + b
            for item in range(items):
                score = same[item]
                if score != NO_SCORE:
                    out[item, pair] = logs[different] - logs[_count_at_least(table, score)]


@kernel
def _count_at_least(scores: Scores, least: np.int16) -> int:
    """In stretches whose count fits 16 bits, which vectorises best."""
    total, stretch = 0, 1 << 15
    for first in range(0, len(scores), stretch):
        count = np.uint16(0)
        for k in range(np.uintp(first), np.uintp(min(first + stretch, len(scores)))):
            count = np.uint16(count + np.uint16(scores[k] >= least))
        total += int(count)
    return total
