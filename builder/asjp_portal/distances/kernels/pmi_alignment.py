"""The kernel: global alignment scores (Gotoh 1982) of every word of one set against every word of another.

The words of one set are SIMD lanes, longest first, so that the words which reach a position are a prefix
of the lanes and little is padded. The other set is walked as a trie, so a shared prefix is computed once.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.lanes import LANES, aligned_zeros, filled, larger, load, store
from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds import asjpcode

# Scores are whole hundredths in 16 bits, which these two limits keep from overflowing.
PMI_UNIT = 100
MAX_SYMBOLS = 32
MAX_WEIGHT = 10 * PMI_UNIT
# Jäger's (2018) penalties for the first symbol of a gap and for each further one.
GAP_OPEN, GAP_EXTEND = -249, -171
NO_SCORE = -30_000

Scores = NDArray[np.int16]

# So many words pass 64 lanes while those are in the first cache, and their scores stay in the second.
_ROWS_A_BATCH = 32
_CODES = bytes.maketrans(asjpcode.SYMBOLS.encode(), bytes(range(len(asjpcode.SYMBOLS))))
_NOT_A_SYMBOL = re.compile(f"[^{asjpcode.SYMBOLS}]")


class Sounds(NamedTuple):
    """Distinct words in alphabetical order: word w is `symbols[w, :length[w]]`."""

    symbols: NDArray[np.uint8]
    length: Indices


def base_symbols(form: str) -> str:
    return _NOT_A_SYMBOL.sub("", form)[:MAX_SYMBOLS]


def sounds_of(forms: Iterable[str]) -> tuple[Sounds, Indices]:
    """The distinct words among ASJPcode forms, and which of them each form is."""
    distinct, word = np.unique(np.array([*map(base_symbols, forms)], f"S{MAX_SYMBOLS}"), return_inverse=True)
    symbols = np.frombuffer(bytearray(distinct.tobytes().translate(_CODES)), np.uint8)
    return Sounds(symbols.reshape(-1, MAX_SYMBOLS), np.strings.str_len(distinct).astype(np.intp)), word


class Aligner:
    """Scores against `columns`, which are words of `sounds`. A column of -1 gets `NO_SCORE`."""

    def __init__(self, sounds: Sounds, weights: Scores, columns: Indices) -> None:
        symbol_at, start, result_at = lanes_of(sounds, columns[columns >= 0], LANES)
        self._sounds, self._start = sounds, start // LANES
        self._profile = aligned_zeros((len(weights), len(symbol_at)), np.int16)
        weights.take(symbol_at, axis=1, out=self._profile, mode="clip")  # unbuffered
        self._result_at = np.full(len(columns), len(symbol_at), np.uint32)
        self._result_at[columns >= 0] = result_at

    def fill(self, rows: Indices, scores: Scores) -> None:
        """It is fastest when `rows` ascend."""
        _walk(self._sounds, rows, self._profile, self._start, self._result_at, scores)


def alignment_scores(sounds: Sounds, weights: Scores, rows: Indices, columns: Indices) -> Scores:
    """`rows` and `columns` are words of `sounds`."""
    scores = np.empty((len(rows), len(columns)), np.int16)
    Aligner(sounds, weights, columns).fill(rows, scores)
    return scores


def lanes_of(
    sounds: Sounds, columns: Indices, vector: int = 16
) -> tuple[NDArray[np.uint8], Indices, NDArray[np.uint32]]:
    """Each cell's symbol, the first cell of each position, and the last cell of each of `columns`."""
    distinct, column_word = np.unique(columns, return_inverse=True)
    order = np.argsort(-sounds.length[distinct], kind="stable")
    lanes, lengths = distinct[order], sounds.length[distinct[order]]
    # How many lanes reach each position; position 0 is the empty prefix.
    reach = np.searchsorted(-lengths, -np.arange(lengths[0] + 1), "right")
    start = np.concatenate([[0], np.cumsum(-(-reach // vector) * vector)])
    symbol_at = np.zeros(start[-1], np.uint8)
    for position, count in enumerate(reach[1:].tolist()):
        symbol_at[start[position + 1] :][:count] = sounds.symbols[lanes[:count], position]
    last_cell = start[lengths] + np.arange(len(lanes))
    return symbol_at, start, last_cell[np.argsort(order)][column_word].astype(np.uint32)


@kernel
def _walk(
    sounds: Sounds, rows: Indices, profile: Scores, start: Indices, result_at: NDArray[np.uint32], out: Scores
) -> None:
    """`start` counts in vectors of lanes."""
    # [depth, position]: the alignment table's row after so many symbols of a word, and the best scores
    # that end in a gap against the last of those symbols.
    best = aligned_zeros((MAX_SYMBOLS + 1, len(start) - 1, LANES), np.int16)
    skipping = aligned_zeros(best.shape, np.int16)
    skipping[0] = NO_SCORE
    for position in range(len(start) - 1):
        best[0, position] = GAP_OPEN + (position - 1) * GAP_EXTEND if position else 0
    for depth in range(MAX_SYMBOLS):
        best[depth + 1, 0] = GAP_OPEN + depth * GAP_EXTEND
    last_rows = aligned_zeros((_ROWS_A_BATCH, (start[-1] + 1) * LANES), np.int16)
    last_rows[:, start[-1] * LANES] = NO_SCORE
    shared = np.zeros(_ROWS_A_BATCH, np.intp)

    for first in range(0, len(rows), _ROWS_A_BATCH):
        batch = rows[first : first + _ROWS_A_BATCH]
        for row in range(1, len(batch)):
            word, previous, common = batch[row], batch[row - 1], 0
            limit = min(sounds.length[word], sounds.length[previous])
            while common < limit and sounds.symbols[word, common] == sounds.symbols[previous, common]:
                common += 1
            shared[row] = common
        for vector in range(start[1]):
            _align(sounds, batch, shared, profile, start, vector, best, skipping, last_rows)
        for row in range(len(batch)):
            source, target = last_rows[row], out[first + row]
            for column in range(len(result_at)):
                target[column] = source[result_at[column]]


@kernel
def _align(
    sounds: Sounds,
    rows: Indices,
    shared: Indices,
    profile: Scores,
    start: Indices,
    vector: int,
    best: Scores,
    skipping: Scores,
    last_rows: Scores,
) -> None:
    """Some words against one vector of lanes. Only the positions where its words may end are kept."""
    positions, gap_open, gap_extend = len(start) - 1, filled(best, GAP_OPEN), filled(best, GAP_EXTEND)
    shortest = longest = 0
    for position in range(1, positions):
        reach = start[position + 1] - start[position]
        shortest, longest = shortest + (reach > vector + 1), longest + (reach > vector)
    for row, word in enumerate(rows):
        for depth in range(shared[row], sounds.length[word]):
            symbol = sounds.symbols[word, depth] * start[-1] + vector
            old, new = depth * positions, (depth + 1) * positions
            diagonal, insert = load(best, old), load(best, new) + gap_open
            for position in range(1, longest + 1):
                above = load(best, old + position)
                skip = larger(above + gap_open, load(skipping, old + position) + gap_extend)
                score = larger(diagonal + load(profile, symbol + start[position]), skip)
                store(skipping, new + position, skip)
                store(best, new + position, larger(score, insert))
                # Opening a gap after a gap never beats extending it.
                diagonal, insert = above, larger(score + gap_open, insert + gap_extend)
        last, kept = sounds.length[word] * positions, row * (start[-1] + 1) + vector
        for position in range(shortest, longest + 1):
            store(last_rows, kept + start[position], load(best, last + position))
