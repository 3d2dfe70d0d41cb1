"""The choices that decide which words and lists are compared."""

from dataclasses import dataclass
from typing import Any

from builder.errors import UserError
from builder.wordlists.items import FORTY

CLASSIFICATIONS = {"glottolog": "Glottolog", "wals": "WALS", "ethnologue": "Ethnologue"}
LOAN_RULES = ("drop", "keep")
TRANSCRIPTIONS = {"asjp": "ASJPcode", "ipa": "IPA"}
# What --without can leave out.
EXCLUSIONS = ("proto", "extinct", "creole", "artificial")

# Settings by field name, as a file's header or the user gave them.
Overrides = dict[str, Any]


@dataclass(frozen=True)
class Settings:
    """The defaults are those of the official programs."""

    synonyms: int = 2
    min_items: int = 28
    loans: str = "drop"
    extinction_cutoff: int = 1700
    classification: str = "glottolog"
    items: tuple[int, ...] = FORTY
    transcription: str = "asjp"

    def __post_init__(self) -> None:
        for name, least in ("synonyms", 1), ("min_items", 1), ("extinction_cutoff", 0):
            if getattr(self, name) < least:
                raise UserError(f"The setting {name} must be at least {least}, not {getattr(self, name)}.")
