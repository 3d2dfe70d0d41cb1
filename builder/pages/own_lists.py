"""The report of `check` as a page, and the spellings that language pages show beside the compared ones."""

from dataclasses import replace
from pathlib import Path

from builder.checks import in_sections, problems_in
from builder.pages import urls
from builder.pages.site import Site
from builder.wordlists.public_notices import public_notices, public_place
from builder.wordlists.selection import Selection


def write_check(site: Site, folder: Path) -> None:
    selection = site.analysis.selection
    # The checks' own findings are about the lists and words that the site shows.
    public = replace(selection.wordlists, notices=public_notices(selection.wordlists))
    found = problems_in(replace(selection, wordlists=public))
    problems = [each._replace(place=public_place(each.place)) for each in found]
    errors = sum(each.is_error for each in problems)
    site.write_page(
        folder,
        "check.html",
        urls.CHECK,
        sections=in_sections(problems),
        errors=errors,
        warnings=len(problems) - errors,
        index_of={each.id: index for index, each in enumerate(site.analysis.lists)},
    )


def spellings(selection: Selection) -> tuple[list[str], list[str]]:
    """For each row of the words, its ASJPcode and its IPA ("" if it was not given in IPA)."""
    words = selection.wordlists.words
    codes = words["asjpcode" if "asjpcode" in words else "form"].tolist()
    return codes, words["original"].tolist() if "original" in words else [""] * len(words)
