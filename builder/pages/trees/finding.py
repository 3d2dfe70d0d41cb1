"""The page that scores every family's trees and shows the learned sound correspondences."""

from pathlib import Path
from typing import Any

import numpy as np

from builder.cognates.detection import THRESHOLD
from builder.distances.pmi import trained_weights
from builder.distances.pmi_alignment import UNIT
from builder.exports.pmi_weights import write_weights
from builder.exports.tables import Cell, write_table
from builder.pages.findings.section import FINDINGS, Entry
from builder.pages.site import Site
from builder.trees import delta, inference
from builder.trees.family_trees import METHODS, MIN_LISTS_IN_MEAN, FamilyTrees
from builder.trees.support import REPLICATES
from builder.wordlists.asjpcode import SYMBOLS
from builder.wordlists.settings import CLASSIFICATIONS

URL = f"{FINDINGS}trees/"
_FILES = {"scores": f"{URL}tree-scores.csv", "delta": f"{URL}delta.csv", "weights": f"{URL}pmi-weights.csv"}


def trees_entry(site: Site) -> Entry:
    """The card for the index of findings."""
    title, experts = (
        "How close are the trees to the experts'?",
        CLASSIFICATIONS[site.analysis.classification.key],
    )
    rows = site.analysis.family_trees.scores_by_half().get("All")
    if not rows:
        lack = f"No family has {MIN_LISTS_IN_MEAN} lists and a quartet that {experts} resolves."
        return Entry(URL, title, lack, "Not answered")
    means = _summary(rows)["means"]
    sentence = (
        f"On average over {len(rows)} {'family' if len(rows) == 1 else 'families'}, the LDND tree differs"
        f" from {experts} in {means['ldnd']:.1%} of quartets, the PMI tree in {means['pmi']:.1%}, and our"
        f" best tree in {means['best']:.1%}. That one also uses geography; on words alone it differs in"
        f" {means['words']:.1%}."
    )
    return Entry(URL, title, sentence, "")


def write_trees_finding(site: Site, folder: Path) -> list[Path]:
    """Returns the downloads."""
    trees, entry = site.analysis.family_trees, trees_entry(site)
    _write_scores(folder / _FILES["scores"], trees)
    deltas = [
        (site.analysis.lists[index].id, top.name, round(float(site.analysis.delta[index]), 4))
        for top, family in trees.families.items()
        for index in family.lists
    ]
    write_table(folder / _FILES["delta"], ["id", "family", "delta"], deltas)
    write_weights(folder / _FILES["weights"], trained_weights())
    site.write_page(
        folder,
        "trees/finding.html",
        URL,
        title=entry.title,
        sentence=entry.sentence,
        trees=trees,
        scoring_set=trees.scoring_set,
        halves={half: _summary(rows) for half, rows in trees.scores_by_half().items()},
        methods=METHODS,
        files=_FILES,
        weights={"symbols": list(SYMBOLS), "rows": (trained_weights() / UNIT).tolist()},
        inference=inference,
        delta=delta,
        replicates=REPLICATES,
        threshold=THRESHOLD,
        min_lists=MIN_LISTS_IN_MEAN,
    )
    return [folder / url for url in _FILES.values()]


def _summary(rows: list[dict[str, float]]) -> dict[str, Any]:
    gains = np.array([row["pmi"] - row["best"] for row in rows])
    return {
        "families": len(rows),
        "means": {method: np.mean([row[method] for row in rows]) for method in METHODS},
        "gain": gains.mean(),
        "error": gains.std(ddof=1) / np.sqrt(len(rows)) if len(rows) > 1 else np.nan,
        "better": int((gains > 0).sum()),
        "worse": int((gains < 0).sum()),
    }


def _write_scores(path: Path, trees: FamilyTrees) -> None:
    header = (
        "family lists in_scoring_set delta classification method resolved_quartets different_quartets gqd"
    )
    scoring_set = trees.scoring_set
    rows: list[list[Cell]] = [
        [
            *(top.name, len(family.lists), top in scoring_set, round(float(family.delta.mean()), 4)),
            *(key, method, score.resolved, score.different, round(score.gqd, 4)),
        ]
        for top, family in trees.families.items()
        for key, scores in family.scores.items()
        for method, score in scores.items()
    ]
    write_table(path, header.split(), rows)
