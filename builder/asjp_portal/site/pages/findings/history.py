"""Figures and facts on the past: contact, loans, distant kinship, dates and homelands."""

from itertools import pairwise

import pandas as pd

from asjp_portal.findings.dates import Dates
from asjp_portal.findings.geography import BANDS_KM, Geography
from asjp_portal.findings.levels import LEVELS, UNRELATED
from asjp_portal.findings.loans import FALSE_DISCOVERY_RATE, Loans
from asjp_portal.findings.relationships import Relationships
from asjp_portal.site.figures import maps
from asjp_portal.site.figures.plots import AMBER, BLUE, RED, figure, line, points
from asjp_portal.site.pages.findings.content import Content
from asjp_portal.site.rendering import Site

_FAMILIES_DRAWN = 25


def geography(found: Geography, site: Site) -> Content:
    excess = {row["level"]: row for row in found.excess.to_dict("records")}
    # The lead is about unrelated languages where the data has them.
    span = excess.get(LEVELS[UNRELATED]) or next(iter(excess.values()))
    fall = next(check for check in found.checks if check.about.get("level") == span["level"])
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
    drawn = {name: each for name, each in figures.items() if each["data"]}
    return Content({"span": span, "fall": fall}, found.checks, drawn)


def loans(found: Loans, site: Site) -> Content:
    pairs = sorted({(min(pair), max(pair)) for pair in found.lists.tolist()})
    lists = sorted({index for pair in pairs for index in pair})
    facts = {
        "tests": found.tests,
        "candidates": len(found.candidates),
        "rate": FALSE_DISCOVERY_RATE,
        "involved": len(lists),
        "searched": found.languages,
    }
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
    return Content(facts, [], {"calibration": calibration}, {"map": contact, "lines": lines})


def relationships(found: Relationships, site: Site) -> Content:
    facts = {"tests": found.tests, "links": len(found.links), "kinds": found.kinds}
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
    return Content(facts, [], figures)


def dates(found: Dates, site: Site) -> Content:
    families = [(group, origin) for group, origin in found.origins.items() if not group.parent]
    dated = [(group, origin) for group, origin in families if not origin.age.is_within_chance]
    facts = {"dated": len(dated), "within_chance": len(families) - len(dated)}
    rows = [(group.name, each.age.years, each.age.low, each.age.high) for group, each in dated]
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
    # A group and its parent have the same origin where only left-out lists tell them apart.
    known = {origin.parted: origin for origin in found.origins.values() if origin.known}
    context = {
        "families": families,
        "known": list(known.items()),
        "homes": homes,
        "map": maps.group_map(site.analysis.places, list(homes), wide=True),
    }
    return Content(facts, [], {"ages": ages} if dated else {}, context)
