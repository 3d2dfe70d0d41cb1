"""The command `nearest`."""

from pathlib import Path

import click

from asjp_portal.cli.languages import LANGUAGES, Languages
from asjp_portal.cli.options import FILE, FORCE, Sources, with_settings
from asjp_portal.cli.output import Output
from asjp_portal.runtime import progress
from asjp_portal.settings import Settings


@click.command()
@click.argument("own", nargs=-1)
@click.option("--among", multiple=True, required=True, metavar="DATA", help="Where to look, such as asjp.")
@click.option("--out", type=FILE, required=True, help="A .csv file.")
@click.option(
    "--count", type=click.IntRange(1), default=10, metavar="N", help="Neighbours for each list. [10]"
)
@click.option(
    "--with-special", is_flag=True, help="Offer constructed and proto-languages as neighbours, too."
)
@LANGUAGES
@FORCE
@with_settings()
def nearest(
    own: Sources,
    among: Sources,
    out: Path,
    count: int,
    with_special: bool,
    languages: tuple[str, ...],
    force: bool,
    settings: Settings,
) -> None:
    """Write the nearest lists to each of yours, or to lists of the data.

    OWN is a file of your own lists, or the ID, name or code of a list in DATA. --languages and the options
    that choose lists apply to --among, as in: nearest sw --among asjp --languages en,fr,ar.
    Without OWN, each of --languages gets its nearest among the others.
    """
    wanted = Languages(languages)
    if not own and not wanted:
        raise click.UsageError("Give OWN, or --languages.")
    output = Output(out, [*own, *among, *settings.paths, *wanted.files], force)
    output.ending((".csv", ".csv.gz"))
    output.claim(*([out, output.matches_file] if wanted else [out]))
    from asjp_portal.api import Data
    from asjp_portal.formats.csv_tables import write_frame
    from asjp_portal.formats.releases import RELEASES
    from asjp_portal.formats.sources import read_own_beside, read_selection
    from asjp_portal.wordlists.matches import Matches, Wanted
    from asjp_portal.wordlists.summary import some

    own_are_languages = wanted and not any(name in RELEASES or Path(name).exists() for name in own)
    if own_are_languages:
        data = Data(read_selection(among, settings, remember=True).requiring_some())
    else:
        data = Data(read_own_beside(own, among, settings))
    reported = candidates = wanted.matched(data.codes) if wanted else None
    asked = candidates if own_are_languages else None
    if own and candidates and own_are_languages:
        asked = Matches.of(data.codes, [Wanted(name, name) for name in own]).requiring_all()
        reported = Matches.of(data.codes, [*asked.wanted, *candidates.wanted])
    found = data.nearest(asked, among=candidates, count=count, with_special=with_special)
    write_frame(out, found)
    if reported:
        output.write_matches(reported)
    if skipped := found.attrs["without_neighbours"]:
        named = ", ".join(f"{list_id} ({items})" for list_id, items in skipped.items())
        least = data.selection.settings.min_items
        progress.say(f"No neighbours for lists with fewer than {least} items (see --min-items): {named}")
    if alone := found.query("rank == 1 and like_chance")["id"].tolist():
        progress.say(f"No neighbour is closer than chance for: {some(alone)}")
    output.record(data.selection, measure="ldnd", without_neighbours=list(skipped))
    output.summarise(data.selection)
