"""A CLDF data set in a zip or a folder: its metadata, and its tables with columns named by CLDF term."""

import json
import zipfile
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import IO, Any

import pandas as pd

from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError

_BYTES_TO_SEARCH = 100_000


@dataclass(frozen=True)
class Dataset:
    folder: Traversable
    # The folder above, where a release keeps its raw data.
    release_folder: Traversable
    metadata: dict[str, Any]

    def file_of(self, component: str) -> Traversable:
        return self.folder / str(self._description(component)["url"])

    def has(self, component: str) -> bool:
        return any(_term(table.get("dc:conformsTo")) == component for table in self.metadata["tables"])

    def columns(self, component: str) -> dict[str, dict[str, Any]]:
        """Each column's description in order, by CLDF term, or else by its name in lower case."""
        described = self._description(component)["tableSchema"]["columns"]
        terms = [_term(column.get("propertyUrl")) for column in described]
        names = [column["name"].lower() for column in described]
        # A column with a term wins over one that is only named like it.
        return {
            term or (f"other {name}" if name in terms else name): column
            for term, name, column in zip(terms, names, described, strict=True)
        }

    def table(
        self, component: str, required: Collection[str], optional: Collection[str] = ()
    ) -> pd.DataFrame:
        """The columns asked for, by CLDF term or else by lower-case name. Absent optional ones are blank."""
        description, file = self._description(component), self.file_of(component)
        terms = {
            column["name"]: term
            for term, column in self.columns(component).items()
            if term in {*required, *optional}
        }
        dialect = description.get("dialect") or self.metadata.get("dialect") or {}
        try:
            with _opened(file) as stream:
                table = pd.read_csv(
                    stream,
                    sep=dialect.get("delimiter", ","),
                    encoding=dialect.get("encoding", "utf-8"),
                    usecols=terms.__contains__,
                    index_col=False,
                    dtype=object,
                    na_filter=False,
                ).rename(columns=terms)
        except FileNotFoundError:
            raise UserError(f"{file}: the metadata lists this table, but it is not there.") from None
        except (ValueError, LookupError, TypeError) as error:
            raise UserError(
                f"{file}: cannot be read as the table that its metadata describes: {error}"
            ) from None
        if missing := [term for term in required if term not in table]:
            raise UserError(f"{file}, line 1: no column for the CLDF term {missing[0]}.")
        return table.assign(**{term: "" for term in optional if term not in table})

    def _description(self, component: str) -> dict[str, Any]:
        for table in self.metadata["tables"]:
            if _term(table.get("dc:conformsTo")) == component:
                return dict(table)
        raise UserError(f"{self.folder}: the CLDF metadata lists no {component}, so this is not a word list.")


@contextmanager
def _opened(file: Traversable) -> Iterator[IO[bytes]]:
    """CLDF allows a large table to be zipped on its own, as forms.csv.zip."""
    zipped = file.parent / f"{file.name}.zip"  # type: ignore[attr-defined]
    if file.is_file() or not zipped.is_file():
        with file.open("rb") as stream:
            yield stream
    else:
        with (
            zipped.open("rb") as packed,
            limits.archive(packed, zipped) as archive,
            archive.open(file.name) as stream,
        ):
            yield stream


@contextmanager
def open_dataset(path: Path) -> Iterator[Dataset]:
    if path.suffix.lower() != ".zip" or path.is_dir():
        file = _only_metadata(path, sorted(_metadata_files(path))) if path.is_dir() else path
        yield Dataset(file.parent, file.resolve().parent.parent, _metadata(file))
        return
    with limits.archive(path, path) as archive:
        members = (zipfile.Path(archive, name) for name in sorted(archive.namelist()))
        member = _only_metadata(path, [each for each in members if _is_metadata(each)])
        above = member.parent.parent if member.parent.at else member.parent
        yield Dataset(member.parent, above, _metadata(member))


def _metadata_files(folder: Path) -> Iterator[Path]:
    for pattern in "*.json", "cldf/*.json", "*/cldf/*.json":
        yield from (file for file in folder.glob(pattern) if _is_metadata(file))


def _is_metadata(file: Traversable) -> bool:
    """CLDF only recommends the name, so another JSON file counts if it names CLDF's terms."""
    # macOS adds a "._" twin of every file to the zips that it makes.
    if not file.name.endswith(".json") or file.name.startswith(".") or not file.is_file():
        return False
    if file.name.endswith("-metadata.json"):
        return True
    with file.open("rb") as stream:
        start = stream.read(_BYTES_TO_SEARCH)
    return b'"tables"' in start and b"cldf.clld.org/v1.0/terms.rdf#" in start


def _only_metadata(path: Path, found: list[Any]) -> Any:
    found = [file for file in found if file.name.endswith("-metadata.json")] or found
    if not found:
        raise UserError(f"{path}: holds no CLDF metadata (a file named like cldf-metadata.json).")
    if len(found) > 1:
        # A release may hold a word list beside data sets of other kinds.
        found = [file for file in found if b"#Wordlist" in file.read_bytes()] or found
    if len(found) > 1:
        raise UserError(f"{path}: holds several CLDF data sets. Pass one of: {', '.join(map(str, found))}")
    return found[0]


def _metadata(file: Traversable) -> dict[str, Any]:
    try:
        metadata = json.loads(file.read_bytes())
        for table in metadata["tables"]:
            _ = table["url"], [column["name"].lower() for column in table["tableSchema"]["columns"]]
            _ = (table.get("dialect") or metadata.get("dialect") or {}).keys()
    except ValueError as error:
        raise UserError(f"{file}: not valid JSON: {error}") from None
    except (KeyError, TypeError, AttributeError):
        raise UserError(
            f"{file}: not CLDF metadata, which lists tables with their url and columns."
        ) from None
    return dict(metadata)


def _term(url: object) -> str:
    return url.partition("#")[2] if isinstance(url, str) and url.startswith("http://cldf.clld.org/") else ""
