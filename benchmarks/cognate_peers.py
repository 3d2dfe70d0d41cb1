"""Word lists with experts' cognate sets, and LingPy's SCA and LexStat run on them."""

import logging
import random
import time
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from asjp_portal.formats.cldf.dataset import open_dataset
from asjp_portal.sounds import ipa
from asjp_portal.wordlists import items

# The thresholds of List, Greenhill & Gray (2017).
PUBLISHED = {"sca": 0.45, "lexstat": 0.6}
THRESHOLDS = np.arange(30, 91, 5) / 100
# LexStat has negative distances, which SciPy refuses. Raising them all changes no average-linkage set.
_LIFT = 100


def expert_words(path: Path) -> pd.DataFrame:
    """A row for each segmented word of the 40 items that the experts put in one cognate set."""
    with open_dataset(path) as dataset:
        forms = dataset.table("FormTable", ("id", "languageReference", "parameterReference", "segments"))
        concepts = dataset.table("ParameterTable", ("id", "concepticonReference")).set_index("id")
        judged = dataset.table("CognateTable", ("formReference", "cognatesetReference"))
    sets = judged.drop_duplicates("formReference", keep=False).set_index("formReference")
    numbers = concepts["concepticonReference"].map(items.BY_CONCEPTICON)
    words = pd.DataFrame(
        {
            "language": forms["languageReference"],
            "item": forms["parameterReference"].map(numbers),
            # "a/b" is a written a that stands for the sound b.
            "segments": forms["segments"].str.replace(r"\S*/", "", regex=True),
            "expert": forms["id"].map(sets["cognatesetReference"]),
        }
    ).dropna()
    words["form"] = [ipa.convert(each).asjpcode for each in words["segments"]]
    words = words[words["item"].isin(items.FORTY) & (words["form"] != "")].astype({"item": int})
    return words.assign(list=pd.factorize(words["language"])[0]).reset_index(drop=True)


def b_cubed(words: pd.DataFrame, found: np.ndarray) -> float:
    """The F-score of mean precision and mean recall over words. Sets never span items."""
    table = words.assign(found=found)

    def sizes(*columns: str) -> pd.Series:
        return table.groupby(["item", *columns])["item"].transform("size")

    both = sizes("found", "expert")
    precision, recall = (both / sizes("found")).mean(), (both / sizes("expert")).mean()
    return 2 * precision * recall / (precision + recall)


def run_lingpy(words: pd.DataFrame, method: str) -> tuple[float, dict[float, float]]:
    """CPU seconds for one clustering, and the F-score at each threshold."""
    logging.disable(logging.WARNING)
    from lingpy import LexStat

    random.seed(0)
    rows = {
        row.Index + 1: [f"L{row.list}", str(row.item), row.segments, row.segments.split()]
        for row in words.itertuples()
    }
    merges = []

    def average_linkage(matrix: list[list[float]], threshold: float) -> dict[int, int]:
        """LingPy's UPGMA from SciPy, which is faster and lets every threshold reuse the alignments."""
        distances = squareform(np.array(matrix), checks=False) + _LIFT
        merges.append(linkage(distances, "average"))
        return dict(enumerate(fcluster(merges[-1], threshold + _LIFT, "distance").tolist()))

    started = time.process_time()
    lexicon = LexStat({0: ["doculect", "concept", "ipa", "tokens"], **rows})
    if method == "lexstat":
        lexicon.get_scorer(runs=1000)
    lexicon.cluster(
        method=method, threshold=PUBLISHED[method], ref="found", external_function=average_linkage
    )
    seconds = time.process_time() - started
    order = np.concatenate([lexicon.get_list(row=each, flat=True) for each in sorted(lexicon.rows)]) - 1

    def sets_at(threshold: float) -> np.ndarray:
        return np.concatenate([fcluster(each, threshold + _LIFT, "distance") for each in merges])[
            np.argsort(order)
        ]

    own = np.array([lexicon[key, "found"] for key in rows])
    assert b_cubed(words, own) == b_cubed(words, sets_at(PUBLISHED[method])), "words out of LingPy's order"
    return seconds, {float(each): float(b_cubed(words, sets_at(each))) for each in THRESHOLDS}
