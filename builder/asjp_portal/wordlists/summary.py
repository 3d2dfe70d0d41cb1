"""What a run tells the user of its lists."""

import time
from collections.abc import Container, Sequence
from pathlib import Path

from asjp_portal.runtime import progress
from asjp_portal.wordlists.model import Notice, Wordlists
from asjp_portal.wordlists.omissions import omissions
from asjp_portal.wordlists.selection import Selection

_SHOWN = 10


def summary(
    selection: Selection,
    started: float,
    result: Path,
    manifest: Path,
    not_in_tree: Sequence[str],
    own_rows: Sequence[tuple[str, str]] = (),
) -> str:
    """Says the reader's notices, and returns the lines that end a run.

    `own_rows` tell of the user's languages or countries, in place of the counts of all lists.
    """
    wordlists, settings = selection.wordlists, selection.settings
    _say_notices(wordlists.notices)
    title = wordlists.provenance.title
    lines = [
        ("Data", f"{title} (model-transcribed)" if wordlists.provenance.model_transcribed else title),
        *(("Written in", f"{file}: {spelling}") for file, spelling in wordlists.spellings.items()),
        (
            "Settings",
            f"synonyms {settings.synonyms}, at least {settings.min_items} of {len(selection.items)} items,"
            f" {settings.loans} loans, extinction cut-off {settings.extinction_cutoff or 'none'}"
            + (", IPA segments" if settings.transcription == "ipa" else "")
            + (" with tone" if settings.tone == "keep" else ""),
        ),
    ]
    if selection.glottolog:
        lines.append(("Groups", selection.glottolog.provenance.title))
    lines += own_rows or _counts(selection)
    lines += [("Not used", str(each)) for each in selection.omissions]
    if any(each.is_cut_short for each in selection.omissions):
        lines.append(("", f"All are named in {manifest}"))
    if absent := selection.absent_items:
        lines.append(("No words", some(absent)))
    if not_in_tree:
        cause = "with no item in common with another list"
        lines.append(("Not in tree", f"{len(not_in_tree):,} {cause}: {some(not_in_tree)}"))
    lines += [("Time", f"{time.monotonic() - started:.1f} s"), ("Result", str(result))]
    return "\n".join(f"{name:<11} {text}" for name, text in lines)


def _counts(selection: Selection) -> list[tuple[str, str]]:
    lines = [("Lists", f"{len(selection.lists):,} read, {len(selection.used):,} used")]
    if own := selection.own.sum():
        lines.append(("Your lists", f"{own:,}, of which {selection.own[selection.used].sum():,} used"))
    return lines + [("Left out", f"{count:,} {reason}") for reason, count in selection.left_out.items()]


def say_reading(wordlists: Wordlists, about: Container[str] | None = None) -> None:
    """For a run without a summary. `about` are the IDs of the only lists that it uses."""
    _say_notices([each for each in wordlists.notices if about is None or each.list_id in about])
    for file, spelling in wordlists.spellings.items():
        progress.say(f"{file} is written in {spelling}.")
    for omission in omissions(wordlists.asked, {}) if about is None else ():
        progress.say(f"Not written: {omission}")


def _say_notices(notices: list[Notice]) -> None:
    """Errors first, so that a long run of unmatched concepts cannot hide them."""
    for notice in sorted(notices, key=lambda each: (not each.is_error, each.topic == "Items"))[:_SHOWN]:
        progress.say(str(notice))
    if len(notices) > _SHOWN:
        progress.say(f"... and {len(notices) - _SHOWN:,} more, all listed by asjp-portal check")


def some(names: Sequence[str]) -> str:
    return ", ".join(names[:_SHOWN]) + (" ..." if len(names) > _SHOWN else "")
