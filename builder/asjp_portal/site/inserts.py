"""The computed parts of the prose pages, which stand where the Markdown has `<!-- portal:NAME -->`."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from asjp_portal.distances.comparison import compare
from asjp_portal.runtime import resources
from asjp_portal.site.figures import maps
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
    return {
        "map": world,
        "dots": {colour: "".join(dots[colour]) for colour in sorted(dots, key=lambda each: each != COLOURS)},
        "families": families,
        "coloured": families[:COLOURS],
        "familiar": _familiar(site) or site.selection.used[:6].tolist(),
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


def _iso_codes(site: Site) -> dict[str, Any]:
    selection = site.selection
    in_data = {each.iso for each in site.selection.lists if each.iso}
    in_table = by_iso_code(selection, selection.used.tolist())
    return {"iso_codes": len(in_data), "iso_codes_in_table": len(in_table)}


VALUES: dict[str, Callable[[Site], dict[str, Any]]] = {
    "home": _home,
    "worked-example": _worked_example,
    "asjpcode": _asjpcode_key,
    "downloads": _iso_codes,
}
