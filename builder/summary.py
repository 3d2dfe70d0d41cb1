"""What a run tells the user at its end."""

import time
from pathlib import Path

from builder import progress
from builder.checks import absent_items
from builder.trees.tree import Tree
from builder.wordlists.model import Notice
from builder.wordlists.selection import Selection

_SHOWN = 10


def summarise(
    selection: Selection, started: float, result: Path, record: Path, tree: Tree | None = None
) -> None:
    """`record` is the manifest, which names the lists that are cut short here."""
    wordlists, settings = selection.wordlists, selection.settings
    say_notices(wordlists.notices)
    cutoff = settings.extinction_cutoff or "none"
    own = [reason for each, reason in zip(wordlists.lists, selection.reasons, strict=True) if each.own]
    lines = [
        (
            "Data",
            wordlists.provenance.title + " (model-transcribed)" * wordlists.provenance.model_transcribed,
        ),
        *(("Written in", f"{file}: {spelling}") for file, spelling in wordlists.spellings.items()),
        (
            "Settings",
            f"synonyms {settings.synonyms}, at least {settings.min_items} of {len(settings.items)} items,"
            f" {settings.loans} loans, extinction cut-off {cutoff}"
            + ", IPA segments"
            * (settings.transcription == "ipa"),
        ),
        ("Lists", f"{len(wordlists.lists):,} read, {len(selection.used):,} used"),
        *(("Your lists", f"{len(own):,}, of which {own.count(''):,} used") for _ in own[:1]),
        *(("Left out", f"{count:,} {reason}") for reason, count in selection.left_out.items()),
        *(("Not used", str(each)) for each in selection.omissions),
    ]
    if any(each.is_cut_short for each in selection.omissions):
        lines.append(("", f"All are named in {record}"))
    if absent := absent_items(selection):
        names = ", ".join(absent[:_SHOWN]) + " ..." * (len(absent) > _SHOWN)
        lines.append(("No words", names))
    if tree and (missing := not_in_tree(selection, tree)):
        names = ", ".join(missing[:_SHOWN]) + " ..." * (len(missing) > _SHOWN)
        lines.append(("Not in tree", f"{len(missing):,} with no item in common with another list: {names}"))
    lines += [("Time", f"{time.monotonic() - started:.1f} s"), ("Result", str(result))]
    print("\n".join(f"{name:<11} {text}" for name, text in lines))


def say_notices(notices: list[Notice]) -> None:
    """Errors first, so that a long run of unmatched concepts cannot hide them."""
    for notice in sorted(notices, key=lambda each: (not each.is_error, each.topic == "Items"))[:_SHOWN]:
        progress.say(str(notice))
    if len(notices) > _SHOWN:
        progress.say(f"... and {len(notices) - _SHOWN:,} more, all listed by asjp-portal check")


def not_in_tree(selection: Selection, tree: Tree) -> list[str]:
    """The IDs of the lists that blank distances kept out of the world tree."""
    return [selection.wordlists.lists[index].id for index in sorted({*selection.used} - {*tree.leaves})]
