"""The PMI kernel's speed, and the family trees' scores and time: python benchmarks/trees.py DATA"""

import sys
import time
from collections.abc import Callable

import numba
import numpy as np

from asjp_portal.distances.item_scores import words_of
from asjp_portal.distances.kernels.pmi_alignment import (
    GAP_EXTEND,
    GAP_OPEN,
    MAX_SYMBOLS,
    NO_SCORE,
    alignment_scores,
    sounds_of,
)
from asjp_portal.distances.pmi import trained_weights
from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats.sources import read
from asjp_portal.settings import Settings
from asjp_portal.trees.family_trees import METHODS
from asjp_portal.wordlists.selection import select


@numba.njit
def scalar_scores(sounds, weights, rows, columns):
    """One pair at a time, in two rows of the table that are allocated once."""
    symbols, length = sounds
    out = np.empty((len(rows), len(columns)), np.int16)
    best, down = np.empty(MAX_SYMBOLS + 1, np.int64), np.empty(MAX_SYMBOLS + 1, np.int64)
    for row, a in enumerate(rows):
        for column, b in enumerate(columns):
            best[0] = 0
            for j in range(length[b]):
                best[j + 1], down[j + 1] = GAP_OPEN + j * GAP_EXTEND, NO_SCORE
            for i in range(length[a]):
                diagonal, left, across = best[0], GAP_OPEN + i * GAP_EXTEND, NO_SCORE
                best[0] = left
                for j in range(length[b]):
                    down[j + 1] = max(best[j + 1] + GAP_OPEN, down[j + 1] + GAP_EXTEND)
                    across = max(left + GAP_OPEN, across + GAP_EXTEND)
                    left = max(diagonal + weights[symbols[a, i], symbols[b, j]], down[j + 1], across)
                    diagonal, best[j + 1] = best[j + 1], left
            out[row, column] = best[length[b]]
    return out


def time_kernel(analysis: Analysis) -> None:
    """As in a build: the distinct words of 24 lists against those of their family, here the largest."""
    table = words_of(
        analysis.selection, analysis.selection.used_in(analysis.selection.classification.top_groups[0])
    ).table
    sounds, word = sounds_of(table["form"].tolist())
    block = np.random.default_rng(0).permutation(table["list"].unique())[:24]
    rows, columns = np.unique(word), np.unique(word[table["list"].isin(block)])

    def measured(align: Callable[..., np.ndarray]) -> tuple[float, np.ndarray]:
        seconds = []
        for _ in range(4):
            started = time.process_time()
            scores = align(sounds, trained_weights(), rows, columns)
            seconds.append(time.process_time() - started)
        return scores.size / min(seconds) / 1e6, scores

    (ours, found), (scalar, expected) = measured(alignment_scores), measured(scalar_scores)
    np.testing.assert_array_equal(found, expected)
    print(f"Million word pairs a second: kernel {ours:.0f}, scalar {scalar:.1f}; {ours / scalar:.1f} times")


def score_trees(analysis: Analysis) -> None:
    _ = analysis.ldnd
    started, cpu = time.monotonic(), time.process_time()
    trees = analysis.family_trees
    print(f"All families: {time.monotonic() - started:.1f} s, {time.process_time() - cpu:.1f} s of CPU")
    for half, rows in trees.scores_by_half().items():
        means = (f"{name} {np.mean([row[method] for row in rows]):.4f}" for method, name in METHODS.items())
        print(f"{half} ({len(rows)}): " + "; ".join(means))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    data = Analysis(select(read(sys.argv[1]), Settings()))
    time_kernel(data)
    score_trees(data)
