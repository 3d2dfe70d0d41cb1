"""The arithmetic behind one pair's distance."""

from typing import NamedTuple

import numpy as np

from builder.distances.alignment import align
from builder.distances.ldnd import distance_matrices
from builder.wordlists.selection import Selection


class WordPair(NamedTuple):
    first: str
    second: str
    columns: list[tuple[str, str]]
    edits: int
    longer: int


class SharedItem(NamedTuple):
    gloss: str
    pairs: list[WordPair]

    @property
    def ldn(self) -> float:
        return sum(pair.edits / pair.longer for pair in self.pairs) / len(self.pairs)


class Comparison(NamedTuple):
    items: list[SharedItem]
    ldn: float
    ldnd: float
    # Of the pairings of different items: how many there are, and their mean LDN.
    pairings: int
    chance: float


def compare(selection: Selection, a: int, b: int) -> Comparison:
    """For two different lists."""
    words = selection.words
    first, second = (
        {item: forms.tolist() for item, forms in words[words["list"] == index].groupby("item")["form"]}
        for index in (a, b)
    )
    items = [
        SharedItem(gloss, [_word_pair(selection, x, y) for x in first[item] for y in second[item]])
        for item, gloss in selection.wordlists.glosses.items()
        if item in first and item in second
    ]
    matrices = distance_matrices(selection, np.array([a, b]), ("ldn", "ldnd", "chance"))
    ldn, ldnd, chance = (float(matrix[0, 1]) for matrix in matrices)
    return Comparison(items, ldn, ldnd, len(first) * len(second) - len(items), chance)


def _word_pair(selection: Selection, first: str, second: str) -> WordPair:
    a, b = selection.segments(first), selection.segments(second)
    columns = align(a, b)
    return WordPair(first, second, columns, sum(x != y for x, y in columns), max(len(a), len(b)))
