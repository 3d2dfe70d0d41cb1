"""The report of `check` as a page, and the spellings that language pages show beside the compared ones."""

from pathlib import Path

from builder.checks import in_sections, problems_in
from builder.pages import urls
from builder.pages.site import Site
from builder.wordlists.selection import Selection


def write_check(site: Site, folder: Path) -> None:
    problems = [each.without_folders() for each in problems_in(site.analysis.selection)]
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
