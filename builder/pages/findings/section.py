"""The pages of the Findings section, their index and their downloads."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from builder.distances import typological
from builder.exports.findings import write_tables
from builder.exports.manifest import write_manifest
from builder.exports.square_csv import write_square_csv
from builder.findings import (
    agreement,
    combined,
    dates,
    list_length,
    loans,
    long_lists,
    misfits,
    relationships,
    statistics,
)
from builder.findings.results import Findings
from builder.pages import urls
from builder.pages.findings import history_claims, method_claims
from builder.pages.findings.answer import Answer
from builder.pages.site import Site
from builder.wordlists.settings import CLASSIFICATIONS

FINDINGS = "findings/"
# The procedures quote their constants from these, so that the text cannot drift from the code.
_RULES = {
    module.__name__.rpartition(".")[2]: module
    for module in (
        agreement,
        combined,
        dates,
        long_lists,
        list_length,
        loans,
        misfits,
        relationships,
        statistics,
        typological,
    )
}


class Entry(NamedTuple):
    """A card on the index."""

    url: str
    title: str
    sentence: str
    verdict: str = ""


class _Question(NamedTuple):
    # The attribute of `Findings`.
    name: str
    title: str
    answer: Callable[[Any, Site], Answer]


_QUESTIONS = (
    _Question("stability", "Which words last longest?", method_claims.stability),
    _Question("list_length", "Are 40 items enough?", method_claims.list_length),
    _Question("agreement", "Do the distances agree with the experts?", method_claims.agreement),
    _Question("geography", "Inheritance, diffusion or chance?", history_claims.geography),
    _Question("typology", "Does grammar add to the words?", method_claims.typology),
    _Question("transcription", "Would full IPA do better?", method_claims.transcription),
    _Question("loans", "Which words are borrowed?", history_claims.loans),
    _Question("relationships", "Are there unknown relationships?", history_claims.relationships),
    _Question("dates", "When and where did families begin?", history_claims.dates),
)


def share_with_templates(site: Site, findings: Findings) -> None:
    """The macros in parts/findings_*.html need this before any page is rendered."""
    site.templates.globals.update(findings=findings, rules=_RULES, findings_url=FINDINGS)


def write_findings(site: Site, findings: Findings, folder: Path, extra: Sequence[Entry] = ()) -> list[Path]:
    """`extra` are the index's cards for pages written elsewhere. Returns the downloads."""
    tables = write_tables(findings.tables, folder / FINDINGS)
    matrices = _write_matrices(findings, folder)
    manifest = folder / FINDINGS / "manifest.json"
    write_manifest(manifest, site.analysis.selection, folder, [*tables, *matrices], **findings.record)

    entries = []
    for name, title, answer_to in _QUESTIONS:
        found, slug = getattr(findings, name), name.replace("_", "-")
        answer = answer_to(found, site) if found else Answer(findings.missing[name], [], {})
        parts = [found, findings.misfits] if name == "relationships" else [found]
        files = [path for path in tables if any(path.stem in part.tables for part in parts if part)]
        files += matrices if name == "typology" else []
        entries.append(
            Entry(f"{FINDINGS}{slug}/", title, answer.sentence, answer.verdict if found else "Not answered")
        )
        site.write_page(
            folder,
            f"findings/{slug}.html",
            entries[-1].url,
            title=title,
            found=found,
            answer=answer,
            files=[(path.relative_to(folder).as_posix(), path.stat().st_size) for path in files],
            genera_of=CLASSIFICATIONS[findings.sample.classification.key],
            **answer.context,
        )
    site.write_page(folder, "findings/index.html", FINDINGS, entries=[*entries, *extra])
    return [*tables, *matrices, manifest]


def _write_matrices(findings: Findings, folder: Path) -> list[Path]:
    if not findings.combined_neighbours:
        return []
    lists = findings.measures.languages
    paths = [folder / FINDINGS / urls.matrix_file(measure, len(lists)) for measure in typological.MEASURES]
    for path, measure in zip(paths, typological.MEASURES, strict=True):
        matrix = findings.measures.matrix(measure, lists)
        write_square_csv(path, matrix, np.arange(len(lists)), findings.analysis.selection.ids(lists))
    return paths
