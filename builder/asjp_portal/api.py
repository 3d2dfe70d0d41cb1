"""The Python API, which the commands call too."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar

import numpy as np
import pandas as pd

from asjp_portal.distances.comparison import Comparison, compare
from asjp_portal.distances.countries import Countries
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.distances.measures import OfWords, measure_called
from asjp_portal.distances.nearest import nearest_labelled, nearest_lists
from asjp_portal.distances.typological import StableFeatures, has_enough
from asjp_portal.formats import csv_tables, survey_tables
from asjp_portal.formats.cldf.typology import Typology, load_typology, typology_path
from asjp_portal.formats.cognate_table import cognate_table
from asjp_portal.formats.labels import Labels
from asjp_portal.formats.language_tables import read_languages, read_shares
from asjp_portal.formats.newick import newick
from asjp_portal.formats.pairs import matched_pair_table, pair_table
from asjp_portal.formats.sources import Sources, read_selection
from asjp_portal.formats.splits_nexus import LabelledNetwork, labelled_network
from asjp_portal.runtime import progress as reports
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError, as_user_errors
from asjp_portal.runtime.terminal import Terminal
from asjp_portal.settings import Settings
from asjp_portal.trees.methods import infer_tree
from asjp_portal.trees.network import neighbor_net, require_few_enough
from asjp_portal.trees.relabelling import of_rows
from asjp_portal.wordlists.codes import Codes
from asjp_portal.wordlists.matches import Matches, Wanted
from asjp_portal.wordlists.reading_report import ReadingReport, reading_report
from asjp_portal.wordlists.selection import Selection
from asjp_portal.wordlists.territories import cldr_shares

if TYPE_CHECKING:
    from asjp_portal.findings.affiliation_tables import Affiliations

P = ParamSpec("P")
R = TypeVar("R")
# Codes, tags, names or IDs; or with labels of their own, as a mapping or a table of `label` and `code`.
Names = str | Iterable[str] | Mapping[str, str] | pd.DataFrame | Path | Matches


def load(data: Sources = None, *, progress: bool = False, **settings: Any) -> "Data":
    """Read word lists from a path, a release such as "asjp", a DataFrame, or a list of those.

    The settings are the command's flags, with _ for -. With `progress`, long steps show on standard error.
    """
    listener = Terminal() if progress else None
    with as_user_errors(), reports.told_to(listener):
        return Data(Data.read(data, Settings.of(settings)).selection, listener)


@dataclass(frozen=True)
class LabelledTree:
    """A tree in Newick, with its tips in the order of the text: as they were named, or else by ID."""

    newick: str
    tips: list[str]
    # What has no list, or was kept out by blank distances.
    left_out: list[str]
    # How it was made, as a manifest states it.
    facts: dict[str, Any] = field(repr=False)


class FindingTables(dict[str, pd.DataFrame]):
    """The tables by name, with the reason for each question that the data cannot answer."""

    def __init__(self, tables: dict[str, pd.DataFrame], facts: dict[str, Any]) -> None:
        super().__init__(tables)
        self.facts = facts
        self.not_answered: dict[str, str] = facts["not_answered"]


def _public(method: Callable[Concatenate["Data", P], R]) -> Callable[Concatenate["Data", P], R]:
    @wraps(method)
    def guarded(self: "Data", /, *args: P.args, **kwargs: P.kwargs) -> R:
        with as_user_errors(), reports.told_to(self._listener):
            return method(self, *args, **kwargs)

    return guarded


class Data:
    """Word lists with the settings under which they are compared. `load` makes one.

    Where no lists are named, a method takes all that are in the matrix. A named list may be extinct.
    """

    def __init__(self, selection: Selection, listener: reports.Listener | None = None) -> None:
        self.selection, self._listener = selection, listener

    @classmethod
    def read(cls, sources: Sources, settings: Settings) -> "Data":
        if settings.typology and settings.typology != "wals":
            typology_path(settings.typology)
        return cls(read_selection(sources, settings).requiring_some())

    def __repr__(self) -> str:
        wordlists, used = self.selection.wordlists, len(self.selection.used)
        return f"<{wordlists.provenance.title}: {len(wordlists.lists):,} lists, {used:,} in the matrix>"

    @cached_property
    def lists(self) -> pd.DataFrame:
        """A row a list: its codes, place and classification, and whether it is in the matrix."""
        subgroups = [" > ".join(each.subgroups) for each in self.selection.lists]
        # Reading those two of a release would double the time that `load` takes.
        return (
            csv_tables.list_table(self.selection)
            .drop(columns=["speakers", "sources"])
            .assign(subgroups=subgroups)
        )

    @cached_property
    def words(self) -> pd.DataFrame:
        """A row a word: in ASJPcode, in IPA if it was given so, and whether it is compared."""
        return csv_tables.word_table(self.selection)

    @cached_property
    def notices(self) -> pd.DataFrame:
        """What the reader passed over or read otherwise than it is written."""
        columns = ["place", "list_id", "item", "message", "remedy", "is_error"]
        rows = [[getattr(each, name) for name in columns] for each in self.selection.wordlists.notices]
        return pd.DataFrame(rows, columns=columns)

    @cached_property
    def reading(self) -> ReadingReport:
        """How the input was read: `roles` of its sheets, columns and rows, and `samples` of its words."""
        return reading_report(self.selection.wordlists)

    @cached_property
    def codes(self) -> Codes:
        return Codes(self.selection, lambda lists: distance_matrices(self.selection, lists, quiet=True)[0])

    @_public
    def matches(self, lists: Names) -> pd.DataFrame:
        """A row for each name: the list that stands for it and how it was found, or why there is none."""
        return self._matched(lists).table()

    @_public
    def distance(self, first: str, second: str, *, measure: str = "ldnd") -> float:
        """NaN if the two lists have no item in common."""
        return float(
            self.matrix(self._matched([first, second]).requiring_all(), measure=measure).to_numpy()[0, 1]
        )

    @_public
    def matrix(self, lists: Names | None = None, *, measure: str = "ldnd") -> pd.DataFrame:
        """Square, labelled as the lists were named and in that order. `attrs` describe the measure."""
        if lists is None:
            names, values = (
                self.selection.ids(self.selection.used),
                self._distances(self.selection.used, measure),
            )
        else:
            rows = self._rows(lists)
            names, values = rows.labels, rows.spread(self._distances(rows.distinct, measure))
        labels = pd.Index(names, name="id")
        table = pd.DataFrame(values, labels, labels.rename(None), copy=False)
        table.attrs.update(self._facts(measure))
        return table

    @_public
    def pairs(self, lists: Names | None = None) -> pd.DataFrame:
        """A row for each pair: IDs and codes, LDN, LDND, shared items and kilometres.

        Named lists also get their labels, LDND's range and interval, and whether they are of one family.
        """
        if lists is not None:
            return matched_pair_table(self._rows(lists))
        used = self.selection.used
        return pair_table(self.selection, used, *distance_matrices(self.selection, used, ["ldn", "ldnd"]))

    @_public
    def countries(self, shares: str | Path | pd.DataFrame | None = None) -> pd.DataFrame:
        """A row for each ordered pair of countries. The shares are CLDR's, which count second languages too.

        `shares` is a table of your own, with `region`, `language` and `share`.
        """
        if shares is None:
            return Countries(self.codes, cldr_shares()).table()
        table = shares if isinstance(shares, pd.DataFrame) else Path(shares).expanduser()
        return Countries(self.codes, read_shares(table)).table()

    @_public
    def compare(self, first: str, second: str) -> Comparison:
        """Two lists word by word. It prints as a table, with the arithmetic of their distance."""
        return compare(self.selection, *self.selection.pair_named(first, second))

    @_public
    def correspondences(self, first: str, second: str) -> pd.DataFrame:
        """A row for each pair of sounds that match in cognates, with the regular differences first."""
        return survey_tables.correspondence_table(self.selection, *self.selection.pair_named(first, second))

    @_public
    def similarity(self, lists: Names | None = None, *, pairs: bool = False) -> pd.DataFrame:
        """The percentage of shared items that are cognate: square, or as `pairs` with their counts."""
        rows = None if lists is None else self._rows(lists)
        return survey_tables.similarity_table(self.selection, rows, pairs=pairs)

    @_public
    def cognates(self) -> pd.DataFrame:
        """A row a word, with its cognate set. `load` takes the table back, once you have corrected it."""
        return cognate_table(self.selection, np.arange(len(self.selection.lists)))

    @_public
    def network(self, lists: Names | None = None, *, measure: str = "ldnd") -> LabelledNetwork:
        """The NeighborNet of up to 500 lists."""
        named = None if lists is None else self._rows(lists)
        rows = np.arange(len(named.wanted)) if named else self.selection.used
        require_few_enough(len(rows))
        found = neighbor_net(self.matrix(named, measure=measure).to_numpy(), named.found if named else None)
        return labelled_network(found, Labels(named or self.selection), rows, self._facts(measure))

    @_public
    def tree(
        self,
        lists: Names | None = None,
        *,
        measure: str | None = None,
        method: str = "nj",
        bootstrap: int | None = None,
        outgroup: str | Iterable[str] | None = None,
    ) -> LabelledTree:
        """By neighbour-joining on `measure` (LDND unless given), or by `method` "best" or "dated"."""
        rows = None if lists is None else self._rows(lists)
        indices = rows.distinct if rows else self.selection.used
        outside = [] if outgroup is None else _listed(outgroup)
        if rows:
            outside = [rows.id_of(name) or name for name in outside]
        (tree, support), facts = infer_tree(
            self.selection, indices, method, measure and measure.lower(), bootstrap, self._distances, outside
        )
        if "method" not in facts:
            facts |= self._facts(facts["measure"])
        if rows:
            # Tips of no length would make a PGLS singular.
            tree, support = of_rows(tree, support, rows.lists, apart=1 if method == "dated" else 0)
            indices = np.arange(len(rows.wanted))
        labels = Labels(rows or self.selection)
        if changed := labels.changed():
            facts["labels"] = changed
        facts["not_in_tree"] = left_out = labels.names_of(np.setdiff1d(indices, tree.leaves))
        text = newick(tree, labels.of(tree.leaves), support)
        return LabelledTree(text, labels.names_of(tree.leaves), left_out, facts)

    @_public
    def nearest(
        self,
        lists: Names | None = None,
        *,
        among: Names | None = None,
        count: int = 10,
        with_special: bool = False,
    ) -> pd.DataFrame:
        """The `count` nearest to each list by LDND. With several sources, `lists` defaults to your own.

        `among` defaults to all others, with constructed and proto-languages only if `with_special`.
        """
        selection = self.selection
        if count < 1:
            raise UserError(f"count must be at least 1, not {count}.")
        own = np.flatnonzero(selection.own) if selection.own.any() else selection.used
        others = selection.used if with_special else selection.ordinary
        least = selection.settings.min_items
        is_full = selection.attested[own] >= least
        asked = own[is_full] if lists is None else self._rows(lists)
        candidates = others[~selection.own[others]] if among is None else self._rows(among)
        for side, indices in ("to place", asked), ("to look among", candidates):
            if not isinstance(indices, Matches) and not len(indices):
                raise UserError(f"Of the lists {side}, no list can be used; each needs {least} items.")
        if isinstance(asked, Matches) or isinstance(candidates, Matches):
            table = nearest_labelled(selection, asked, candidates, count)
        else:
            table = nearest_lists(selection, asked, candidates, count)
        short = own[~is_full] if lists is None else own[:0]
        table.attrs["without_neighbours"] = dict(
            zip(selection.ids(short), selection.attested[short].tolist(), strict=True)
        )
        return table

    @_public
    def classify(
        self, lists: Names | None = None, *, among: Names | None = None, with_coordinates: bool = False
    ) -> pd.DataFrame:
        """Each list's five likeliest families. What their probabilities leave over is "none of these".

        `lists` and `among` default as in `nearest`. A list of the data is classified without its language.
        """
        return self.affiliations(lists, among=among, with_coordinates=with_coordinates).families

    @_public
    def affiliations(
        self, lists: Names | None = None, *, among: Names | None = None, with_coordinates: bool = False
    ) -> "Affiliations":
        """The table of `classify` as `families`, and the words behind it as `evidence`."""
        from asjp_portal.findings.affiliation_tables import affiliations

        asked = None if lists is None else pd.unique(self._matched(lists).requiring_all().lists)
        candidates = None if among is None else self._rows(among).distinct
        return affiliations(self.selection, asked, candidates, with_coordinates)

    @_public
    def findings(self, *, donor: str | None = None) -> FindingTables:
        """The tables of the site's Findings. `donor` is the ID of a list whose loans to look for as well."""
        from asjp_portal.findings.analysis import Analysis
        from asjp_portal.findings.known_donor import donor_loans
        from asjp_portal.findings.results import Findings

        analysis = Analysis(self.selection, with_support=False)
        analysis.require_memory()
        from_donor = {"donor-loans": donor_loans(self.selection, donor)} if donor else {}
        findings = Findings(analysis, self._typology)
        return FindingTables(findings.tables | findings.trees.tables | from_donor, findings.record)

    def _matched(self, names: Names) -> Matches:
        if isinstance(names, Matches):
            return names
        if isinstance(names, pd.DataFrame | Path):
            return Matches.of(self.codes, read_languages(names))
        if isinstance(names, Mapping):
            codes = _listed("" if pd.isna(code) else code for code in names.values())
            return Matches.of(self.codes, list(map(Wanted, map(str, names), codes)))
        return Matches.of_names(self.codes, _listed(names))

    def _rows(self, names: Names) -> Matches:
        """A mistyped name is an error. In a table of the user's, it is a blank row like any other miss."""
        matches = self._matched(names)
        if not isinstance(names, Matches | Mapping | pd.DataFrame | Path):
            matches.requiring_no_mistake()
        return matches.requiring_some()

    def _distances(self, lists: Indices, name: str) -> Matrix:
        """`lists` ascend, without repeats."""
        measure = measure_called(name.lower())
        if isinstance(measure, OfWords):
            matrix = measure.matrix(self.selection, lists)
        else:
            matrix = measure.matrix(self.selection, lists, self._features)
            covered = has_enough(self._features.values[lists]).sum()
            reports.say(
                f"{covered:,} of {len(lists):,} lists have enough typological features."
                " Pairs that share too few are blank, and a tree leaves lists out until no blank remains."
            )
        return matrix

    def _facts(self, measure: str) -> dict[str, Any]:
        if isinstance(measure_called(measure.lower()), OfWords):
            return {"measure": measure.lower()}
        return {"measure": measure.lower(), "typology": self._features.record}

    @cached_property
    def _typology(self) -> Typology | None:
        source = self.selection.settings.typology
        return load_typology(source, self.selection.glottolog) if source else None

    @cached_property
    def _features(self) -> StableFeatures:
        from asjp_portal.findings.analysis import Analysis
        from asjp_portal.findings.results import Findings

        if not self._typology:
            raise UserError("This measure needs --typology wals, or the path of a CLDF StructureDataset.")
        return Findings(Analysis(self.selection), self._typology).measures.stable


def _listed(names: str | Iterable[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else list(names)
    if not listed or not all(isinstance(name, str) for name in listed):
        raise UserError(f"Name one or more lists by ID, name or code, not by {listed!r:.80}.")
    return listed
