"""Classifying lists on request, with the results as tables."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from asjp_portal.findings.affiliation import Classifier, Verdict
from asjp_portal.findings.affiliation_model import bundled_model
from asjp_portal.findings.known_families import KnownFamilies, Mask, Vocabulary
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.selection import Selection
from asjp_portal.wordlists.summary import some


@dataclass(frozen=True, repr=False)
class Affiliations:
    known: KnownFamilies
    verdicts: list[Verdict]
    # By ID, the items of each list that has too few to be classified.
    too_short: dict[str, int]

    def __repr__(self) -> str:
        return f"<Affiliations of {len(self.verdicts):,} lists among {len(self.known.families):,} families>"

    @cached_property
    def families(self) -> pd.DataFrame:
        lists, rows = self.known.selection.lists, []
        for verdict in self.verdicts:
            for rank, (family, probability) in enumerate(verdict.families, 1):
                subgroup = verdict.subgroup if rank == 1 else None
                branch = (subgroup.group.name, subgroup.probability) if subgroup else ("", np.nan)
                rows.append((lists[verdict.list].id, rank, family.name, probability, *branch))
        columns = ["id", "rank", "family", "probability", "subgroup", "subgroup_probability"]
        table = pd.DataFrame(rows, columns=columns)
        table.attrs["not_classified"] = self.too_short
        return table

    @cached_property
    def evidence(self) -> pd.DataFrame:
        """For each list's likeliest family: the items that speak most for it, and its most similar words."""
        lists, glosses = self.known.selection.lists, self.known.selection.wordlists.glosses
        rows = [
            (
                *(lists[verdict.list].id, verdict.families[0].group.name, glosses[each.item]),
                *(each.form, each.ratio, match.form, lists[match.list].id),
            )
            for verdict in self.verdicts
            for each in verdict.telling
            for match in each.matches
        ]
        columns = ["id", "family", "gloss", "word", "likelihood_ratio", "similar_word", "similar_list"]
        return pd.DataFrame(rows, columns=columns)


def affiliations(
    selection: Selection, asked: Indices | None, among: Indices | None, with_coordinates: bool
) -> Affiliations:
    """Unless given, `asked` are the user's own lists or else all, and `among` are the database's."""
    if asked is None:
        asked = np.flatnonzero(selection.own) if selection.own.any() else selection.used
    if among is None:
        among = selection.used[~selection.own[selection.used]]
    asked, least = pd.unique(asked), selection.settings.min_items
    is_full = selection.attested[asked] >= least
    if not is_full.any():
        raise UserError(
            f"Of the lists to classify, no list can be used; each needs {least} items. See --min-items."
        )
    full, short = asked[is_full], asked[~is_full]
    with progress.step("Classifying"):
        known = KnownFamilies(Vocabulary(selection), among)
        if with_coordinates:
            _check_places(selection, full, known.lists)
        classifier = Classifier(known, bundled_model(), with_coordinates=with_coordinates)
        verdicts = classifier.verdicts(full, _are_in_database(selection, full, among))
    if unanswered := [selection.lists[each.list].id for each in verdicts if not each.families]:
        cause = f"The data has no other language with a family and an item in common for: {some(unanswered)}"
        if len(unanswered) == len(verdicts):
            raise UserError(cause)
        progress.say(cause)
    return Affiliations(
        known, verdicts, dict(zip(selection.ids(short), selection.attested[short].tolist(), strict=True))
    )


def _check_places(selection: Selection, asked: Indices, known: Indices) -> None:
    for side, indices in ("to classify", asked), ("of the data", known):
        if not any(selection.lists[each].place for each in indices):
            raise UserError(f"None of the lists {side} has coordinates. Leave out --with-coordinates.")
    if unplaced := [selection.lists[each].id for each in asked if not selection.lists[each].place]:
        progress.say(f"Without coordinates, so classified by the words alone: {some(unplaced)}")


def _are_in_database(selection: Selection, asked: Indices, among: Indices) -> Mask:
    """Such a list would find itself. The same line of the same file is the same list."""
    lists = selection.lists
    database = {(lists[each].id, lists[each].origin) for each in (*among, *np.flatnonzero(~selection.own))}
    return np.array([(lists[each].id, lists[each].origin) in database for each in asked])
