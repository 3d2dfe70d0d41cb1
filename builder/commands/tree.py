"""The command `tree`."""

from collections.abc import Sequence
from pathlib import Path

from builder import progress
from builder.commands.measures import matrix_for
from builder.commands.output import check_target, finish
from builder.distances.memory import require_memory
from builder.exports.files import write_text
from builder.exports.newick import newick
from builder.summary import not_in_tree
from builder.trees.neighbour_joining import neighbour_joining
from builder.wordlists.request import selection_for
from builder.wordlists.settings import Overrides


def write_tree(data: Sequence[str], options: Overrides, measure: str, out: Path, started: float) -> None:
    check_target(out, data, options, (".nwk", ".newick", ".tre", ".tree"))
    typology = options.pop("typology", None)
    selection = selection_for(data, options)
    # The matrix, and the tree's working copy.
    require_memory(len(selection.used), 2)
    matrix, facts = matrix_for(selection, measure, typology)
    with progress.step("Joining neighbours"):
        tree = neighbour_joining(matrix)
    tree = tree._replace(leaves=selection.used[tree.leaves])
    write_text(out, newick(tree, selection.ids(tree.leaves)))
    # The summary's reason for leaving lists out is true of the lexical measures only.
    summarised = None if "typology" in facts else tree
    finish(selection, out, started, summarised, **facts, not_in_tree=not_in_tree(selection, tree))
