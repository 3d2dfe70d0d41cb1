"""How close are the families' trees to the experts', and is the best tree really closest?"""

from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.checks import Check, check
from asjp_portal.findings.statistics import redraw_weights
from asjp_portal.trees.family_trees import METHODS, FamilyTrees


class MeanScores(NamedTuple):
    """Of one set of families."""

    families: int
    # The mean GQD by method.
    means: dict[str, float]
    # Whether the best tree is closer to the experts, for each other method as the key.
    checks: list[Check]
    # In how many families the best tree is closer than the PMI tree, and further.
    better: int
    worse: int


class TreeScores(NamedTuple):
    # Under the keys of `FamilyTrees.scores_by_half`.
    halves: dict[str, MeanScores]
    # The held-out families if there are any, else all.
    headline: MeanScores
    held_out: bool
    # Whether the held-out families show the best tree to be closer than every other.
    best_confirmed: bool


class TreeFinding(NamedTuple):
    trees: FamilyTrees
    # None if no family is large enough to be scored.
    scores: TreeScores | None
    tables: dict[str, pd.DataFrame]


def tree_finding(analysis: Analysis) -> TreeFinding:
    trees, lists = analysis.family_trees, analysis.selection.lists
    deltas = [
        (lists[index].id, top.name, delta)
        for top, family in trees.families.items()
        for index, delta in zip(family.lists, family.delta, strict=True)
    ]
    tables = {
        "tree-scores": _score_table(trees),
        "delta": pd.DataFrame(deltas, columns=["id", "family", "delta"]),
    }
    return TreeFinding(trees, _tree_scores(trees), tables)


def _score_table(trees: FamilyTrees) -> pd.DataFrame:
    of_family = ["family", "lists", "in_scoring_set", "delta"]
    of_tree = ["classification", "method", "resolved_quartets", "different_quartets", "gqd"]
    scoring_set = trees.scoring_set
    rows = [
        [
            *(top.name, len(family.lists), top in scoring_set, family.delta.mean()),
            *(key, method, score.resolved, score.different, score.gqd),
        ]
        for top, family in trees.families.items()
        for key, scores in family.scores.items()
        for method, score in scores.items()
    ]
    return pd.DataFrame(rows, columns=of_family + of_tree)


def _tree_scores(trees: FamilyTrees) -> TreeScores | None:
    halves = {half: _mean_scores(rows) for half, rows in trees.scores_by_half().items()}
    if not halves:
        return None
    held_out = halves.get("held_out")
    confirmed = held_out is not None and all(each.holds for each in held_out.checks)
    return TreeScores(halves, held_out or halves["all"], held_out is not None, confirmed)


def _mean_scores(rows: list[dict[str, float]]) -> MeanScores:
    scores = {method: np.array([row[method] for row in rows]) for method in METHODS}
    gains = {method: each - scores["best"] for method, each in scores.items() if method != "best"}
    weights = redraw_weights(len(rows))
    return MeanScores(
        families=len(rows),
        means={method: float(each.mean()) for method, each in scores.items()},
        checks=[
            check(method, weights @ gain / weights.sum(1), "above", 0, units=len(rows))
            for method, gain in gains.items()
        ],
        better=int((gains["pmi"] > 0).sum()),
        worse=int((gains["pmi"] < 0).sum()),
    )
