"""What the commands that write a file have in common."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from builder import progress
from builder.errors import UserError
from builder.exports.manifest import write_manifest
from builder.summary import summarise
from builder.trees.tree import Tree
from builder.wordlists.selection import Selection
from builder.wordlists.settings import Overrides


def check_target(out: Path, data: Sequence[str], options: Overrides, endings: Iterable[str]) -> str:
    """Returns the ending that decides the format."""
    for file in out, manifest_of(out), *[out.with_suffix(".ids.txt")] * (out.suffix.lower() == ".npy"):
        for source in map(Path, [*data, *filter(None, map(options.get, ("items", "only_from", "typology")))]):
            if file.exists() and source.exists() and _is_part_of(file, source):
                raise UserError(f"{file} is the input. Choose another name for --out.")
    for ending in endings:
        if out.name.lower().endswith(ending):
            return ending
    raise UserError(f"{out}: the name must end in one of {', '.join(endings)}, which decides the format.")


def _is_part_of(file: Path, source: Path) -> bool:
    """A CLDF data set is its metadata and the tables that it names."""
    if file.samefile(source):
        return True
    if source.is_dir():
        metadata = (
            list(file.parent.glob("*-metadata.json"))
            if file.resolve().is_relative_to(source.resolve())
            else []
        )
    else:
        metadata = (
            [source] if source.suffix.lower() == ".json" and file.parent.samefile(source.parent) else []
        )
    return any(f'"{file.name}"'.encode() in each.read_bytes() for each in metadata)


def manifest_of(out: Path) -> Path:
    return out.parent / f"{out.name}.manifest.json"


def report_labels(changed: dict[str, str], format_name: str, out: Path) -> dict[str, Any]:
    """Tell the user of IDs that the format cannot hold. Returns the facts for the manifest."""
    if not changed:
        return {}
    progress.say(f"Changed {len(changed):,} IDs for {format_name}: see {manifest_of(out)}")
    return {"labels": changed}


def finish(selection: Selection, out: Path, started: float, tree: Tree | None = None, **facts: Any) -> None:
    """Record how `out` was made, and tell the user. The facts are `write_manifest`'s."""
    write_manifest(manifest_of(out), selection, out.parent, [out], **facts)
    summarise(selection, started, out, manifest_of(out), tree)
