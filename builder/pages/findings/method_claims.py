"""The answers on the method itself: its items, its measure, its transcription, and grammar beside it."""

import math

from builder.distances.typological import TYPOLOGY_WEIGHT
from builder.findings.agreement import Agreement
from builder.findings.list_length import PAPER_LENGTH, ListLength
from builder.findings.stability import Stability
from builder.findings.transcription import Transcription
from builder.findings.typology import TypologyFinding
from builder.pages.findings.answer import Answer, Check, is_positive, with_interval
from builder.pages.findings.figures import AMBER, BLUE, GREY, figure, line, points
from builder.pages.site import Site
from builder.wordlists.settings import CLASSIFICATIONS

_AGREEMENT = "Agreement with the classification (r)"
_MANY_FEATURES = 100


def stability(found: Stability, site: Site) -> Answer:
    items = found.items.dropna(subset="stability")
    forty, others = items[items["in_forty"]], items[~items["in_forty"]]
    top = ", ".join(f"“{gloss}”" for gloss in items["gloss"][:3])
    sentence = f"On {found.languages:,} languages the most stable items are {top}"
    checks = []
    if len(forty) and len(others):
        kept = int(items["in_forty"][: len(forty)].sum())
        sentence += f", and {kept} of our top {len(forty)} are in the paper's list"
        inside, outside = forty["stability"].mean(), others["stability"].mean()
        checks += [
            Check(
                "Its items are more stable than the rest",
                inside > outside,
                f"Mean S is {inside:.2f} against {outside:.2f}.",
            ),
            Check(
                "The same items would be chosen today",
                kept == len(forty),
                f"{len(forty) - kept} would be replaced.",
            ),
        ]
    ranked = [
        points(part, "rank", "stability", name, colour, label="gloss")
        for part, name, colour in ((forty, "In the paper's 40", BLUE), (others, "Other items", AMBER))
    ]
    figures = {"ranking": figure(ranked, "Rank", "Stability S")}
    if not math.isnan(found.hemispheres):
        evidence = (
            f"Spearman's ρ between the Americas and the rest is {found.hemispheres:.2f}; we ask for 0.5."
        )
        checks.append(Check("The ranking holds across hemispheres", found.hemispheres >= 0.5, evidence))
        halves = [
            points(part[["east", "west", "gloss"]], "east", "west", name, colour, label="gloss")
            for part, name, colour in ((forty, "In the paper's 40", BLUE), (others, "Other items", AMBER))
        ]
        figures["hemispheres"] = figure(halves, "S in the eastern hemisphere", "S in the Americas")
    return Answer(sentence + ".", checks, figures)


def list_length(found: ListLength, site: Site) -> Answer:
    curve, length = found.curve, found.reference
    [at] = curve[curve["items"] == length].to_dict("records")
    shorter, longer = curve[curve["items"] < length], curve[curve["items"] > length]
    sentence = f"With the {length} most stable items, agreement with the classification is r = {at['r']:.3f}"
    checks = []
    if length == PAPER_LENGTH:
        as_good = shorter[shorter["gain_high"] >= 0]["items"]
        evidence = (
            f"{as_good.min()} items are not clearly worse." if len(as_good) else "Each is clearly worse."
        )
        holds = True if as_good.empty else False if (shorter["gain_low"] > 0).any() else None
        checks.append(Check(f"{length} items beat any shorter list", holds, evidence))
    if len(longer):
        best = longer.sort_values("gain").iloc[-1].to_dict()
        sentence += (
            f", against {at['random_mean']:.3f} with {length} random items"
            f" and {longer['r'].iloc[-1]:.3f} with all {longer['items'].iloc[-1]}"
        )
        evidence = f"The best of the random orders reaches r = {at['random_most']:.3f}."
        checks.append(Check("Stable items beat random ones", at["r"] > at["random_most"], evidence))
        evidence = f"At {best['items']:.0f} items r changes by {with_interval(best, 'gain', 3)}."
        checks.append(Check("Longer lists do no better", not (longer["gain_low"] > 0).any(), evidence))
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
    return Answer(sentence + ".", checks, figures)


def agreement(found: Agreement, site: Site) -> Answer:
    world = found.world
    rows = world[world["statistic"] == world["statistic"].iloc[0]]
    main = max(rows.to_dict("records"), key=lambda row: row["classification"] == CLASSIFICATIONS["wals"])
    sentence = (
        f"On {main['languages']:,} languages LDND follows the {main['classification']} classification with"
        f" {main['statistic']} = {main['ldnd']:.2f}, and LDN with {main['ldn']:.2f}."
    )
    checks = [
        Check(
            f"Distances follow {row['classification']}",
            is_positive(row, "ldnd"),
            f"For LDND, {row['statistic']} is {with_interval(row, 'ldnd')}.",
        )
        for row in rows.to_dict("records")
    ]
    gain = (
        f"It changes {main['statistic']} with {main['classification']} by {with_interval(main, 'gain', 3)}."
    )
    checks.append(Check("The correction for chance helps", is_positive(main, "gain"), gain))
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
    return Answer(sentence, checks, figures)


def typology(found: TypologyFinding, site: Site) -> Answer:
    weights = found.weights
    words, alone, best = (weights.iloc[at].to_dict() for at in (0, -1, int(weights["r"].argmax())))
    [mixed] = weights[weights["weight"] == TYPOLOGY_WEIGHT].to_dict("records")
    sentence = (
        f"On {found.languages:,} languages, agreement with the classification is r = {words['r']:.3f} for"
        f" the words, {alone['r']:.3f} for the stable features, and {mixed['r']:.3f} for both combined."
    )
    checks = [
        Check(
            "Adding features helps",
            is_positive(mixed, "gain"),
            f"At a weight of ¼, r changes by {with_interval(mixed, 'gain', 3)}.",
        ),
        Check(
            "A weight of ¼ is near the best",
            best["r"] - mixed["r"] <= 0.01,
            f"The best weight is {best['weight']:.2f}, with r = {best['r']:.3f}; we allow 0.01 less.",
        ),
    ]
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
        for row in found.attested[found.attested["least_features"] == _MANY_FEATURES].to_dict("records"):
            evidence = f"On {row['languages']} languages, its r differs by {with_interval(row, 'gap')}."
            checks.append(
                Check(
                    f"With {_MANY_FEATURES} features, typology equals the words",
                    row["gap_high"] >= 0,
                    evidence,
                )
            )
    return Answer(sentence, checks, figures)


def transcription(found: Transcription, site: Site) -> Answer:
    [row] = found.summary.to_dict("records")
    shared = f"{row['shared_branches']} of their {row['branches']} inner branches"
    sentence = (
        f"On {row['languages']:,} languages the distances from IPA and from ASJPcode correlate with"
        f" r = {row['r']:.3f}, and the two trees share {shared}."
    )
    checks = [
        Check(
            "The distances are much the same",
            row["r"] >= 0.9,
            f"r is {with_interval(row, 'r', 3)}; we ask for 0.9.",
        ),
        Check(
            "The trees are much the same",
            3 * row["shared_branches"] >= 2 * row["branches"],
            f"They share {shared}; we ask for two thirds.",
        ),
    ]
    pairs = found.pairs.assign(label=found.pairs["list_a"] + " – " + found.pairs["list_b"])
    dots = points(pairs, "asjpcode", "ipa", "Pairs", BLUE, label="label", opacity=0.5)
    return Answer(sentence, checks, {"pairs": figure([dots], "LDND on ASJPcode", "LDND on IPA")})
