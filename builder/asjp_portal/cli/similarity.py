"""The command `similarity`."""

from pathlib import Path

import click

from asjp_portal.cli.languages import LANGUAGES, Languages
from asjp_portal.cli.options import DATA, FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .csv file.")
@click.option("--pairs", is_flag=True, help="Write a row for each pair, with its cognate and shared items.")
@LANGUAGES
@FORCE
@with_settings()
def similarity(
    data: Sources, out: Path, pairs: bool, languages: tuple[str, ...], force: bool, settings: Settings
) -> None:
    """Write the lexical similarity of all lists: the percentage of shared items that are cognate."""
    wanted = Languages(languages)
    output = Output(out, [*data, *settings.paths, *wanted.files], force)
    output.ending((".csv",))
    output.claim(*([out, output.matches_file] if wanted else [out]))
    from asjp_portal.api import Data
    from asjp_portal.formats.survey_tables import write_similarity

    loaded = Data.read(data, settings)
    matches = wanted.matched(loaded.codes) if wanted else None
    write_similarity(out, loaded.similarity(matches, pairs=pairs))
    if matches:
        output.write_matches(matches)
    output.record(loaded.selection)
    output.summarise(loaded.selection)
