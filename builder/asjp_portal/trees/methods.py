"""The tree of whichever method and measure was asked for."""

from collections.abc import Callable
from typing import Any

from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.memory import available_bytes, require_memory
from asjp_portal.runtime.threads import in_threads
from asjp_portal.trees.inference import Inference, Inferred
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.support import default_replicates
from asjp_portal.wordlists.selection import Selection

_BEST = "capped pmi + geography"
# The measures whose trees get support: how each is inferred, and how many square matrices of memory it takes.
_RESAMPLED = {
    "ldnd": (Inference.levenshtein_tree, 1),
    "ldn": (Inference.levenshtein_tree, 1),
    "pmi": (Inference.pmi_tree, 5),
    _BEST: (Inference.best_tree, 7),
}


def infer_tree(
    selection: Selection,
    lists: Indices,
    method: str,
    measure: str | None,
    replicates: int | None,
    matrix_of: Callable[[Indices, str], Matrix],
) -> tuple[Inferred, dict[str, Any]]:
    """The tree, and what a manifest says of it. None is an option that was not given."""
    if method not in ("nj", "best"):
        raise UserError(f"There is no method {method}. Choose nj or best.")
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
    # Support keeps up to two scores of four bytes for each item and pair.
    needed = 4 * len(lists) ** 2 * (len(selection.items) + matrices)
    if replicates and needed > available_bytes():
        raise UserError(f"Support for {len(lists):,} lists needs {needed / 1e9:.1f} GB. Use --bootstrap 0.")
    levenshtein = matrix_of(lists, measure) if build is Inference.levenshtein_tree else None
    inference = Inference(selection, lists, levenshtein, replicates, in_threads, overwrite=True)
    resampling = f", with {inference.replicates:,} bootstrap replicates" if inference.replicates else ""
    with progress.step(f"Joining neighbours{resampling}"):
        inferred = build(inference)
    return inferred, {"method": method, "measure": measure, "bootstrap_replicates": inference.replicates}
