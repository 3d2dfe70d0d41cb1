"""The command `distances`."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from builder import progress
from builder.commands.measures import Facts, matrix_for, typology_in
from builder.commands.output import check_target, finish, report_labels
from builder.distances.ldnd import MEASURES, Matrix, distance_matrices
from builder.errors import UserError
from builder.exports.binary import write_npy
from builder.exports.labels import Labels
from builder.exports.matrix_formats import FORMATS
from builder.exports.pairs import write_pairs
from builder.exports.square_csv import write_square_csv
from builder.wordlists.request import selection_for
from builder.wordlists.settings import Overrides

_CSV = (".csv", ".csv.gz")
_FORMAT_OF = {ending + packed: each for each in FORMATS for ending in each.endings for packed in ("", ".gz")}


def write_distances(
    data: Sequence[str], options: Overrides, measure: str, out: Path, started: float, *, pairs: bool = False
) -> None:
    ending = check_target(out, data, options, _CSV if pairs else (*_CSV, ".npy", *_FORMAT_OF))
    typology = typology_in(options)
    if pairs and measure not in MEASURES:
        raise UserError(f"--pairs writes LDN and LDND, so it cannot go with --measure {measure}.")
    selection = selection_for(data, options)
    facts: Facts = {}
    if pairs:
        ldn, matrix = distance_matrices(selection, selection.used, ["ldn", "ldnd"])
    else:
        matrix, facts = matrix_for(selection, measure, typology)
    ids, rows = selection.ids(selection.used), np.arange(len(selection.used))
    with progress.step(f"Writing {out.name}"):
        if pairs:
            write_pairs(out, selection, selection.used, ldn, matrix)
        elif ending == ".npy":
            write_npy(out, matrix, ids)
        elif ending in _CSV:
            write_square_csv(out, matrix, rows, ids)
        else:
            chosen = _FORMAT_OF[ending]
            _require_no_blank(matrix, ids, chosen.name, by_features="typology" in facts)
            title = f"{measure.upper()} of {selection.wordlists.provenance.title}"
            labels = Labels(selection)
            chosen.write(out, matrix, rows, labels.of(selection.used, mega=chosen.is_mega), title)
            facts |= report_labels(labels.changed(mega=chosen.is_mega), chosen.name, out)
    finish(selection, out, started, None, **facts)


def _require_no_blank(matrix: Matrix, ids: list[str], name: str, *, by_features: bool) -> None:
    cause, remedy = ("too few features", "Choose lists") if by_features else ("no item", "Raise --min-items")
    for row, values in enumerate(matrix):
        if np.isnan(values).any():
            raise UserError(
                f"{ids[row]} and {ids[np.isnan(values).argmax()]} have no distance, as they share {cause},"
                f" and {name} needs every pair. {remedy}, or write CSV."
            )
