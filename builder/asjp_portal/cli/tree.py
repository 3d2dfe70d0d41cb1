"""The command `tree`."""

from pathlib import Path

import click

from asjp_portal.cli.languages import LANGUAGES, Languages
from asjp_portal.cli.options import DATA, FILE, FORCE, MEASURE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .nwk file.")
@LANGUAGES
@MEASURE
@click.option(
    "--method",
    type=click.Choice(("nj", "best", "dated"), case_sensitive=False),
    default="nj",
    help="Neighbour-joining, BIONJ on PMI scores and geography, or the experts' tree in years. [nj]",
)
@click.option(
    "--bootstrap",
    type=click.IntRange(0, 10_000),
    metavar="N",
    help="Replicates for support values. [100; 25 above 600 lists, 0 above 2,500]",
)
@click.option(
    "--outgroup", multiple=True, metavar="NAME", help="Root on this list, language or group; repeatable."
)
@FORCE
@with_settings(typology=True)
def tree(
    data: Sources,
    out: Path,
    languages: tuple[str, ...],
    measure: str | None,
    method: str,
    bootstrap: int | None,
    outgroup: tuple[str, ...],
    force: bool,
    settings: Settings,
) -> None:
    """Write one tree of all lists, or of your --languages, in Newick."""
    wanted = Languages(languages)
    output = Output(out, [*data, *settings.paths, *wanted.files], force)
    output.ending((".nwk", ".newick", ".tre", ".tree"))
    output.claim(*([out, output.matches_file] if wanted else [out]))
    from asjp_portal.api import Data
    from asjp_portal.runtime.files import write_text

    loaded = Data.read(data, settings)
    matches = wanted.matched(loaded.codes) if wanted else None
    found = loaded.tree(
        matches, measure=measure, method=method, bootstrap=bootstrap, outgroup=outgroup or None
    )
    write_text(out, found.newick)
    if matches:
        output.write_matches(matches)
    if "labels" in found.facts:
        progress.say(f"Changed {len(found.facts['labels']):,} IDs for Newick: see {output.manifest}")
    output.record(loaded.selection, **found.facts)
    without_list = set(matches.without_list if matches else ())
    blank = [label for label in found.left_out if label not in without_list]
    # The summary's reason for leaving lists out is true of the lexical measures only.
    output.summarise(loaded.selection, [] if "typology" in found.facts else blank)
