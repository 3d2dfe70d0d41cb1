"""What the commands need for PMI distances, the best tree, support and training."""

from pathlib import Path

from builder import progress
from builder.compiled import in_threads
from builder.distances.ldnd import Matrix, distance_matrices
from builder.distances.pmi import pmi_matrix
from builder.distances.pmi_training import train
from builder.errors import UserError
from builder.exports.pmi_weights import write_weights
from builder.trees.inference import Inference, Inferred
from builder.trees.support import default_replicates
from builder.wordlists.selection import Selection


def matrix_of(selection: Selection, measure: str) -> Matrix:
    if measure == "pmi":
        return pmi_matrix(selection, selection.used)
    return distance_matrices(selection, selection.used, [measure])[0]


def infer_tree(
    selection: Selection, method: str, measure: str | None, replicates: int | None
) -> tuple[Inferred, dict[str, object]]:
    """The tree of all used lists, and the facts for its manifest. None is an option that was not given."""
    if method == "best" and measure:
        raise UserError("--method best has a distance of its own. Leave out --measure.")
    measure = "capped pmi + geography" if method == "best" else measure or "ldnd"
    used = selection.used
    if replicates is None:
        replicates = default_replicates(len(used))
        if not replicates:
            progress.say(f"No support values for {len(used):,} lists, unless you ask with --bootstrap.")
    levenshtein = matrix_of(selection, "ldn" if measure == "ldn" else "ldnd")
    inference = Inference(selection, used, levenshtein, replicates, in_threads)
    build = {"ldnd": inference.levenshtein_tree, "ldn": inference.levenshtein_tree, "pmi": inference.pmi_tree}
    resampling = f", with {inference.replicates:,} bootstrap replicates" * bool(inference.replicates)
    try:
        with progress.step(f"Joining neighbours{resampling}"):
            inferred = build.get(measure, inference.best_tree)()
    except MemoryError:
        raise UserError(f"Not enough memory for {len(used):,} lists. Use fewer, or --bootstrap 0.") from None
    return inferred, {"method": method, "measure": measure, "bootstrap_replicates": inference.replicates}


def train_weights(selection: Selection, out: Path) -> dict[str, object]:
    """Returns the facts for the manifest."""
    training = train(selection)
    write_weights(out, training.weights)
    return {name: value for name, value in training._asdict().items() if name != "weights"}
