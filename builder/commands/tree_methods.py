"""The tree of whichever method and measure the command `tree` was asked for."""

from builder import progress
from builder.commands.measures import Facts, matrix_for
from builder.compiled import in_threads
from builder.distances.memory import available_bytes, require_memory
from builder.errors import UserError
from builder.trees.inference import Inference, Inferred
from builder.trees.neighbour_joining import neighbour_joining
from builder.trees.support import default_replicates
from builder.wordlists.selection import Selection

_BEST = "capped pmi + geography"
# For each measure of words, how to infer its tree and how many square matrices' worth of memory that takes.
_LEXICAL = {
    "ldnd": (Inference.levenshtein_tree, 1),
    "ldn": (Inference.levenshtein_tree, 1),
    "pmi": (Inference.pmi_tree, 5),
    _BEST: (Inference.best_tree, 7),
}


def infer_tree(
    selection: Selection, method: str, measure: str | None, typology: str | None, replicates: int | None
) -> tuple[Inferred, Facts]:
    """Of all lists in use. None is an option that was not given."""
    if method == "best" and measure:
        raise UserError("--method best has a distance of its own. Leave out --measure.")
    measure, used = _BEST if method == "best" else measure or "ldnd", selection.used
    if measure not in _LEXICAL:
        if replicates:
            raise UserError(f"--bootstrap redraws items, so it cannot go with --measure {measure}.")
        return _typological_tree(selection, measure, typology)
    build, matrices = _LEXICAL[measure]
    require_memory(len(used), matrices)
    if replicates is None:
        replicates = default_replicates(len(used))
        if not replicates:
            progress.say(f"No support values for {len(used):,} lists, unless you ask with --bootstrap.")
    # Support keeps up to two scores of four bytes for each item and pair.
    needed = 4 * len(used) ** 2 * (len(selection.settings.items) + matrices)
    if replicates and needed > available_bytes():
        raise UserError(f"Support for {len(used):,} lists needs {needed / 1e9:.1f} GB. Use --bootstrap 0.")
    levenshtein, _ = matrix_for(selection, "ldn" if measure == "ldn" else "ldnd", None)
    inference = Inference(selection, used, levenshtein, replicates, in_threads, overwrite=True)
    resampling = f", with {inference.replicates:,} bootstrap replicates" * bool(inference.replicates)
    with progress.step(f"Joining neighbours{resampling}"):
        inferred = build(inference)
    return inferred, {"method": method, "measure": measure, "bootstrap_replicates": inference.replicates}


def _typological_tree(selection: Selection, measure: str, typology: str | None) -> tuple[Inferred, Facts]:
    # The matrix, and the tree's working copy.
    require_memory(len(selection.used), 2)
    matrix, facts = matrix_for(selection, measure, typology)
    with progress.step("Joining neighbours"):
        tree = neighbour_joining(matrix)
    return Inferred(tree._replace(leaves=selection.used[tree.leaves]), []), facts
