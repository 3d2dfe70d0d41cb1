"""The items that `--items 40|100|all|FILE` names."""

import math
from pathlib import Path

from builder.errors import UserError
from builder.wordlists import items
from builder.wordlists.model import Wordlists
from builder.wordlists.settings import Overrides, Settings
from builder.wordlists.text import read_entries

SWADESH_SETS = {"40": items.FORTY, "100": tuple(items.GLOSSES)}


def resolved(overrides: Overrides, wordlists: Wordlists) -> Overrides:
    """With the setting `items` as numbers."""
    choice = overrides.get("items")
    if not isinstance(choice, str):
        return overrides
    if choice.lower() == "all":
        chosen = tuple(sorted(wordlists.words["item"].unique().tolist())) or items.FORTY
    else:
        chosen = SWADESH_SETS.get(choice) or _from_file(Path(choice), wordlists)
    # A short list asks for the same share of its items as the official 28 of 40.
    least = math.ceil(len(chosen) * Settings.min_items / len(items.FORTY))
    usual = wordlists.stated_settings.get("min_items", Settings.min_items)
    return {"min_items": min(usual, least)} | overrides | {"items": chosen}


def _from_file(path: Path, wordlists: Wordlists) -> tuple[int, ...]:
    if not path.is_file():
        raise UserError(
            f"--items takes 40, 100, all or a file with an item a line, and {path} is none of them."
        )
    known = {key: item for item, key in (items.CONCEPTICON | wordlists.concepticon).items()}
    known |= {str(item): item for item in items.GLOSSES}
    known |= {gloss.casefold(): item for item, gloss in reversed(wordlists.glosses.items())}
    chosen = set()
    for line, entry in read_entries(path):
        if not (item := known.get(entry.casefold()) or items.item_named(entry)):
            raise UserError(
                f"{path}, line {line}: {entry!r} is no Swadesh number, Concepticon ID or gloss of the data."
            )
        chosen.add(item)
    if len(chosen) < 2:
        raise UserError(f"{path}: LDND needs at least two items.")
    return tuple(sorted(chosen))
