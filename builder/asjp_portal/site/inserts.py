"""The computed parts of the prose pages, which stand where the Markdown has `<!-- portal:NAME -->`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from babel.core import get_cldr_version

from asjp_portal.distances.comparison import compare
from asjp_portal.runtime import resources
from asjp_portal.site.figures import divisions, maps
from asjp_portal.site.figures.dialect_map import dialect_map
from asjp_portal.site.figures.divisions import COLOURS
from asjp_portal.site.rendering import Site
from asjp_portal.wordlists.representatives import by_iso_code

# Familiar lists, for the worked example and the home page, where the data has them.
_FAMILIAR = ("ENGLISH", "DUTCH", "MANDARIN", "SWAHILI", "HINDI", "FINNISH", "MAORI", "BASQUE", "LATIN")


def _home(site: Site) -> dict[str, Any]:
    analysis = site.analysis
    families = [top for top in site.selection.classification.top_groups if top.is_genealogical]
    colour_of = {index: colour for colour, top in enumerate(families[:COLOURS]) for index in top.members}
    world = maps.world_map(analysis.places, range(len(site.selection.lists)))
    dots: dict[int, dict[str, None]] = defaultdict(dict)
    for mark in world.marks if world else ():
        dots[colour_of.get(mark.list, COLOURS)][f"M{mark.x} {mark.y}h0"] = None
    return _survey(site) | {
        "map": world,
        "dots": {colour: "".join(dots[colour]) for colour in sorted(dots, key=lambda each: each != COLOURS)},
        "families": families,
        "coloured": families[:COLOURS],
        "familiar": _familiar(site) or site.selection.used[:6].tolist(),
    }


def _survey(site: Site) -> dict[str, Any]:
    """Where all lists are of one group, the home page leads to that, and has its map."""
    group, *others = site.selection.classification.top_groups
    if others or group not in site.cognates:
        return {"survey": None, "dialect_map": None}
    legend = divisions.by_colour(group, site.selection.lists)
    return {
        "survey": group,
        "dialect_map": dialect_map(site.analysis.places, group.members, site.names),
        "legend": legend,
        "colour_of": {index: colour for colour, part in enumerate(legend) for index in part.members},
    }


def _familiar(site: Site) -> list[int]:
    index_of = {each.id: index for index, each in enumerate(site.selection.lists)}
    return [index_of[each] for each in _FAMILIAR if each in index_of]


def _worked_example(site: Site) -> dict[str, Any]:
    analysis = site.analysis
    pair = [index for index in _familiar(site) if not site.selection.reasons[index]][:2]
    if len(pair) < 2 or not analysis.ldnd[pair[0], pair[1]] < 0.9:
        pairs = ([a, near[0].list] for a, near in enumerate(analysis.neighbours) if near and near[0].ldnd > 0)
        pair = next(pairs, [])
    return {"pair": pair, "comparison": compare(site.selection, *pair) if pair else None}


def _asjpcode_key(_: Site) -> dict[str, Any]:
    values = defaultdict(list)
    for row in resources.table("ipa.csv"):
        if row["role"] in ("consonant", "vowel"):
            values[row["asjp"]].append(row["ipa"])
    return {"symbols": resources.table("asjpcode.csv"), "values": values}


def _downloads(site: Site) -> dict[str, Any]:
    selection, in_table = site.selection, by_iso_code(site.selection)
    in_data = {each.iso for each in selection.lists if each.iso}
    return {
        "iso_codes": len(in_data),
        "ancient": sum(bool(selection.reasons[index]) for index in in_table.values()),
        "lacking": sorted(in_data - in_table.keys()),
        "cldr_version": get_cldr_version(),
    }


def _loading(site: Site) -> dict[str, Any]:
    """A pair that each file has, for the snippets to look up."""
    selection = site.selection
    in_tree, in_table = site.analysis.world_tree.leaves.tolist(), by_iso_code(selection)
    lists = [*(index for index in _familiar(site) if index in in_tree), *sorted(in_tree)[:2]]
    codes = [*(code for code in ("eng", "nld") if code in in_table), *in_table]
    regions = [each.label for each in site.countries.regions]
    return {
        "ids": _two([selection.lists[index].id for index in lists]),
        "codes": _two(codes),
        "countries": _two([*(code for code in ("NA", "ZA") if code in regions), *regions]),
    }


def _two(names: list[str]) -> list[str]:
    return (list(dict.fromkeys(names)) * 2)[:2]


VALUES: dict[str, Callable[[Site], dict[str, Any]]] = {
    "home": _home,
    "worked-example": _worked_example,
    "asjpcode": _asjpcode_key,
    "downloads": _downloads,
    "loading": _loading,
    "countries": lambda site: _loading(site) | {"cldr_version": get_cldr_version()},
}
