"""The pages of families and subgroups, their downloads, and their index."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Any

from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats.matrices import write_square_csv
from asjp_portal.formats.newick import newick
from asjp_portal.runtime import progress
from asjp_portal.runtime.arrays import Matrix
from asjp_portal.runtime.files import write_text
from asjp_portal.runtime.threads import in_threads
from asjp_portal.site import urls
from asjp_portal.site.figures import divisions, heatmap, maps, tree_drawing
from asjp_portal.site.pages.family_formats import ldn_for_pair_lists, write_formats
from asjp_portal.site.pages.trees.family import write_family_extras
from asjp_portal.site.rendering import Site
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.tree import Tree
from asjp_portal.wordlists.classification import Group

# Above this many lists, a page opens on an overview of subgroups.
MAX_LISTS_IN_FULL_VIEW = 100


def write_subgroups(site: Site, folder: Path) -> list[Path]:
    """Returns the downloads."""
    groups = [group for group in site.urls.groups if group.parent]
    trees = site.analysis.remembered("subgroup-trees", lambda: _trees(site.analysis, groups))
    pending = progress.track(groups, "Writing subgroup pages", len(groups))
    return [path for group in pending for path in _write_group(site, folder, group, trees.get(group), None)]


def write_families(site: Site, folder: Path) -> list[Path]:
    """Returns the downloads."""
    analysis, downloads = site.analysis, []
    ldn = analysis.remembered("family-ldn", lambda: ldn_for_pair_lists(analysis))
    trees = {top: family.trees["ldnd"].tree for top, family in analysis.family_trees.families.items()}
    groups = [group for group in site.urls.groups if not group.parent]
    trees |= analysis.remembered("small-trees", lambda: _trees(analysis, set(groups) - trees.keys()))
    for group in progress.track(groups, "Writing family pages", len(groups)):
        downloads += _write_group(site, folder, group, trees.get(group), ldn.get(group))
    tops = site.analysis.selection.classification.top_groups
    site.write_page(folder, "families.html", urls.FAMILIES, rows=[_index_row(site, top) for top in tops])
    return downloads


def _trees(analysis: Analysis, groups: Iterable[Group]) -> dict[Group, Tree]:
    rows = {
        group: used
        for group in groups
        if group.is_genealogical and len(used := analysis.selection.used_in(group))
    }
    return dict(zip(rows, in_threads(partial(neighbour_joining, analysis.ldnd), rows.values()), strict=True))


def _index_row(site: Site, group: Group) -> dict[str, Any]:
    areas = [site.analysis.selection.lists[index].macroarea for index in group.members]
    return {
        "group": group,
        "used": len(site.analysis.selection.used_in(group)),
        "languages": len({site.analysis.selection.lists[index].iso for index in group.members} - {""}),
        "areas": sorted(set(areas) - {""}, key=lambda area: (-areas.count(area), area)),
    }


def _write_group(site: Site, folder: Path, group: Group, tree: Tree | None, ldn: Matrix | None) -> list[Path]:
    analysis, url = site.analysis, site.urls.groups[group]
    legend = divisions.by_colour(group, analysis.selection.lists)
    colour_of = {index: colour for colour, part in enumerate(legend) for index in part.members}
    overview = divisions.for_overview(group, analysis.selection.lists)
    used = analysis.selection.used_in(group)
    files, figures = {}, {}
    if tree:
        files = {"matrix": url + urls.matrix_file("distances", len(used)), "tree": url + urls.TREE_FILE}
        write_square_csv(folder / files["matrix"], analysis.ldnd, used, analysis.selection.ids(used))
        files |= write_formats(site, folder, url, group, tree.leaves, ldn)
        figures = _figures(site, overview, tree, colour_of) if len(tree.leaves) > 1 else {}
        figures["not_in_tree"] = sorted({*used.tolist()} - {*tree.leaves.tolist()})
    # Where lists are shown one by one, the map stays in view beside them.
    beside = "heatmap" in figures and not figures["overview"]
    extras = write_family_extras(site, folder, group, colour_of, in_circle=bool(figures.get("overview")))
    if tree and not extras.downloads:
        write_text(folder / files["tree"], newick(tree, site.labels.of(tree.leaves)))
    site.write_page(
        folder,
        "family.html",
        url,
        **_index_row(site, group),
        legend=legend,
        colour_of=colour_of,
        branches=[child for child in divisions.branches(group) if site.urls.group(child)],
        members=sorted(group.members, key=lambda index: site.names[index].casefold()),
        subgroup_of={index: part.name for part in overview for index in part.members},
        map=maps.group_map(analysis.places, group.members, wide=not beside),
        beside=beside,
        files={kind: (name, (folder / name).stat().st_size) for kind, name in files.items()},
        figures=figures,
        extras=extras,
    )
    return [*(folder / name for name in files.values()), *extras.downloads]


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
