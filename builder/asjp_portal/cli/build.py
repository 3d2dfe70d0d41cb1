"""The commands `build` and `serve`."""

from pathlib import Path

import click

from asjp_portal.cli.options import Sources, with_settings
from asjp_portal.settings import Settings


@click.command()
@click.argument("data", nargs=-1)
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="Where to put the site. [_site]")
@with_settings(typology=True, from_project=False)
def build(data: Sources, out: Path | None, settings: Settings) -> None:
    """Build the site, from the starter set if no DATA is given."""
    from asjp_portal.site.plugin import build_site
    from asjp_portal.site.project import Inputs

    build_site(out, Inputs(data, settings))


@click.command()
@click.argument("data", nargs=-1)
@click.option("--port", type=click.IntRange(1, 65535), default=8000, metavar="N", help="[8000]")
@with_settings(typology=True, from_project=False)
def serve(data: Sources, port: int, settings: Settings) -> None:
    """Build the site in a temporary folder and show it on this computer."""
    from asjp_portal.site.plugin import serve_site
    from asjp_portal.site.project import Inputs

    serve_site(port, Inputs(data, settings))
