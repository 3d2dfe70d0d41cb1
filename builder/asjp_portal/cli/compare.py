"""The command `compare`."""

import click

from asjp_portal.cli.options import Sources, with_settings
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@click.argument("arguments", nargs=-1, metavar="DATA... A B")
@with_settings()
def compare(arguments: Sources, settings: Settings) -> None:
    """Show the aligned words of two lists, and the arithmetic of their distance.

    A and B are IDs, names or codes.
    """
    if len(arguments) < 3:
        raise click.UsageError("Give DATA and two lists, as in: compare asjp ENGLISH DUTCH")
    from asjp_portal.api import Data
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.wordlists.summary import say_reading

    *data, first, second = arguments
    selection = read_selection(data, settings, remember=True)
    comparison = Data(selection).compare(first, second)
    say_reading(selection.wordlists, about=comparison.ids)
    for each, reason in zip(selection.wordlists.lists, selection.reasons, strict=True):
        if reason and each.id in comparison.ids:
            progress.say(f"{each.id} is in no matrix or tree: {reason}.")
    print(comparison)
