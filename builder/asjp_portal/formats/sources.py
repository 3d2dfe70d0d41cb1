"""From DATA and the settings to a selection of word lists."""

import hashlib
import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd

from asjp_portal.formats import asjp_text, foreign, releases
from asjp_portal.formats.cldf import reader as cldf
from asjp_portal.formats.cldf.glottolog import load_glottolog
from asjp_portal.formats.table import reader as table
from asjp_portal.formats.table import workbook
from asjp_portal.runtime import progress, resources
from asjp_portal.runtime.cache import Cache
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_text
from asjp_portal.settings import Settings
from asjp_portal.wordlists.choice import choose, subset
from asjp_portal.wordlists.combine import combine, concatenate
from asjp_portal.wordlists.glottolog import in_current_tree
from asjp_portal.wordlists.lookup import Lookup
from asjp_portal.wordlists.model import STRICT, Provenance, Reading, Wordlists
from asjp_portal.wordlists.selection import Selection, select

# A path, the name of a release, or a table.
Source = str | os.PathLike[str] | pd.DataFrame
# None is the starter set.
Sources = Source | Sequence[Source] | None

_QUICKLY_READ = 10**6

STARTER = Provenance(
    release="starter", title="The starter set of asjp-portal", licence="MIT", model_transcribed=True
)


def read_selection(
    sources: Sources, settings: Settings, reading: Reading | None = None, *, remember: bool = False
) -> Selection:
    reading = reading or Reading.of(settings)
    glottolog = load_glottolog(settings.glottolog) if settings.glottolog else None
    wordlists = in_current_tree(read(sources, reading, remember=remember), glottolog)
    reading.roles.require_all_met()
    return select(choose(wordlists, settings), settings, glottolog)


def read_own_beside(own: Sequence[str], among: Sources, settings: Settings) -> Selection:
    """`own` are files, or lists of `among`. They keep their IDs, and the settings choose among the others."""
    reading = Reading.of(settings)
    files = [name for name in own if name in releases.RELEASES or Path(name).exists()]
    parts = [read(files, reading)] if files else []
    glottolog = load_glottolog(settings.glottolog) if settings.glottolog else None
    database = in_current_tree(read(among, reading, remember=True), glottolog)
    reading.roles.require_all_met()
    if names := [name for name in own if name not in files]:
        try:
            named = set(map(Lookup(database.lists).one, names))
        except UserError as error:
            raise UserError(f"OWN takes a file, or a list of the data. {error}") from None
        indices = [index for index, each in enumerate(database.lists) if each.id in named]
        parts.append(replace(subset(database, indices), notices=[]))
    marked = [_marked(part, own=True) for part in parts] + [_marked(choose(database, settings), own=False)]
    joined = concatenate(marked)
    return select(joined if files else replace(joined, provenance=database.provenance), settings, glottolog)


def _marked(wordlists: Wordlists, *, own: bool) -> Wordlists:
    lists = [each if each.own == own else replace(each, own=own) for each in wordlists.lists]
    return replace(wordlists, lists=lists)


def read(sources: Sources, reading: Reading = STRICT, *, remember: bool = False) -> Wordlists:
    """`remember` keeps large files in the cache, for commands that are run often and do little else."""
    listed = sources if isinstance(sources, list | tuple) else [] if sources is None else [sources]
    if not listed:
        path = resources.DATA / "starter.csv"
        starter = table.read_text_table(path, read_text(path), reading)
        lists = [replace(each, written_in="") for each in starter.lists]
        return replace(starter, lists=lists, provenance=STARTER, spellings={}, parts=[])
    distinct = {each if isinstance(each, str) else id(each): each for each in listed}
    return combine([_read_source(each, reading, remember) for each in distinct.values()])


def _read_source(source: object, reading: Reading, remember: bool) -> Wordlists:
    if isinstance(source, pd.DataFrame):
        return table.read_frame(source, reading)
    if not isinstance(source, str | os.PathLike):
        raise UserError(f"Word lists come from a path, a release or a DataFrame, not from {source!r:.80}.")
    path = releases.fetch(str(source)) if source in releases.RELEASES else Path(source).expanduser()
    if re.search("[\ud800-\udfff]", path.resolve().name):
        raise UserError(f"{os.fsencode(path.resolve())!r} is not UTF-8. Rename the file.")
    if not path.exists():
        raise UserError(
            f"{source}: no such file or folder, and not a release ({', '.join(releases.RELEASES)})."
        )
    with progress.step(f"Reading {path.name or path}"):
        if not (remember and _is_worth_remembering(path, reading)):
            return _read_path(path, reading)
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
        cache = Cache.of_this_code().given(content, path, path.resolve(), vars(reading) | {"roles": None})
        return cache.remember("wordlists", lambda: _read_path(path, reading))


def _is_worth_remembering(path: Path, reading: Reading) -> bool:
    """Not CLDF's metadata, which names other files, nor a reading that keeps notes of what it meets."""
    is_large_file = path.is_file() and path.suffix.lower() != ".json" and path.stat().st_size > _QUICKLY_READ
    return is_large_file and not reading.roles.are_stated and reading.errors is None


def _read_path(path: Path, reading: Reading) -> Wordlists:
    if path.is_dir() or path.suffix.lower() in (".zip", ".json"):
        return cldf.read(path, reading)
    if path.suffix.lower() in workbook.SUFFIXES:
        return table.read_workbook(path, reading)
    foreign.refuse_by_suffix(path)
    text = read_text(path)
    foreign.refuse_by_text(path, text)
    # Spreadsheets save tab-separated tables as .txt, too.
    if path.suffix.lower() not in table.TEXT_SUFFIXES and asjp_text.is_asjp_text(text):
        return asjp_text.read(path, reading)
    return table.read_text_table(path, text, reading)
