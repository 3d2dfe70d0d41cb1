"""The findings' time and accuracy. `python -m benchmarks.findings` prints the figures of docs/findings.md."""

import zipfile
from dataclasses import replace

import numpy as np
import pandas as pd

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.known_donor import donor_matches
from asjp_portal.findings.resemblance import score_words, vocabulary
from asjp_portal.findings.results import Findings
from asjp_portal.formats.sources import read_selection
from asjp_portal.settings import Settings
from asjp_portal.sounds import ipa
from asjp_portal.wordlists.selection import select
from benchmarks.measure import SHARED, V20, WALS

THRESHOLDS = np.arange(-5, 10, 0.25)
SHUFFLES = 5


def findings(bench):
    """The suite for `python -m benchmarks`. The time includes reading the data and the world matrix."""
    bench.command(
        "`findings`, v20 and WALS", "findings", V20, "--typology", WALS, "--out", bench.folder / "f"
    )


def sabor_f1(path):
    """F1 for Spanish loans in each of the published test folds, at the best threshold of the other nine."""
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if name.endswith("-test.tsv"))
        folds = [pd.read_csv(archive.open(name), sep="\t", dtype=str, na_filter=False) for name in names]
    table = pd.concat([each.assign(fold=number) for number, each in enumerate(folds)], ignore_index=True)
    lists, doculects = pd.factorize(table["DOCULECT"])
    forms = [ipa.convert(tokens).asjpcode for tokens in table["TOKENS"]]
    words = pd.DataFrame({"list": lists, "item": pd.factorize(table["CONCEPT"])[0], "form": forms})
    spanish = doculects.get_loc("Spanish")

    numbered = words.reset_index()
    pairs = numbered[lists != spanish].merge(numbered[lists == spanish], on="item")
    pairs["score"] = score_words(
        vocabulary(forms), *(np.int32(pairs[side]) for side in ("index_x", "index_y"))
    )
    scores = {
        "pair score": pairs.groupby("index_x")["score"].max(),
        "known donor": donor_matches(words, spanish)["log_odds"],
    }
    table = table[lists != spanish]
    truth, fold = (table["DONOR_LANGUAGE"] == "Spanish").to_numpy(), table["fold"].to_numpy()

    def f1(score, threshold, rows):
        found = score[rows] >= threshold
        return 2 * (found & truth[rows]).sum() / (found.sum() + truth[rows].sum())

    def held_out(score, number):
        return f1(score, max(THRESHOLDS, key=lambda each: f1(score, each, fold != number)), fold == number)

    return pd.DataFrame(
        {
            name: [held_out(score.reindex(table.index).to_numpy(), number) for number in range(len(folds))]
            for name, score in scores.items()
        }
    )


def with_shuffled_meanings(selection, seed):
    """Each list's items are permuted, the compared ones among themselves."""
    words = selection.wordlists.words
    cells = words[["list", "item"]].drop_duplicates()
    cells["compared"] = cells["item"].isin(selection.items)
    cells = cells.sort_values(["list", "compared"])
    order = np.lexsort([np.random.default_rng(seed).random(len(cells)), cells["compared"], cells["list"]])
    moved = words.merge(cells.assign(to=cells["item"].to_numpy()[order]), how="left")["to"]
    return select(replace(selection.wordlists, words=words.assign(item=moved)), Settings())


def accuracy():
    f1 = sabor_f1(SHARED / "data" / "lexibank" / "sabor.zip")
    print(
        "F1 on sabor, all folds:",
        f1.mean().round(3).to_dict(),
        "folds 5-9:",
        f1[5:].mean().round(3).to_dict(),
    )
    selection = read_selection(str(V20), Settings())
    loans = Findings(Analysis(selection)).loans
    marks = selection.wordlists.words["loan"].sum()
    print(
        f"Loan marks: {marks} in all, {loans.marked} in the sample,"
        f" {loans.marked_tested} tested, {loans.marked_found} found"
    )
    print(f"Directions that agree with the marks: {loans.direction.agreeing} of {loans.direction.checked}")
    for seed in range(SHUFFLES):
        shuffled = Findings(Analysis(with_shuffled_meanings(selection, seed)))
        print(
            f"Shuffle {seed}: {len(shuffled.loans.candidates)} loans,"
            f" {len(shuffled.relationships.links)} relationships"
        )


if __name__ == "__main__":
    accuracy()
