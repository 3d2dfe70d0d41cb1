"""The tree of whichever method and measure was asked for."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.memory import available_bytes, require_memory
from asjp_portal.trees.dated_tree import NOMINAL_YEARS, dated_tree, kin_of
from asjp_portal.trees.dating import chronology, sets_the_clock
from asjp_portal.trees.inference import Inference, Inferred
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.rooting import outgroup_lists, rooted_by_outgroup
from asjp_portal.trees.support import default_replicates
from asjp_portal.wordlists.selection import Selection

_BEST = "capped pmi + geography"
# The measures whose trees get support: how each is inferred, and how many square matrices of memory it takes.
_RESAMPLED = {
    "ldnd": (Inference.levenshtein_tree, 1),
    "ldn": (Inference.levenshtein_tree, 1),
    "pmi": (Inference.pmi_tree, 3),
    _BEST: (Inference.best_tree, 7),
}


def infer_tree(
    selection: Selection,
    lists: Indices,
    method: str,
    measure: str | None,
    replicates: int | None,
    matrix_of: Callable[[Indices, str], Matrix],
    outgroup: Sequence[str] = (),
) -> tuple[Inferred, dict[str, Any]]:
    """The tree, and what a manifest says of it. None is an option that was not given."""
    if method not in ("nj", "best", "dated"):
        raise UserError(f"There is no method {method}. Choose nj, best or dated.")
    if method == "dated":
        if measure not in (None, "ldnd") or replicates or outgroup:
            raise UserError(
                "--method dated has the classification's branches and root, and ages from LDND."
                " Leave out --measure, --bootstrap and --outgroup."
            )
        return _dated(selection, lists)
    outside = outgroup_lists(selection, lists, outgroup)
    inferred, facts = _lexical(selection, lists, method, measure, replicates, matrix_of)
    if not outgroup:
        return inferred, facts | {"rooted_by": "midpoint"}
    rooted = rooted_by_outgroup(inferred, outside, selection)
    return rooted, facts | {"rooted_by": "outgroup", "outgroup": selection.ids(outside)}


def _dated(selection: Selection, lists: Indices) -> tuple[Inferred, dict[str, Any]]:
    """Whole families are dated and then pruned, so that no age depends on which lists were asked for."""
    families = kin_of(selection, lists)
    require_memory(max(map(len, families)), 4)
    ldnd_of = partial(distance_matrices, selection, quiet=True)
    dated = [
        chronology(selection, kin, ldnd_of(kin)[0])
        for kin in progress.track(families, "Dating families", len(families))
    ]
    facts: dict[str, Any] = {
        "method": "dated",
        "measure": "ldnd",
        "rooted_by": "classification",
        "unit": "years",
    }
    inferred = dated_tree(dated, lists)
    if inferred.tree.depths().max() == NOMINAL_YEARS:
        facts["families_join_at"] = NOMINAL_YEARS
        progress.say(f"Lists that are not known to be related join at a nominal {NOMINAL_YEARS:,} years.")
    if fitted_in := [index for index in lists.tolist() if not sets_the_clock(selection, index)]:
        facts["not_dated"] = selection.ids(np.array(fitted_in))
        progress.say(
            "Ancient, creole, mixed, constructed and proto-languages hang where the classification has"
            f" them, and their branches are no dates: {len(fitted_in):,} of these lists."
        )
    return inferred, facts


def _lexical(
    selection: Selection,
    lists: Indices,
    method: str,
    measure: str | None,
    replicates: int | None,
    matrix_of: Callable[[Indices, str], Matrix],
) -> tuple[Inferred, dict[str, Any]]:
    if method == "best" and measure:
        raise UserError("--method best has a distance of its own. Leave out --measure.")
    if replicates is not None and not 0 <= replicates <= 10_000:
        raise UserError(f"--bootstrap takes 0 to 10,000 replicates, not {replicates}.")
    measure = _BEST if method == "best" else measure or "ldnd"
    if measure not in _RESAMPLED:
        if replicates:
            raise UserError(f"--bootstrap redraws items, so it cannot go with --measure {measure}.")
        # The matrix, and the tree's working copy.
        require_memory(len(lists), 2)
        matrix = matrix_of(lists, measure)
        with progress.step("Joining neighbours"):
            tree = neighbour_joining(matrix)
        return Inferred(tree._replace(leaves=lists[tree.leaves]), []), {"measure": measure}

    build, matrices = _RESAMPLED[measure]
    require_memory(len(lists), matrices)
    if replicates is None:
        replicates = default_replicates(len(lists))
        if not replicates:
            progress.say(f"No support values for {len(lists):,} lists, unless you ask with --bootstrap.")
    # Support keeps a score of four bytes for each item and pair, and the means of some replicates.
    needed = 4 * len(lists) ** 2 * (len(selection.items) / 2 + matrices + 12)
    if replicates and needed > available_bytes():
        raise UserError(f"Support for {len(lists):,} lists needs {needed / 1e9:.1f} GB. Use --bootstrap 0.")
    levenshtein = matrix_of(lists, measure) if build is Inference.levenshtein_tree else None
    inference = Inference(selection, lists, levenshtein, replicates, overwrite=True)
    resampling = f", with {inference.replicates:,} bootstrap replicates" if inference.replicates else ""
    with progress.step(f"Joining neighbours{resampling}"):
        inferred = build(inference)
    return inferred, {"method": method, "measure": measure, "bootstrap_replicates": inference.replicates}
