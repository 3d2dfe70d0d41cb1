"""The sections on trees and cognate sets of a family's page, and the sub-pages of a large family."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from markupsafe import Markup, escape

from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.site import urls
from asjp_portal.site.figures import facing, tree_drawing
from asjp_portal.site.figures.divisions import COLOURS
from asjp_portal.site.pages import family_files
from asjp_portal.site.rendering import Site, constants_of
from asjp_portal.trees import delta
from asjp_portal.trees.family_trees import METHODS, PUBLISHED, Family
from asjp_portal.wordlists.classification import Group

# Above this many lists, the facing trees and the cognate table get pages of their own.
MAX_LISTS_INLINE = 60
LISTS_IN_COGNATE_PAGE = 200
# No subgroup's address has an underscore.
FACING, COGNATES = "expert_tree/", "cognate_sets/"


class Extras(NamedTuple):
    """Empty for a subgroup, and for a family of fewer than three lists."""

    tree_section: Markup = Markup()
    cognate_section: Markup = Markup()
    downloads: tuple[str, ...] = ()


def write_family_extras(site: Site, group: Group, colour_of: Mapping[int, int], *, in_circle: bool) -> Extras:
    """Writes the sub-pages and downloads, among them `tree.nwk` with support, and renders the sections."""
    family = None if group.parent else site.analysis.family_trees.families.get(group)
    if not family:
        return Extras()
    dated_url, dated = family_files.write_dated_tree(site, group)
    published = {method: family.trees[method] for method in PUBLISHED}
    trees = {method: tree for method, (tree, _) in published.items()}
    url, inline = site.urls.groups[group], len(family.lists) <= MAX_LISTS_INLINE
    resolved = family.scores[site.selection.classification.key]["ldnd"].resolved
    shared: dict[str, Any] = {
        "group": group,
        "family": family,
        "methods": METHODS,
        "published": PUBLISHED,
        "files": family_files.tree_addresses(site, group) | {"dated": dated_url},
        "inline": inline,
        "layout": constants_of(facing),
        "facing": {method: facing.facing(site, tree) for method, tree in trees.items() if resolved},
        "recoveries": facing.recoveries(site, trees) if resolved else [],
        "facing_url": url + FACING,
        "finding_url": f"{urls.FINDINGS}trees/",
    }
    rows = _cognate_rows(family)
    pages = {
        url + COGNATES + f"{number}/" * (number > 1): rows[first : first + LISTS_IN_COGNATE_PAGE]
        for number, first in enumerate(range(0, len(rows), LISTS_IN_COGNATE_PAGE), 1)
    }
    if not inline:
        if resolved:
            site.write_page("trees/facing_page.html", url + FACING, **shared)
        for address, part in pages.items():
            site.write_page("trees/cognate_page.html", address, rows=part, pages=pages, **shared)

    draw = tree_drawing.in_circle if in_circle else tree_drawing.in_rows
    drawn = {
        method: {
            "tree": draw(tree, colour_of, support),
            "order": tree.leaves.tolist(),
            "row_height": tree_drawing.ROW_HEIGHT,
        }
        for method, (tree, support) in (published | {"dated": dated}).items()
    }
    least_tree_like = np.argsort(-family.delta, kind="stable")[:5]
    section = site.render(
        "trees/section.html",
        url,
        drawn=drawn,
        overall=site.findings.trees.scores,
        in_circle=in_circle,
        colour_of=colour_of,
        classifications=CLASSIFICATIONS,
        weak=tree_drawing.WEAK_SUPPORT,
        least_tree_like=[(family.lists[row], family.delta[row]) for row in least_tree_like],
        delta_error=delta.MAX_ERROR if delta.is_sampled(len(family.lists)) else 0,
        **shared,
    )
    cognates = site.render("trees/cognate_section.html", url, rows=rows, pages=pages, **shared)
    family_files.write_trees_and_cognates(site, group)
    return Extras(Markup(section), Markup(cognates), tuple(shared["files"].values()))


def _cognate_rows(family: Family) -> list[tuple[int, Markup]]:
    """Each list with its cells, in the best tree's order. A template would be too slow."""
    table, sets = family.words.table, family.cognates.tolist()
    items = table["item"].tolist()
    sizes = Counter(zip(items, sets, strict=True))
    cells = [[""] * len(family.words.items) for _ in family.lists]
    for row, item, form, number in zip(
        table["list"].tolist(), items, table["form"].tolist(), sets, strict=True
    ):
        word = str(escape(form))
        if sizes[item, number] > 1:
            colour = f" class=c{number - 1}" if number <= COLOURS else ""
            word = f"<b{colour}>{word}<sub>{number}</sub></b>"
        cells[row][item] += f" {word}" if cells[row][item] else word
    rows = dict(zip(family.lists.tolist(), cells, strict=True))
    order = family.trees["best"].tree.leaves.tolist()
    return [(index, Markup("".join(f"<td>{cell or '–'}" for cell in rows[index]))) for index in order]
