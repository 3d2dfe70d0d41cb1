"""The command `findings`."""

from pathlib import Path

import click

from asjp_portal.cli.options import DATA, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, metavar="DIR")
@click.option("--donor", metavar="ID", help="Also look for loans from this list in all the others.")
@FORCE
@with_settings(typology=True)
def findings(data: Sources, out: Path, donor: str | None, force: bool, settings: Settings) -> None:
    """Write the tables of the Findings section, without a site."""
    output = Output(out, [*data, *settings.paths], force, "findings.manifest.json")
    from asjp_portal.api import Data
    from asjp_portal.formats.csv_tables import write_tables

    loaded = Data.read(data, settings)
    tables = loaded.findings(donor=donor)
    output.claim(*(out / f"{name}.csv" for name in tables))
    write_tables(tables, out)
    output.record(loaded.selection, donor=donor, **tables.facts)
    for name, reason in tables.not_answered.items():
        progress.say(f"No table for {name.replace('_', ' ')}. {reason}")
    output.summarise(loaded.selection)
