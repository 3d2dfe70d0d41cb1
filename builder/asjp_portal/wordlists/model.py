"""What every reader is told, and what it produces."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import pandas as pd

from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings
from asjp_portal.wordlists.items import GLOSSES, SWADESH_SETS
from asjp_portal.wordlists.stated_roles import StatedRoles

# A place in a classification, from the family down, spelt as in the data.
Lineage = tuple[str, ...]
Extinction = Literal["", "recent", "long"]
Role = Literal["words", "glosses", "metadata", "passed over"]


@dataclass(frozen=True)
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
    # The data's own groups below the family, from the top down. They are not Glottolog's.
    subgroups: Lineage = ()
    # Whether `glottolog` holds a table's own family and subgroups, which stand in for Glottolog's path.
    has_own_path: bool = False
    sources: tuple[str, ...] = ()
    transcribers: str = ""
    # What ASJP writes in place of a missing ISO code, such as al0.
    stand_in_code: str = ""
    # Where several sources are combined: whether this list is the user's, and what it took from which list.
    own: bool = False
    inherited: tuple[str, ...] = ()
    inherited_from: str = ""
    # Where the format leaves it open: what its words are written in, and how we know.
    written_in: str = field(default="", compare=False)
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


class Part(NamedTuple):
    """A sheet, column or row of the input, and what the reader took it for."""

    place: str
    # Its heading or name, as typed.
    label: str
    role: Role
    # In our own words, which quote nothing from the file.
    detail: str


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
    # Always with the columns of `words.SCHEMA`.
    words: pd.DataFrame
    provenance: Provenance
    notices: list[Notice] = field(default_factory=list)
    stated_settings: Settings = field(default_factory=Settings)
    glosses: dict[int, str] = field(default_factory=GLOSSES.copy)
    # Items past 100 are not Swadesh's. These are the Concepticon IDs of those that have one.
    concepticon: dict[int, str] = field(default_factory=dict)
    # By list ID and item.
    comments: dict[tuple[str, int], str] = field(default_factory=dict)
    # For each file whose format leaves it open: how it is spelt, and how we know.
    spellings: dict[str, str] = field(default_factory=dict)
    parts: list[Part] = field(default_factory=list)
    # The glosses that match none of Swadesh's items, each with its language.
    unmatched: list[tuple[str, str]] = field(default_factory=list)
    # The options that chose these lists from a larger set.
    chosen_by: dict[str, object] = field(default_factory=dict)
    asked: tuple[Asked, ...] = ()
    # That larger set, in which names are looked up so that none falls through to a namesake.
    chosen_from: list[Doculect] = field(default_factory=list)

    def with_items(self, items: Collection[int]) -> "Wordlists":
        return replace(self, words=self.words[self.words["item"].isin(list(items))])


@dataclass(frozen=True)
class Reading:
    # Sources and speakers, which take time and change no distance.
    with_background: bool = False
    # Also the concepts that are not among Swadesh's 100.
    all_items: bool = False
    # Whether two concepts that fit one Swadesh item equally well stay two items, as a survey counts them.
    concepts_apart: bool = False
    # One of `NOTATIONS`, for files whose format does not say.
    written_in: str | None = None
    roles: StatedRoles = field(default_factory=StatedRoles)
    # Where errors are collected, so that one pass finds them all. Without it the first one stops the run.
    errors: list[Notice] | None = None

    @classmethod
    def of(cls, settings: Settings, **more: Any) -> "Reading":
        all_items, roles = settings.items not in SWADESH_SETS, StatedRoles(settings.roles)
        return cls(
            all_items=all_items,
            concepts_apart=settings.items == "all",
            written_in=settings.written_in,
            roles=roles,
            **more,
        )

    def fail(self, message: str, topic: str = "Reading") -> None:
        if self.errors is None:
            raise UserError(message)
        self.errors.append(Notice("", "", "", message, topic, is_error=True))

    @contextmanager
    def going_on(self, topic: str = "Reading") -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.fail(str(error), topic)


STRICT = Reading()
