"""The section on trees of a family's page, and the sub-page of a large family."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from markupsafe import Markup

from asjp_portal.site import urls
from asjp_portal.site.figures import facing, tree_drawing
from asjp_portal.site.pages import family_files
from asjp_portal.site.rendering import Section, Site, constants_of
from asjp_portal.trees import delta
from asjp_portal.trees.family_trees import METHODS, PUBLISHED
from asjp_portal.wordlists.classification import Group

# Above this many lists, the facing trees get a page of their own.
MAX_LISTS_INLINE = 60
# No subgroup's address has an underscore.
FACING = "expert_tree/"


def write_tree_section(
    site: Site, group: Group, colour_of: Mapping[int, int], *, in_circle: bool, own_colours: bool
) -> Section:
    """Empty for a subgroup, and for a family of fewer than three lists. It writes `tree.nwk` with support."""
    family = None if group.parent else site.analysis.family_trees.families.get(group)
    if not family:
        return Section()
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
    if resolved and not inline:
        site.write_page("trees/facing_page.html", url + FACING, **shared)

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
        own_colours=own_colours,
        weak=tree_drawing.WEAK_SUPPORT,
        least_tree_like=[(family.lists[row], family.delta[row]) for row in least_tree_like],
        delta_error=delta.MAX_ERROR if delta.is_sampled(len(family.lists)) else 0,
        **shared,
    )
    family_files.write_trees(site, group)
    return Section(Markup(section), tuple(shared["files"].values()))
