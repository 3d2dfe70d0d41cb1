"""The command `cognates`."""

from pathlib import Path

import click

from asjp_portal.cli.options import DATA, FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .csv or .xlsx file, or .tsv for EDICTOR.")
@FORCE
@with_settings()
def cognates(data: Sources, out: Path, force: bool, settings: Settings) -> None:
    """Write the words with their cognate sets, as a table that you can correct and give as DATA."""
    from asjp_portal.api import Data
    from asjp_portal.formats.cognate_table import ENDINGS, write_cognate_table

    output = Output(out, [*data, *settings.paths], force)
    output.ending(ENDINGS)
    output.claim(out)
    loaded = Data.read(data, settings)
    write_cognate_table(out, loaded.cognates())
    output.record(loaded.selection)
    output.summarise(loaded.selection)
