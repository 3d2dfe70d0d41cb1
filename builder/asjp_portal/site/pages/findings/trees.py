"""The page that scores every family's trees and shows the learned sound correspondences."""

from asjp_portal.distances.cognates import THRESHOLD
from asjp_portal.distances.kernels.pmi_alignment import PMI_UNIT
from asjp_portal.distances.pmi import trained_weights
from asjp_portal.formats.csv_tables import write_tables, write_weights
from asjp_portal.site import urls
from asjp_portal.site.pages.findings.content import Card, Content
from asjp_portal.site.rendering import Site, constants_of
from asjp_portal.sounds.asjpcode import SYMBOLS
from asjp_portal.trees import delta, inference
from asjp_portal.trees.family_trees import METHODS, MIN_LISTS_IN_MEAN
from asjp_portal.trees.support import REPLICATES

URL = f"{urls.FINDINGS}trees/"
_FILES = {"scores": f"{URL}tree-scores.csv", "delta": f"{URL}delta.csv", "weights": f"{URL}pmi-weights.csv"}


def card(site: Site) -> Card:
    scores = site.findings.trees.scores
    facts = {"scores": scores, "min_lists": MIN_LISTS_IN_MEAN}
    return Card("trees", Content(facts, scores.headline.checks if scores else ()))


def write(site: Site) -> list[str]:
    found = site.findings.trees
    write_tables(found.tables, site.folder / URL)
    write_weights(site.folder / _FILES["weights"], trained_weights())
    site.write_page(
        "trees/finding.html",
        URL,
        answer=card(site).content,
        trees=found.trees,
        scoring_set=found.trees.scoring_set,
        methods=METHODS,
        files=_FILES,
        weights={"symbols": list(SYMBOLS), "rows": (trained_weights() / PMI_UNIT).tolist()},
        inference=constants_of(inference),
        delta=constants_of(delta),
        replicates=REPLICATES,
        threshold=THRESHOLD,
        min_lists=MIN_LISTS_IN_MEAN,
    )
    return list(_FILES.values())
