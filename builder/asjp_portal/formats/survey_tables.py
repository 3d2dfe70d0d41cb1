"""Lexical similarity and sound correspondences as tables."""

from pathlib import Path

import numpy as np
import pandas as pd

from asjp_portal.distances.cognacy import Similarity, cognates_among, cognates_by_family, lexical_similarity
from asjp_portal.distances.comparison import in_columns
from asjp_portal.distances.correspondences import correspondences
from asjp_portal.formats.csv_tables import write_frame, write_table
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.matches import Matches
from asjp_portal.wordlists.selection import Selection

_ROWS_PRINTED, _EXAMPLES_PRINTED = 20, 3
_BETWEEN_EXAMPLES = "; "


def percentages(similarity: Similarity, labels: list[str]) -> pd.DataFrame:
    return pd.DataFrame(100 * similarity.share, pd.Index(labels, name="id"), labels)


def similarity_table(selection: Selection, rows: Matches | None, *, pairs: bool) -> pd.DataFrame:
    """Square, or a row a pair with its counts. A row without a list shares nothing."""
    if rows is None:
        labels, similarity = selection.ids(selection.used), lexical_similarity(selection, selection.used)
    else:
        lists = np.sort(rows.distinct)
        padded = Similarity(*(np.pad(counts, (0, 1)) for counts in lexical_similarity(selection, lists)))
        places = np.where(rows.lists >= 0, np.searchsorted(lists, rows.lists), -1)
        labels, similarity = rows.labels, padded.among(places)
    if not pairs:
        return percentages(similarity, labels)
    first, second = np.triu_indices(len(labels), 1)
    names = np.array(labels, object)
    columns = {
        "id_1": names[first],
        "id_2": names[second],
        "cognate_items": similarity.cognate[first, second],
        "shared_items": similarity.shared[first, second],
        "percent": 100 * similarity.share[first, second],
    }
    return pd.DataFrame(columns)


def write_similarity(path: Path, table: pd.DataFrame) -> None:
    """Either form of `similarity_table`, with two decimals."""
    if table.index.name is None:
        write_frame(path, table, {"percent": 2})
        return
    rows = zip(table.index.tolist(), table.to_numpy().round(2).tolist(), strict=True)
    write_table(path, ["id", *table.columns], ([label, *values] for label, values in rows))


def have_cognates(selection: Selection, a: int, b: int) -> bool:
    """Between families we would detect mere look-alikes."""
    ancestry = selection.classification.ancestry
    return selection.settings.cognates == "given" or ancestry[a][0] is ancestry[b][0]


def correspondence_table(selection: Selection, a: int, b: int) -> pd.DataFrame:
    """An empty sound is a gap."""
    pair: Indices = np.sort([a, b])
    if not have_cognates(selection, a, b):
        first, second = selection.ids(np.array([a, b]))
        raise UserError(f"{first} and {second} are not of one family, so no cognates are detected in them.")
    is_given = selection.settings.cognates == "given"
    [cognates] = [cognates_among(selection, pair)] if is_given else cognates_by_family(selection, pair)
    glosses = selection.wordlists.glosses
    rows = [
        (
            *(each.first, each.second, each.times, each.of_first, each.of_second, each.is_regular),
            _BETWEEN_EXAMPLES.join(f"{x} : {y} ‘{glosses[item]}’" for item, x, y in each.examples),
        )
        for each in correspondences(cognates, a, b)
    ]
    columns = ["sound_1", "sound_2", "times", "of_sound_1", "of_sound_2", "regular", "words"]
    return pd.DataFrame(rows, columns=columns)


def correspondence_text(table: pd.DataFrame, ids: tuple[str, str], *, is_given: bool) -> str:
    """For a terminal: the first rows of different sounds that recur."""
    differing = table[(table["sound_1"] != table["sound_2"]) & (table["times"] > 1)]
    cognates = "the data's cognates" if is_given else "detected cognates"
    if differing.empty:
        return f"No difference of sounds recurs in {cognates}."
    lines = [(*ids, "Times", "", "Words")]
    for first, second, times, _, _, regular, words in differing.head(_ROWS_PRINTED).values:
        # A gloss may hold the separator too, but not after its closing quote.
        examples = words.removesuffix("’").split(f"’{_BETWEEN_EXAMPLES}")[:_EXAMPLES_PRINTED]
        shown = _BETWEEN_EXAMPLES.join(f"{each}’" for each in examples)
        lines.append((first or "-", second or "-", str(times), "regular" if regular else "", shown))
    title = f"Sound correspondences in {cognates}: {len(lines) - 1} of {len(differing)} recurring differences"
    return "\n".join([title, *(line.rstrip() for line in in_columns(lines, "   "))])
