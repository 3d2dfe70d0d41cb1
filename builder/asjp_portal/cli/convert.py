"""The command `convert`."""

from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

import click

from asjp_portal.cli.options import FORCE, Sources, with_settings
from asjp_portal.cli.output import Output, not_ours
from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings

if TYPE_CHECKING:
    from asjp_portal.wordlists.model import Wordlists

_SHEETS = (".csv", ".xlsx")


@click.command()
@click.argument("data", nargs=-1)
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    required=True,
    help="A .txt (ASJP text), .zip (CLDF), .csv, .xlsx or .geojson file, or a folder for CLDF.",
)
@click.option("--blank", is_flag=True, help="In place of DATA: write a .xlsx or .csv sheet to fill in.")
@FORCE
@with_settings()
def convert(data: Sources, out: Path, blank: bool, force: bool, settings: Settings) -> None:
    """Write the word lists in another format, or a blank spreadsheet."""
    if blank == bool(data):
        raise click.UsageError("Give either DATA or --blank.")
    output = Output(out, [*data, *settings.paths], force)
    if blank:
        _write_blank(settings, output)
    else:
        _write_converted(data, settings, output)


def _write_converted(data: Sources, settings: Settings, output: Output) -> None:
    """Every list and word is written, usable or not, unless options choose among them."""
    from asjp_portal.formats.cldf.writer import write_cldf
    from asjp_portal.formats.geojson import write_geojson
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.formats.table.writer import write_wordlists
    from asjp_portal.wordlists.model import Reading
    from asjp_portal.wordlists.summary import say_reading

    out, ending = output.path, _claim(output)
    reading = Reading.of(settings, with_background=True)
    if "items" not in settings.given:
        reading = replace(reading, all_items=ending != ".txt")
    selection = read_selection(data, settings.but(transcription="asjp", tone="drop"), reading)
    wordlists = selection.wordlists
    if "items" in settings.given:
        wordlists = wordlists.with_items(selection.items)
    say_reading(wordlists)

    labels: dict[str, str] = {}
    with progress.step(f"Writing {out}"):
        if ending == ".geojson":
            placed = write_geojson(out, selection, range(len(wordlists.lists)))
        elif ending == ".txt":
            wordlists, labels = _write_text(out, wordlists, selection.settings)
        elif ending in _SHEETS:
            write_wordlists(out, wordlists)
        else:
            has_settings = wordlists.stated_settings.given or settings.stated("method")
            write_cldf(out, wordlists, selection.settings if has_settings else None)
    output.record(selection, **({"labels": labels} if labels else {}))
    if ending == ".geojson":
        print(f"Wrote {len(wordlists.lists):,} lists, {placed:,} of them with a place, to {out}")
    else:
        print(f"Wrote {len(wordlists.lists):,} lists and {len(wordlists.words):,} words to {out}")


def _claim(output: Output) -> str:
    """Returns the ending that decides the format, or "" for a folder of CLDF."""
    from asjp_portal.formats.cldf.writer import WORDLIST_FILES

    out = output.path
    if out.suffix and not out.is_dir():
        ending = output.ending((".txt", ".zip", *_SHEETS, ".geojson"))
        output.claim(out)
        return ending
    output.manifest_name = "convert.manifest.json"
    others = {file.name for file in out.glob("*")} - {*WORDLIST_FILES, output.manifest_name}
    if out.is_file() or (others and not output.force):
        raise UserError(f"{out} is not an empty folder. Choose a new one, or a name that ends in .zip.")
    output.claim(*(out / name for name in WORDLIST_FILES))
    return ""


def _write_text(out: Path, given: "Wordlists", settings: Settings) -> tuple["Wordlists", dict[str, str]]:
    """Returns what was written, and the lists' new names."""
    from asjp_portal.formats.asjp_text import limits_passed, write_asjp_text
    from asjp_portal.wordlists.items import GLOSSES

    wordlists = given.with_items(GLOSSES)
    if further := len(given.words) - len(wordlists.words):
        progress.say(f"Left out {further:,} words: the format has only Swadesh's 100 items.")
    labels = write_asjp_text(out, wordlists, settings)
    for old, new in labels.items():
        progress.say(f"{old} is called {new}, as the official programs need.")
    for limit in limits_passed(wordlists, settings):
        progress.say(limit)
    return wordlists, labels


def _write_blank(settings: Settings, output: Output) -> None:
    from asjp_portal.formats.sources import read_selection
    from asjp_portal.formats.table.writer import write_blank
    from asjp_portal.runtime.files import write_chunks

    out = output.path
    output.ending(_SHEETS)
    items = read_selection(
        None, Settings().but(items="100" if settings.items == "all" else settings.items)
    ).items
    # A sheet to type in needs no manifest: it is ours for as long as it is blank.
    with TemporaryDirectory() as folder:
        write_blank(Path(folder, out.name), items)
        blank = Path(folder, out.name).read_bytes()
    if out.exists() and out.read_bytes() not in (b"", blank) and not output.force:
        raise not_ours(out, "exists, and may hold your own lists")
    write_chunks(out, [blank])
    print(f"Wrote a sheet of {len(items)} items to {out}. Fill in a column for each list.")
