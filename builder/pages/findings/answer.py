"""What a page says about one question."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from builder.pages.findings.figures import Figure

Row = Mapping[Any, Any]


class Check(NamedTuple):
    """One part of the paper's claim, held against the data."""

    claim: str
    # None if the interval leaves it open.
    holds: bool | None
    evidence: str


class Answer(NamedTuple):
    sentence: str
    checks: Sequence[Check]
    figures: dict[str, Figure]
    # Anything else that the page's template needs.
    context: Mapping[str, Any] = {}

    @property
    def verdict(self) -> str:
        held = {check.holds for check in self.checks}
        if True in held:
            return "Agrees with the paper" if len(held) == 1 else "Agrees in part"
        if False in held:
            return "Disagrees with the paper"
        return "Too uncertain to say" if held else ""


def is_positive(row: Row, column: str) -> bool | None:
    """None if the interval holds zero."""
    return True if row[f"{column}_low"] > 0 else False if row[f"{column}_high"] < 0 else None


def with_interval(row: Row, column: str, digits: int = 2) -> str:
    value, low, high = (f"{row[column + end]:.{digits}f}".replace("-", "−") for end in ("", "_low", "_high"))
    return f"{value} (95% interval {low} to {high})"
