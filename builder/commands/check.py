"""The command `check`."""

from collections.abc import Sequence

from builder.checks import in_sections, problems_in
from builder.errors import UserError
from builder.wordlists.model import Notice
from builder.wordlists.request import Request
from builder.wordlists.selection import select_even_none
from builder.wordlists.settings import Overrides


def print_report(data: Sequence[str], options: Overrides) -> None:
    problems: list[Notice] = []
    request = Request.of(options, errors=problems)
    facts = []
    with request.reading.going_on():
        selection = select_even_none(request.wordlists(data), request.settings)
        wordlists = selection.wordlists
        problems += problems_in(selection)
        facts = [f"{file} is written in {spelling}." for file, spelling in wordlists.spellings.items()]
        facts.append(f"Lists: {len(wordlists.lists):,} read, {len(selection.used):,} usable.")
    for topic, is_error, remedies in in_sections(problems):
        print(f"{topic}: {'errors' if is_error else 'warnings'}")
        for remedy, alike in remedies:
            print("\n".join(f"  {each}" for each in alike) + f"\n    Remedy: {remedy}" * bool(remedy))
        print()
    errors = sum(each.is_error for each in problems)
    print("\n".join([*facts, f"Errors: {errors:,}. Warnings: {len(problems) - errors:,}."]))
    if errors:
        raise UserError("the data did not pass the check.")
