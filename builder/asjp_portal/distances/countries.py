"""Distances between countries, or other regions, from the shares of their languages."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.memory import require_memory
from asjp_portal.wordlists import tags, territories
from asjp_portal.wordlists.codes import Codes
from asjp_portal.wordlists.matches import Matches, Wanted
from asjp_portal.wordlists.meanings import Meaning
from asjp_portal.wordlists.territories import Country, Share, Shares

DISTANCES = ("main", "official", "weighted")
Square = NDArray[np.float64]


class Spoken(NamedTuple):
    # As the shares call it, and in English.
    code: str
    name: str
    share: float
    is_official: bool
    meaning: Meaning


class Region(NamedTuple):
    label: str
    country: Country
    # The most spoken first.
    languages: list[Spoken]
    official_lists: list[int]

    @property
    def coverage(self) -> float:
        """The part of its shares whose languages have a list."""
        total = sum(each.share for each in self.languages)
        return sum(each.share for each in self.languages if each.meaning.has_list) / total if total else 0.0


@dataclass(frozen=True)
class Countries:
    codes: Codes
    shares: Shares

    @cached_property
    def regions(self) -> list[Region]:
        """Of CLDR's, those with a list. The user's own all stay, so that the table joins to their data."""
        regions = self._all_regions
        return [each for each in regions if each.coverage] if self.shares.is_cldr else regions

    @property
    def without_list(self) -> list[str]:
        return [each.label for each in self._all_regions if not each.coverage]

    @cached_property
    def matches(self) -> Matches:
        """A row for each language of the shares."""
        codes = sorted({each.language for shares in self.shares.regions.values() for each in shares})
        name = territories.language_name if self.shares.is_cldr else str
        return Matches.of(self.codes, [Wanted(name(code), code) for code in codes])

    @cached_property
    def _all_regions(self) -> list[Region]:
        named = territories.countries_called(self.shares.regions)
        found = {
            each.code: (each.label, meaning)
            for each, meaning in zip(self.matches.wanted, self.matches.meanings, strict=True)
        }
        marks_official = any(each.is_official for shares in self.shares.regions.values() for each in shares)
        regions = []
        for label, shares in self.shares.regions.items():
            country, languages = named.get(label, Country(name=label)), self._spoken(shares, found)
            official = [each.meaning for each in languages if each.is_official]
            if not marks_official:
                official = list(map(self.codes.meaning, territories.official_languages(country.iso2)))
            regions.append(
                Region(label, country, languages, [each.list for each in official if each.has_list])
            )
        return regions

    def _spoken(self, shares: list[Share], found: dict[str, tuple[str, Meaning]]) -> list[Spoken]:
        """CLDR counts the same people under each script or standard of a language, so those do not add up."""
        merged: dict[object, Spoken] = {}
        for code, share, is_official in sorted(shares, key=lambda each: -each.share):
            name, meaning = found[code]
            key = meaning.list if meaning.has_list else tags.language_of_tag(code) or code
            first = merged.setdefault(key, Spoken(code, name, 0, False, meaning))
            total = max(first.share, share) if self.shares.is_cldr else first.share + share
            merged[key] = first._replace(share=total, is_official=first.is_official or is_official)
        return sorted(merged.values(), key=lambda each: (-each.share, not each.is_official, each.code))

    @cached_property
    def distances(self) -> dict[str, Square]:
        """Each of `DISTANCES` as a matrix of the regions, with NaN where a language lacks its list."""
        regions = self.regions
        lists = sorted(
            {*self.matches.distinct.tolist(), *(i for each in regions for i in each.official_lists)}
        )
        column = {index: place for place, index in enumerate(lists)}
        # A last row and column of blanks, for what has no list.
        blank = len(lists)
        ldnd = np.full((blank + 1, blank + 1), np.nan)
        if lists:
            ldnd[:-1, :-1] = distance_matrices(self.codes.selection, np.array(lists), quiet=True)[0]

        main = np.array([column.get(each.languages[0].meaning.list, blank) for each in regions], np.intp)

        official = [[blank, *(column[index] for index in each.official_lists)] for each in regions]
        to_lists = np.array([np.fmin.reduce(ldnd[own]) for own in official]).reshape(-1, blank + 1)
        closest = np.array([np.fmin.reduce(to_lists[:, own], axis=1) for own in official])

        weights = np.zeros((len(regions), blank + 1))
        for row, region in enumerate(regions):
            for each in region.languages:
                weights[row, column.get(each.meaning.list, blank)] += each.share
        # Dividing by the weight of the pairs that have a distance scales each region's shares to sum to 1.
        total = weights @ np.isfinite(ldnd) @ weights.T
        weighted = weights @ np.nan_to_num(ldnd) @ weights.T / np.where(total > 0, total, np.nan)
        return {
            "main": ldnd[np.ix_(main, main)],
            "official": closest,
            "weighted": (weighted + weighted.T) / 2,
        }

    def table(self) -> pd.DataFrame:
        """A row for each ordered pair, a region with itself too."""
        regions = self.regions
        if not any(each.coverage for each in regions):
            raise UserError("None of the countries' languages has a list. They are found by ISO code.")
        # A row takes as much as thirty cells of a matrix.
        require_memory(len(regions), 30)
        sides = dict(enumerate(np.indices((len(regions), len(regions))).reshape(2, -1), 1))

        def both(name: str, values: list[str] | list[float]) -> dict[str, NDArray[np.generic]]:
            array = np.array(values, object if isinstance(values[0], str) else float)
            return {f"{name}_{side}": array[rows] for side, rows in sides.items()}

        columns = {} if self.shares.is_cldr else both("region", [each.label for each in regions])
        for field in Country._fields:
            columns |= both(field, [getattr(each.country, field) for each in regions])
        columns |= {name: self.distances[name].ravel() for name in DISTANCES}
        columns |= both("coverage", [each.coverage for each in regions])
        columns |= both("main_language", [each.languages[0].code for each in regions])
        table = pd.DataFrame(columns)
        table.attrs.update(self.shares.record | {"without_list": self.without_list})
        return table
