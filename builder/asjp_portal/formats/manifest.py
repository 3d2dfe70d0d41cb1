"""The record of how files were made, by which anyone can make them again."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from asjp_portal import __version__
from asjp_portal.runtime.files import write_text
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.public_notices import public_notices
from asjp_portal.wordlists.selection import Selection


def write_manifest(
    path: Path,
    selection: Selection,
    root: Path,
    files: Iterable[Path],
    *,
    checksums: Mapping[Path, str] | None = None,
    **facts: Any,
) -> None:
    """The files are named relative to `root`. `checksums` are those that are known already."""
    wordlists = selection.wordlists
    further = {item: wordlists.glosses[item] for item in selection.items if item not in GLOSSES}
    omitted = [
        {"asked": each.asked, "list": list_id, "reason": reason}
        for each in selection.omissions
        for list_id, reason in each.reasons.items()
    ]
    manifest = {
        "generator": "asjp-portal",
        "version": __version__,
        "data": asdict(wordlists.provenance),
        **({"glottolog": asdict(selection.glottolog.provenance)} if selection.glottolog else {}),
        "settings": selection.settings.method,
        "groups_from": selection.groups_from,
        "lists": {"read": len(wordlists.lists), "used": len(selection.used), "left_out": selection.left_out},
        **({"chosen_by": wordlists.chosen_by} if wordlists.chosen_by else {}),
        **({"asked_for_but_left_out": omitted} if omitted else {}),
        **({"written_in": wordlists.spellings} if wordlists.spellings else {}),
        **({"further_items": further} if further else {}),
        **facts,
        "notices": list(map(str, public_notices(wordlists))),
        "files": {
            file.relative_to(root).as_posix(): _fingerprint(file, (checksums or {}).get(file, ""))
            for file in sorted(files)
        },
    }
    write_text(path, json.dumps(manifest, indent=1, ensure_ascii=False) + "\n")


def _fingerprint(file: Path, sha256: str) -> dict[str, int | str]:
    with file.open("rb") as stream:
        sha256 = sha256 or hashlib.file_digest(stream, "sha256").hexdigest()
    return {"bytes": file.stat().st_size, "sha256": sha256}
