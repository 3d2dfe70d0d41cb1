"""The tables from which the browser searches, draws and computes."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from asjp_portal.distances import distribution, geographic
from asjp_portal.site import urls
from asjp_portal.site.figures import basemap
from asjp_portal.site.pages.reading_rules import reading_rules
from asjp_portal.site.rendering import Job, Site
from asjp_portal.sounds.segments import pack
from asjp_portal.wordlists import iso639
from asjp_portal.wordlists.representatives import preference, standing_lists

MAP_WIDTH = 1200
# The detailed land is drawn this many times larger, and scaled down.
_DETAIL = 24
_NORTHERNMOST_LAND = 83.7, -33


def jobs(site: Site) -> list[Job]:
    tables: dict[str, Callable[[Site], object]] = {
        "lists": _lists,
        "words": _words,
        "pairs": _pairs,
        "tree": _tree,
        "land": _land,
        "land-detailed": _detailed_land,
        "ipa": lambda _: reading_rules(),
    }

    def write(name: str) -> None:
        site.write_json(f"{urls.DATA}{name}.json", tables[name](site))

    return [partial(write, name) for name in tables]


def _lists(site: Site) -> dict[str, Any]:
    selection = site.selection
    lists = site.selection.lists
    groups = [group for top in site.selection.classification.top_groups for group in top.walk()]
    number = {group: index for index, group in enumerate(groups)}
    columns = {
        "id": [each.id for each in lists],
        "name": site.names,
        "glottologName": [each.glottolog_name for each in lists],
        "iso": [each.iso for each in lists],
        "glottocode": [each.glottocode for each in lists],
        "wals": [each.wals_code for each in lists],
        "area": [each.macroarea for each in lists],
        "place": [each.place for each in lists],
        "extinct": [each.extinct for each in lists],
        "kind": site.selection.kinds,
        "own": [int(each.own) for each in lists],
        "items": selection.attested.tolist(),
        "leftOut": selection.reasons,
        "group": [number[ancestry[-1]] for ancestry in site.selection.classification.ancestry],
        "rank": _ranks(site),
        "language": pd.factorize(np.array(selection.languages, object))[0].tolist(),
        "standsForLanguage": np.isin(np.arange(len(lists)), [*standing_lists(selection).values()])
        .astype(int)
        .tolist(),
        "ordinary": np.isin(np.arange(len(lists)), site.selection.ordinary).astype(int).tolist(),
    }
    return {
        "lists": columns,
        "addresses": {
            index: url
            for index, url in enumerate(site.urls.languages)
            if url != f"{urls.LANGUAGES}{lists[index].id}/"
        },
        "groups": [
            (
                group.name,
                number[group.parent] if group.parent else None,
                site.urls.group(group),
                group.is_genealogical,
            )
            for group in groups
        ],
        "codes": _codes({each.iso for each in lists}),
        "items": [(item, selection.wordlists.glosses[item]) for item in selection.items],
        "settings": {
            "synonyms": selection.settings.synonyms,
            "keepLoans": selection.settings.loans == "keep",
            "comparesIpa": selection.settings.transcription == "ipa",
            "keepsTone": selection.settings.tone == "keep",
            "minItems": selection.settings.min_items,
            "itemsForNeighbours": site.selection.items_for_neighbours,
            "itemsWhenAskedFor": selection.items_when_asked_for,
            "stamp": site.stamp,
            "earthRadius": geographic.EARTH_RADIUS_KM,
        },
    }


def _ranks(site: Site) -> list[int]:
    """Widely spoken languages first, and within one language the list that stands for it."""
    lists, selection = site.selection.lists, site.selection
    speakers: dict[str, int] = defaultdict(int)
    for each in lists:
        if each.iso:
            speakers[each.iso] = max(speakers[each.iso], each.speakers or 0)
    order = sorted(
        range(len(lists)), key=lambda index: (-speakers[lists[index].iso], preference(selection, index))
    )
    ranks: list[int] = np.argsort(order).tolist()
    return ranks


def _codes(in_data: set[str]) -> dict[str, Any]:
    """What the search needs of ISO 639: only the codes that lead to a list."""
    languages = iso639.languages()
    members = {
        code: found
        for code, language in languages.items()
        if code == language.code and (found := [each for each in language.members if each in in_data])
    }
    aliases = {
        code: language.code
        for code, language in languages.items()
        if code != language.code and (language.code in in_data or language.code in members)
    }
    return {"pattern": iso639.WRITTEN_CODE.pattern, "aliases": aliases, "members": members}


def _words(site: Site) -> dict[str, Any]:
    """A string a list: `|` parts the items and `,` the synonyms, and each other character is one segment."""
    selection = site.selection
    words = selection.words
    distinct = words[selection.compared].unique().tolist()
    characters, codes = pack(distinct, selection.compared)
    packed = dict(zip(distinct, characters, strict=True))
    position = {item: place for place, item in enumerate(selection.items)}
    cells = [[""] * len(position) for _ in site.names]
    for index, item, form in zip(
        *(words[name].tolist() for name in ("list", "item", selection.compared)), strict=True
    ):
        row, place = cells[index], position[item]
        row[place] = f"{row[place]},{packed[form]}" if row[place] else packed[form]
    return {"codes": codes, "lists": ["|".join(row) for row in cells]}


def _pairs(site: Site) -> dict[str, Any]:
    """One list a language, or those with many dialects would swamp the picture."""
    analysis, sample = site.analysis, site.findings.sample.lists
    rows = sample[site.selection.family_numbers[sample] >= 0]
    unrelated, related = distribution.histograms(analysis.ldnd, rows, site.selection.family_numbers)
    return {
        "binWidth": distribution.BIN_WIDTH,
        "languages": len(rows),
        "related": related.tolist(),
        "unrelated": unrelated.tolist(),
    }


def _tree(site: Site) -> dict[str, Any]:
    tree = site.analysis.world_tree
    return {
        "leaves": tree.leaves.tolist(),
        "children": tree.children.tolist(),
        "depths": tree.depths().round(4).tolist(),
    }


def _world(site: Site, width: int) -> basemap.Window:
    """With all the land in it, since a frame that is zoomed out shows its edges."""
    return basemap.world_window(width, np.vstack([site.analysis.places, _NORTHERNMOST_LAND]))


def _land(site: Site) -> dict[str, Any]:
    window = _world(site, MAP_WIDTH)
    return {"window": window._asdict(), "path": basemap.land_path(window), "scale": 0.5}


def _detailed_land(site: Site) -> dict[str, Any]:
    return {"path": basemap.land_path(_world(site, MAP_WIDTH * _DETAIL)), "scale": 0.5 / _DETAIL}
