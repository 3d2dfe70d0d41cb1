"""The command `convert`."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from builder import progress
from builder.commands.output import check_target
from builder.errors import UserError
from builder.exports import spreadsheet
from builder.exports.asjp_text import limits_passed, write_asjp_text
from builder.exports.cldf import write_cldf
from builder.exports.geojson import write_geojson
from builder.summary import say_notices
from builder.wordlists.classification import classify
from builder.wordlists.items import GLOSSES
from builder.wordlists.load import load
from builder.wordlists.request import Request
from builder.wordlists.selection import select_even_none
from builder.wordlists.settings import Overrides

_SHEETS = (".csv", ".xlsx")
_FOLDER = ""


def write_converted(data: Sequence[str], options: Overrides, out: Path) -> None:
    """Every list and word is written, usable or not, unless options choose among them."""
    endings = (".txt", ".zip", *_SHEETS, ".geojson") if out.suffix and not out.is_dir() else (_FOLDER,)
    ending = check_target(out, data, options, endings)
    if ending in _SHEETS:
        _require_new(out)
    request = Request.of(
        options, with_background=True, **({} if "items" in options else {"all_items": ending != ".txt"})
    )
    wordlists = request.wordlists(data)
    selection = select_even_none(wordlists, request.settings | {"transcription": "asjp"})
    settings, lists, words = selection.settings, wordlists.lists, wordlists.words
    if "items" in options:
        wordlists = replace(wordlists, words=words[words["item"].isin(settings.items)])
    say_notices(wordlists.notices)
    for file, spelling in wordlists.spellings.items():
        progress.say(f"{file} is written in {spelling}.")
    with progress.step(f"Writing {out.name}"):
        if ending == ".geojson":
            placed = write_geojson(
                out, selection, range(len(lists)), classify(lists, settings.classification)
            )
            print(f"Wrote {len(lists):,} lists, {placed:,} of them with a place, to {out}")
            return
        if ending == ".txt":
            if further := int((~wordlists.words["item"].isin(GLOSSES)).sum()):
                progress.say(f"Left out {further:,} words: the format has only Swadesh's 100 items.")
                wordlists = replace(wordlists, words=wordlists.words[wordlists.words["item"].isin(GLOSSES)])
            for old, new in write_asjp_text(out, wordlists, settings).items():
                progress.say(f"{old} is called {new}, as the official programs need.")
            for limit in limits_passed(wordlists, settings):
                progress.say(limit)
        elif ending in _SHEETS:
            spreadsheet.write_wordlists(out, wordlists)
        else:
            write_cldf(out, wordlists, settings if wordlists.stated_settings or request.settings else None)
    print(f"Wrote {len(lists):,} lists and {len(wordlists.words):,} words to {out}")


def write_blank(options: Overrides, out: Path) -> None:
    check_target(out, [], options, _SHEETS)
    _require_new(out)
    wanted = options.get("items", "40")
    items = select_even_none(load(None), {"items": "100" if wanted == "all" else wanted}).settings.items
    spreadsheet.write_blank(out, items)
    print(f"Wrote a sheet of {len(items)} items to {out}. Fill in a column for each list.")


def _require_new(out: Path) -> None:
    """A sheet of that name may hold months of the user's typing."""
    if out.exists():
        raise UserError(f"{out} exists, and may hold your own lists. Remove it, or choose another name.")
