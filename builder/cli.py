"""The `asjp-portal` command. Each command imports what it needs, so that `--help` is instant."""

import io
import re
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from builder import __version__
from builder.errors import UserError, describe
from builder.garbage import collect_rarely
from builder.wordlists.settings import CLASSIFICATIONS, EXCLUSIONS, LOAN_RULES, TRANSCRIPTIONS, Overrides

Command = Callable[..., None]
Sources = tuple[str, ...]

_SETTINGS = (
    click.option("--synonyms", type=click.IntRange(1), metavar="N", help="Words to keep for each item. [2]"),
    click.option(
        "--min-items", type=click.IntRange(1), metavar="N", help="Leave out lists with fewer items. [28]"
    ),
    click.option(
        "--loans", type=click.Choice(LOAN_RULES, False), help="What to do with marked loans. [drop]"
    ),
    click.option(
        "--extinction-cutoff",
        type=click.IntRange(0),
        metavar="YEAR",
        help="Leave out lists extinct by then, or long extinct; 0 keeps all. [1700]",
    ),
    click.option(
        "--classification",
        type=click.Choice(list(CLASSIFICATIONS), False),
        help="Whose families. [glottolog]",
    ),
    click.option(
        "--items", metavar="40|100|all|FILE", help="The items to compare; a file has one a line. [40]"
    ),
    click.option(
        "--transcription",
        type=click.Choice(list(TRANSCRIPTIONS), False),
        help="Compare words in ASJPcode, or as full IPA segments. [asjp]",
    ),
    click.option(
        "--written-in",
        type=click.Choice(list(TRANSCRIPTIONS), False),
        help="What a table's words are, where they could be either.",
    ),
    click.option(
        "--only", multiple=True, metavar="ID,CODE,...", help="Only the lists with these IDs or codes."
    ),
    click.option("--only-from", metavar="FILE", help="As --only, from a file with an ID or code a line."),
    click.option(
        "--family", multiple=True, metavar="NAME", help="Only this family or subgroup; may be repeated."
    ),
    click.option(
        "--one-per-language", is_flag=True, default=None, help="Only the best list of each language."
    ),
    click.option("--without", multiple=True, metavar="KIND,...", help=f"Leave out: {', '.join(EXCLUSIONS)}."),
)
_DATA = click.argument("data", nargs=-1, required=True)
_MEASURE = click.option(
    "--measure",
    type=click.Choice(("ldnd", "ldn", "pmi", "combined", "typological"), False),
    help="The last two need --typology. [ldnd]",
)
_TYPOLOGY = click.option("--typology", metavar="PATH|wals", help="WALS, or another CLDF StructureDataset.")
_FORCE = click.option(
    "--force", is_flag=True, default=None, help="Replace files that asjp-portal did not write."
)
_FILE = click.Path(dir_okay=False, path_type=Path)


def _with_settings(command: Command) -> Command:
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


def _given(settings: Overrides) -> Overrides:
    return {name: value for name, value in settings.items() if value not in (None, ())}


def _with_project(settings: Overrides) -> Overrides:
    """Flags over the method's settings in mkdocs.yml, so that a command gives its site's numbers."""
    given = _given(settings)
    if not Path("mkdocs.yml").is_file():
        return given
    from builder.plugin import method_settings

    taken = {
        name: value for name, value in method_settings().items() if name in settings and name not in given
    }
    if taken:
        stated = ", ".join(f"{name} {value}" for name, value in taken.items())
        click.echo(f"Settings from mkdocs.yml: {stated}", err=True)
    return taken | given


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for argument in args:
            if re.search("[\ud800-\udfff]", argument):
                raise click.UsageError(f"{click.format_filename(argument)} is not UTF-8. Rename the file.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, OSError) as error:
            raise click.ClickException(describe(error)) from error
        except MemoryError as error:
            raise click.ClickException("Out of memory. Choose fewer lists or items.") from error


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="asjp-portal")
def main() -> None:
    """Language distances, trees and a web portal from ASJP word lists.

    DATA is a table (CSV, TSV, xlsx), an ASJP text file, a CLDF word list (zip, folder or metadata file), or a
    release to download: asjp (the newest) or asjp-v20. Several are combined, as in: build mine.xlsx asjp.
    An ASJP text file's header replaces the defaults.
    """
    # Windows would write redirected output in a code page that lacks IPA.
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    collect_rarely()


@main.command()
@click.argument("data", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to put the site. [_site]")
@_TYPOLOGY
@_with_settings
def build(out: Path | None, **settings: Any) -> None:
    """Build the site, from the starter set if no DATA is given."""
    from builder.plugin import build_site

    build_site(out, _given(settings))


@main.command()
@click.argument("data", nargs=-1)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="N", help="[8000]")
@_TYPOLOGY
@_with_settings
def serve(port: int, **settings: Any) -> None:
    """Build the site in a temporary folder and show it on this computer."""
    from builder.plugin import serve_site

    serve_site(port, _given(settings))


