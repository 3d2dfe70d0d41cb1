"""Which sounds of two lists match in their cognates. The browser repeats this, in correspondences.js."""

from collections import Counter, defaultdict
from functools import cache
from typing import NamedTuple

import numpy as np

from asjp_portal.distances.cognacy import Cognates
from asjp_portal.distances.kernels.pmi_alignment import GAP_OPEN, base_symbols
from asjp_portal.distances.pmi import trained_weights
from asjp_portal.sounds import asjpcode, ipa
from asjp_portal.sounds.segments import Column, split

GAP = ""
# In PMI's hundredths. Equal segments beat others of their class, and a tone faces nothing but a tone.
GAP_SCORE, SAME_BONUS, TONE_WITH_TONE, NEVER = GAP_OPEN, 50, 100, -10_000
# A regular correspondence has so many items, and at least half the occurrences of one of its two sounds.
FEWEST_REGULAR = 3
_TONE = len(asjpcode.SYMBOLS)


class Example(NamedTuple):
    item: int
    first: str
    second: str


class Correspondence(NamedTuple):
    # Segments, or GAP.
    first: str
    second: str
    # How often they face each other, and how often each stands in its list's cognates.
    times: int
    of_first: int
    of_second: int
    examples: list[Example]

    @property
    def is_regular(self) -> bool:
        totals = [self.of_first] * (self.first != GAP) + [self.of_second] * (self.second != GAP)
        return len(self.examples) >= FEWEST_REGULAR and 2 * self.times >= min(totals)


def column_of(cognates: Cognates) -> Column:
    """IPA where there is any, since ASJPcode merges the very sounds in which dialects differ."""
    return "segments" if cognates.in_ipa else "form"


@cache
def class_scores() -> list[list[int]]:
    """A row and a column for each symbol of ASJPcode, and a last one for tones."""
    scores = np.full((_TONE + 1, _TONE + 1), NEVER)
    scores[:_TONE, :_TONE], scores[_TONE, _TONE] = trained_weights(), TONE_WITH_TONE
    rows: list[list[int]] = scores.tolist()
    return rows


@cache
def class_of(segment: str, column: Column) -> int:
    """Its row in `class_scores`: that of its main sound, without secondary articulations."""
    if column == "segments":
        plain = "".join(each for each in segment if ipa.ROLES.get(each) not in ("prenasal", "secondary"))
        segment = ipa.convert(plain).asjpcode
    symbols = base_symbols(segment)
    return asjpcode.SYMBOLS.index(symbols[0]) if symbols else _TONE


def correspondences(cognates: Cognates, a: int, b: int) -> list[Correspondence]:
    """Those of different sounds come first, the regular ones leading, and then the commonest."""
    column = column_of(cognates)
    first, second = (_words_by_set(cognates, index, column) for index in (a, b))
    times: Counter[tuple[str, str]] = Counter()
    examples: dict[tuple[str, str], dict[int, Example]] = defaultdict(dict)
    for item, number in sorted(first.keys() & second.keys()):
        # Of synonyms in one set, only the most alike are counted.
        aligned = [_aligned(x, y, column) for x in first[item, number] for y in second[item, number]]
        _, pairs = max(aligned, key=lambda each: each[0])
        times.update(pairs)
        example = Example(item, *map("".join, zip(*pairs, strict=True)))
        for pair in pairs:
            examples[pair].setdefault(item, example)
    of_first, of_second = Counter[str](), Counter[str]()
    for (x, y), count in times.items():
        of_first[x] += count
        of_second[y] += count
    found = [
        Correspondence(x, y, count, of_first[x], of_second[y], [*examples[x, y].values()])
        for (x, y), count in times.items()
    ]
    return sorted(found, key=lambda each: (each.first == each.second, not each.is_regular, -each.times))


def _words_by_set(cognates: Cognates, index: int, column: Column) -> dict[tuple[int, int], list[list[str]]]:
    table = cognates.words.table
    own = (cognates.lists[table["list"]] == index) & (cognates.sets > 0)
    items, sets = cognates.words.items[table["item"][own]].tolist(), cognates.sets[own].tolist()
    words = defaultdict(list)
    for item, number, word in zip(items, sets, table[column][own].tolist(), strict=True):
        words[item, number].append(split(word, column))
    return words


def _aligned(a: list[str], b: list[str], column: Column) -> tuple[int, list[tuple[str, str]]]:
    """The best global alignment and its score. Mere edit distance would as soon pair a vowel with a stop."""
    scores = class_scores()
    best = [[GAP_SCORE * (i + j) for j in range(len(b) + 1)] for i in range(len(a) + 1)]

    def paired(i: int, j: int) -> int:
        x, y = a[i - 1], b[j - 1]
        return best[i - 1][j - 1] + scores[class_of(x, column)][class_of(y, column)] + SAME_BONUS * (x == y)

    for i in range(1, len(a) + 1):
        for j in range(1, len(b) + 1):
            best[i][j] = max(paired(i, j), best[i - 1][j] + GAP_SCORE, best[i][j - 1] + GAP_SCORE)
    pairs = []
    i, j = len(a), len(b)
    while i or j:
        if i and j and best[i][j] == paired(i, j):
            i, j = i - 1, j - 1
            pairs.append((a[i], b[j]))
        elif i and best[i][j] == best[i - 1][j] + GAP_SCORE:
            i -= 1
            pairs.append((a[i], GAP))
        else:
            j -= 1
            pairs.append((GAP, b[j]))
    return best[-1][-1], pairs[::-1]
