"""What the commands that write files have in common."""

import hashlib
import json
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
    for ending in endings:
        if out.name.lower().endswith(ending):
            require_replaceable(_with_companions(out), manifest_of(out), data, options)
            return ending
    raise UserError(f"{out}: the name must end in one of {', '.join(endings)}, which decides the format.")


def require_replaceable(
    files: Sequence[Path], manifest: Path, data: Sequence[str], options: Overrides
) -> None:
    """A file is ours if the manifest of an earlier run has its checksum. An input is never replaced."""
    inputs = map(Path, [*data, *filter(None, map(options.get, ("items", "only_from", "typology")))])
    sources = [source for source in inputs if source.exists()]
    force, recorded = options.pop("force", False), recorded_files(manifest)
    for file in filter(Path.exists, [*files, manifest]):
        if any(_is_part_of(file, source) for source in sources):
            raise UserError(f"{file} is the input. Choose another name for --out.")
        if not file.is_file():
            raise UserError(f"{file} is not a file. Choose another name for --out.")
        if force or not file.stat().st_size or (file == manifest and recorded):
            continue
        if file.name not in recorded:
            raise not_ours(file)
        with file.open("rb") as stream:
            if hashlib.file_digest(stream, "sha256").hexdigest() != recorded[file.name]["sha256"]:
                raise not_ours(file, "has changed since asjp-portal wrote it")


def not_ours(file: Path, cause: str = "exists, and no manifest shows that asjp-portal wrote it") -> UserError:
    return UserError(f"{file} {cause}. Choose another name for --out, or replace it with --force.")


def recorded_files(manifest: Path) -> dict[str, dict[str, Any]]:
    """By name, the size and checksum of each file that earlier runs wrote beside the manifest."""
    try:
        record = json.loads(manifest.read_bytes())
        files = record.get("earlier_files", {}) | record["files"]
        return {name: facts for name, facts in files.items() if facts["sha256"]}
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return {}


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


def _with_companions(out: Path) -> list[Path]:
    return [out, out.with_suffix(".ids.txt")] if out.suffix.lower() == ".npy" else [out]


def report_labels(changed: dict[str, str], format_name: str, out: Path) -> dict[str, Any]:
    """Tell the user of IDs that the format cannot hold. Returns the facts for the manifest."""
    if not changed:
        return {}
    progress.say(f"Changed {len(changed):,} IDs for {format_name}: see {manifest_of(out)}")
    return {"labels": changed}


def finish(selection: Selection, out: Path, started: float, tree: Tree | None = None, **facts: Any) -> None:
    """Record how `out` was made, and tell the user. The facts are `write_manifest`'s."""
    write_manifest(manifest_of(out), selection, out.parent, _with_companions(out), **facts)
    summarise(selection, started, out, manifest_of(out), tree)
