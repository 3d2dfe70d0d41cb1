"""What every reader produces."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

import pandas as pd

from builder.wordlists.items import GLOSSES
from builder.wordlists.settings import Overrides

# A place in a classification, from the family down, spelt as in the data.
Lineage = tuple[str, ...]
Extinction = Literal["", "recent", "long"]


@dataclass(frozen=True, slots=True)
class Doculect:
    """One word list: a language or dialect as one source recorded it."""

    id: str
    name: str
    iso: str = ""
    glottocode: str = ""
    wals_code: str = ""
    glottolog_name: str = ""
    # The Glottolog family in its proper spelling, where the data gives it apart from the lineage.
    family_name: str = ""
    macroarea: str = ""
    # Latitude and longitude in degrees.
    place: tuple[float, float] | None = None
    speakers: int | None = None
    extinct: Extinction = ""
    extinction_year: int | None = None
    glottolog: Lineage = ()
    wals: Lineage = ()
    ethnologue: Lineage = ()
    sources: tuple[str, ...] = ()
    transcribers: str = ""
    # What ASJP writes in place of a missing ISO code, such as al0.
    stand_in_code: str = ""
    # Where several sources are combined: whether this list is the user's, and what it took from which list.
    own: bool = False
    inherited: tuple[str, ...] = ()
    inherited_from: str = ""
    # The file and line where the list is described.
    origin: str = field(default="", compare=False)

    def lineage(self, classification: str) -> Lineage:
        lineage: Lineage = getattr(self, classification)
        return lineage


@dataclass(frozen=True)
class Provenance:
    """Where the lists come from and whom to credit."""

    # Short and fit for a file name, such as "asjp-v20".
    release: str
    title: str
    citation: str = ""
    licence: str = ""
    model_transcribed: bool = False


class Notice(NamedTuple):
    """Something in the input that was passed over. Only the terminal shows it whole: see `public_notices`."""

    place: str
    list_id: str
    item: str
    message: str
    # For the report of `check`. An error is what makes a word count otherwise than it is written.
    topic: str = "Reading"
    remedy: str = ""
    is_error: bool = False
    # What sites and manifests say in place of `message`. Like `remedy`, it quotes nothing that is not used.
    public: str = ""

    def declared_public(self) -> "Notice":
        """For a message that quotes nothing but what is published anyway."""
        return self._replace(public=self.message)

    def __str__(self) -> str:
        subject = ", ".join(filter(None, (self.list_id, self.item)))
        return ": ".join(filter(None, (self.place, subject, self.message)))


class Asked(NamedTuple):
    """An ID, code or name that the user gave, and the lists that it found."""

    query: str
    ids: tuple[str, ...]
    # By ID, why an option took one of them away again.
    removed: dict[str, str]
    is_group: bool = False


@dataclass(frozen=True)
class Wordlists:
    lists: list[Doculect]
    # A row a word, synonyms in their given order. Columns: `list` (index into `lists`),
    # `item` (key of `glosses`), `form` (ASJPcode, categorical), `loan` and `rank` (among synonyms, from 0).
    # Words given in IPA keep that spelling in `original` (categorical; blank for the others).
    words: pd.DataFrame
    provenance: Provenance
    notices: list[Notice] = field(default_factory=list)
    stated_settings: Overrides = field(default_factory=dict)
    glosses: dict[int, str] = field(default_factory=GLOSSES.copy)
    # Items past 100 are not Swadesh's. These are the Concepticon IDs of those that have one.
    concepticon: dict[int, str] = field(default_factory=dict)
    # By list ID and item.
    comments: dict[tuple[str, int], str] = field(default_factory=dict)
    # For each file whose format leaves it open: how it is spelt, and how we know.
    spellings: dict[str, str] = field(default_factory=dict)
    # The options that chose these lists from a larger set.
    chosen_by: Overrides = field(default_factory=dict)
    asked: tuple[Asked, ...] = ()
