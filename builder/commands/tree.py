"""The command `tree`."""

from collections.abc import Sequence
from pathlib import Path

from builder import progress
from builder.commands.output import check_target, finish
from builder.distances.ldnd import distance_matrices
from builder.distances.memory import require_memory
from builder.exports.files import write_text
from builder.exports.newick import newick
from builder.summary import not_in_tree
from builder.trees.neighbour_joining import neighbour_joining
from builder.wordlists.request import selection_for
from builder.wordlists.settings import Overrides


def write_tree(data: Sequence[str], options: Overrides, measure: str, out: Path, started: float) -> None:
    check_target(out, data, options, (".nwk", ".newick", ".tre", ".tree"))
    selection = selection_for(data, options)
    # The matrix, and the tree's working copy.
    require_memory(len(selection.used), 2)
    [matrix] = distance_matrices(selection, selection.used, [measure])
    with progress.step("Joining neighbours"):
        tree = neighbour_joining(matrix)
    tree = tree._replace(leaves=selection.used[tree.leaves])
    write_text(out, newick(tree, selection.ids(tree.leaves)))
    finish(selection, out, started, tree, measure=measure, not_in_tree=not_in_tree(selection, tree))
