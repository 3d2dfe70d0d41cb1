"""The command `compare`."""

from pathlib import Path

import click

from asjp_portal.cli.options import FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@click.argument("arguments", nargs=-1, metavar="DATA... A B")
@click.option("--out", type=FILE, help="A .csv file for all sound correspondences, with all their words.")
@FORCE
@with_settings()
def compare(arguments: Sources, out: Path | None, force: bool, settings: Settings) -> None:
    """Show the aligned words of two lists, the arithmetic of their distance, and their sound correspondences.

    A and B are IDs, names or codes.
    """
    if len(arguments) < 3:
        raise click.UsageError("Give DATA and two lists, as in: compare asjp ENGLISH DUTCH")
    from asjp_portal.distances.comparison import compare as compare_lists
    from asjp_portal.formats.csv_tables import write_frame
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.formats.survey_tables import correspondence_table, correspondence_text, have_cognates
    from asjp_portal.wordlists.summary import say_reading

    *data, first, second = arguments
    output = Output(out, [*data, *settings.paths], force) if out else None
    if output:
        output.ending((".csv",))
        output.claim(output.path)
    selection = read_selection(data, settings, remember=True)
    pair = selection.pair_named(first, second)
    comparison = compare_lists(selection, *pair)
    say_reading(selection.wordlists, about=comparison.ids)
    for each, reason in zip(selection.wordlists.lists, selection.reasons, strict=True):
        if reason and each.id in comparison.ids:
            progress.say(f"{each.id} is in no matrix or tree: {reason}.")
    print(comparison)
    if output or (comparison.items and have_cognates(selection, *pair)):
        table, is_given = correspondence_table(selection, *pair), selection.settings.cognates == "given"
        print(f"\n{correspondence_text(table, comparison.ids, is_given=is_given)}")
        if output:
            write_frame(output.path, table)
            output.record(selection, compared=comparison.ids)
