"""The report of `check` as a page."""

from dataclasses import replace
from functools import partial

from asjp_portal.findings.problems import in_sections, problems_in
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site
from asjp_portal.wordlists.public_notices import public_notices, public_parts, public_place
from asjp_portal.wordlists.reading_report import reading_report, samples_by_list


def jobs(site: Site) -> list[Job]:
    return [partial(_write_check, site)]


def _write_check(site: Site) -> None:
    selection = site.selection
    # The checks' own findings are about the lists and words that the site shows.
    public = replace(selection.wordlists, notices=public_notices(selection.wordlists), unmatched=[])
    found = problems_in(replace(selection, wordlists=public))
    problems = [each._replace(place=public_place(each.place)) for each in found]
    errors = sum(each.is_error for each in problems)
    site.write_page(
        "check.html",
        urls.CHECK,
        sections=in_sections(problems),
        parts=public_parts(public),
        samples=samples_by_list(reading_report(public)),
        errors=errors,
        warnings=len(problems) - errors,
        index_of={each.id: index for index, each in enumerate(site.selection.lists)},
    )
