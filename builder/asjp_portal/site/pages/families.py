"""The pages of families and subgroups, their downloads, and their index."""

import math
from functools import partial
from typing import Any

import numpy as np

from asjp_portal.distances.geographic import EARTH_RADIUS_KM
from asjp_portal.findings import dates, homelands
from asjp_portal.formats.matrices import write_square_csv
from asjp_portal.formats.newick import newick
from asjp_portal.runtime.arrays import Matrix
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.site.figures import divisions, heatmap, maps, tree_drawing
from asjp_portal.site.figures.dialect_map import MAX_LISTS as MAX_LISTS_ON_MAP
from asjp_portal.site.figures.dialect_map import DialectMap, dialect_map
from asjp_portal.site.pages import family_files
from asjp_portal.site.pages.family_cognates import write_cognate_section, write_similarity_section
from asjp_portal.site.pages.family_network import write_network
from asjp_portal.site.pages.family_trees import write_tree_section
from asjp_portal.site.rendering import Job, Site, constants_of
from asjp_portal.trees.inference import Inferred
from asjp_portal.trees.rooting import rooted_by_experts
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.classification import Group

# Above this many lists, a page opens on an overview of subgroups.
MAX_LISTS_IN_FULL_VIEW = 100
_KM_A_DEGREE = math.radians(EARTH_RADIUS_KM)
_RULES = {"dates": constants_of(dates), "homelands": constants_of(homelands)}


def jobs(site: Site) -> list[Job]:
    ldn = site.analysis.family_ldn(family_files.MAX_LISTS_IN_PAIRS)
    groups = sorted(site.urls.groups, key=lambda group: -len(group.members))
    trees = site.analysis.ldnd_trees(groups)
    trees |= {top: site.analysis.world_tree for top in site.cognates if not top.is_genealogical}
    rows = [_index_row(site, top) for top in site.selection.classification.top_groups]
    index = partial(site.write_page, "families.html", urls.FAMILIES, rows=rows)
    return [index, *(partial(_write_group, site, each, trees.get(each), ldn.get(each)) for each in groups)]


def _index_row(site: Site, group: Group) -> dict[str, Any]:
    areas = [site.selection.lists[index].macroarea for index in group.members]
    return {
        "group": group,
        "used": len(site.selection.used_in(group)),
        "languages": len({site.selection.lists[index].iso for index in group.members} - {""}),
        "areas": sorted(set(areas) - {""}, key=lambda area: (-areas.count(area), area)),
    }


def _write_group(site: Site, group: Group, tree: Tree | None, ldn: Matrix | None) -> list[str]:
    analysis, folder, url = site.analysis, site.folder, site.urls.groups[group]
    legend = divisions.by_colour(group, site.selection.lists)
    colour_of = {index: colour for colour, part in enumerate(legend) for index in part.members}
    overview = divisions.for_overview(group, site.selection.lists)
    own_groups = divisions.own_groups(group, site.selection.lists)
    used = site.selection.used_in(group)
    files, figures = {}, {}
    # A family's trees are rooted already.
    rerooted = rooted_by_experts(Inferred(tree, ()), site.selection) if tree and group.parent else None
    tree = rerooted.tree if rerooted else tree
    if tree:
        files = {"matrix": url + urls.matrix_file("distances", len(used)), "tree": url + urls.TREE_FILE}
        write_square_csv(folder / files["matrix"], analysis.ldnd, used, site.selection.ids(used))
        files |= family_files.write_formats(site, group, tree.leaves, ldn)
        figures = _figures(site, overview, tree, colour_of) if len(tree.leaves) > 1 else {}
        figures["not_in_tree"] = sorted({*used.tolist()} - {*tree.leaves.tolist()})
    order, dialects = figures.get("order", []), _dialect_map(site, group)
    # Where lists are shown one by one, a map without names stays in view beside them.
    beside = "heatmap" in figures and not figures["overview"] and not dialects
    sections = {
        "trees": write_tree_section(
            site, group, colour_of, in_circle=bool(figures.get("overview")), own_colours=bool(own_groups)
        ),
        "similarity": write_similarity_section(site, group, order, colour_of),
        "cognates": write_cognate_section(site, group, order or used.tolist()),
    }
    if network := write_network(site, group, order):
        files["network"] = network.file
    if tree and not sections["trees"].downloads:
        write_text(folder / files["tree"], newick(tree, site.labels.of(tree.leaves)))
        if not group.parent and group.is_genealogical:
            files["Dated tree, Newick"], _ = family_files.write_dated_tree(site, group)
    origin = site.findings.dates.origins.get(group) if site.findings.dates else None
    group_map = dialects or maps.group_map(analysis.places, group.members, wide=not beside)
    region = None
    if group_map and origin and (home := origin.homeland):
        region = maps.region_on(group_map.window, home.latitude, home.longitude, home.radius_km)
        # A region that is wider than a survey's map would only tint it.
        if dialects and 2 * home.radius_km / _KM_A_DEGREE * dialects.window.y_scale > dialects.window.height:
            region = None
    site.write_page(
        "family.html",
        url,
        **_index_row(site, group),
        legend=legend,
        colour_of=colour_of,
        branches=[
            (part, divisions.address_of(site, part))
            for part in divisions.main_branches(site, group)
            if group.is_genealogical
        ],
        members=sorted(group.members, key=lambda index: site.names[index].casefold()),
        subgroup_of={index: part.name for part in own_groups or overview for index in part.members},
        map=group_map,
        has_cells=bool(dialects),
        own_colours=bool(own_groups),
        is_compared=site.is_compared(group),
        network=network and network.drawing,
        region=region,
        expert_root=bool(rerooted),
        beside=beside,
        files={kind: site.download(name) for kind, name in files.items()},
        figures=figures,
        sections=sections,
        origin=origin,
        rules=_RULES,
    )
    return [*files.values(), *(url for section in sections.values() for url in section.downloads)]


def _dialect_map(site: Site, group: Group) -> DialectMap | None:
    """A single list is better shown in its wider surroundings."""
    lists, analysis = group.members, site.analysis
    if not (len(lists) > 1 and site.is_compared(group) and site.is_in_detail(group)):
        return None
    if np.isfinite(analysis.places[lists, 0]).sum() > MAX_LISTS_ON_MAP:
        return None
    distances = analysis.ldnd[np.ix_(lists, lists)]
    # The distances of a list that is too short would be noise.
    short = site.selection.attested[lists] < site.selection.items_for_neighbours
    distances[short] = distances[:, short] = np.nan
    return dialect_map(analysis.places, lists, site.names, distances)


def _figures(
    site: Site, overview: list[divisions.Division], tree: Tree, colour_of: dict[int, int]
) -> dict[str, Any]:
    order = tree.leaves.tolist()
    if len(order) > MAX_LISTS_IN_FULL_VIEW and len(overview) > 2:
        return {
            "overview": True,
            "heatmap": heatmap.of_divisions(site, overview, order, colour_of),
            "tree": tree_drawing.in_circle(tree, colour_of),
            "order": order,
        }
    return {
        "overview": False,
        "heatmap": heatmap.of_lists(site, order, colour_of),
        "tree": tree_drawing.in_rows(tree, colour_of),
        "row_height": tree_drawing.ROW_HEIGHT,
        "order": order,
    }
