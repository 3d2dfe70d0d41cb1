"""A family's trees with support, its PMI distances and its cognate sets as files."""

from pathlib import Path

import numpy as np

from asjp_portal.distances.item_scores import square
from asjp_portal.formats.cldf.writer import write_cognate_cldf
from asjp_portal.formats.cognate_nexus import write_cognate_nexus
from asjp_portal.formats.matrices import write_square_csv
from asjp_portal.formats.newick import newick
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.site.rendering import Site
from asjp_portal.trees.family_trees import PUBLISHED
from asjp_portal.wordlists.classification import Group


def addresses(site: Site, group: Group) -> dict[str, str]:
    count = len(site.analysis.family_trees.families[group].lists)
    names = {
        "ldnd": urls.TREE_FILE,
        "pmi": "tree-pmi.nwk",
        "best": "tree-best.nwk",
        "matrix": urls.matrix_file("distances-pmi", count),
        "cldf": "cognates-cldf.zip",
        "nexus": "cognates.nex" + ".gz" * (count > urls.MAX_LISTS_IN_PLAIN_CSV),
    }
    return {kind: site.urls.groups[group] + name for kind, name in names.items()}


def write_downloads(site: Site, folder: Path, group: Group) -> list[Path]:
    selection, family = site.analysis.selection, site.analysis.family_trees.families[group]
    paths = {kind: folder / url for kind, url in addresses(site, group).items()}
    for method in PUBLISHED:
        tree, support = family.trees[method]
        write_text(paths[method], newick(tree, site.labels.of(tree.leaves), support))
    ids = selection.ids(family.lists)
    write_square_csv(paths["matrix"], square(family.pmi), np.arange(len(ids)), ids)
    write_cognate_cldf(paths["cldf"], selection, family.lists, family.words, family.cognates)
    write_cognate_nexus(paths["nexus"], family.words, family.cognates, site.labels.of(family.lists))
    return list(paths.values())
