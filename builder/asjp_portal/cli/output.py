"""Where a command's result goes: never over a file of the user's, and with a manifest beside it."""

import hashlib
import json
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from asjp_portal.runtime.errors import UserError

if TYPE_CHECKING:
    from asjp_portal.wordlists.matches import Matches
    from asjp_portal.wordlists.selection import Selection


@dataclass
class Output:
    """A file or folder, given as --out. Each file in it is claimed before it is written."""

    path: Path
    inputs: Sequence[str | Path]
    force: bool
    # Of a folder: the name of the manifest inside it.
    manifest_name: str = ""
    # What the summary says of the user's own rows.
    lines: list[tuple[str, str]] = field(default_factory=list)
    _files: list[Path] = field(default_factory=list)
    _started: float = field(default_factory=time.monotonic)

    @property
    def manifest(self) -> Path:
        if self.manifest_name:
            return self.path / self.manifest_name
        return self.path.parent / f"{self.path.name}.manifest.json"

    @property
    def matches_file(self) -> Path:
        return self.path.parent / f"{self.path.name}.matches.csv"

    def write_matches(self, matches: "Matches", *, in_full: bool = True) -> None:
        """Unless `in_full`, the summary gives only the counts."""
        from asjp_portal.formats.csv_tables import write_frame

        write_frame(self.matches_file, matches.table())
        report = matches.report()
        self.lines += [*(report if in_full else report[:1]), ("Matches", str(self.matches_file))]

    def ending(self, endings: Iterable[str]) -> str:
        """The one that decides the format."""
        for ending in endings:
            if self.path.name.lower().endswith(ending):
                return ending
        raise UserError(
            f"{self.path}: the name must end in one of {', '.join(endings)}, which decides the format."
        )

    def claim(self, *files: Path) -> None:
        """A file is ours if the manifest of an earlier run has its checksum. An input is never replaced."""
        self._files += files
        sources, recorded = list(filter(Path.exists, map(Path, self.inputs))), self._recorded()
        for file in filter(Path.exists, [*files, self.manifest]):
            if any(_is_part_of(file, source) for source in sources):
                raise UserError(f"{file} is the input. Choose another name for --out.")
            if not file.is_file():
                raise UserError(f"{file} is not a file. Choose another name for --out.")
            if self.force or not file.stat().st_size or (file == self.manifest and recorded):
                continue
            if file.name not in recorded:
                raise not_ours(file, "exists, and no manifest shows that asjp-portal wrote it")
            with file.open("rb") as stream:
                if hashlib.file_digest(stream, "sha256").hexdigest() != recorded[file.name]["sha256"]:
                    raise not_ours(file, "has changed since asjp-portal wrote it")

    def record(self, selection: "Selection", **facts: Any) -> None:
        """Write the manifest. The facts are `write_manifest`'s."""
        from asjp_portal.formats.manifest import write_manifest

        folder = self.manifest.parent
        earlier = {
            name: fingerprint
            for name, fingerprint in self._recorded().items()
            if self.manifest_name and folder / name not in self._files and (folder / name).exists()
        }
        if earlier:
            facts["earlier_files"] = earlier
        write_manifest(self.manifest, selection, folder, self._files, **facts)

    def summarise(self, selection: "Selection", not_in_tree: Sequence[str] = ()) -> None:
        from asjp_portal.wordlists.summary import summary

        print(summary(selection, self._started, self.path, self.manifest, not_in_tree, self.lines))

    def _recorded(self) -> dict[str, dict[str, Any]]:
        """By name, the size and checksum of each file that earlier runs wrote beside the manifest."""
        try:
            record = json.loads(self.manifest.read_bytes())
            files = record.get("earlier_files", {}) | record["files"]
            return {name: facts for name, facts in files.items() if facts["sha256"]}
        except (OSError, ValueError, KeyError, TypeError, AttributeError):
            return {}


def not_ours(file: Path, cause: str) -> UserError:
    return UserError(f"{file} {cause}. Choose another name for --out, or replace it with --force.")


def _is_part_of(file: Path, source: Path) -> bool:
    """A CLDF data set is its metadata and the tables that it names."""
    if file.samefile(source):
        return True
    metadata: Iterable[Path] = ()
    if source.is_dir() and file.resolve().is_relative_to(source.resolve()):
        metadata = file.parent.glob("*-metadata.json")
    elif source.suffix.lower() == ".json" and file.parent.samefile(source.parent):
        metadata = [source]
    return any(f'"{file.name}"'.encode() in each.read_bytes() for each in metadata)
