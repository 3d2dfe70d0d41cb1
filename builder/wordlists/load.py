"""From the user's DATA argument to word lists."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from builder import progress, resources
from builder.errors import UserError
from builder.wordlists import asjp_text, cldf, releases, table
from builder.wordlists.combine import combine
from builder.wordlists.model import Provenance, Wordlists
from builder.wordlists.reading import Reading
from builder.wordlists.text import read_text

# Paths or names of releases. None is the starter set.
Data = str | Sequence[str] | None

STARTER = Provenance(
    release="starter", title="The starter set of asjp-portal", licence="MIT", model_transcribed=True
)


def load(data: Data, *, with_background: bool = False, all_items: bool = False) -> Wordlists:
    return read(data, Reading(with_background, all_items))


def read(data: Data, reading: Reading) -> Wordlists:
    if not data:
        starter = table.read(resources.DATA / "starter.csv", reading)
        return replace(starter, provenance=STARTER, spellings={})
    names = [data] if isinstance(data, str) else list(dict.fromkeys(data))
    return combine([_read_source(name, reading) for name in names])


def _read_source(name: str, reading: Reading) -> Wordlists:
    path = releases.fetch(name) if name in releases.RELEASES else Path(name)
    if not path.exists():
        raise UserError(
            f"{name}: no such file or folder, and not a release ({', '.join(releases.RELEASES)})."
        )
    with progress.step(f"Reading {path.name or path}"):
        if path.is_dir() or path.suffix.lower() in (".zip", ".json"):
            return cldf.read(path, reading)
        if path.suffix.lower() in table.SUFFIXES:
            return table.read(path, reading)
        # Spreadsheets save tab-separated tables as .txt, too.
        if not asjp_text.has_lists(read_text(path)):
            with suppress(table.NoTableError):
                return table.read(path, reading)
        return asjp_text.read(path, reading)
