"""The command `check`."""

import click

from asjp_portal.cli.options import DATA, Sources, with_settings
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings


@click.command()
@DATA
@with_settings()
def check(data: Sources, settings: Settings) -> None:
    """Report every problem in the data, with its place and remedy. Fails if there are errors."""
    from asjp_portal.findings.problems import in_sections, problems_in
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.wordlists.model import Notice, Reading

    problems: list[Notice] = []
    facts = []
    reading = Reading.of(settings, errors=problems)
    with reading.going_on():
        selection = read_selection(data, settings, reading)
        wordlists = selection.wordlists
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
