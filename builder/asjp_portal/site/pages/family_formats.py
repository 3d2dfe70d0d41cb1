"""A family's results in the formats of other programs."""

from pathlib import Path

import numpy as np

from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats.geojson import write_geojson
from asjp_portal.formats.matrices import FORMATS
from asjp_portal.formats.pairs import write_pairs
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.site.rendering import Site
from asjp_portal.wordlists.classification import Group

# Above this, a matrix is over 70 kB and a pair list over 400 kB.
MAX_LISTS_UNCOMPRESSED = 100
# Half a million pairs, and 10 MB compressed. The page gives the command for larger ones.
MAX_LISTS_IN_PAIRS = 1000


def ldn_for_pair_lists(analysis: Analysis) -> dict[Group, Matrix]:
    return {
        top: analysis.ldn[np.ix_(used, used)]
        for top in analysis.selection.classification.top_groups
        if top.is_genealogical and 1 < len(used := analysis.selection.used_in(top)) <= MAX_LISTS_IN_PAIRS
    }


def write_formats(
    site: Site, folder: Path, url: str, family: Group, in_tree: Indices, ldn: Matrix | None
) -> dict[str, str]:
    """Returns each file's address by the name of its format. Subgroups get none, to keep the site small."""
    if family.parent:
        return {}
    analysis = site.analysis
    selection, used = analysis.selection, analysis.selection.used_in(family)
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
