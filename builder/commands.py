"""The commands that write one file."""

from pathlib import Path

import numpy as np

from builder import progress
from builder.distances.ldnd import distance_matrices
from builder.errors import UserError
from builder.exports.binary import write_npy
from builder.exports.files import write_text
from builder.exports.manifest import write_manifest
from builder.exports.newick import newick
from builder.exports.square_csv import write_square_csv
from builder.summary import not_in_tree, summarise
from builder.trees.neighbour_joining import neighbour_joining
from builder.wordlists.load import load
from builder.wordlists.selection import select
from builder.wordlists.settings import Overrides


def write_distances(data: str, settings: Overrides, measure: str, out: Path, started: float) -> None:
    ending = _check_target(out, data, (".csv", ".csv.gz", ".npy"))
    selection = select(load(data), settings)
    [matrix] = distance_matrices(selection, selection.used, [measure])
    ids = selection.ids(selection.used)
    with progress.step(f"Writing {out.name}"):
        if ending == ".npy":
            write_npy(out, matrix, ids)
        else:
            write_square_csv(out, matrix, np.arange(len(ids)), ids)
    write_manifest(_manifest_of(out), selection, out.parent, [out], measure=measure)
    summarise(selection, started, out, _manifest_of(out))


def write_tree(data: str, settings: Overrides, measure: str, out: Path, started: float) -> None:
    _check_target(out, data, (".nwk", ".newick", ".tre", ".tree"))
    selection = select(load(data), settings)
    [matrix] = distance_matrices(selection, selection.used, [measure])
    with progress.step("Joining neighbours"):
        tree = neighbour_joining(matrix)
    tree = tree._replace(leaves=selection.used[tree.leaves])
    write_text(out, newick(tree, selection.ids(tree.leaves)))
    missing = not_in_tree(selection, tree)
    write_manifest(_manifest_of(out), selection, out.parent, [out], measure=measure, not_in_tree=missing)
    summarise(selection, started, out, _manifest_of(out), tree)


def _check_target(out: Path, data: str, endings: tuple[str, ...]) -> str:
    if out.exists() and Path(data).exists() and out.samefile(data):
        raise UserError(f"{out} is the input. Choose another name for --out.")
    for ending in endings:
        if out.name.lower().endswith(ending):
            return ending
    raise UserError(f"{out}: the name must end in one of {', '.join(endings)}, which decides the format.")


def _manifest_of(out: Path) -> Path:
    return out.with_name(f"{out.name}.manifest.json")
