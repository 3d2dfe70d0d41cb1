"""The pages of the Findings section, their index and their downloads."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from asjp_portal.distances import typological
from asjp_portal.findings import (
    affiliation,
    affiliation_accuracy,
    affiliation_trials,
    agreement,
    checks,
    combined,
    copies,
    dates,
    homelands,
    list_length,
    loans,
    long_lists,
    relationships,
    statistics,
)
from asjp_portal.findings.analysis import MOST_IN_SAMPLE
from asjp_portal.findings.results import Findings
from asjp_portal.formats.csv_tables import write_tables
from asjp_portal.formats.manifest import write_manifest
from asjp_portal.formats.matrices import write_square_csv
from asjp_portal.site import urls
from asjp_portal.site.pages.findings import classification, history, method, trees
from asjp_portal.site.pages.findings.content import Card, Content
from asjp_portal.site.rendering import Job, Site, constants_of
from asjp_portal.site.urls import FINDINGS
from asjp_portal.trees import dating

# The procedures quote their constants from these.
_RULES = {
    module.__name__.rpartition(".")[2]: constants_of(module)
    for module in (
        affiliation,
        affiliation_accuracy,
        affiliation_trials,
        agreement,
        checks,
        combined,
        copies,
        dates,
        dating,
        homelands,
        long_lists,
        list_length,
        loans,
        relationships,
        statistics,
        typological,
    )
}

# By the attribute of `Findings`, in the order of the index.
_QUESTIONS: dict[str, Callable[[Any, Site], Content]] = {
    "stability": method.stability,
    "list_length": method.list_length,
    "agreement": method.agreement,
    "geography": history.geography,
    "typology": method.typology,
    "transcription": method.transcription,
    "classification": classification.accuracy,
    "misfits": classification.misfits,
    "loans": history.loans,
    "relationships": history.relationships,
    "dates": history.dates,
}


def jobs(site: Site) -> list[Job]:
    return [partial(_write_questions, site), partial(trees.write, site)]


def _write_questions(site: Site) -> None:
    """Their tables have a manifest of their own."""
    findings, folder = site.findings, site.folder
    tables = write_tables(findings.tables, folder / FINDINGS)
    matrices = _write_matrices(findings, folder)
    manifest = folder / FINDINGS / "manifest.json"
    write_manifest(manifest, site.selection, folder, [*tables, *matrices], **findings.record)

    cards = []
    for name, content_of in _QUESTIONS.items():
        found, slug = getattr(findings, name), name.replace("_", "-")
        card = Card(slug, content_of(found, site)) if found else Card(slug, None, findings.missing[name])
        cards.append(card)
        answer = card.content or Content()
        files = [path for path in tables if found and path.stem in found.tables]
        files += matrices if name == "typology" else []
        site.write_page(
            f"findings/{slug}.html",
            f"{FINDINGS}{slug}/",
            card=card,
            found=found,
            answer=answer,
            files=[(path.relative_to(folder).as_posix(), path.stat().st_size) for path in files],
            genera_of=findings.sample.classification.name,
            rules=_RULES,
            **_further(name, site),
            **answer.context,
        )
    cards.append(trees.card(site))
    site.write_page(
        "findings/index.html",
        FINDINGS,
        cards=cards,
        rules=_RULES,
        languages=len(findings.sample.lists),
        is_capped=len(findings.sample.lists) == MOST_IN_SAMPLE,
    )


def _further(name: str, site: Site) -> dict[str, Any]:
    """What a page shows whether or not its question is answered."""
    findings = site.findings
    if name == "typology":
        return {"source": findings.structures and findings.structures.provenance}
    return {}


def _write_matrices(findings: Findings, folder: Path) -> list[Path]:
    if not findings.combined_neighbours:
        return []
    lists = findings.measures.languages
    features, analysis = findings.measures.stable, findings.analysis
    matrices = {
        "combined": features.combined(lists, analysis.ldnd_of),
        "typological": features.distances(lists).distance,
    }
    paths = [folder / FINDINGS / urls.matrix_file(measure, len(lists)) for measure in matrices]
    for path, matrix in zip(paths, matrices.values(), strict=True):
        write_square_csv(path, matrix, np.arange(len(lists)), analysis.selection.ids(lists))
    return paths
