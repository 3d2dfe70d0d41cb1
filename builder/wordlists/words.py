"""The table of words: building it from cells, and checking its symbols."""

from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from builder.errors import UserError
from builder.wordlists import asjpcode
from builder.wordlists.items import GLOSSES
from builder.wordlists.model import Doculect, Notice

COLUMNS = ["list", "item", "form", "loan", "line"]


def synonyms_in(cell: str) -> Iterator[tuple[str, bool]]:
    """The words of one item, each with whether it is marked as a loan."""
    for written in cell.rstrip(", \t").split(",") if cell.strip(", \t") else ():
        word = written.strip()
        # An empty word between two commas takes a synonym's place, as in the official program.
        if word != asjpcode.MISSING:
            yield word.lstrip(asjpcode.LOAN_MARK + " "), word.startswith(asjpcode.LOAN_MARK)


def checked(
    words: pd.DataFrame, lists: list[Doculect], place_of_line: Callable[[int], str]
) -> tuple[pd.DataFrame, list[Notice]]:
    """Report ignored symbols and drop what leaves no word. `words` has `COLUMNS`."""
    words = words.astype({"list": "int32", "item": "int32", "form": "category", "loan": "bool"})
    forms = words["form"].cat.categories.tolist()
    suspects = [code for code, form in enumerate(forms) if asjpcode.needs_checking(form)]
    rows = np.flatnonzero(np.isin(words["form"].cat.codes, suspects))
    keep = np.ones(len(words), bool)
    notices = []
    for row, (index, item, form, _, line) in zip(rows, words.iloc[rows][COLUMNS].values, strict=True):
        segments, ignored = asjpcode.parse(form)
        subject = place_of_line(line), lists[index].id, GLOSSES[item]
        if len(segments) > asjpcode.MAX_SEGMENTS:
            message = f"a word of {len(segments)} segments; the limit is {asjpcode.MAX_SEGMENTS}."
            raise UserError(str(Notice(*subject, message)))
        keep[row] = "".join(segments) not in ("", asjpcode.MISSING)
        if not form:
            notices.append(Notice(*subject, "an empty word, which takes the place of a synonym"))
        elif ignored:
            notices.append(Notice(*subject, f"ignored {''.join(ignored)!r} in {form!r}: not valid ASJPcode"))
    words["rank"] = words.groupby(["list", "item"]).cumcount()
    return words[keep].drop(columns="line").reset_index(drop=True), notices
