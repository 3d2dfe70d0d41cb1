"""Learning how well two sounds match from the words of clearly related lists (after Jäger 2013, 2018)."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.item_scores import words_of
from asjp_portal.distances.kernels.pmi_alignment import (
    GAP_EXTEND,
    GAP_OPEN,
    MAX_SYMBOLS,
    MAX_WEIGHT,
    NO_SCORE,
    PMI_UNIT,
    Scores,
    Sounds,
    sounds_of,
)
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds.asjpcode import SYMBOLS
from asjp_portal.wordlists.selection import Selection

# Relatedness is judged by the words alone, so the weights know no classification.
RELATED_LDN = 0.7
# Without a limit, the few densely sampled groups would supply nearly all pairs.
PARTNERS = 10
COGNATE_SCORE = 4.445
ROUNDS = 10


class Training(NamedTuple):
    weights: Scores
    list_pairs: int
    word_pairs: int
    probable_cognates: int


def train(selection: Selection) -> Training:
    words = words_of(selection, selection.used).table
    sounds, word = sounds_of(words["form"].tolist())
    entries = words[["list", "item"]].assign(word=word)
    related = _related_lists(selection)
    left = entries.merge(related, on="list")
    pairs = left.merge(entries, left_on=["partner", "item"], right_on=["list", "item"])
    first, second = pairs["word_x"].to_numpy(np.intp, copy=True), pairs["word_y"].to_numpy(np.intp, copy=True)

    in_word = np.arange(MAX_SYMBOLS) < sounds.length[word, None]
    frequency = np.bincount(sounds.symbols[word][in_word], minlength=len(SYMBOLS)) + 1
    levenshtein = (np.eye(len(SYMBOLS)) - 1).astype(np.int16)
    counts, kept = _count_aligned(sounds, first, second, levenshtein, -1, -1, NO_SCORE)
    for _ in progress.track(range(ROUNDS), "Realigning", ROUNDS):
        weights = _pmi(counts, frequency)
        counts, kept = _count_aligned(
            sounds, first, second, weights, GAP_OPEN, GAP_EXTEND, int(np.ceil(COGNATE_SCORE * PMI_UNIT))
        )
    return Training(_pmi(counts, frequency), len(related), len(pairs), kept)


def _related_lists(selection: Selection) -> pd.DataFrame:
    used = selection.used
    [ldn] = distance_matrices(selection, used, ["ldn"])
    random = np.random.default_rng(0)
    pairs = {
        (min(row, partner), max(row, partner))
        for row in range(len(used))
        for partner in random.permutation(np.setdiff1d(np.flatnonzero(ldn[row] <= RELATED_LDN), row))[
            :PARTNERS
        ]
    }
    if not pairs:
        raise UserError(
            f"{selection.wordlists.provenance.title}: no two lists are within an LDN of {RELATED_LDN},"
            " so there is nothing to learn sound correspondences from."
        )
    return pd.DataFrame(sorted(pairs), columns=["list", "partner"])


def _pmi(counts: NDArray[np.int64], frequency: NDArray[np.int64]) -> Scores:
    joint, share = counts + counts.T + 1, frequency / frequency.sum()
    pmi = np.log(joint / joint.sum() / np.outer(share, share))
    weights: Scores = np.clip(np.rint(pmi * PMI_UNIT), -MAX_WEIGHT, MAX_WEIGHT).astype(np.int16)
    return weights


@kernel
def _count_aligned(
    sounds: Sounds,
    first: Indices,
    second: Indices,
    weights: Scores,
    gap_open: int,
    gap_extend: int,
    least: int,
) -> tuple[NDArray[np.int64], int]:
    """Counts the facing symbols in the pairs that score at least `least`, and those pairs."""
    counts, kept = np.zeros(weights.shape, np.int64), 0
    best = np.zeros((MAX_SYMBOLS + 1, MAX_SYMBOLS + 1), np.int64)
    down, across = np.full(best.shape, NO_SCORE), np.full(best.shape, NO_SCORE)
    for k in range(MAX_SYMBOLS):
        best[0, k + 1] = best[k + 1, 0] = gap_open + k * gap_extend
    for pair in range(len(first)):
        a, b = sounds.symbols[first[pair]], sounds.symbols[second[pair]]
        i, j = sounds.length[first[pair]], sounds.length[second[pair]]
        for x in range(1, i + 1):
            for y in range(1, j + 1):
                down[x, y] = max(best[x - 1, y] + gap_open, down[x - 1, y] + gap_extend)
                across[x, y] = max(best[x, y - 1] + gap_open, across[x, y - 1] + gap_extend)
                best[x, y] = max(best[x - 1, y - 1] + weights[a[x - 1], b[y - 1]], down[x, y], across[x, y])
        if best[i, j] < least:
            continue
        kept += 1
        while i and j:
            if best[i, j] == best[i - 1, j - 1] + weights[a[i - 1], b[j - 1]]:
                i, j = i - 1, j - 1
                counts[a[i], b[j]] += 1
            elif best[i, j] == down[i, j]:
                while down[i, j] != best[i - 1, j] + gap_open:
                    i -= 1
                i -= 1
            else:
                while across[i, j] != best[i, j - 1] + gap_open:
                    j -= 1
                j -= 1
    return counts, kept
