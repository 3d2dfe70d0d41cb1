"""Choosing some of the lists. Beside a database, the user's own lists always stay."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from builder import progress
from builder.errors import UserError
from builder.wordlists.classification import Group, classify, kind_of, name_key
from builder.wordlists.lookup import Lookup, suggestion
from builder.wordlists.model import Asked, Doculect, Wordlists
from builder.wordlists.omissions import as_lines, omissions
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
    named = _named(lists, options.get("only", ()), options.get("only_from"))
    groups = _in_groups(lists, options.get("family", ()), settings.get("classification"))
    wanted = set(range(len(lists)))
    if any(map(options.get, ("only", "only_from", "family"))):
        wanted = {index for found in (*named.values(), *groups.values()) for index in found}
    own = {index for index, each in enumerate(lists) if each.own}
    removed = _removed(wordlists, wanted - own, options, settings)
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
    return replace(subset(wordlists, sorted(kept | own)), chosen_by=record, asked=asked)


def _removed(
    wordlists: Wordlists, among: set[int], options: Overrides, settings: Overrides
) -> dict[int, str]:
    """The lists that --without and --one-per-language take away, each with the reason."""
    removed: dict[int, str] = {}
    for kind in _split(options.get("without", ())):
        if kind.lower() not in EXCLUSIONS:
            raise UserError(f"--without takes {', '.join(EXCLUSIONS)}, not {kind!r}.")
        for index in among:
            if _IS[kind.lower()](wordlists.lists[index]):
                removed.setdefault(index, f"--without {kind.lower()}")
    if options.get("one_per_language"):
        for index, best in _best_of_language(wordlists, among - removed.keys(), settings).items():
            if index != best:
                removed[index] = f"--one-per-language took {wordlists.lists[best].id}"
    return removed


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


def _in_groups(lists: list[Doculect], names: Sequence[str], preferred: str | None) -> dict[str, list[int]]:
    """Each name is looked up in the run's classification, and failing that in the others."""
    keys = dict.fromkeys([preferred or Settings.classification, *CLASSIFICATIONS]) if names else {}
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


def _best_of_language(wordlists: Wordlists, among: set[int], settings: Overrides) -> dict[int, int]:
    """A language is an ISO code, or failing that a Glottocode. A list with neither stands alone."""
    selection = select_even_none(wordlists, settings)
    best: dict[str | int, int] = {}
    lists = wordlists.lists
    return {
        index: best.setdefault(lists[index].iso or lists[index].glottocode or index, index)
        for index in sorted(among, key=lambda index: preference(selection, index))
    }
