"""Each setting, once. The flags, the keys of mkdocs.yml and the keywords of the API derive from these."""

import difflib
import os
import shlex
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from numbers import Integral
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeVar

from asjp_portal.runtime.errors import UserError

T = TypeVar("T")

CLASSIFICATIONS = {"glottolog": "Glottolog", "wals": "WALS", "ethnologue": "Ethnologue"}
TRANSCRIPTIONS = {"asjp": "ASJPcode", "ipa": "IPA"}
# What words may be written in. Americanist is IPA with y for the glide.
NOTATIONS = TRANSCRIPTIONS | {"americanist": "Americanist"}
EXCLUSIONS = ("proto", "extinct", "creole", "artificial")

# What a setting decides: how lists are compared, how files are read, which lists are kept, or further data.
Scope = Literal["method", "reading", "choice", "source"]


class Declaration(NamedTuple):
    scope: Scope
    default: object
    help: str
    metavar: str | None
    choices: Collection[str]
    least: int
    # For a path, the words that are not one. None for other settings.
    keywords: tuple[str, ...] | None


def _setting(
    scope: Scope,
    default: T,
    help: str,
    metavar: str | None = None,
    *,
    choices: Collection[str] = (),
    least: int = 0,
    path_or: tuple[str, ...] | None = None,
) -> T:
    declaration = Declaration(scope, default, help, metavar, choices, least, path_or)
    return field(default=default, metadata={"declaration": declaration})


@dataclass(frozen=True, kw_only=True)
class Settings:
    """The defaults are those of the official programs."""

    synonyms: int = _setting("method", 2, "Words to keep for each item.", "N", least=1)
    min_items: int = _setting("method", 28, "Leave out lists with fewer items.", "N", least=1)
    loans: str = _setting("method", "drop", "What to do with marked loans.", choices=("drop", "keep"))
    extinction_cutoff: int = _setting(
        "method", 1700, "Leave out lists extinct by then, or long extinct; 0 keeps all.", "YEAR"
    )
    classification: str = _setting("method", "glottolog", "Whose families.", choices=CLASSIFICATIONS)
    # A selection's settings, and those of a file's header, hold the items' numbers.
    items: str | tuple[int, ...] = _setting(
        "method",
        "40",
        "The items to compare; a file has one a line.",
        "40|100|all|FILE",
        path_or=("40", "100", "all"),
    )
    transcription: str = _setting(
        "method", "asjp", "Compare words in ASJPcode, or as full IPA segments.", choices=TRANSCRIPTIONS
    )
    tone: str = _setting(
        "method", "drop", "Whether tones count; keep compares IPA segments.", choices=("drop", "keep")
    )
    # A selection's settings hold the one that is used.
    cognates: str | None = _setting(
        "method",
        None,
        "The data's own cognate sets, or ours. [given, if most words have one]",
        choices=("given", "detect"),
    )
    written_in: str | None = _setting(
        "reading", None, "What a table's words are, where they do not show it.", choices=NOTATIONS
    )
    roles: tuple[str, ...] = _setting(
        "reading", (), "What a sheet, column, row or list is; may be repeated.", "LABEL=ROLE"
    )
    only: tuple[str, ...] = _setting("choice", (), "Only the lists with these IDs or codes.", "ID,CODE,...")
    only_from: str | None = _setting(
        "choice", None, "As --only, from a file with an ID or code a line.", "FILE", path_or=()
    )
    family: tuple[str, ...] = _setting("choice", (), "Only this family or subgroup; may be repeated.", "NAME")
    without: tuple[str, ...] = _setting("choice", (), f"Leave out: {', '.join(EXCLUSIONS)}.", "KIND,...")
    one_per_language: bool = _setting("choice", False, "Only the best list of each language.")
    typology: str | None = _setting(
        "source", None, "WALS, or another CLDF StructureDataset.", "PATH|wals", path_or=("wals",)
    )
    glottolog: str | None = _setting(
        "source",
        None,
        "Glottolog's dialects, subgroups, current tree and names.",
        "5.1|PATH",
        path_or=("5.1",),
    )
    # The names of those that somebody set, which win over a file's header even where they equal the default.
    given: tuple[str, ...] = ()

    @classmethod
    def of(cls, values: Mapping[str, object], folder: Path | None = None) -> "Settings":
        """Checks what a user gave. None and empty lists count as not given. Paths start at `folder`."""
        require_known(values, DECLARATIONS)
        checked = {name: _checked(name, value, folder) for name, value in values.items() if value is not None}
        return cls().but(**{name: value for name, value in checked.items() if value != ()})

    def but(self, **values: Any) -> "Settings":
        given = tuple(name for name in DECLARATIONS if name in values or name in self.given)
        return replace(self, **values, given=given)

    def over(self, weaker: "Settings") -> "Settings":
        return weaker.but(**self.stated())

    def stated(self, *scopes: Scope) -> dict[str, Any]:
        """The given settings, of these scopes or of all."""
        names = (name for name in self.given if not scopes or DECLARATIONS[name].scope in scopes)
        return {name: getattr(self, name) for name in names}

    @property
    def method(self) -> dict[str, Any]:
        """All that decide how lists are compared, given or not."""
        return {name: getattr(self, name) for name, each in DECLARATIONS.items() if each.scope == "method"}

    @property
    def paths(self) -> list[Path]:
        return [Path(value) for name, value in self.stated().items() if _is_path(name, value)]

    @property
    def flags(self) -> str:
        """What a command needs for the same numbers from the same data, with a space before each option."""
        stated = self.stated("method", "reading") | ({"glottolog": self.glottolog} if self.glottolog else {})
        return "".join(
            f" {flag(name)} {shlex.quote(Path(value).name if _is_path(name, value) else str(value))}"
            for name, values in stated.items()
            for value in (values if name == "roles" else [values])
        )


