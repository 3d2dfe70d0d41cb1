"""Metadata fields as every reader understands them."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.model import STRICT, Doculect, Lineage, Reading

_DEGREES = re.compile(
    r"([0-9.]+) *(?:[°º] *(?:([0-9.]+) *['′’] *(?:([0-9.]+) *(?:[\"″”]|''))?)?)? *([NSEW]?)", re.IGNORECASE
).fullmatch


def place(latitude: str, longitude: str, where: str, reading: Reading = STRICT) -> tuple[float, float] | None:
    if not latitude.strip() and not longitude.strip():
        return None
    point = 0.0, 0.0
    with reading.going_on("Coordinates"):
        point = _degrees(latitude, "latitude", 90, where), _degrees(longitude, "longitude", 180, where)
    # 0,0 is open sea, and what Fortran and spreadsheets write for "unknown".
    return None if point == (0, 0) else point


def _degrees(text: str, name: str, limit: int, where: str) -> float:
    if not text.strip():
        raise UserError(f"{where}: the {name} is missing. Give both coordinates, or neither.")
    plain = text.replace(",", ".").replace("−", "-").replace("–", "-").strip()
    try:
        parts = None if plain[-1].isdigit() else _DEGREES(plain.removeprefix("-"))
        if parts and parts[4].upper() in ("NS" if name == "latitude" else "EW"):
            value = sum(float(parts[1 + power] or 0) / 60**power for power in range(3))
            value *= -1 if plain.startswith("-") or parts[4].upper() in ("S", "W") else 1
        else:
            value = float(plain)
        if abs(value) <= limit:
            return value
    except ValueError:
        pass
    raise UserError(f"{where}: the {name} {text.strip()!r} is not a number from -{limit} to {limit}.")


def whole_number(text: str, name: str, where: str) -> int | None:
    if not text.strip():
        return None
    if not re.fullmatch(r"-?[0-9]{1,12}", text.strip()):
        raise UserError(f"{where}: {name} must be a whole number, not {text.strip()!r}.")
    return int(text)


def iso_code(text: str) -> str:
    """ASJP gives languages that lack a code one of its own, such as `al0`. Those are not ISO's."""
    code = text.strip().lower()
    return code if re.fullmatch("[a-z]{3}", code) else ""


def stand_in_code(text: str) -> str:
    return text.strip() if re.fullmatch("[a-z]{2}[0-9]", text.strip()) else ""


def is_true(text: str) -> bool:
    return text.strip().lower() in ("true", "1", "yes", "y", "x")


def vitality(speakers: int) -> dict[str, Any]:
    """Fields of a `Doculect` from ASJP's number of speakers, which is negative for extinct languages."""
    if speakers >= 0:
        return {"speakers": speakers or None}
    if speakers == -2:
        return {"extinct": "long"}
    return {"extinct": "recent", "extinction_year": -speakers if speakers < -2 else None}


def readable_ids(lists: list[Doculect]) -> list[Doculect]:
    """Where all IDs are mere numbers, names take their place, as trees and matrices show IDs."""
    if not all(each.id.isdigit() for each in lists):
        return lists
    labels = ["_".join(re.findall(r"[^\s:;,()/]+", each.name)) or each.id for each in lists]
    uses = Counter(labels)
    return [
        replace(each, id=label if uses[label] == 1 else f"{label}_{each.id}")
        for each, label in zip(lists, labels, strict=True)
    ]


def lineage(text: str, separator: str = ",") -> Lineage:
    return tuple(filter(None, map(str.strip, text.split(separator))))


def wals_lineage(text: str) -> Lineage:
    """From ASJP's `FAMILY.GENUS`."""
    return tuple(part for part in map(str.strip, text.split(".", 1)) if part not in ("", "GENUS_NA"))


def require_distinct_ids(ids_and_places: Iterable[tuple[str, str]], reading: Reading = STRICT) -> None:
    first_seen: dict[str, str] = {}
    for list_id, where in ids_and_places:
        if not list_id or not list_id.isprintable():
            reading.fail(f"{where}: a list needs an ID on one line, not {list_id!r}.")
        elif list_id in first_seen:
            reading.fail(
                f"{where}: the ID {list_id} is already used at {first_seen[list_id]}. Rename one.",
                "Duplicates",
            )
        first_seen[list_id] = where
