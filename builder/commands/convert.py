"""The command `convert`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from builder import progress
from builder.commands.output import check_target, manifest_of, not_ours, require_replaceable
from builder.errors import UserError
from builder.exports import spreadsheet
from builder.exports.asjp_text import limits_passed, write_asjp_text
from builder.exports.cldf import WORDLIST_FILES, write_cldf
from builder.exports.files import write_chunks
from builder.exports.geojson import write_geojson
from builder.exports.manifest import write_manifest
from builder.summary import say_notices
from builder.wordlists.classification import classify
from builder.wordlists.items import GLOSSES
from builder.wordlists.load import load
from builder.wordlists.omissions import omissions
from builder.wordlists.request import Request
from builder.wordlists.selection import select_even_none
from builder.wordlists.settings import Overrides

_SHEETS = (".csv", ".xlsx")


def write_converted(data: Sequence[str], options: Overrides, out: Path) -> None:
    """Every list and word is written, usable or not, unless options choose among them."""
    if out.suffix and not out.is_dir():
        ending = check_target(out, data, options, (".txt", ".zip", *_SHEETS, ".geojson"))
        files, manifest = [out], manifest_of(out)
    else:
        ending, files, manifest = "", [out / name for name in WORDLIST_FILES], out / "convert.manifest.json"
        if out.is_file() or (
            out.exists() and set(out.iterdir()) - {*files, manifest} and not options.get("force")
        ):
            raise UserError(f"{out} is not an empty folder. Choose a new one, or a name that ends in .zip.")
        require_replaceable(files, manifest, data, options)
    request = Request.of(
        options, with_background=True, **({} if "items" in options else {"all_items": ending != ".txt"})
    )
    wordlists = request.wordlists(data)
    selection = select_even_none(wordlists, request.settings | {"transcription": "asjp"})
    settings, lists, words = selection.settings, wordlists.lists, wordlists.words
    if "items" in options:
        wordlists = replace(wordlists, words=words[words["item"].isin(settings.items)])
    say_notices(wordlists.notices)
    for omission in omissions(wordlists.asked, {}):
        progress.say(f"Not written: {omission}")
    for file, spelling in wordlists.spellings.items():
        progress.say(f"{file} is written in {spelling}.")
    what, labels = f"{len(lists):,} lists and {len(wordlists.words):,} words", {}
    with progress.step(f"Writing {out}"):
        if ending == ".geojson":
            placed = write_geojson(
                out, selection, range(len(lists)), classify(lists, settings.classification)
            )
            what = f"{len(lists):,} lists, {placed:,} of them with a place,"
        elif ending == ".txt":
            if further := int((~wordlists.words["item"].isin(GLOSSES)).sum()):
                progress.say(f"Left out {further:,} words: the format has only Swadesh's 100 items.")
                wordlists = replace(wordlists, words=wordlists.words[wordlists.words["item"].isin(GLOSSES)])
                what = f"{len(lists):,} lists and {len(wordlists.words):,} words"
            labels = write_asjp_text(out, wordlists, settings)
            for old, new in labels.items():
                progress.say(f"{old} is called {new}, as the official programs need.")
            for limit in limits_passed(wordlists, settings):
                progress.say(limit)
        elif ending in _SHEETS:
            spreadsheet.write_wordlists(out, wordlists)
        else:
            write_cldf(out, wordlists, settings if wordlists.stated_settings or request.settings else None)
    facts: dict[str, Any] = {"labels": labels} if labels else {}
    write_manifest(manifest, selection, manifest.parent, files, **facts)
    print(f"Wrote {what} to {out}")


def write_blank(options: Overrides, out: Path) -> None:
    if out.suffix.lower() not in _SHEETS:
        raise UserError(f"{out}: the name must end in one of {', '.join(_SHEETS)}, which decides the format.")
    wanted = options.get("items", "40")
    items = select_even_none(load(None), {"items": "100" if wanted == "all" else wanted}).settings.items
    # A sheet to type in needs no manifest: it is ours for as long as it is blank.
    with TemporaryDirectory() as folder:
        spreadsheet.write_blank(Path(folder, out.name), items)
        blank = Path(folder, out.name).read_bytes()
    if out.exists() and out.read_bytes() not in (b"", blank) and not options.get("force"):
        raise not_ours(out, "exists, and may hold your own lists")
    write_chunks(out, [blank])
    print(f"Wrote a sheet of {len(items)} items to {out}. Fill in a column for each list.")
