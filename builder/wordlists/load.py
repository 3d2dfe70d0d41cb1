"""From the user's DATA argument to word lists."""

from dataclasses import replace
from pathlib import Path

from builder import progress, resources
from builder.errors import UserError
from builder.wordlists import asjp_text, cldf, releases, table
from builder.wordlists.model import Provenance, Wordlists

STARTER = Provenance(
    release="starter", title="The starter set of asjp-portal", licence="MIT", model_transcribed=True
)


def load(data: str | None, *, with_background: bool = False) -> Wordlists:
    """`data` is a path or a release's name; None is the starter set."""
    if data is None:
        return replace(table.read(resources.DATA / "starter.csv"), provenance=STARTER)
    path = releases.fetch(data) if data in releases.RELEASES else Path(data)
    if not path.exists():
        raise UserError(
            f"{data}: no such file or folder, and not a release ({', '.join(releases.RELEASES)})."
        )
    with progress.step(f"Reading {path.name or path}"):
        if path.is_dir() or path.suffix.lower() in (".zip", ".json"):
            return cldf.read(path, with_background=with_background)
        return table.read(path) if path.suffix.lower() == ".csv" else asjp_text.read(path)
