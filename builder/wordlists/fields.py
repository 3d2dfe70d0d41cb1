"""Metadata fields as every reader understands them."""

import re
from collections.abc import Iterable

from builder.errors import UserError
from builder.wordlists.model import Lineage


def place(latitude: str, longitude: str, where: str) -> tuple[float, float] | None:
    if not latitude.strip() and not longitude.strip():
        return None
    point = _degrees(latitude, "latitude", 90, where), _degrees(longitude, "longitude", 180, where)
    # 0,0 is open sea, and what Fortran and spreadsheets write for "unknown".
    return None if point == (0, 0) else point


def _degrees(text: str, name: str, limit: int, where: str) -> float:
    try:
        if abs(value := float(text.replace(",", ".").replace("−", "-"))) <= limit:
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


def lineage(text: str, separator: str = ",") -> Lineage:
    return tuple(filter(None, map(str.strip, text.split(separator))))


def wals_lineage(text: str) -> Lineage:
    """From ASJP's `FAMILY.GENUS`."""
    return tuple(part for part in map(str.strip, text.split(".", 1)) if part not in ("", "GENUS_NA"))


def require_distinct_ids(ids_and_places: Iterable[tuple[str, str]]) -> None:
    first_seen: dict[str, str] = {}
    for list_id, where in ids_and_places:
        if not list_id or not list_id.isprintable():
            raise UserError(f"{where}: a list needs an ID on one line, not {list_id!r}.")
        if list_id in first_seen:
            raise UserError(
                f"{where}: the ID {list_id} is already used at {first_seen[list_id]}. Rename one."
            )
        first_seen[list_id] = where
