"""Two words side by side, to show where their Levenshtein distance comes from."""

import numpy as np
from numpy.typing import NDArray

from builder.compiled import kernel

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
