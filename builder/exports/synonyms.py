"""The words of each list and item as one cell, as the readers take them."""

import pandas as pd

from builder.wordlists.asjpcode import LOAN_MARK


def cells_by_list(words: pd.DataFrame, column: str, lists: int) -> list[dict[int, str]]:
    """A word that the reader had to drop leaves an empty place, so the same synonyms count as before."""
    slots: list[dict[int, list[str]]] = [{} for _ in range(lists)]
    columns = (words[name].tolist() for name in ("list", "item", column, "loan", "rank"))
    for index, item, form, loan, rank in zip(*columns, strict=True):
        synonyms = slots[index].setdefault(item, [])
        synonyms += [""] * (rank - len(synonyms)) + [LOAN_MARK * loan + form]
    return [{item: ", ".join(synonyms) for item, synonyms in each.items()} for each in slots]
