"""Metadata fields as every reader understands them."""

import math
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from typing import Any

from asjp_portal.formats.typed_cells import is_placeholder
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.model import STRICT, Doculect, Lineage, Notice, Reading

_DEGREES = re.compile(
    r"([0-9.]+)[°º: ]*(?:(?<=[°º: ])([0-9.]+)['′’: ]*(?:(?<=['′’: ])([0-9.]+) *(?:[\"″”]|'')?)?)? *([NSEW]?)",
    re.IGNORECASE,
).fullmatch
_YES = "true|yes|y|x|t|wahr|ja|verdadero|verdadeiro|sí|si|sim|vrai|oui|истина|да|ya|benar|是"
_NO = "false|no|n|f|falsch|nein|falso|não|faux|non|ложь|нет|tidak|salah|bukan|否"
_NO_LOAN = re.compile(rf"(?:{_NO}|not|none|nan|native|inherited|very little|unclear|uncertain)\b").match
# WOLD's score for "probably borrowed".
_LEAST_LOAN_SCORE = 0.75


class _UnreadableError(UserError):
    """A coordinate that is no number, as opposed to an impossible one."""


def optional_place(
    latitude: str, longitude: str, where: str, list_id: str, reading: Reading, notices: list[Notice]
) -> tuple[float, float] | None:
    """As `place`, but what cannot be read is left blank."""
    try:
        return _point(latitude, longitude, where)
    except _UnreadableError:
        message = f"passed over the coordinates {latitude!r}, {longitude!r}, which are not two numbers"
        remedy, public = (
            "Write both, as 52.37 or 52°22′N.",
            "passed over coordinates that are not two numbers",
        )
        notices.append(Notice(where, list_id, "", message, "Coordinates", remedy, public=public))
    except UserError as error:
        reading.fail(str(error), "Coordinates")
    return None


def place(latitude: str, longitude: str, where: str, reading: Reading = STRICT) -> tuple[float, float] | None:
    with reading.going_on("Coordinates"):
        return _point(latitude, longitude, where)
    return None


def _point(latitude: str, longitude: str, where: str) -> tuple[float, float] | None:
    if not latitude.strip() and not longitude.strip():
        return None
    point = _degrees(latitude, "latitude", 90, where), _degrees(longitude, "longitude", 180, where)
    # 0,0 is open sea, and what Fortran and spreadsheets write for "unknown".
    return None if point == (0, 0) else point


def _degrees(text: str, name: str, limit: int, where: str) -> float:
    if not text.strip():
        raise _UnreadableError(f"{where}: the {name} is missing. Give both coordinates, or neither.")
    try:
        value = float(text)
    except ValueError:
        value = _typed_degrees(text, "NS" if name == "latitude" else "EW")
    if abs(value) <= limit:
        return value
    kind = _UnreadableError if math.isnan(value) else UserError
    raise kind(f"{where}: the {name} {text.strip()!r} is not a number from -{limit} to {limit}.")


def _typed_degrees(text: str, hemispheres: str) -> float:
    """NaN for what cannot be read."""
    plain = text.replace(",", ".").replace("−", "-").replace("–", "-").strip()
    plain = re.sub(r"^([NSEWnsew]) *([0-9].*)", r"\2\1", plain)
    parts = None if plain[-1].isdigit() else _DEGREES(plain.removeprefix("-"))
    try:
        if not parts or parts[4].upper() not in hemispheres:
            return float(plain)
        value = sum(float(parts[1 + power] or 0) / 60.0**power for power in range(3))
    except ValueError:
        return math.nan
    return -value if plain.startswith("-") or parts[4].upper() in ("S", "W") else value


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


@lru_cache
def is_true(text: str) -> bool:
    return text.strip().lower() in ("1", "1.0", *_YES.split("|"))


@lru_cache
def is_loan(cell: str) -> bool:
    """A column of loans may name the donor, so all counts that does not deny it."""
    text = re.sub(r"^[1-5]\. +", "", cell.strip().lower())
    if re.fullmatch(r"[0-9]+([.,][0-9]+)?", text):
        return float(text.replace(",", ".")) >= _LEAST_LOAN_SCORE
    return bool(text) and not is_placeholder(cell.strip()) and not _NO_LOAN(text)


def cognate_label(cell: str, *, partial: bool = False) -> str:
    """Spaces part the sets of a word's morphemes. LingPy and EDICTOR write 0 for none."""
    return "" if cell == "0" or is_placeholder(cell) else (" " if partial else "_").join(cell.split())


def groups(text: str) -> Lineage:
    """A path as people type it."""
    return lineage(" ".join(text.split()), next((each for each in ">;" if each in text), ","))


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


@lru_cache(maxsize=10_000)
def lineage(text: str, separator: str = ",") -> Lineage:
    return tuple(filter(None, map(str.strip, text.split(separator))))


@lru_cache(maxsize=10_000)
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
