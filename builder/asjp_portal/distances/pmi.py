"""Jäger's PMI distance: how far same-item words outscore words of different meaning."""

import csv
import math
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

import numpy as np

from asjp_portal.distances.item_scores import (
    ItemScores,
    Pairs,
    Words,
    pair_count,
    square,
    weighted_means,
    words_of,
)
from asjp_portal.distances.kernels.pmi_alignment import PMI_UNIT, Aligner, Scores, sounds_of
from asjp_portal.distances.kernels.pmi_ranks import block_width, logarithms, rank
from asjp_portal.runtime import progress, resources
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.lanes import aligned_zeros
from asjp_portal.runtime.memory import require_memory
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.wordlists.selection import Selection

WEIGHTS_FILE = resources.DATA / "pmi-weights.csv"


@cache
def trained_weights() -> Scores:
    """A row and a column for each symbol of ASJPcode, in its order."""
    with WEIGHTS_FILE.open(encoding="utf-8", newline="") as file:
        _, *rows = csv.reader(file)
    return np.array([[round(float(cell) * PMI_UNIT) for cell in row[1:]] for row in rows], np.int16)


def item_evidence(words: Words) -> ItemScores:
    """c = -ln(rank / (m + 1)) of each shared item among a pair's m scores of different items."""
    ranker = _Ranker(words)
    evidence = np.empty((len(words.items), pair_count(words.lists)), np.float32)

    def fill(first: int) -> None:
        for tile in ranker.tiles(first):
            ranker.rank(tile, tile.first_pairs, evidence)

    list(in_threads(fill, ranker.blocks))
    return evidence


def mean_evidence(words: Words, cap: float) -> tuple[Pairs, Pairs]:
    """Each pair's mean c and shared items, each c cut to `cap`, without keeping the items."""
    ranker, ones = _Ranker(words), np.ones(len(words.items))
    means, shared = np.empty((2, pair_count(words.lists)), np.float32)

    def fill(first: int) -> None:
        for tile in ranker.tiles(first):
            evidence = np.empty((len(ones), tile.lanes.sum()), np.float32)
            begins = np.cumsum(tile.lanes) - tile.lanes
            ranker.rank(tile, begins, evidence)
            pairs = np.repeat(tile.first_pairs - begins, tile.lanes) + np.arange(evidence.shape[1])
            means[pairs], shared[pairs] = weighted_means(evidence, ones, cap)

    list(in_threads(fill, ranker.blocks))
    return means, shared


def pmi_matrix(selection: Selection, lists: Indices) -> Matrix:
    """Square, in the order of `lists`. A pair with no item in common is NaN."""
    require_memory(len(lists), 2.5)
    with progress.step(f"Aligning {len(lists):,} lists"):
        means, shared = mean_evidence(words_of(selection, lists), np.inf)
    return square(pmi_distance(means, shared, len(selection.items)))


def pmi_distance(mean_evidence: Pairs, shared: Pairs, items: int) -> Pairs:
    """`items` is the length of a full list, which fixes the highest and lowest similarity."""
    if items < 2:
        return np.full_like(shared, np.nan)
    highest, lowest = (math.log(items * (items - 1) + 1) - 1) * np.sqrt(items), -np.sqrt(items)
    return _scaled(mean_evidence, shared, highest, lowest)


@kernel
def _scaled(mean_evidence: Pairs, shared: Pairs, highest: float, lowest: float) -> Pairs:
    distances = np.empty(len(shared), np.float32)
    for pair in range(len(shared)):
        similarity = (mean_evidence[pair] - np.float32(1)) * np.sqrt(shared[pair])
        distances[pair] = (highest - similarity) / (highest - lowest)
    return distances


class _Tile(NamedTuple):
    """The alignment scores of a band of lists against a block of earlier ones."""

    band: int
    scores: Scores
    cell_of_further: Indices
    attested: Indices
    table: Scores
    # For each list of the band: how many lists of the block are earlier, and its pair with the first.
    lanes: Indices
    first_pairs: Indices


class _Ranker:
    """Its tiles hold fewer lists as the items grow, down to one pair."""

    def __init__(self, words: Words) -> None:
        self.sounds, self.word = sounds_of(words.table["form"].tolist())
        self.lists, self.items = words.lists, len(words.items)
        self.owner, self.item = (words.table[name].to_numpy(np.intp, copy=True) for name in ("list", "item"))
        self.start = np.searchsorted(self.owner, np.arange(words.lists + 1))
        self.logs = logarithms(self.items**2 + 1)
        self.width = block_width(self.items)
        self.blocks = range(0, self.lists - 1, self.width)
        # For each band, its distinct words and which of them each entry is.
        self.bands = {
            first: np.unique(self.word[self._entries(first)], return_inverse=True)
            for first in range(0, self.lists, self.width)
        }

    def tiles(self, first: int) -> Iterator[_Tile]:
        """Of the block that begins with that list. Each overwrites the scores of the one before."""
        entries = self._entries(first)
        word, cell = self.word[entries], self.item[entries] * self.width + self.owner[entries] - first
        filled, leading = np.unique(cell, return_index=True)
        further = np.setdiff1d(np.arange(len(cell)), leading)
        columns = np.append(np.full(self.items * self.width, -1), word[further])
        columns[filled] = word[leading]
        aligner = Aligner(self.sounds, trained_weights(), columns)
        attested = np.bincount(filled % self.width, minlength=self.width)
        scores = np.empty((max(len(rows) for rows, _ in self.bands.values()), len(columns)), np.int16)
        table = aligned_zeros((self.items, self.items * self.width), np.int16)
        for band in range(first, self.lists, self.width):
            later = np.arange(band, min(band + self.width, self.lists))
            if later[-1] > first:
                aligner.fill(self.bands[band][0], scores)
                lanes, pairs = np.minimum(later - first, self.width), later * (later - 1) // 2 + first
                yield _Tile(band, scores, cell[further], attested, table, lanes, pairs)

    def rank(self, tile: _Tile, pair_at: Indices, out: ItemScores) -> None:
        entries = self._entries(tile.band)
        row_of, start = self.bands[tile.band][1], self.start[tile.band :][: self.width + 1] - entries.start
        block = tile.scores, tile.cell_of_further, tile.attested, tile.table
        rank(*block, row_of, self.item[entries], start, tile.lanes, pair_at, self.logs, out)

    def _entries(self, first: int) -> slice:
        return slice(self.start[first], self.start[min(first + self.width, self.lists)])
