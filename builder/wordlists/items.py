"""The 100 Swadesh items, keyed by their number."""

import csv

from builder import resources

with (resources.DATA / "items.csv").open(encoding="utf-8", newline="") as _file:
    _ROWS = list(csv.DictReader(_file))

GLOSSES = {int(row["number"]): row["gloss"] for row in _ROWS}
FORTY = tuple(int(row["number"]) for row in _ROWS if row["in_forty"] == "1")
BY_CONCEPTICON = {row["concepticon"]: int(row["number"]) for row in _ROWS}
_BY_GLOSS = {gloss.casefold(): number for number, gloss in GLOSSES.items()} | {"breasts": 51}


def item_named(gloss: str) -> int | None:
    return _BY_GLOSS.get(gloss.strip(" *").casefold())
