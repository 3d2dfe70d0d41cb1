"""The tables with which the browser classifies a list, and tells closeness from chance."""

from typing import Any, NamedTuple

import numpy as np

from asjp_portal.distances import chance
from asjp_portal.distances.kernels.word_odds import LONGEST
from asjp_portal.findings import affiliation, affiliation_scores
from asjp_portal.findings.affiliation import Classifier
from asjp_portal.findings.known_families import MOST_ITEMS, MOST_SYNONYMS
from asjp_portal.findings.statistics import TooThin
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site, constants_of
from asjp_portal.sounds import asjpcode


def jobs(site: Site) -> list[Job]:
    def write() -> None:
        levels = {"luck": site.analysis.luck, "mostItems": chance.MOST_ITEMS}
        site.write_json(f"{urls.DATA}chance.json", levels)
        try:
            tables = _tables(site.findings.classifier)
        except TooThin:
            tables = None
        site.write_json(f"{urls.DATA}classifier.json", tables)

    return [write]


def _tables(classifier: Classifier) -> dict[str, Any]:
    known, (lexical, family, _, subgroup) = classifier.known, classifier.model
    vocabulary = known.vocabulary
    parts: dict[str, NamedTuple] = {
        "words": lexical.words,
        "profile": lexical.profile,
        "family": family,
        "subgroup": subgroup,
    }
    rules = vars(constants_of(affiliation)) | vars(constants_of(affiliation_scores))
    return {
        "rules": rules | {"LONGEST": LONGEST, "MOST_ITEMS": MOST_ITEMS, "MOST_SYNONYMS": MOST_SYNONYMS},
        "symbols": asjpcode.SYMBOLS,
        "model": {
            name: {key: np.asarray(values).tolist() for key, values in part._asdict().items()}
            for name, part in parts.items()
        },
        # Each with its place among the site's items, and its retention.
        "items": [
            (known.selection.items.index(item), lexical.retention_of(item)) for item in vocabulary.items
        ],
        "parent": known.parent.tolist(),
        # Each with its list, its node, and its words: `|` parts the items and `,` the synonyms.
        "languages": [
            (index, node, "|".join(map(",".join, vocabulary.forms_of(index))))
            for index, node in zip(known.lists.tolist(), known.leaves.tolist(), strict=True)
        ],
    }
