"""The dated trees, as the table in which the compare page looks up a pair."""

from functools import partial

from asjp_portal.findings.dates import COVERAGE, RANGE_FACTOR
from asjp_portal.findings.levels import numbered
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site
from asjp_portal.trees.dating import Chronology, sets_the_clock


def jobs(site: Site) -> list[Job]:
    return [partial(_write, site, list(site.analysis.chronologies.values()))]


def _write(site: Site, chronologies: list[Chronology]) -> None:
    """The lists stand in the trees' order, with the age of the split between each and the next.

    So two relatives parted at the oldest split between them. An age within chance is negative.
    """
    selection = site.selection
    position, years = [-1] * len(selection.lists), list[int]()
    for family in chronologies:
        count = len(family.lists)
        pending = [(2 * count - 2, 0)]
        while pending:
            node, to_next = pending.pop()
            if node < count:
                index = int(family.lists[node])
                position[index] = len(years) if sets_the_clock(selection, index) else -1
                years.append(to_next)
            else:
                split, age = family.splits[node - count], family.years[node - count]
                pending += [(split.second, to_next), (split.first, -age if split.is_within_chance else age)]
    table = {"position": position, "years": years, "language": numbered(selection.languages).tolist()}
    site.write_json(f"{urls.DATA}dates.json", table | {"rangeFactor": RANGE_FACTOR, "coverage": COVERAGE})
