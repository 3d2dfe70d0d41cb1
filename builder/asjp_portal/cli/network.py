"""The command `network`."""

from pathlib import Path

import click

from asjp_portal.cli.languages import LANGUAGES, Languages
from asjp_portal.cli.options import DATA, FILE, FORCE, MEASURE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.settings import Settings


@click.command()
@DATA
@click.option("--out", type=FILE, required=True, help="A .nex file.")
@LANGUAGES
@MEASURE
@FORCE
@with_settings(typology=True)
def network(
    data: Sources, out: Path, languages: tuple[str, ...], measure: str | None, force: bool, settings: Settings
) -> None:
    """Write the NeighborNet of all lists, or of your --languages, as NEXUS splits for SplitsTree."""
    wanted = Languages(languages)
    output = Output(out, [*data, *settings.paths, *wanted.files], force)
    output.ending((".nex", ".nexus"))
    output.claim(*([out, output.matches_file] if wanted else [out]))
    from asjp_portal.api import Data
    from asjp_portal.runtime.files import write_text

    loaded = Data.read(data, settings)
    matches = wanted.matched(loaded.codes) if wanted else None
    found = loaded.network(matches, measure=measure or "ldnd")
    write_text(out, found.nexus)
    if matches:
        output.write_matches(matches)
    output.record(loaded.selection, **found.facts)
    output.summarise(loaded.selection)
    print(f"{len(found.splits):,} splits of {len(found.order):,} lists, with a fit of {found.fit:.2f}%.")
    if found.left_out:
        print(f"Not in the network, for want of a list or a distance: {', '.join(found.left_out)}")
