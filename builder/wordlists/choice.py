"""Choosing some of the lists. Beside a database, the user's own lists always stay."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from builder import progress
from builder.errors import UserError
from builder.wordlists.classification import Group, classify, kind_of, name_key
from builder.wordlists.lookup import Lookup, suggestion
from builder.wordlists.model import Doculect, Wordlists
from builder.wordlists.representatives import preference
from builder.wordlists.selection import select_even_none
from builder.wordlists.settings import CLASSIFICATIONS, EXCLUSIONS, Overrides, Settings
from builder.wordlists.text import read_entries

OPTIONS = ("only", "only_from", "family", "without", "one_per_language")
_IS: dict[str, Callable[[Doculect], bool]] = {
    "proto": lambda each: kind_of(each) == "proto-language",
    "extinct": lambda each: bool(each.extinct),
    "creole": lambda each: kind_of(each) in ("creole or pidgin", "mixed"),
    "artificial": lambda each: kind_of(each) == "constructed",
}


def choose(wordlists: Wordlists, options: Overrides, settings: Overrides) -> Wordlists:
    """`options` has keys of `OPTIONS`. What --only and --family name is added up; the others take away."""
    if not any(options.values()):
        return wordlists
    lists = wordlists.lists
    kept = set(range(len(lists)))
    if any(map(options.get, ("only", "only_from", "family"))):
        kept = _named(lists, options.get("only", ()), options.get("only_from"))
        kept |= _in_groups(lists, options.get("family", ()), settings.get("classification"))
    for kind in _split(options.get("without", ())):
        if kind.lower() not in EXCLUSIONS:
            raise UserError(f"--without takes {', '.join(EXCLUSIONS)}, not {kind!r}.")
        kept = {index for index in kept if not _IS[kind.lower()](lists[index])}
    own = {index for index, each in enumerate(lists) if each.own}
    if options.get("one_per_language"):
        kept = _one_per_language(wordlists, kept - own, settings)
    if not kept:
        raise UserError(f"{wordlists.provenance.title}: the options that choose lists leave none.")
    record = {name: Path(value).name if name == "only_from" else value for name, value in options.items()}
    return replace(subset(wordlists, sorted(kept | own)), chosen_by=record)


def subset(wordlists: Wordlists, kept: Sequence[int]) -> Wordlists:
    position = np.full(len(wordlists.lists), -1, np.int32)
    position[list(kept)] = np.arange(len(kept))
    words = wordlists.words.assign(list=position[wordlists.words["list"]])
    words = words[words["list"] >= 0].reset_index(drop=True)
    words["form"] = words["form"].cat.remove_unused_categories()
    lists = [wordlists.lists[index] for index in kept]
    ids = {"", *(each.id for each in lists)}
    notices = [notice for notice in wordlists.notices if notice.list_id in ids]
    return replace(wordlists, lists=lists, words=words, notices=notices)


def _split(values: Iterable[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",") if part.strip()]


def _named(lists: list[Doculect], only: Sequence[str], file: str | None) -> set[int]:
    ids = {each.id for each in lists}
    queries = [("--only", part) for value in only for part in ([value] if value in ids else _split([value]))]
    queries += [(f"{file}, line {line}", entry) for line, entry in read_entries(Path(file))] if file else []
    if not queries:
        return set()
    lookup, found, misses = Lookup(lists), set(), []
    for place, query in queries:
        try:
            found.update(hits := lookup.all(query))
            if lookup.is_wals_code(query):
                progress.say(f"{place}: took {query} for the WALS code of {lists[hits[0]].id}")
        except UserError as error:
            misses.append(f"{place}: {error}")
    if misses:
        raise UserError("\n".join(misses))
    return found


def _in_groups(lists: list[Doculect], names: Sequence[str], preferred: str | None) -> set[int]:
    """Each name is looked up in the run's classification, and failing that in the others."""
    keys = dict.fromkeys([preferred or Settings.classification, *CLASSIFICATIONS]) if names else {}
    groups = {key: [group for top in classify(lists, key).top_groups for group in top.walk()] for key in keys}
    found: set[int] = set()
    for name in names:
        for key in keys:
            if fitting := _groups_called(name, groups[key], key):
                paths = " and ".join(map(_path, fitting))
                progress.say(f"--family {name}: {paths} in {CLASSIFICATIONS[key]}")
                found.update(*(group.members for group in fitting))
                break
        else:
            known = {name_key(group.label): group.label for key in keys for group in groups[key]}
            raise UserError(f"--family {name}: no classification has such a group.{suggestion(name, known)}")
    return found


def _groups_called(name: str, groups: list[Group], key: str) -> list[Group]:
    """One group, or several that are the same one in different editions of Glottolog."""
    *above, last = steps = list(map(name_key, name.split(">")))
    fitting = [
        group
        for group in groups
        if last in (name_key(group.label), name_key(group.name))
        and set(above) <= {name_key(each.label) for each in group.ancestry[:-1]}
    ]
    fitting = [group for group in fitting if not set(group.ancestry[:-1]) & set(fitting)]
    fitting = [group for group in fitting if not group.parent] or fitting
    fitting = [group for group in fitting if group.is_genealogical] or fitting
    fitting.sort(key=lambda group: -len(group.members))
    if len(fitting) < 2 or (key == "glottolog" and all(_strays(each, fitting[0]) for each in fitting[1:])):
        return fitting
    if exact := [group for group in fitting if [name_key(each.label) for each in group.ancestry] == steps]:
        return exact
    paths = "; ".join(map(_path, fitting))
    raise UserError(f"--family {name}: several groups have that name. Give one of: {paths}")


def _strays(group: Group, namesake: Group) -> bool:
    """A few of ASJP's lists keep an older path: four Germanic ones lack Classical Indo-European."""
    return group.ancestry[0] is namesake.ancestry[0] and 10 * len(group.members) < len(namesake.members)


def _path(group: Group) -> str:
    return " > ".join(each.label for each in group.ancestry)


def _one_per_language(wordlists: Wordlists, among: set[int], settings: Overrides) -> set[int]:
    """A language is an ISO code, or failing that a Glottocode. A list with neither stands alone."""
    selection = select_even_none(wordlists, settings)
    best: dict[str | int, int] = {}
    for index in sorted(among, key=lambda index: preference(selection, index)):
        best.setdefault(wordlists.lists[index].iso or wordlists.lists[index].glottocode or index, index)
    return set(best.values())
