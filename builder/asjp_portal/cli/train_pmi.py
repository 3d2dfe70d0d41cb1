"""The command `train-pmi`."""

from pathlib import Path

import click

from asjp_portal.cli.options import DATA, FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .csv file.")
@FORCE
@with_settings()
def train_pmi(data: Sources, out: Path, force: bool, settings: Settings) -> None:
    """Learn weights of sound correspondences, like those that --measure pmi uses."""
    output = Output(out, [*data, *settings.paths], force)
    output.ending([".csv"])
    output.claim(out)
    from asjp_portal.api import Data
    from asjp_portal.distances.pmi_training import train
    from asjp_portal.formats.csv_tables import write_weights

    selection = Data.read(data, settings).selection
    facts = train(selection)._asdict()
    write_weights(out, facts.pop("weights"))
    output.record(selection, **facts)
    output.summarise(selection)
