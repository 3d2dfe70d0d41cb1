"""The kernel: global alignment scores (Gotoh 1982) of every word of one set against every word of another.

The words of one set are SIMD lanes, longest first, so that the words which reach a position are a prefix
of the lanes and nothing is padded. The other set is walked as a trie, so a shared prefix is computed once.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.runtime.arrays import Indices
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

_VECTOR = 16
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


def alignment_scores(sounds: Sounds, weights: Scores, rows: Indices, columns: Indices) -> Scores:
    """`rows` and `columns` are words of `sounds`. It is fastest when `rows` ascend."""
    symbol_at, start, result_at = lanes_of(sounds, columns)
    scores = np.empty((len(rows), len(columns)), np.int16)
    _walk(sounds, rows, weights.take(symbol_at, axis=1), start, result_at, scores)
    return scores


def lanes_of(sounds: Sounds, columns: Indices) -> tuple[NDArray[np.uint8], Indices, NDArray[np.uint32]]:
    """Each cell's symbol, the first cell of each position, and the last cell of each of `columns`."""
    distinct, column_word = np.unique(columns, return_inverse=True)
    order = np.argsort(-sounds.length[distinct], kind="stable")
    lanes, lengths = distinct[order], sounds.length[distinct[order]]
    # How many lanes reach each position; position 0 is the empty prefix.
    reach = np.searchsorted(-lengths, -np.arange(lengths[0] + 1), "right")
    start = np.concatenate([[0], np.cumsum(-(-reach // _VECTOR) * _VECTOR)])
    symbol_at = np.zeros(start[-1], np.uint8)
    for position, count in enumerate(reach[1:].tolist()):
        symbol_at[start[position + 1] :][:count] = sounds.symbols[lanes[:count], position]
    last_cell = start[lengths] + np.arange(len(lanes))
    return symbol_at, start, last_cell[np.argsort(order)][column_word].astype(np.uint32)


@kernel
def _walk(
    sounds: Sounds, rows: Indices, profile: Scores, start: Indices, result_at: NDArray[np.uint32], out: Scores
) -> None:
    """Row d of `best` and `skipping` is the alignment table's row after d symbols of a word."""
    # Casting every step back to 16 bits, and unsigned indices, are what let the loops vectorise.
    narrow, index = np.int16, np.uintp
    gap_open, gap_extend = narrow(GAP_OPEN), narrow(GAP_EXTEND)
    best = np.empty((MAX_SYMBOLS + 1, start[-1]), np.int16)
    # The best scores that end in a gap: against the row's symbol, and against the lane's.
    skipping = np.empty((MAX_SYMBOLS + 1, start[-1]), np.int16)
    inserting = np.empty(start[1], np.int16)
    for position in range(len(start) - 1):
        for cell in range(start[position], start[position + 1]):
            best[0, cell] = GAP_OPEN + (position - 1) * GAP_EXTEND if position else 0
            skipping[0, cell] = NO_SCORE
    for depth in range(MAX_SYMBOLS):
        for lane in range(start[1]):
            best[depth + 1, lane] = GAP_OPEN + depth * GAP_EXTEND

    for row in range(len(rows)):
        word, previous = rows[row], rows[max(row - 1, 0)]
        shared, limit = 0, min(sounds.length[word], sounds.length[previous]) if row else 0
        while shared < limit and sounds.symbols[word, shared] == sounds.symbols[previous, shared]:
            shared += 1
        for depth in range(shared, sounds.length[word]):
            symbol, old, new = index(sounds.symbols[word, depth]), index(depth), index(depth + 1)
            for lane in range(len(inserting)):
                inserting[lane] = narrow(best[new, lane] + gap_open)
            for position in range(1, len(start) - 1):
                here, before = index(start[position]), index(start[position - 1])
                for each in range(index(start[position + 1]) - here):
                    at = here + each
                    skip = max(narrow(best[old, at] + gap_open), narrow(skipping[old, at] + gap_extend))
                    match, insert = narrow(best[old, before + each] + profile[symbol, at]), inserting[each]
                    score = max(max(match, skip), insert)
                    skipping[new, at], best[new, at] = skip, score
                    inserting[each] = max(narrow(score + gap_open), narrow(insert + gap_extend))
        last = index(sounds.length[word])
        for column in range(len(result_at)):
            out[row, column] = best[last, result_at[column]]
