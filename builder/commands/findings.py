"""The command `findings`."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from builder import progress
from builder.analysis import Analysis
from builder.commands.output import recorded_files, require_replaceable
from builder.distances.memory import require_memory
from builder.errors import UserError
from builder.exports.findings import write_tables
from builder.exports.manifest import write_manifest
from builder.findings.known_donor import donor_loans
from builder.findings.results import Findings
from builder.summary import summarise
from builder.wordlists.request import selection_for
from builder.wordlists.selection import Selection
from builder.wordlists.settings import Overrides
from builder.wordlists.typology import load_typology


def write_finding_tables(
    data: Sequence[str],
    settings: Overrides,
    donor: str | None,
    out: Path,
    started: float,
) -> None:
    target = dict(settings)
    settings.pop("force", None)
    typology = settings.pop("typology", None)
    structures = load_typology(typology) if typology else None
    selection = selection_for(data, settings)
    # The matrix of all lists, and those of the sample.
    require_memory(len(selection.wordlists.lists), 4)
    from_donor = {"donor-loans": donor_loans(selection, _donor(selection, donor))} if donor else {}
    findings = Findings(Analysis(selection), structures)
    tables = findings.tables | from_donor
    manifest = out / "findings.manifest.json"
    require_replaceable([out / f"{name}.csv" for name in tables], manifest, data, target)
    earlier = {
        name: facts
        for name, facts in recorded_files(manifest).items()
        if name.removesuffix(".csv") not in tables and (out / name).exists()
    }
    files = write_tables(tables, out)
    record: dict[str, Any] = findings.record | ({"earlier_files": earlier} if earlier else {})
    write_manifest(manifest, selection, out, files, donor=donor, **record)
    for name, reason in findings.missing.items():
        progress.say(f"No table for {name.replace('_', ' ')}. {reason}")
    summarise(selection, started, out, manifest)


def _donor(selection: Selection, donor: str) -> int:
    lists, holders = selection.wordlists.lists, set(selection.wordlists.words["list"].tolist())
    index = next((index for index in holders if lists[index].id == donor), None)
    if index is None or len(holders) < 2:
        raise UserError(
            f"--donor {donor}: this needs a list with exactly that ID, and at least one other list."
        )
    return int(index)
