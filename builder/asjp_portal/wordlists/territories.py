"""Countries, and the shares of their languages, from Unicode CLDR."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from babel import Locale
from babel.core import get_cldr_version, get_global

from asjp_portal.wordlists import tags

# CLDR still leads these former codes of ISO 3166 to today's countries.
_WITHDRAWN = ("BUR", "DDR", "FXX", "TMP", "YMD", "ZAR")
_OFFICIAL = ("official", "de_facto_official")


class Country(NamedTuple):
    iso2: str = ""
    iso3: str = ""
    name: str = ""


class Share(NamedTuple):
    # A code or name.
    language: str
    share: float
    is_official: bool = False


class Shares(NamedTuple):
    """The languages of each region, by its label."""

    regions: dict[str, list[Share]]
    is_cldr: bool

    @property
    def record(self) -> dict[str, str]:
        """What a manifest says of them."""
        source = "Unicode CLDR, whose shares count second languages too" if self.is_cldr else "the user's own"
        return {"shares": source, "cldr_version": get_cldr_version()}


@cache
def countries() -> dict[str, Country]:
    """By two-letter code. Territories without a three-letter one, such as the Canary Islands, are not."""
    names = Locale("en").territories
    found = {
        codes[0]: Country(codes[0], iso3, names[codes[0]])
        for iso3, codes in get_global("territory_aliases").items()
        if len(iso3) == 3
        and iso3.isalpha()
        and iso3 not in _WITHDRAWN
        and len(codes) == 1
        and codes[0] in names
    }
    return dict(sorted(found.items()))


def countries_called(labels: Iterable[str]) -> dict[str, Country]:
    """Only if every label is a country's code or name: among provinces, CA is not Canada."""
    known = {tags.folded(text): each for each in countries().values() for text in each}
    found = {label: known.get(tags.folded(label), Country()) for label in labels}
    return found if all(each.iso2 for each in found.values()) else {}


def cldr_shares() -> Shares:
    regions = {code: shares for code in countries() if (shares := _shares_in(code))}
    return Shares(regions, is_cldr=True)


def official_languages(iso2: str) -> list[str]:
    """Of the whole country, by law or in fact."""
    return [each.language for each in _shares_in(iso2) if each.is_official]


def _shares_in(iso2: str) -> list[Share]:
    return [
        Share(tag, facts["population_percent"], facts["official_status"] in _OFFICIAL)
        for tag, facts in sorted(get_global("territory_languages").get(iso2, {}).items())
        if tag != "und"
    ]


def language_name(tag: str) -> str:
    """Of one of CLDR's tags."""
    language, names = tags.language_of_tag(tag), Locale("en").languages
    if tag.lower() in tags.special_tags() and language:
        return language.name
    return str(names.get(tag.partition("_")[0]) or (language.name if language else tag))
