"""The command `check`."""

from typing import TYPE_CHECKING

import click

from asjp_portal.cli.options import DATA, Sources, with_settings
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings

if TYPE_CHECKING:
    from asjp_portal.wordlists.model import Wordlists


@click.command()
@DATA
@with_settings()
def check(data: Sources, settings: Settings) -> None:
    """Show how the data is read, and every problem with its place and remedy. Fails if there are errors."""
    from asjp_portal.findings.problems import in_sections, problems_in
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.wordlists.model import Notice, Reading

    problems: list[Notice] = []
    facts = []
    reading = Reading.of(settings, errors=problems)
    with reading.going_on():
        selection = read_selection(data, settings, reading)
        wordlists = selection.wordlists
        _print_reading(wordlists)
        problems += problems_in(selection)
        facts = [f"{file} is written in {spelling}." for file, spelling in wordlists.spellings.items()]
        facts.append(f"Lists: {len(wordlists.lists):,} read, {len(selection.used):,} usable.")

    for topic, is_error, remedies in in_sections(problems):
        print(f"{topic}: {'errors' if is_error else 'warnings'}")
        for remedy, alike in remedies:
            print("\n".join(f"  {each}" for each in alike))
            if remedy:
                print(f"    Remedy: {remedy}")
        print()
    errors = sum(each.is_error for each in problems)
    print("\n".join([*facts, f"Errors: {errors:,}. Warnings: {len(problems) - errors:,}."]))
    if errors:
        raise UserError("the data did not pass the check.")


def _print_reading(wordlists: "Wordlists") -> None:
    from asjp_portal.wordlists.reading_report import reading_report, samples_by_list

    if wordlists.parts:
        print("Roles")
        for place, label, role, detail in wordlists.parts:
            print(f"  {place}{f' {label[:60]!r}' if label else ''}: {role}{f' ({detail})' if detail else ''}")
        print()
    if samples := samples_by_list(reading_report(wordlists)):
        print("Words, as typed and as read")
        for (list_id, written_in), words in samples.items():
            print(f"  {list_id}: {written_in}")
            print("    " + "; ".join(f"{gloss}: {typed} → {form}" for gloss, typed, form in words))
        print()
