"""The `asjp-portal` command. Each command imports what it needs when it runs, so that `--help` is instant."""

import io
import re
import sys
from typing import Any

import click

from asjp_portal import __version__
from asjp_portal.cli import (
    build,
    check,
    classify,
    cognates,
    compare,
    convert,
    countries,
    distances,
    findings,
    init,
    nearest,
    network,
    similarity,
    train_pmi,
    tree,
)
from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError, as_user_errors
from asjp_portal.runtime.terminal import Terminal, tune_process


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for argument in args:
            if re.search("[\ud800-\udfff]", argument):
                raise click.UsageError(f"{click.format_filename(argument)} is not UTF-8. Rename the file.")
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        tune_process()
        try:
            with as_user_errors(), progress.told_to(Terminal()):
                return super().invoke(ctx)
        except UserError as error:
            raise click.ClickException(str(error)) from error


@click.group(
    cls=_Commands,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    commands=[
        build.build,
        build.serve,
        check.check,
        classify.classify,
        cognates.cognates,
        compare.compare,
        convert.convert,
        countries.countries,
        distances.distances,
        findings.findings,
        init.init,
        nearest.nearest,
        network.network,
        similarity.similarity,
        train_pmi.train_pmi,
        tree.tree,
    ],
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
