"""The command `countries`."""

from pathlib import Path

import click

from asjp_portal.cli.options import DATA, FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .csv file, or Stata's .dta.")
@click.option("--shares", type=FILE, help="Your own table of region,language,share, in place of CLDR's.")
@FORCE
@with_settings()
def countries(data: Sources, out: Path, shares: Path | None, force: bool, settings: Settings) -> None:
    """Write the distances between countries, by their main, official and all their languages.

    The shares of languages are those of Unicode CLDR, which count second languages too.
    """
    from asjp_portal.api import Data
    from asjp_portal.distances.countries import Countries
    from asjp_portal.formats.country_tables import ENDINGS, write_countries
    from asjp_portal.formats.language_tables import read_shares
    from asjp_portal.wordlists.territories import cldr_shares

    output = Output(out, [*data, *settings.paths, *([shares] if shares else [])], force)
    output.ending(ENDINGS)
    output.claim(out, output.matches_file)
    given = read_shares(shares) if shares else cldr_shares()
    loaded = Data.read(data, settings)
    found = Countries(loaded.codes, given)
    table = found.table()
    with progress.step(f"Writing {out.name}"):
        write_countries(out, table)
    output.write_matches(found.matches, in_full=bool(shares))
    output.record(loaded.selection, measure="ldnd", **given.record, without_list=found.without_list)
    output.lines += [
        (
            "Shares",
            str(shares or f"Unicode CLDR {given.record['cldr_version']}, which counts second languages too"),
        ),
        ("Regions" if shares else "Countries", f"{len(found.regions):,}, in {len(table):,} ordered pairs"),
    ]
    if found.without_list:
        output.lines.append(("No distance", ", ".join(found.without_list)))
    output.summarise(loaded.selection)
