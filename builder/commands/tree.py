"""The command `tree`."""

from collections.abc import Sequence
from pathlib import Path

from builder.commands.measures import typology_in
from builder.commands.output import check_target, finish, report_labels
from builder.commands.tree_methods import infer_tree
from builder.exports.files import write_text
from builder.exports.labels import Labels
from builder.exports.newick import newick
from builder.summary import not_in_tree
from builder.wordlists.request import selection_for
from builder.wordlists.settings import Overrides


def write_tree(
    data: Sequence[str],
    options: Overrides,
    measure: str | None,
    out: Path,
    started: float,
    *,
    method: str,
    replicates: int | None,
) -> None:
    check_target(out, data, options, (".nwk", ".newick", ".tre", ".tree"))
    typology = typology_in(options)
    selection = selection_for(data, options)
    (tree, support), facts = infer_tree(selection, method, measure, typology, replicates)
    labels = Labels(selection)
    write_text(out, newick(tree, labels.of(tree.leaves), support))
    facts |= report_labels(labels.changed(), "Newick", out)
    # The summary's reason for leaving lists out is true of the lexical measures only.
    summarised = None if "typology" in facts else tree
    finish(selection, out, started, summarised, **facts, not_in_tree=not_in_tree(selection, tree))
