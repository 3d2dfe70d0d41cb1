"""How the input was read, for the user to see: the role of each part, and a few words of each list."""

from typing import NamedTuple

import pandas as pd

from asjp_portal.wordlists.model import Part, Wordlists

_WORDS_A_LIST = 3


class ReadingReport(NamedTuple):
    # A row for each sheet, column and heading row: place, label, role, detail.
    roles: pd.DataFrame
    # A few rows for each list whose notation had to be decided: id, written_in, gloss, typed, ipa, form.
    samples: pd.DataFrame


def reading_report(wordlists: Wordlists) -> ReadingReport:
    lists = wordlists.lists
    decided = [index for index, each in enumerate(lists) if each.written_in]
    words = wordlists.words[wordlists.words["list"].isin(decided)]
    texts = words[["typed", "ipa", "form"]].astype(object)
    # Words that the reading changed say more about it.
    order = words.assign(is_same=texts["typed"] == texts["form"]).sort_values(
        ["list", "is_same"], kind="stable"
    )
    shown = order.groupby("list").head(_WORDS_A_LIST)
    samples = {
        "id": [lists[index].id for index in shown["list"]],
        "written_in": [lists[index].written_in for index in shown["list"]],
        "gloss": [wordlists.glosses[item] for item in shown["item"]],
        **{name: texts.loc[shown.index, name].tolist() for name in texts.columns},
    }
    return ReadingReport(pd.DataFrame(wordlists.parts, columns=list(Part._fields)), pd.DataFrame(samples))


def samples_by_list(report: ReadingReport) -> dict[tuple[str, str], list[tuple[str, str, str]]]:
    """By ID and notation, the gloss of each word, and the word as typed and as read."""
    found: dict[tuple[str, str], list[tuple[str, str, str]]] = {}
    for list_id, written_in, gloss, typed, _, form in report.samples.to_numpy().tolist():
        found.setdefault((list_id, written_in), []).append((gloss, typed, form))
    return found
