"""The gloss matcher on published concept lists, with their Concepticon IDs hidden from it.

python -m benchmarks.glosses ../shared/expected/published-glosses.tsv
"""

import csv
import sys
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from asjp_portal.wordlists import concepts, glosses, items
from asjp_portal.wordlists.model import Reading


class Score(NamedTuple):
    # Of the 40 items that a list has, the share that is found by a right gloss.
    found: float
    # The same by gloss: lower, since a list may give several glosses one ID, and only the best counts.
    glosses_found: float
    # The share of all glosses that get one of the 40 items, and have neither its ID nor a near one.
    wrong: float
    # The same as a share of those that get one, and for all 100 items as a share of all glosses.
    wrong_of_matched: float
    wrong_among_100: float


def scores(path: Path, half: slice = slice(None)) -> dict[str, Score]:
    table = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, quoting=csv.QUOTE_NONE)
    table = table[table["list"].isin(sorted(table["list"].unique())[half])]
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for (_, stated), rows in table.groupby(["list", "language"]):
        language = glosses.language_of(rows["gloss"])
        listed = [concepts.Concept(gloss, language=language) for gloss in rows["gloss"]]
        item_of = concepts.match(dict.fromkeys(listed, ""), Reading()).item_of
        due, found = set(), set()
        count = counts["English" if stated == "english" else "other"]
        for concept, key in zip(listed, rows["concepticon_id"], strict=True):
            item, right = item_of[concept], items.match_concepticon(key)
            is_due = items.BY_CONCEPTICON.get(key) in items.FORTY
            is_wrong = bool(item) and (not right or right.item != item)
            if is_due:
                due.add(key)
                found |= {key} if item and not is_wrong else set()
            count.update(
                all=1,
                due=is_due,
                found=is_due and not is_wrong and bool(item),
                matched=item in items.FORTY,
                wrong=is_wrong and item in items.FORTY,
                wrong_among_100=is_wrong,
            )
        count.update(items_due=len(due), items_found=len(found))
    return {
        name: Score(
            n["items_found"] / n["items_due"],
            n["found"] / n["due"],
            n["wrong"] / n["all"],
            n["wrong"] / n["matched"],
            n["wrong_among_100"] / n["all"],
        )
        for name, n in counts.items()
    }


if __name__ == "__main__":
    for name, half in (
        ("all", slice(None)),
        ("development", slice(0, None, 2)),
        ("held out", slice(1, None, 2)),
    ):
        for language, score in scores(Path(sys.argv[1]), half).items():
            print(
                f"{name}, {language}:",
                ", ".join(f"{key} {value:.2%}" for key, value in score._asdict().items()),
            )
