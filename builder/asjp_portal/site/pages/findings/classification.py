"""Figures and facts on the classifier: how well it does, and the lists that it would move."""

import pandas as pd

from asjp_portal.findings.affiliation_accuracy import Accuracy
from asjp_portal.findings.affiliation_model import PRIOR
from asjp_portal.findings.misfits import Misfits
from asjp_portal.site.figures.plots import BLUE, GREY, figure, line, points
from asjp_portal.site.pages.findings.content import Content
from asjp_portal.site.rendering import Site


def accuracy(found: Accuracy, site: Site) -> Content:
    facts = {row["hidden"]: row for row in found.summary.to_dict("records")}
    ideal = pd.DataFrame({"probability": [0, 1], "right": [0, 1]})
    traces = [
        line(ideal, "probability", "right", "Perfect calibration", GREY) | {"mode": "lines"},
        points(found.calibration, "probability", "right", "The likeliest family", BLUE),
    ]
    figures = {"calibration": figure(traces, "Stated probability", "Share that is right")}
    return Content(facts, [], figures, {"prior": PRIOR})


def misfits(found: Misfits, site: Site) -> Content:
    joined = sum(bool(each.one_family_in) for each in found.lists)
    return Content({"misfits": len(found.lists), "searched": found.searched, "joined": joined})
