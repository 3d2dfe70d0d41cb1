"""The answers on the past: contact, loans, distant kinship, dates and homelands."""

from itertools import pairwise

import pandas as pd

from builder.findings.dates import DATING, Dates
from builder.findings.geography import BANDS_KM, Geography
from builder.findings.levels import GENUS, LEVELS, UNRELATED
from builder.findings.loans import FALSE_DISCOVERY_RATE, Loans
from builder.findings.relationships import Relationships
from builder.pages import maps
from builder.pages.findings.answer import Answer, Check, is_positive, with_interval
from builder.pages.findings.figures import AMBER, BLUE, RED, figure, line, points
from builder.pages.site import Site

_MOST_BORROWED_SHARE = 2 / 40
_FAMILIES_DRAWN = 25


def geography(found: Geography, site: Site) -> Answer:
    excess = {row["level"]: row for row in found.excess.to_dict("records")}
    genus, strangers = excess.get(LEVELS[GENUS]), excess.get(LEVELS[UNRELATED])
    items, checks = len(site.analysis.selection.settings.items), []
    first = strangers or next(iter(excess.values()))
    sentence = (
        f"{'Unrelated' if strangers else 'Related'} languages within {first['near_to_km']:,.0f} km of each"
        f" other are {abs(first['points']):.1f} points {'more' if first['points'] >= 0 else 'less'} alike"
        f" than those over {first['far_from_km']:,} km apart"
    )
    for level, row in excess.items():
        evidence = f"Near minus far is {with_interval(row, 'points', 1)} points."
        checks.append(Check(f"Similarity falls with distance: {level}", is_positive(row, "points"), evidence))
    if genus and strangers:
        evidence = (
            f"Within genera by {genus['points']:.1f} points, between families by {strangers['points']:.1f}."
        )
        gap = {
            "gap_low": genus["points_low"] - strangers["points_high"],
            "gap_high": genus["points_high"] - strangers["points_low"],
        }
        checks.append(Check("It falls faster among close relatives", is_positive(gap, "gap"), evidence))
    if strangers:
        sentence += f", as if {max(strangers['items'], 0):.1f} of {items} items were borrowed"
        evidence = f"The excess equals {with_interval(strangers, 'items')} identical items of {items}."
        checks.append(
            Check(
                "At most 2 items in 40 are borrowed",
                strangers["items"] <= _MOST_BORROWED_SHARE * items,
                evidence,
            )
        )
    names = {start: f"{start:,}–{end:,}" for start, end in pairwise(BANDS_KM)}
    names[BANDS_KM[-1]] = f"over {BANDS_KM[-1]:,}"
    bands = found.bands.assign(band=found.bands["from_km"].map(names))
    traces = [
        line(bands[bands["level"] == level], "band", "similarity", level.capitalize(), colour)
        for level, colour in zip(LEVELS, (BLUE, AMBER, RED), strict=True)
    ]
    order = {"type": "category", "categoryorder": "array", "categoryarray": list(names.values())}
    figures = {
        name: figure(chosen, "Kilometres apart", "Similarity, 100 × (1 − LDND)", xaxis=order)
        for name, chosen in (("levels", traces), ("unrelated", traces[UNRELATED:]))
    }
    return Answer(sentence + ".", checks, {name: each for name, each in figures.items() if each["data"]})


def loans(found: Loans, site: Site) -> Answer:
    candidates = found.candidates
    pairs = sorted({(min(pair), max(pair)) for pair in found.lists.tolist()})
    lists = sorted({index for pair in pairs for index in pair})
    sentence = (
        f"Of {found.tests:,} pairs of words in neighbouring languages, the test finds"
        f" {len(candidates) or 'none'} more alike than chance allows, at a false discovery rate of"
        f" {FALSE_DISCOVERY_RATE:.0%}"
    )
    if lists:
        sentence += f"; they involve {len(lists):,} languages"
    seen = found.calibration[found.calibration["per_million"] > 0]
    traces = [
        line(seen, "score", "per_million", "Unrelated neighbours", BLUE),
        line(seen, "score", "chance_per_million", "Chance", AMBER),
    ]
    calibration = figure(
        traces,
        "Score of resemblance",
        "Word pairs a million that reach it",
        yaxis={"type": "log", "dtick": 1},
    )
    contact = maps.group_map(site.analysis.places, lists, wide=True)
    marks = {mark.list: mark for mark in contact.marks} if contact else {}
    # A line across the seam of a world map would run through all of it.
    widest = 180 * contact.window.x_scale if contact else 0
    lines = [(marks[a], marks[b]) for a, b in pairs if abs(marks[a].x - marks[b].x) < widest]
    return Answer(sentence + ".", [], {"calibration": calibration}, {"map": contact, "lines": lines})


def relationships(found: Relationships, site: Site) -> Answer:
    links = found.links
    sentence = (
        f"Of {found.tests:,} pairs of families and isolates, the test finds {len(links) or 'none'} more alike"
        " than a permutation of meanings allows"
    )
    if joined := (links["one_family_in"] != "").sum():
        sentence += f", and another classification already joins {joined} of them"
    # Counts of rare events vary by about their square root.
    spread, margin = found.spread, 2 * found.spread["pairs_permuted"] ** 0.5
    spread = spread.assign(
        pairs_permuted_low=(spread["pairs_permuted"] - margin).clip(lower=0.5),
        pairs_permuted_high=spread["pairs_permuted"] + margin,
    )
    traces = [
        line(spread[spread[column] > 0], "z", column, name, colour)
        for column, name, colour in (
            ("pairs", "The data", BLUE),
            ("pairs_permuted", "Meanings permuted", AMBER),
        )
    ]
    figures = {
        "spread": figure(
            traces, "Excess similarity (z)", "Pairs of families", yaxis={"type": "log", "dtick": 1}
        )
    }
    return Answer(sentence + ".", [], figures)


def dates(found: Dates, site: Site) -> Answer:
    families = [(group, origin) for group, origin in found.origins.items() if not group.parent]
    dated = [(group, origin) for group, origin in families if origin.years >= 0]
    sentence = "No family's branches are more alike than chance, so none has a date."
    if dated:
        oldest, origin = max(dated[:_FAMILIES_DRAWN], key=lambda each: each[1].years)
        among = f", the oldest of the {min(len(dated), _FAMILIES_DRAWN)} largest families," * (len(dated) > 1)
        sentence = (
            f"The formula puts the first split of {oldest.name}{among} about"
            f" {round(origin.years, -2):,.0f} years ago, with a typical error of {DATING['mean_error']:.0%}."
        )
    rows = [
        (group.name, each.years, each.years - each.margin, each.years + each.margin) for group, each in dated
    ]
    table = pd.DataFrame(rows[:_FAMILIES_DRAWN], columns=["family", "years", "years_low", "years_high"])
    dots = points(table.sort_values("years", kind="stable").round(-1), "years", "family", "Age", BLUE)
    ages = figure(
        [dots],
        "Years before present",
        "",
        height=120 + 22 * len(table),
        xaxis={"rangemode": "tozero"},
        yaxis={"type": "category", "dtick": 1},
    )
    homes = {origin.homeland.list: group for group, origin in families if origin.homeland}
    context = {
        "families": families,
        "homes": homes,
        "map": maps.group_map(site.analysis.places, list(homes), wide=True),
    }
    return Answer(sentence, [], {"ages": ages} if dated else {}, context)
