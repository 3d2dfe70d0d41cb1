"""The most stable typological features, and the measures that rest on them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from asjp_portal.distances import typological
from asjp_portal.distances.nearest import nearest
from asjp_portal.distances.typological import FEWEST_SHARED, StableFeatures, Values, feature_distances
from asjp_portal.findings.levels import Levels, numbered
from asjp_portal.findings.sample import Sample
from asjp_portal.findings.stability import stability_index
from asjp_portal.findings.statistics import TooThin, estimate
from asjp_portal.formats.cldf.typology import Typology
from asjp_portal.runtime.arrays import Floats, Indices
from asjp_portal.runtime.threads import in_threads
from asjp_portal.wordlists.classification import Group

STABLE_FEATURES = 40
# A rarer feature can look stable by luck, and few pairs would share it.
WELL_ATTESTED = 100
NEIGHBOURS = 5


class CombinedNeighbour(NamedTuple):
    list: int
    combined: float
    typological: float
    shared_features: int


@dataclass(frozen=True)
class Combined:
    sample: Sample
    typology: Typology

    @cached_property
    def rows(self) -> Indices:
        return self.typology.rows_of(self.sample.analysis.selection.lists)

    def values(self, lists: Indices) -> Values:
        return np.where(self.rows[lists, None] >= 0, self.typology.values[self.rows[lists]], np.int32(-1))

    @cached_property
    def features(self) -> pd.DataFrame:
        """A row a feature, the most stable first, indexed by its column among the values."""
        levels, values = self._classified_values()

        def measure(column: Values) -> Floats:
            known = np.flatnonzero(column >= 0)
            return stability_index(
                levels.among(known), (column[known, None] != column[known]).astype(np.float32)
            )

        table = pd.DataFrame(
            {
                "feature": self.typology.features["id"],
                "name": self.typology.features["name"],
                "languages": ((values >= 0) & (levels.family >= 0)[:, None]).sum(0),
                **estimate("stability", np.array(list(in_threads(measure, values.T))).T),
            }
        ).sort_values("stability", ascending=False, kind="stable")
        enough = min(WELL_ATTESTED, table["languages"].max() / 2)
        eligible = table["stability"].notna() & (table["languages"] >= enough)
        table["used"] = (eligible & (eligible.cumsum() <= STABLE_FEATURES)) | (len(table) <= STABLE_FEATURES)
        return table

    def stable_values(self, lists: Indices) -> Values:
        used = self.features.index[self.features["used"]].to_numpy()
        if len(used) < FEWEST_SHARED:
            raise TooThin(
                f"The typological distance needs {FEWEST_SHARED} features, and only {len(used)} can be used."
                f" Choosing among more than {STABLE_FEATURES} takes languages classified by family and genus."
            )
        return self.values(lists)[:, used]

    def covered(self, lists: Indices) -> Indices:
        return lists[typological.has_enough(self.stable_values(lists))]

    @cached_property
    def languages(self) -> Indices:
        """The lists of the sample that have enough features."""
        lists = self.covered(self.sample.lists)
        if len(lists) < 2:
            raise TooThin(
                f"Fewer than two of the languages have {FEWEST_SHARED} of the stable features in"
                f" {self.typology.provenance.title}. They are matched by WALS code, ISO code or Glottocode."
            )
        return lists

    @cached_property
    def scale(self) -> float:
        distance = feature_distances(self.stable_values(self.languages)).distance
        return typological.equalising_scale(self.sample.analysis.ldnd_of(self.languages), distance)

    @cached_property
    def stable(self) -> StableFeatures:
        record = {
            **vars(self.typology.provenance),
            "features": self.features.loc[self.features["used"], "feature"].tolist(),
            "fewest_shared_features": FEWEST_SHARED,
            "weight": typological.TYPOLOGY_WEIGHT,
            "scale": round(self.scale, 6),
        }
        return StableFeatures(self.stable_values(np.arange(len(self.rows))), self.scale, record)

    @cached_property
    def neighbours(self) -> dict[int, list[CombinedNeighbour]]:
        """For each list with enough features and words, the nearest other languages."""
        analysis = self.sample.analysis
        lists = self.covered(
            np.flatnonzero(analysis.selection.attested >= analysis.selection.items_for_neighbours)
        )
        distance, shared = feature_distances(self.stable_values(lists))
        mixed = typological.combined(analysis.ldnd[np.ix_(lists, lists)], distance, self.scale)
        language = numbered(analysis.selection.languages)[lists]
        found = nearest(mixed, np.flatnonzero(np.isin(lists, self.languages)), language, language, NEIGHBOURS)
        return {
            int(lists[a]): [
                CombinedNeighbour(int(lists[b]), float(mixed[a, b]), float(distance[a, b]), int(shared[a, b]))
                for b in row[row >= 0]
            ]
            for a, row in enumerate(found)
        }

    def _classified_values(self) -> tuple[Levels, Values]:
        """All of the data set's languages if it classifies them, else those that have a word list."""
        languages = self.typology.languages
        if not (languages["genus"] != "").any():
            return self.sample.levels, self.values(self.sample.lists)
        families = [name if Group(name, name).is_genealogical else "" for name in languages["family"]]
        return Levels.from_labels(families, languages["genus"].tolist()), self.typology.values
