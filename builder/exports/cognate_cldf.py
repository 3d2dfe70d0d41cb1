"""Cognate sets as a CLDF Wordlist with a CognateTable."""

from dataclasses import replace
from pathlib import Path

from builder.distances.item_scores import Words
from builder.distances.ldnd import Indices
from builder.exports.cldf import write_cldf
from builder.wordlists.selection import Selection


def write_cognate_cldf(path: Path, selection: Selection, lists: Indices, words: Words, sets: Indices) -> None:
    """`words` are those of `lists`."""
    whole, items = selection.wordlists, words.items[words.table["item"]]
    family = replace(
        whole,
        lists=[whole.lists[index] for index in lists],
        words=words.table.assign(item=items),
        comments={},
    )
    # With a letter between the numbers, or spreadsheets would read a date.
    names = [f"{item}_s{number}" for item, number in zip(items.tolist(), sets.tolist(), strict=True)]
    write_cldf(path, family, selection.settings, names)
