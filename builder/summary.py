"""What a run tells the user at its end."""

import time
from pathlib import Path

from builder import progress
from builder.trees.tree import Tree
from builder.wordlists.selection import Selection

_SHOWN = 10


def summarise(
    selection: Selection, started: float, result: Path, record: Path, tree: Tree | None = None
) -> None:
    """`record` is the manifest, which holds in full what is cut short here."""
    wordlists, settings = selection.wordlists, selection.settings
    for notice in wordlists.notices[:_SHOWN]:
        progress.say(str(notice))
    if len(wordlists.notices) > _SHOWN:
        progress.say(f"... and {len(wordlists.notices) - _SHOWN:,} more, all listed in {record}")
    cutoff = settings.extinction_cutoff or "none"
    lines = [
        (
            "Data",
            wordlists.provenance.title + " (model-transcribed)" * wordlists.provenance.model_transcribed,
        ),
        (
            "Settings",
            f"synonyms {settings.synonyms}, at least {settings.min_items} of {len(settings.items)} items,"
            f" {settings.loans} loans, extinction cut-off {cutoff}",
        ),
        ("Lists", f"{len(wordlists.lists):,} read, {len(selection.used):,} used"),
        *(("Left out", f"{count:,} {reason}") for reason, count in selection.left_out.items()),
    ]
    if tree and (missing := not_in_tree(selection, tree)):
        names = ", ".join(missing[:_SHOWN]) + " ..." * (len(missing) > _SHOWN)
        lines.append(("Not in tree", f"{len(missing):,} with no item in common with another list: {names}"))
    lines += [("Time", f"{time.monotonic() - started:.1f} s"), ("Result", str(result))]
    print("\n".join(f"{name:<12}{text}" for name, text in lines))


def not_in_tree(selection: Selection, tree: Tree) -> list[str]:
    """The IDs of the lists that blank distances kept out of the world tree."""
    return [selection.wordlists.lists[index].id for index in sorted({*selection.used} - {*tree.leaves})]
