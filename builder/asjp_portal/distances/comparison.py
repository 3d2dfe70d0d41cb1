"""The arithmetic behind one pair's distance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len, set_cell_size

from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.runtime.threads import kernel
from asjp_portal.sounds.segments import split
from asjp_portal.wordlists.selection import Selection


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
    ids: tuple[str, str]
    items: list[SharedItem]
    ldn: float
    ldnd: float
    # Of the pairings of different items: how many there are, and their mean LDN.
    pairings: int
    chance: float

    def __str__(self) -> str:
        if not self.items:
            return f"{self.ids[0]} and {self.ids[1]} have no item in common, so they have no distance."
        return f"{_table(self)}\n\n{_arithmetic(self)}"


def compare(selection: Selection, a: int, b: int) -> Comparison:
    """For two different lists."""
    first, second = (
        {
            item: forms.tolist()
            for item, forms in selection.words_of(np.array([index])).groupby("item")[selection.compared]
        }
        for index in (a, b)
    )
    items = [
        SharedItem(gloss, [_word_pair(selection, x, y) for x in first[item] for y in second[item]])
        for item, gloss in selection.wordlists.glosses.items()
        if item in first and item in second
    ]
    matrices = distance_matrices(selection, np.array([a, b]), ("ldn", "ldnd", "chance"))
    ldn, ldnd, chance = (float(matrix[0, 1]) for matrix in matrices)
    ids = selection.lists[a].id, selection.lists[b].id
    return Comparison(ids, items, ldn, ldnd, len(first) * len(second) - len(items), chance)


def _word_pair(selection: Selection, first: str, second: str) -> WordPair:
    a, b = split(first, selection.compared), split(second, selection.compared)
    columns = align(a, b)
    return WordPair(first, second, columns, sum(x != y for x, y in columns), max(len(a), len(b)))


GAP = ""


def align(a: list[str], b: list[str]) -> list[tuple[str, str]]:
    """A cheapest alignment: its columns that differ are the edits."""
    cost = _edit_table(np.array([[x != y for y in b] for x in a], bool))
    columns = []
    i, j = len(a), len(b)
    while i or j:
        if i and j and cost[i, j] == cost[i - 1, j - 1] + (a[i - 1] != b[j - 1]):
            i, j = i - 1, j - 1
            columns.append((a[i], b[j]))
        elif i and cost[i, j] == cost[i - 1, j] + 1:
            i -= 1
            columns.append((a[i], GAP))
        else:
            j -= 1
            columns.append((GAP, b[j]))
    return columns[::-1]


@kernel
def _edit_table(differs: NDArray[np.bool_]) -> NDArray[np.intp]:
    cost = np.empty((differs.shape[0] + 1, differs.shape[1] + 1), np.intp)
    for i in range(cost.shape[0]):
        for j in range(cost.shape[1]):
            if i and j:
                cost[i, j] = min(
                    cost[i - 1, j - 1] + differs[i - 1, j - 1], cost[i - 1, j] + 1, cost[i, j - 1] + 1
                )
            else:
                cost[i, j] = i + j
    return cost


def _table(comparison: Comparison) -> str:
    lines = [("Item", *comparison.ids, "Edits", "LDN")]
    for item in comparison.items:
        for position, pair in enumerate(item.pairs):
            gloss, ldn = (item.gloss, f"{item.ldn:.4f}") if position == 0 else ("", "")
            first, second = in_columns(
                [[each or "-" for each in side] for side in zip(*pair.columns, strict=True)], " "
            )
            lines.append((gloss, first, second, f"{pair.edits}/{pair.longer}", ldn))
    return "\n".join(line.rstrip() for line in in_columns(lines, "   "))


def in_columns(rows: Sequence[Sequence[str]], gap: str) -> list[str]:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [gap.join(map(set_cell_size, row, widths)) for row in rows]


def _arithmetic(comparison: Comparison) -> str:
    total, shared = sum(item.ldn for item in comparison.items), len(comparison.items)
    ldn = f"LDN     {comparison.ldn:.4f} = {total:.4f} / {shared} shared items"
    if math.isnan(comparison.ldnd):
        return f"{ldn}\nLDND    none: it needs different items with different words"
    return (
        f"{ldn}\nChance  {comparison.chance:.4f} = the mean LDN of {comparison.pairings:,}"
        " pairings of different items"
        f"\nLDND    {comparison.ldnd:.4f} = {comparison.ldn:.6f} / {comparison.chance:.6f}"
    )
