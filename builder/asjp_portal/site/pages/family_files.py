"""A family's downloads."""

import numpy as np

from asjp_portal.distances.item_scores import square
from asjp_portal.formats.geojson import write_geojson
from asjp_portal.formats.matrices import FORMATS, write_square_csv
from asjp_portal.formats.newick import newick
from asjp_portal.formats.pairs import write_pairs
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.site.rendering import Site
from asjp_portal.trees.dated_tree import dated_tree
from asjp_portal.trees.family_trees import PUBLISHED
from asjp_portal.trees.inference import Inferred
from asjp_portal.wordlists.classification import Group

# Above this, a matrix is over 70 kB and a pair list over 400 kB.
MAX_LISTS_UNCOMPRESSED = 100
# Half a million pairs, and 10 MB compressed. The page gives the command for larger ones.
MAX_LISTS_IN_PAIRS = 1000


def write_formats(site: Site, family: Group, in_tree: Indices, ldn: Matrix | None) -> dict[str, str]:
    """Returns each file's address by the name of its format. Subgroups get none, to keep the site small."""
    if family.parent:
        return {}
    analysis, folder, url = site.analysis, site.folder, site.urls.groups[family]
    selection, used = site.selection, site.selection.used_in(family)
    packed = ".gz" * (len(used) > MAX_LISTS_UNCOMPRESSED)
    files = {}
    if ldn is not None:
        files["Pairs, CSV"] = f"{url}pairs.csv{packed}"
        write_pairs(folder / files["Pairs, CSV"], selection, used, ldn, analysis.ldnd[np.ix_(used, used)])
    # These formats hold no blank, so they have the lists of the tree.
    rows, title = np.sort(in_tree), f"LDND of {family.name} in {selection.wordlists.provenance.title}"
    for each in FORMATS if len(rows) > 1 else ():
        files[each.name] = f"{url}distances{each.endings[0]}{packed}"
        labels = site.labels.of(rows, mega=each.is_mega)
        each.write(folder / files[each.name], analysis.ldnd, rows, labels, title)
    files["GeoJSON"] = f"{url}places.geojson"
    write_geojson(folder / files["GeoJSON"], selection, family.members)
    return files


def write_dated_tree(site: Site, family: Group) -> tuple[str, Inferred]:
    """Returns its address too."""
    dated = dated_tree([site.analysis.chronologies[family]], site.selection.used_in(family))
    url = site.urls.groups[family] + "tree-dated.nwk"
    write_text(site.folder / url, newick(dated.tree, site.labels.of(dated.tree.leaves), dated.support))
    return url, dated


def tree_addresses(site: Site, group: Group) -> dict[str, str]:
    count = len(site.analysis.family_trees.families[group].lists)
    names = {
        "ldnd": urls.TREE_FILE,
        "pmi": "tree-pmi.nwk",
        "best": "tree-best.nwk",
        "matrix": urls.matrix_file("distances-pmi", count),
    }
    return {kind: site.urls.groups[group] + name for kind, name in names.items()}


def write_trees(site: Site, group: Group) -> None:
    selection, family = site.selection, site.analysis.family_trees.families[group]
    paths = {kind: site.folder / url for kind, url in tree_addresses(site, group).items()}
    for method in PUBLISHED:
        tree, support = family.trees[method]
        write_text(paths[method], newick(tree, site.labels.of(tree.leaves), support))
    ids = selection.ids(family.lists)
    write_square_csv(paths["matrix"], square(family.pmi), np.arange(len(ids)), ids)
