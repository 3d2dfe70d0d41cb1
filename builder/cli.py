"""The `asjp-portal` command. Each command imports what it needs, so that `--help` is instant."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from builder import __version__
from builder.errors import UserError, describe
from builder.wordlists.settings import CLASSIFICATIONS, LOAN_RULES, Overrides

Command = Callable[..., None]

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
)
_MEASURE = click.option("--measure", type=click.Choice(("ldnd", "ldn"), False), default="ldnd", help="[ldnd]")
_FILE = click.Path(dir_okay=False, path_type=Path)


def _with_settings(command: Command) -> Command:
    for option in reversed(_SETTINGS):
        command = option(command)
    return command


def _given(settings: Overrides) -> Overrides:
    return {name: value for name, value in settings.items() if value is not None}


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (UserError, OSError) as error:
            raise click.ClickException(describe(error)) from error


@click.group(
    cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110}
)
@click.version_option(__version__, prog_name="asjp-portal")
def main() -> None:
    """Language distances, trees and a web portal from ASJP word lists.

    DATA is an ASJP text file, ASJP's CLDF (zip, folder or metadata file), a CSV like the starter set, or a
    release to download: asjp (the newest) or asjp-v20. An ASJP text file's header replaces the defaults.
    """


@main.command()
@click.argument("data", required=False)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to put the site. [_site]")
@_with_settings
def build(out: Path | None, **settings: Any) -> None:
    """Build the site, from the starter set if no DATA is given."""
    from builder.plugin import build_site

    build_site(out, _given(settings))


@main.command()
@click.argument("data", required=False)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="N", help="[8000]")
@_with_settings
def serve(port: int, **settings: Any) -> None:
    """Build the site in a temporary folder and show it on this computer."""
    from builder.plugin import serve_site

    serve_site(port, _given(settings))


@main.command()
@click.argument("data")
@click.option("--out", type=_FILE, required=True, help="A .csv, .csv.gz or .npy file.")
@_MEASURE
@_with_settings
def distances(data: str, out: Path, measure: str, **settings: Any) -> None:
    """Write the distances between all lists as a square matrix."""
    started = time.monotonic()
    from builder.commands import write_distances

    write_distances(data, _given(settings), measure, out, started)


@main.command()
@click.argument("data")
@click.option("--out", type=_FILE, required=True, help="A .nwk file.")
@_MEASURE
@_with_settings
def tree(data: str, out: Path, measure: str, **settings: Any) -> None:
    """Write one neighbour-joining tree of all lists, in Newick."""
    started = time.monotonic()
    from builder.commands import write_tree

    write_tree(data, _given(settings), measure, out, started)