DECLARATIONS: dict[str, Declaration] = {
    each.name: each.metadata["declaration"] for each in fields(Settings) if each.metadata
}


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def require_known(given: Iterable[object], known: Collection[str]) -> None:
    """A mistyped setting would silently give other numbers."""
    for name in sorted(set(given) - set(known), key=str):
        [nearest] = difflib.get_close_matches(str(name), known, 1, 0)
        raise UserError(f"there is no setting {name}. Did you mean {nearest}?")


def _is_path(name: str, value: object) -> bool:
    keywords = DECLARATIONS[name].keywords
    return keywords is not None and isinstance(value, str) and value.lower() not in keywords


def _checked(name: str, value: object, folder: Path | None) -> object:
    declared = DECLARATIONS[name]
    if declared.choices:
        if str(value).lower() in declared.choices:
            return str(value).lower()
        wanted = f"one of {', '.join(declared.choices)}"
    elif isinstance(declared.default, bool):
        if isinstance(value, bool):
            return value
        wanted = "true or false"
    elif isinstance(declared.default, int):
        if isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= declared.least:
            return int(value)
        wanted = f"a whole number, at least {declared.least}"
    elif isinstance(declared.default, tuple):
        if name == "roles" and isinstance(value, Mapping):
            value = [f"{label}={role}" for label, role in value.items()]
        names = tuple(value) if isinstance(value, Iterable) and not isinstance(value, str) else (value,)
        if all(isinstance(each, str) for each in names):
            return names
        wanted = "a name, or a list of names (in YAML, quote a code such as 'no')"
    else:
        if isinstance(value, str | int | float | os.PathLike):
            text = str(value)
            if not _is_path(name, text):
                return text.lower()
            return os.path.expanduser(text) if folder is None else str(folder / Path(text).expanduser())  # noqa: PTH111
        wanted = str(declared.metavar).replace("|", " or ")
    raise UserError(f"the setting {name} must be {wanted}, not {value!r}.")
