"""Choosing some of the lists. Beside a database, the user's own lists always stay."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from asjp_portal.runtime import progress
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.files import read_entries
from asjp_portal.settings import CLASSIFICATIONS, EXCLUSIONS, Settings
from asjp_portal.wordlists.classification import Group, classify, kind_of, name_key
from asjp_portal.wordlists.lookup import Lookup, suggestion
from asjp_portal.wordlists.model import Asked, Doculect, Wordlists
from asjp_portal.wordlists.omissions import as_lines, omissions
from asjp_portal.wordlists.representatives import best_of_languages
from asjp_portal.wordlists.selection import select

_IS: dict[str, Callable[[Doculect], bool]] = {
    "proto": lambda each: kind_of(each) == "proto-language",
    "extinct": lambda each: bool(each.extinct),
    "creole": lambda each: kind_of(each) in ("creole or pidgin", "mixed"),
    "artificial": lambda each: kind_of(each) == "constructed",
}


def choose(wordlists: Wordlists, settings: Settings) -> Wordlists:
    """What --only and --family name is added up; the other settings take away."""
    options = settings.stated("choice")
    if not any(options.values()):
        return wordlists
    lists = wordlists.lists
    named = _named(lists, settings.only, settings.only_from)
    groups = _in_groups(lists, settings.family, settings.classification)
    wanted = set(range(len(lists)))
    if settings.only or settings.only_from or settings.family:
        wanted = {index for found in (*named.values(), *groups.values()) for index in found}
    own = {index for index, each in enumerate(lists) if each.own}
    removed = _removed(wordlists, wanted - own, settings)
    asked = tuple(
        Asked(
            query,
            tuple(lists[index].id for index in found),
            {lists[index].id: removed[index] for index in found if index in removed},
            is_group=queries is groups,
        )
        for queries in (named, groups)
        for query, found in queries.items()
    )
    if not (kept := wanted - removed.keys()):
        raise UserError(
            f"{wordlists.provenance.title}: the options that choose lists leave none."
            + as_lines(omissions(asked, {}))
        )
    record = {name: Path(value).name if name == "only_from" else value for name, value in options.items()}
    return replace(subset(wordlists, sorted(kept | own)), chosen_by=record, asked=asked, chosen_from=lists)


def _removed(wordlists: Wordlists, among: set[int], settings: Settings) -> dict[int, str]:
    """The lists that --without and --one-per-language take away, each with the reason."""
    removed: dict[int, str] = {}
    for kind in _split(settings.without):
        if kind.lower() not in EXCLUSIONS:
            raise UserError(f"--without takes {', '.join(EXCLUSIONS)}, not {kind!r}.")
        for index in among:
            if _IS[kind.lower()](wordlists.lists[index]):
                removed.setdefault(index, f"--without {kind.lower()}")
    if settings.one_per_language:
        left, selection = among - removed.keys(), select(wordlists, settings)
        chosen = best_of_languages(selection, left)
        for index in left:
            if index != (best := chosen[selection.languages[index]]):
                removed[index] = f"--one-per-language took {wordlists.lists[best].id}"
    return removed


def subset(wordlists: Wordlists, kept: Sequence[int]) -> Wordlists:
    position = np.full(len(wordlists.lists), -1, np.int32)
    position[list(kept)] = np.arange(len(kept))
    words = wordlists.words.assign(list=position[wordlists.words["list"]])
    words = words[words["list"] >= 0].reset_index(drop=True)
    for name in "form", "typed", "ipa", "segments", "cognate_set":
        words[name] = words[name].cat.remove_unused_categories()
    lists = [wordlists.lists[index] for index in kept]
    ids = {"", *(each.id for each in lists)}
    notices = [notice for notice in wordlists.notices if notice.list_id in ids]
    return replace(wordlists, lists=lists, words=words, notices=notices)


def _split(values: Iterable[str]) -> list[str]:
    return [part.strip() for value in values for part in value.split(",") if part.strip()]


def _named(lists: list[Doculect], only: Sequence[str], file: str | None) -> dict[str, list[int]]:
    ids = {each.id for each in lists}
    queries = [("--only", part) for value in only for part in ([value] if value in ids else _split([value]))]
    queries += [(f"{file}, line {line}", entry) for line, entry in read_entries(Path(file))] if file else []
    if not queries:
        return {}
    lookup, found, misses = Lookup(lists), {}, []
    for place, query in queries:
        try:
            found[query] = lookup.all(query)
            if caveat := lookup.caveat(query):
                progress.say(f"{place}: {caveat}")
        except UserError as error:
            misses.append(f"{place}: {error}")
    if misses:
        raise UserError("\n".join(misses))
    return found


def _in_groups(lists: list[Doculect], names: Sequence[str], preferred: str) -> dict[str, list[int]]:
    """Each name is looked up in the run's classification, and failing that in the others."""
    keys = dict.fromkeys([preferred, *CLASSIFICATIONS]) if names else {}
    groups = {key: [group for top in classify(lists, key).top_groups for group in top.walk()] for key in keys}
    found: dict[str, list[int]] = {}
    for name in names:
        for key in keys:
            if group := _group_called(name, groups[key]):
                progress.say(f"--family {name}: {_path(group)} in {CLASSIFICATIONS[key]}")
                found[name] = list(group.members)
                break
        else:
            known = {name_key(group.label): group.label for key in keys for group in groups[key]}
            raise UserError(f"--family {name}: no classification has such a group.{suggestion(name, known)}")
    return found


def _group_called(name: str, groups: list[Group]) -> Group | None:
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
    if len(fitting) < 2:
        return next(iter(fitting), None)
    for group in fitting:
        if [name_key(each.label) for each in group.ancestry] == steps:
            return group
    paths = "; ".join(map(_path, fitting))
    raise UserError(f"--family {name}: several groups have that name. Give one of: {paths}")


def _path(group: Group) -> str:
    return " > ".join(each.label for each in group.ancestry)
