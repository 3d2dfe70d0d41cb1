"""The kernel: how much likelier two words are in related languages than in unrelated ones.

The odds are a sum over all alignments of two words, each the product of the weights of its matches and gaps.
The layout is that of `pmi_alignment`: one set of words as SIMD lanes, the other walked as a trie.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.kernels.pmi_alignment import Sounds, lanes_of
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.threads import kernel

# Longer words are cut to so many symbols.
LONGEST = 10

Odds = NDArray[np.float32]


class WordWeights(NamedTuple):
    # By the symbols of ASJPcode, in its order.
    match: Odds
    gap: Odds
    # By how many symbols of the two words have been read, from 0 to LONGEST. The word whose symbol is
    # skipped comes first.
    match_at: Odds
    gap_at: Odds
    lengths: Odds


def word_odds(sounds: Sounds, weights: WordWeights, rows: Indices, columns: Indices) -> Odds:
    """`rows` and `columns` are words of `sounds`, none over LONGEST. It is fastest when `rows` ascend."""
    symbol_at, start, result_at = lanes_of(sounds, columns)
    odds = np.empty((len(rows), len(columns)), np.float32)
    by_length = weights.lengths.take(sounds.length[columns], axis=1)
    matches, gaps = weights.match.take(symbol_at, axis=1), weights.gap.take(symbol_at)
    _walk(sounds, rows, weights, matches, gaps, by_length, start, result_at, odds)
    return odds


@kernel
def _walk(
    sounds: Sounds,
    rows: Indices,
    weights: WordWeights,
    matches: Odds,
    gaps: Odds,
    by_length: Odds,
    start: Indices,
    result_at: NDArray[np.uint32],
    out: Odds,
) -> None:
    """Row d of `table` is the alignment table's row after d symbols of a word."""
    index = np.uintp
    table = np.ones((LONGEST + 1, start[-1]), np.float32)
    for position in range(1, len(start) - 1):
        for lane in range(start[position + 1] - start[position]):
            cell, before = start[position] + lane, start[position - 1] + lane
            table[0, cell] = table[0, before] * gaps[cell] * weights.gap_at[position, 0]
    # The newest cell of each lane. Reading it from `table` would keep the loop from vectorising.
    left = np.empty(start[1], np.float32)

    for row in range(len(rows)):
        word, previous = rows[row], rows[max(row - 1, 0)]
        shared, limit = 0, min(sounds.length[word], sounds.length[previous]) if row else 0
        while shared < limit and sounds.symbols[word, shared] == sounds.symbols[previous, shared]:
            shared += 1
        for depth in range(shared, sounds.length[word]):
            symbol, old, new = index(sounds.symbols[word, depth]), index(depth), index(depth + 1)
            table[new, 0] = table[old, 0] * weights.gap[symbol] * weights.gap_at[new, 0]
            for lane in range(len(left)):
                table[new, lane] = left[lane] = table[new, 0]
            for position in range(1, len(start) - 1):
                here, before = index(start[position]), index(start[position - 1])
                match, insert = weights.match_at[new, position], weights.gap_at[position, new]
                skip = weights.gap[symbol] * weights.gap_at[new, position]
                for each in range(index(start[position + 1]) - here):
                    at = here + each
                    table[new, at] = left[each] = (
                        table[old, before + each] * matches[symbol, at] * match
                        + table[old, at] * skip
                        + left[each] * gaps[at] * insert
                    )
        last = index(sounds.length[word])
        for column in range(len(result_at)):
            out[row, column] = table[last, result_at[column]] * by_length[last, column]
