"""The page that scores every family's trees and shows the learned sound correspondences."""

from pathlib import Path

from asjp_portal.distances.kernels.pmi_alignment import PMI_UNIT
from asjp_portal.distances.pmi import trained_weights
from asjp_portal.findings.tree_scores import tree_scores
from asjp_portal.formats.csv_tables import Cell, write_table, write_weights
from asjp_portal.site.pages.findings.content import FINDINGS, Card, Content
from asjp_portal.site.rendering import Site
from asjp_portal.sounds.asjpcode import SYMBOLS
from asjp_portal.trees import delta, inference
from asjp_portal.trees.cognates import THRESHOLD
from asjp_portal.trees.family_trees import METHODS, MIN_LISTS_IN_MEAN, FamilyTrees
from asjp_portal.trees.support import REPLICATES

URL = f"{FINDINGS}trees/"
_FILES = {"scores": f"{URL}tree-scores.csv", "delta": f"{URL}delta.csv", "weights": f"{URL}pmi-weights.csv"}


def trees_entry(site: Site) -> Card:
    """The card for the index of findings."""
    scores = tree_scores(site.analysis.family_trees)
    facts = {"scores": scores, "min_lists": MIN_LISTS_IN_MEAN}
    return Card("trees", Content(facts, scores.headline.checks if scores else ()))


def write_trees_finding(site: Site, folder: Path) -> list[Path]:
    """Returns the downloads."""
    trees = site.analysis.family_trees
    _write_scores(folder / _FILES["scores"], trees)
    deltas = [
        (site.analysis.selection.lists[index].id, top.name, round(float(site.analysis.delta[index]), 4))
        for top, family in trees.families.items()
        for index in family.lists
    ]
    write_table(folder / _FILES["delta"], ["id", "family", "delta"], deltas)
    write_weights(folder / _FILES["weights"], trained_weights())
    site.write_page(
        folder,
        "trees/finding.html",
        URL,
        answer=trees_entry(site).content,
        trees=trees,
        scoring_set=trees.scoring_set,
        methods=METHODS,
        files=_FILES,
        weights={"symbols": list(SYMBOLS), "rows": (trained_weights() / PMI_UNIT).tolist()},
        inference=inference,
        delta=delta,
        replicates=REPLICATES,
        threshold=THRESHOLD,
        min_lists=MIN_LISTS_IN_MEAN,
    )
    return [folder / url for url in _FILES.values()]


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