@main.command()
@_DATA
@click.option(
    "--out", type=_FILE, required=True, help="A .csv, .phy, .nex or .meg file (add .gz to compress), or .npy."
)
@click.option(
    "--pairs", is_flag=True, help="Write a CSV with a row for each pair: LDN, LDND, shared items and km."
)
@_MEASURE
@_TYPOLOGY
@_FORCE
@_with_settings
def distances(data: Sources, out: Path, measure: str | None, pairs: bool, **settings: Any) -> None:
    """Write the distances between all lists."""
    started = time.monotonic()
    from builder.commands.distances import write_distances

    write_distances(data, _with_project(settings), measure or "ldnd", out, started, pairs=pairs)


@main.command()
@_DATA
@click.option("--out", type=_FILE, required=True, help="A .nwk file.")
@_MEASURE
@click.option(
    "--method",
    type=click.Choice(("nj", "best"), False),
    default="nj",
    help="Neighbour-joining, or BIONJ on PMI scores and geography. [nj]",
)
@click.option(
    "--bootstrap",
    type=click.IntRange(0, 10_000),
    metavar="N",
    help="Replicates for support values. [100; 25 above 600 lists, 0 above 2,500]",
)
@_TYPOLOGY
@_FORCE
@_with_settings
def tree(
    data: Sources, out: Path, measure: str | None, method: str, bootstrap: int | None, **settings: Any
) -> None:
    """Write one tree of all lists, in Newick."""
    started = time.monotonic()
    from builder.commands.tree import write_tree

    write_tree(data, _with_project(settings), measure, out, started, method=method, replicates=bootstrap)


@main.command()
@_DATA
@click.option("--out", type=_FILE, required=True, help="A .csv file.")
@_FORCE
@_with_settings
def train_pmi(data: Sources, out: Path, **settings: Any) -> None:
    """Learn weights of sound correspondences, like those that --measure pmi uses."""
    started = time.monotonic()
    from builder.commands.train_pmi import write_pmi_weights

    write_pmi_weights(data, _with_project(settings), out, started)


@main.command()
@_DATA
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, metavar="DIR")
@click.option("--donor", metavar="ID", help="Also look for loans from this list in all the others.")
@_TYPOLOGY
@_FORCE
@_with_settings
def findings(data: Sources, out: Path, donor: str | None, **settings: Any) -> None:
    """Write the tables of the Findings section, without a site."""
    started = time.monotonic()
    from builder.commands.findings import write_finding_tables

    write_finding_tables(data, _with_project(settings), donor, out, started)


@main.command()
@_DATA
@_with_settings
def check(data: Sources, **settings: Any) -> None:
    """Report every problem in the data, with its place and remedy. Fails if there are errors."""
    from builder.commands.check import print_report

    print_report(data, _with_project(settings))


@main.command()
@click.argument("arguments", nargs=-1, metavar="DATA... A B")
@_with_settings
def compare(arguments: Sources, **settings: Any) -> None:
    """Show the aligned words of two lists, and the arithmetic of their distance.

    A and B are IDs, names or codes.
    """
    if len(arguments) < 3:
        raise click.UsageError("Give DATA and two lists, as in: compare asjp ENGLISH DUTCH")
    from builder.commands.compare import print_comparison

    *data, first, second = arguments
    print_comparison(data, _with_project(settings), first, second)


@main.command()
@click.argument("own", nargs=-1, required=True)
@click.option("--among", multiple=True, required=True, metavar="DATA", help="Where to look, such as asjp.")
@click.option("--out", type=_FILE, required=True, help="A .csv file.")
@click.option(
    "--count", type=click.IntRange(1), default=10, metavar="N", help="Neighbours for each list. [10]"
)
@click.option(
    "--with-special", is_flag=True, help="Offer constructed and proto-languages as neighbours, too."
)
@_FORCE
@_with_settings
def nearest(own: Sources, among: Sources, out: Path, count: int, with_special: bool, **settings: Any) -> None:
    """Write the nearest lists to each of your own. The options that choose lists apply to --among."""
    started = time.monotonic()
    from builder.commands.nearest import write_nearest

    write_nearest(own, among, _with_project(settings), out, started, count=count, with_special=with_special)


@main.command()
@click.argument("data", nargs=-1)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A .txt (ASJP text), .zip (CLDF), .csv, .xlsx or .geojson file, or a folder for CLDF.",
)
@click.option("--blank", is_flag=True, help="In place of DATA: write a .xlsx or .csv sheet to fill in.")
@_FORCE
@_with_settings
def convert(data: Sources, out: Path, blank: bool, **settings: Any) -> None:
    """Write the word lists in another format, or a blank spreadsheet."""
    if blank == bool(data):
        raise click.UsageError("Give either DATA or --blank.")
    from builder.commands.convert import write_blank, write_converted

    if blank:
        write_blank(_with_project(settings), out)
    else:
        write_converted(data, _with_project(settings), out)


@main.command()
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
@click.option("--source", metavar="URL", help="Where CI gets asjp-portal, such as git+https://...@COMMIT.")
def init(folder: Path, source: str | None) -> None:
    """Make a portal project of your own, with settings, a sample spreadsheet and a GitHub workflow."""
    from builder.commands.init import write_project

    write_project(folder, source)
