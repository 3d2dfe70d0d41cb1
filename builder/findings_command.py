"""The `findings` command, and the typological measures of `distances` and `tree`."""

from collections.abc import Sequence
from pathlib import Path

from builder import progress
from builder.analysis import Analysis
from builder.distances.ldnd import Matrix
from builder.distances.memory import require_memory
from builder.errors import UserError
from builder.exports.findings import write_tables
from builder.exports.manifest import write_manifest
from builder.findings.known_donor import donor_loans
from builder.findings.results import Findings
from builder.findings.statistics import TooThin
from builder.summary import summarise
from builder.wordlists.request import selection_for
from builder.wordlists.selection import Selection
from builder.wordlists.settings import Overrides
from builder.wordlists.typology import load_typology


def write_finding_tables(
    data: Sequence[str],
    settings: Overrides,
    typology: str | None,
    donor: str | None,
    out: Path,
    started: float,
) -> None:
    out.mkdir(parents=True, exist_ok=True)
    structures = load_typology(typology) if typology else None
    selection = selection_for(data, settings)
    # The matrix of all lists, and those of the sample.
    require_memory(len(selection.wordlists.lists), 3)
    from_donor = {"donor-loans": donor_loans(selection, _donor(selection, donor))} if donor else {}
    findings = Findings(Analysis(selection), structures)
    files = write_tables(findings.tables | from_donor, out)
    manifest = out / "findings.manifest.json"
    write_manifest(manifest, selection, out, files, donor=donor, **findings.record)
    for name, reason in findings.missing.items():
        progress.say(f"No table for {name.replace('_', ' ')}. {reason}")
    summarise(selection, started, out, manifest)


def typological_matrix(
    selection: Selection, measure: str, typology: str | None
) -> tuple[Matrix, dict[str, object]]:
    """Among the lists in use, with the facts for its manifest."""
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
    return matrix, measures.record


def _donor(selection: Selection, donor: str) -> int:
    lists, holders = selection.wordlists.lists, set(selection.wordlists.words["list"].tolist())
    index = next((index for index in holders if lists[index].id == donor), None)
    if index is None or len(holders) < 2:
        raise UserError(
            f"--donor {donor}: this needs a list with exactly that ID, and at least one other list."
        )
    return int(index)
