"""Figures and facts on the method itself: its items, its measure, its transcription, and grammar."""

from asjp_portal.distances.typological import TYPOLOGY_WEIGHT
from asjp_portal.findings.agreement import Agreement
from asjp_portal.findings.list_length import ListLength
from asjp_portal.findings.stability import Stability
from asjp_portal.findings.transcription import Transcription
from asjp_portal.findings.typology import TypologyFinding
from asjp_portal.site.figures.plots import AMBER, BLUE, GREY, figure, line, points
from asjp_portal.site.pages.findings.content import Content
from asjp_portal.site.rendering import Site

_AGREEMENT = "Agreement with the classification (r)"


def stability(found: Stability, site: Site) -> Content:
    items = found.items.dropna(subset="stability")
    forty, others = items[items["in_forty"]], items[~items["in_forty"]]
    facts = {
        "languages": found.languages,
        "top": items["gloss"][:3].tolist(),
        "of_forty": len(forty),
        "others": len(others),
        "kept": int(items["in_forty"][: len(forty)].sum()),
    }
    ranked = [
        points(part, "rank", "stability", name, colour, label="gloss")
        for part, name, colour in ((forty, "In the paper's 40", BLUE), (others, "Other items", AMBER))
    ]
    figures = {"ranking": figure(ranked, "Rank", "Stability S")}
    if any(check.key == "hemispheres" for check in found.checks):
        halves = [
            points(part[["east", "west", "gloss"]], "east", "west", name, colour, label="gloss")
            for part, name, colour in ((forty, "In the paper's 40", BLUE), (others, "Other items", AMBER))
        ]
        figures["hemispheres"] = figure(halves, "S in the eastern hemisphere", "S in the Americas")
    return Content(facts, found.checks, figures)


def list_length(found: ListLength, site: Site) -> Content:
    curve, length = found.curve, found.reference
    [at] = curve[curve["items"] == length].to_dict("records")
    facts = {"length": length, "at": at, "longest": curve.to_dict("records")[-1]}
    random = curve.rename(columns={"random_least": "random_mean_low", "random_most": "random_mean_high"})
    both = [
        line(curve, "items", "r", "Most stable first", BLUE),
        line(random, "items", "random_mean", "Random orders", AMBER),
    ]
    figures = {
        "curve": figure(both, "Items", _AGREEMENT),
        "gain": figure(
            [line(curve, "items", "gain", "Most stable first", BLUE)], "Items", f"r minus r at {length} items"
        ),
    }
    return Content(facts, found.checks, figures)


def agreement(found: Agreement, site: Site) -> Content:
    world = found.world
    labelled = world.assign(
        label=world["classification"] + " " + world["statistic"].str.replace("within families", "within")
    )
    measures = [
        points(labelled, column, "label", column.upper(), colour, orientation="h", offsetgroup=column)
        for column, colour in (("ldn", AMBER), ("ldnd", BLUE))
    ]
    figures = {
        "world": figure(
            measures, "Agreement", "", scattermode="group", scattergap=0.6, yaxis={"autorange": "reversed"}
        )
    }
    return Content(found.main, found.checks, figures)


def typology(found: TypologyFinding, site: Site) -> Content:
    weights = found.weights
    r = dict(zip(weights["weight"], weights["r"], strict=True))
    facts = {"languages": found.languages, "words": r[0], "features": r[1], "combined": r[TYPOLOGY_WEIGHT]}
    sweep = [
        line(weights, "weight", "r", "Equal spread (ours)", BLUE),
        line(weights, "weight", "r_unscaled", "Unscaled", AMBER),
    ]
    features = found.features.dropna(subset="stability")
    features = features.assign(
        rank=range(1, len(features) + 1), label=features["feature"] + " " + features["name"]
    )
    ranked = [
        points(features[features["used"] == used], "rank", "stability", name, colour, label="label")
        for used, name, colour in ((False, "Other features", GREY), (True, "In the combined distance", BLUE))
    ]
    figures = {"weights": figure(sweep, "Weight of the features", _AGREEMENT)}
    if len(features):
        figures["features"] = figure(ranked, "Rank", "Stability S", yaxis={"range": [-0.5, 1]})
    if len(found.attested):
        both = [
            line(found.attested, "least_features", column, name, colour)
            for column, name, colour in (("words", "Words", BLUE), ("features", "All features", AMBER))
        ]
        figures["attested"] = figure(both, "Least number of attested features", _AGREEMENT)
    return Content(facts, found.checks, figures)


def transcription(found: Transcription, site: Site) -> Content:
    [facts] = found.summary.to_dict("records")
    pairs = found.pairs.assign(label=found.pairs["list_a"] + " – " + found.pairs["list_b"])
    dots = points(pairs, "asjpcode", "ipa", "Pairs", BLUE, label="label", opacity=0.5)
    return Content(facts, found.checks, {"pairs": figure([dots], "LDND on ASJPcode", "LDND on IPA")})
