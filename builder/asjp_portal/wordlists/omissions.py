"""What the user asked for and does not get."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from asjp_portal.wordlists.model import Asked

_SHOWN = 10


class Omission(NamedTuple):
    asked: str
    # By the ID of each list that is left out.
    reasons: dict[str, str]
    # How many of the lists that it found are used.
    used: int

    @property
    def is_cut_short(self) -> bool:
        return len(self.reasons) > _SHOWN

    def __str__(self) -> str:
        named = [f"{list_id} ({reason})" for list_id, reason in self.reasons.items()]
        if list(self.reasons) == [self.asked]:
            return named[0]
        text = f"{self.asked}: {', '.join(named[:_SHOWN])}"
        if self.is_cut_short:
            text += f" and {len(named) - _SHOWN:,} more"
        return f"{text}; {self.used:,} of its lists used" if self.used else text


def omissions(asked: Iterable[Asked], unusable: Mapping[str, str]) -> list[Omission]:
    """`unusable` has the settings' reasons, by ID. What has no list left comes first."""
    found = []
    for each in asked:
        reasons = {key: why for key in each.ids if (why := each.removed.get(key) or unusable.get(key))}
        used = len(each.ids) - len(reasons)
        if reasons and not (each.is_group and used):
            found.append(Omission(each.query, reasons, used))
    return sorted(found, key=lambda each: each.used > 0)


def as_lines(found: Iterable[Omission]) -> str:
    """For the end of an error message."""
    return "".join(f"\n  {each}" for each in found)
