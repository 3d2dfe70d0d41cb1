"""The matrix of whichever measure a command was asked for."""

from pathlib import Path

from builder import progress
from builder.distances import ldnd
from builder.distances.pmi import pmi_matrix
from builder.errors import UserError
from builder.wordlists.selection import Selection
from builder.wordlists.settings import Overrides

# What a manifest records of the measure.
Facts = dict[str, object]


def typology_in(options: Overrides) -> str | None:
    """Takes it out of the options. A path must be right even where the measure has no use for it."""
    source: str | None = options.pop("typology", None)
    if source and source != "wals" and not Path(source).exists():
        raise UserError(
            f"{source}: no such file or folder. The typology is a CLDF StructureDataset, or wals."
        )
    return source


def matrix_for(selection: Selection, measure: str, typology: str | None) -> tuple[ldnd.Matrix, Facts]:
    """Among the lists in use."""
    if measure in ldnd.MEASURES:
        return ldnd.distance_matrices(selection, selection.used, [measure])[0], {"measure": measure}
    if measure == "pmi":
        return pmi_matrix(selection, selection.used), {"measure": measure}
    return _with_typology(selection, measure, typology)


def _with_typology(selection: Selection, measure: str, typology: str | None) -> tuple[ldnd.Matrix, Facts]:
    from builder.analysis import Analysis
    from builder.findings.results import Findings
    from builder.findings.statistics import TooThin
    from builder.wordlists.typology import load_typology

    if not typology:
        raise UserError(f"--measure {measure} needs --typology wals, or the path of a CLDF StructureDataset.")
    measures = Findings(Analysis(selection), load_typology(typology)).measures
    try:
        matrix = measures.matrix(measure, selection.used)
    except TooThin as reason:
        raise UserError(str(reason)) from None
    covered = len(measures.covered(selection.used))
    progress.say(
        f"{covered:,} of {len(matrix):,} lists have enough typological features."
        " Pairs that share too few are blank, and a tree leaves lists out until no blank remains."
    )
    return matrix, {"measure": measure, "typology": measures.record}
