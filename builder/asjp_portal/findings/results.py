"""All findings of one data set, each computed on first use."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

import pandas as pd
from threadpoolctl import threadpool_limits

from asjp_portal.findings.affiliation import Classifier, Verdict
from asjp_portal.findings.affiliation_accuracy import Accuracy, accuracy
from asjp_portal.findings.affiliation_model import bundled_model
from asjp_portal.findings.agreement import Agreement, agreement
from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.combined import Combined, CombinedNeighbour
from asjp_portal.findings.dates import Dates, dates
from asjp_portal.findings.geography import Geography, geography
from asjp_portal.findings.isolates import lone_verdicts
from asjp_portal.findings.known_families import KnownFamilies, Vocabulary
from asjp_portal.findings.list_length import ListLength, list_length
from asjp_portal.findings.loans import Loans, loans
from asjp_portal.findings.long_lists import LongLists, long_lists
from asjp_portal.findings.misfits import Misfits, misfits
from asjp_portal.findings.relationships import Relationships, relationships
from asjp_portal.findings.sample import Sample, natural_languages
from asjp_portal.findings.stability import Stability, item_stability
from asjp_portal.findings.statistics import SEED, TooThin
from asjp_portal.findings.transcription import Transcription, transcription
from asjp_portal.findings.tree_scores import TreeFinding, tree_finding
from asjp_portal.findings.typology import TypologyFinding, typology
from asjp_portal.formats.cldf.typology import Typology
from asjp_portal.runtime import progress
from asjp_portal.runtime.threads import from_both_ends

T = TypeVar("T")

NAMES = (
    *("stability", "list_length", "agreement", "geography", "typology", "transcription"),
    *("loans", "relationships", "classification", "misfits", "dates"),
)


@dataclass(frozen=True)
class Findings:
    """A finding is None if the data is too thin for it, and `missing` then says why."""

    analysis: Analysis
    structures: Typology | None = None
    missing: dict[str, str] = field(default_factory=dict, init=False)

    @cached_property
    def sample(self) -> Sample:
        selection = self.analysis.selection
        return natural_languages(self.analysis, selection, selection.used)

    @cached_property
    def measures(self) -> Combined:
        if self.structures is None:
            raise TooThin(
                "This needs typological data: add --typology wals, or a CLDF StructureDataset's path."
            )
        return Combined(self.sample, self.structures)

    @cached_property
    def _long_lists(self) -> LongLists:
        return long_lists(self.sample)

    @cached_property
    def stability(self) -> Stability | None:
        return self._attempt("stability", lambda: item_stability(self._long_lists))

    @cached_property
    def list_length(self) -> ListLength | None:
        return self._attempt("list_length", lambda: list_length(self._long_lists))

    @cached_property
    def agreement(self) -> Agreement | None:
        return self._attempt("agreement", lambda: agreement(self.sample))

    @cached_property
    def geography(self) -> Geography | None:
        return self._attempt("geography", lambda: geography(self.sample))

    @cached_property
    def typology(self) -> TypologyFinding | None:
        return self._attempt("typology", lambda: typology(self.measures))

    @cached_property
    def combined_neighbours(self) -> dict[int, list[CombinedNeighbour]]:
        """Empty if there is no combined measure."""
        try:
            return self.analysis.remembered("combined-neighbours", lambda: self.measures.neighbours)
        except TooThin:
            return {}

    @cached_property
    def transcription(self) -> Transcription | None:
        return self._attempt("transcription", lambda: transcription(self.sample))

    @cached_property
    def loans(self) -> Loans | None:
        return self._attempt("loans", lambda: loans(self.sample))

    @cached_property
    def relationships(self) -> Relationships | None:
        return self._attempt("relationships", lambda: relationships(self.sample))

    @cached_property
    def classifier(self) -> Classifier:
        selection = self.analysis.selection
        return Classifier(KnownFamilies(Vocabulary(selection), selection.used), bundled_model())

    @cached_property
    def classification(self) -> Accuracy | None:
        return self._attempt("classification", lambda: accuracy(self.classifier))

    @cached_property
    def misfits(self) -> Misfits | None:
        return self._attempt("misfits", lambda: misfits(self.analysis, self.classifier))

    @cached_property
    def verdicts(self) -> dict[int, Verdict]:
        """By list: of those that have no relative in the data, and of the misfits."""
        lone = self._attempt("isolates", lambda: lone_verdicts(self.classifier)) or []
        misfiled = [each.verdict for each in self.misfits.lists] if self.misfits else []
        return {verdict.list: verdict for verdict in (*lone, *misfiled)}

    @cached_property
    def dates(self) -> Dates | None:
        return self._attempt("dates", lambda: dates(self.analysis))

    @cached_property
    def trees(self) -> TreeFinding:
        return tree_finding(self.analysis)

    def compute_all(self) -> None:
        """All that a site shows, so that writing its pages only reads."""
        analysis = self.analysis
        if analysis.is_large:
            _ = analysis.world_tree
        _ = analysis.ldnd, analysis.selection.classifications, self.sample
        # The steps share no costly part. The first are compiled code, and the last hold the interpreter.
        with threadpool_limits(1, "blas"):
            from_both_ends(
                lambda: analysis.family_trees,
                lambda: analysis.world_tree,
                lambda: self.relationships,
                lambda: (self.classification, self.verdicts),
                lambda: (self.agreement, self.geography, self.loans),
                lambda: (self.stability, self.list_length),
                lambda: (self.typology, self.combined_neighbours),
                lambda: (self.transcription, analysis.chronologies, self.dates),
                lambda: (
                    analysis.nearest_languages,
                    analysis.special_neighbours,
                    analysis.nearest_outside_family,
                ),
            )
        _ = self.tables, self.trees

    @cached_property
    def item_stability(self) -> dict[int, dict[Any, Any]]:
        """The rows of the stability table by item, for the items that have a value."""
        rows = self.stability.items.dropna(subset="stability").to_dict("records") if self.stability else []
        return {row["item"]: row for row in rows}

    @property
    def tables(self) -> dict[str, pd.DataFrame]:
        found = filter(None, (getattr(self, name) for name in NAMES))
        return {name: table for each in found for name, table in each.tables.items()}

    @property
    def record(self) -> dict[str, Any]:
        """Facts for the manifest of the tables."""
        return {
            "seed": SEED,
            "languages": len(self.sample.lists),
            "typology": self.measures.stable.record if self.combined_neighbours else None,
            "not_answered": {name: self.missing[name] for name in NAMES if not getattr(self, name)},
        }

    def _attempt(self, name: str, compute: Callable[[], T]) -> T | None:
        def result_or_reason() -> T | str:
            progress.say(f"Findings: {name.replace('_', ' ')} ...")
            try:
                # BLAS's threads would compete with ours, and vary its sums.
                with threadpool_limits(1, "blas"):
                    return compute()
            except TooThin as reason:
                return str(reason)

        found = self.analysis.remembered(name, result_or_reason)
        if isinstance(found, str):
            self.missing[name] = found
            return None
        return found
