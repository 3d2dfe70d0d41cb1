"""How much likelier two words are as copies of one word than as strangers.

The score is the log odds of the best alignment. A match of rare sounds counts for more than one of common
sounds, and long matches for more than short ones, which LDN cannot express.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.kernels.lexicon import Ints
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import in_threads, kernel
from asjp_portal.sounds import asjpcode

# Sounds that often stand in for each other when a word is borrowed.
_SOUND_CLASSES = (
    *("pbfv", "vwb", "mn", "n4N5", "td8", "szSZc8", "cCjTS", "rlL", "rd", "yjZ", "kgqG", "xXhk", "h7"),
    *("ie", "eE", "Ea", "uo", "yi", "wu", asjpcode.VOWELS),
)
# The chances that a copied sound is the same, one of its class, or any.
_SAME, _SIMILAR, _ANY = 0.7, 0.25, 0.05
_GAP, _VOWEL_GAP = -3.0, -2.0
# For a sound left over at either end, where affixes go.
_END_GAP = -0.7
_LONGEST = 3 * asjpcode.MAX_SEGMENTS
_PAIRS_A_JOB = 4096

LogOdds = NDArray[np.float32]


class Vocabulary(NamedTuple):
    """Word w is `symbols[start[w]:start[w + 1]]`, without modifiers."""

    symbols: Ints
    start: Ints
    weights: LogOdds
    gaps: LogOdds


def vocabulary(forms: Sequence[str]) -> Vocabulary:
    """The sounds' frequencies are those of the given forms."""
    number = np.full(256, -1, np.int32)
    number[list(asjpcode.SYMBOLS.encode())] = np.arange(len(asjpcode.SYMBOLS))
    coded = number[np.frombuffer("".join(forms).encode("ascii", "replace"), np.uint8)]
    start = np.append(0, np.cumsum(coded >= 0))[np.cumsum([0, *map(len, forms)])]
    symbols = coded[coded >= 0]
    counts = np.bincount(symbols, minlength=len(asjpcode.SYMBOLS)) + 1
    gaps = np.array(
        [_VOWEL_GAP if each in asjpcode.VOWELS else _GAP for each in asjpcode.SYMBOLS], np.float32
    )
    return Vocabulary(symbols, start.astype(np.int32), _weights(counts / counts.sum()), gaps)


def _weights(frequency: Floats) -> LogOdds:
    member = np.array([[symbol in each for symbol in asjpcode.SYMBOLS] for each in _SOUND_CLASSES])
    similar = (member[:, :, None] & member[:, None, :]).any(0) | np.eye(len(frequency), dtype=bool)
    odds = _SAME * np.diag(1 / frequency) + _SIMILAR * similar / (similar * frequency).sum(1)[:, None] + _ANY
    return np.asarray(np.log(odds * odds.T) / 2, np.float32)


class WordTable:
    """Some lists' words, laid out for scoring. `words` has lists numbered from 0."""

    def __init__(self, words: pd.DataFrame, lists: int) -> None:
        position, items = pd.factorize(words["item"], sort=True)
        self.items: list[int] = items.tolist()
        self.forms = words["form"].tolist()
        self.marked = words["loan"].to_numpy(bool)
        self.vocabulary = vocabulary(self.forms)
        synonym = words.groupby(["list", "item"]).cumcount().to_numpy()
        # [list, position among the items, synonym]: an index into `forms`, or -1.
        self.cells = np.full((lists, len(items), synonym.max(initial=0) + 1), -1, np.int32)
        self.cells[words["list"], position, synonym] = np.arange(len(words))

    def scores(self, first: Indices, second: Indices, shift: Indices | None = None) -> LogOdds:
        """[pair of lists, item]: the best score among the synonyms, NaN if either list has no word.

        With a `shift`, each item of the first list meets the word that many places on in the second.
        """
        shifts = np.zeros(len(first), np.intp) if shift is None else shift
        jobs = [slice(start, start + _PAIRS_A_JOB) for start in range(0, len(first) + 1, _PAIRS_A_JOB)]
        found = in_threads(
            lambda job: _score_lists(self.vocabulary, self.cells, first[job], second[job], shifts[job]), jobs
        )
        return np.concatenate(list(found))

    def best_pair(self, first: Ints, second: Ints) -> tuple[Ints, Ints, LogOdds]:
        """For each row of two tables of words padded with -1, the two most alike and their score."""
        a, b = np.repeat(first, second.shape[1], axis=1), np.tile(second, first.shape[1])
        scores = score_words(self.vocabulary, a.ravel(), b.ravel()).reshape(a.shape)
        best = np.arange(len(a)), np.nan_to_num(scores, nan=-np.inf).argmax(1)
        return a[best], b[best], scores[best]


@kernel
def score_words(words: Vocabulary, first: Ints, second: Ints) -> LogOdds:
    """NaN where either index is -1."""
    scores, row = np.full(len(first), np.nan, np.float32), np.empty(_LONGEST + 1, np.float32)
    symbols, start, weights, gaps = words
    for pair in range(len(first)):
        if first[pair] >= 0 and second[pair] >= 0:
            scores[pair] = _align(symbols, start, weights, gaps, first[pair], second[pair], row)
    return scores


@kernel
def _score_lists(words: Vocabulary, cells: Ints, first: Indices, second: Indices, shift: Indices) -> LogOdds:
    _, items, synonyms = cells.shape
    scores, row = np.full((len(first), items), np.nan, np.float32), np.empty(_LONGEST + 1, np.float32)
    symbols, start, weights, gaps = words
    attested = np.empty(items, np.intp)
    for pair in range(len(first)):
        a, b, count = first[pair], second[pair], 0
        for item in range(items):
            if cells[a, item, 0] >= 0 and cells[b, item, 0] >= 0:
                attested[count] = item
                count += 1
        if shift[pair] and count < 2:
            continue
        step = 1 + (shift[pair] - 1) % (count - 1) if shift[pair] else 0
        for place in range(count):
            item, other, best = attested[place], attested[(place + step) % count], np.float32(-np.inf)
            for i in range(synonyms):
                for j in range(synonyms):
                    x, y = cells[a, item, i], cells[b, other, j]
                    if x >= 0 and y >= 0:
                        best = max(best, _align(symbols, start, weights, gaps, x, y, row))
            scores[pair, item] = best
    return scores


@kernel
def _align(
    symbols: Ints, start: Ints, weights: LogOdds, gaps: LogOdds, a: int, b: int, row: LogOdds
) -> np.float32:
    index, end_gap = np.uintp, np.float32(_END_GAP)
    height, width = start[a + 1] - start[a], min(start[b + 1] - start[b], _LONGEST)
    for j in range(width + 1):
        row[index(j)] = j * end_gap
    for i in range(height):
        x = index(symbols[index(start[a] + i)])
        diagonal = row[0]
        row[0] = left = diagonal + end_gap
        for j in range(width):
            y, above = index(symbols[index(start[b] + j)]), row[index(j + 1)]
            skip_first = above + (end_gap if j == width - 1 else gaps[x])
            skip_second = left + (end_gap if i == height - 1 else gaps[y])
            row[index(j + 1)] = left = max(max(diagonal + weights[x, y], skip_first), skip_second)
            diagonal = above
    return np.float32(row[width])
