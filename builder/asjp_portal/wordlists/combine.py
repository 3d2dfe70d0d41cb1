"""Several sources as one: the user's lists beside those of a database."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from asjp_portal.runtime import limits
from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.wordlists.classification import kind_of, name_key
from asjp_portal.wordlists.concepts import Numbering
from asjp_portal.wordlists.items import GLOSSES
from asjp_portal.wordlists.model import Doculect, Notice, Provenance, Wordlists
from asjp_portal.wordlists.words import SCHEMA


def combine(sources: Sequence[Wordlists]) -> Wordlists:
    """The database is a release of ASJP if there is one, or else the last source. The rest are the user's."""
    if len(sources) == 1:
        return sources[0]
    database = max(
        reversed(sources),
        key=lambda source: (ends_in_release(source), source.provenance.release.startswith("asjp-v")),
    )
    donors = _by_code(database.lists)
    taken = {each.id: database.provenance.title for each in database.lists}
    marked = [_as_own(source, taken, donors, database) for source in sources if source is not database]
    return concatenate([*marked, database])


def published_beside_own(wordlists: Wordlists) -> set[str]:
    """The IDs of the lists of a published release of ASJP, if it was combined with the user's lists."""
    if ends_in_release(wordlists) and any(each.own for each in wordlists.lists):
        return {each.id for each in wordlists.lists if not each.own}
    return set()


def ends_in_release(wordlists: Wordlists) -> bool:
    """By the title, which a release states itself: anyone can call a file asjp-v20.csv."""
    return bool(re.search(r"The ASJP Database, version [\d.]+$", wordlists.provenance.title))


def concatenate(sources: Sequence[Wordlists]) -> Wordlists:
    """IDs are taken as they are. The last source's stated settings hold."""
    lists: list[Doculect] = []
    comments: dict[tuple[str, int], str] = {}
    numbering, tables = Numbering(), []
    with_sets = [source for source in sources if (source.words["cognate_set"] != "").any()]
    shares_labels = len({source.provenance for source in with_sets}) > 1
    for number, source in enumerate(sources, 1):
        if shares_labels:
            source = replace(source, words=_with_sets_apart(source.words, number))
        items = np.arange(len(source.glosses) + 1, dtype=np.int32)
        for item in sorted(source.glosses.keys() - GLOSSES.keys()):
            items[item] = numbering.further_item(source.glosses[item], source.concepticon.get(item, ""))
        tables.append(
            source.words.assign(list=source.words["list"] + len(lists), item=items[source.words["item"]])
        )
        lists += source.lists
        renumbered = dict(enumerate(items.tolist()))
        comments |= {(key, renumbered.get(item, item)): text for (key, item), text in source.comments.items()}
    provenance = _provenance([source.provenance for source in sources])
    limits.require_at_most(len(lists), "lists", provenance.title)
    limits.require_at_most(len(numbering.glosses), "items", provenance.title)
    texts = [name for name, kind in SCHEMA.items() if kind == "category"]
    words = pd.concat([table.drop(columns=texts) for table in tables], ignore_index=True)
    for name in texts:
        words[name] = union_categoricals([_of_objects(table[name]) for table in tables])
    return Wordlists(
        lists,
        words[list(SCHEMA)],
        provenance,
        [notice for source in sources for notice in source.notices],
        sources[-1].stated_settings,
        numbering.glosses,
        numbering.concepticon,
        comments,
        {file: spelling for source in sources for file, spelling in source.spellings.items()},
        list(dict.fromkeys(part for source in sources for part in source.parts)),
        [gloss for source in sources for gloss in source.unmatched],
        sources[-1].chosen_by,
        sources[-1].asked,
        sources[-1].chosen_from,
    )


def _with_sets_apart(words: pd.DataFrame, source: int) -> pd.DataFrame:
    """One source's cognate set 1 is not another's."""
    sets = words["cognate_set"].cat.rename_categories(
        lambda labels: " ".join(f"{source}:{label}" for label in labels.split())
    )
    return words.assign(cognate_set=sets)


def _of_objects(column: "pd.Series[Any]") -> Any:
    """Categories can be joined only if they are of one type."""
    return pd.Categorical.from_codes(column.cat.codes, column.cat.categories.astype(object))


def _provenance(parts: list[Provenance]) -> Provenance:
    def credited(field: str) -> str:
        return "; ".join(f"{part.title}: {getattr(part, field)}" for part in parts if getattr(part, field))

    return Provenance(
        "+".join(part.release for part in parts),
        " and ".join(part.title for part in parts),
        credited("citation"),
        credited("licence"),
        any(part.model_transcribed for part in parts),
    )


def _as_own(
    source: Wordlists, taken: dict[str, str], donors: dict[str, list[Doculect]], database: Wordlists
) -> Wordlists:
    title, lists, notices, renamed = source.provenance.title, [], [], {}
    own_ids = {each.id for each in source.lists}
    for each in source.lists:
        new_id = each.id
        while new_id in taken or (new_id != each.id and new_id in own_ids):
            new_id += f"_{source.provenance.release}"
        if new_id != each.id:
            renamed[each.id] = new_id
            message = f"the ID {each.id} is also in {taken[each.id]}, so this list is called {new_id}"
            notices.append(
                Notice(
                    each.origin, new_id, "", message, "Duplicates", "Give it an ID of its own."
                ).declared_public()
            )
        taken[new_id] = title
        relatives = (
            donors.get(each.glottocode) or donors.get(each.iso) or donors.get(f"wals {each.wals_code}", [])
        )
        lists.append(_inheriting(replace(each, id=new_id, own=True), relatives))
    if source.stated_settings.given and source.stated_settings != database.stated_settings:
        message = f"its header's settings do not apply beside {database.provenance.title}"
        notices.append(Notice(title, "", "", message, remedy="Give them as options.").declared_public())
    notices += [each._replace(list_id=renamed.get(each.list_id, each.list_id)) for each in source.notices]
    comments = {(renamed.get(key, key), item): text for (key, item), text in source.comments.items()}
    return replace(source, lists=lists, notices=notices, comments=comments)


def _by_code(lists: list[Doculect]) -> dict[str, list[Doculect]]:
    found = defaultdict(list)
    for each in lists:
        for code in filter(None, (each.glottocode, each.iso, each.wals_code and f"wals {each.wals_code}")):
            found[code].append(each)
    return found


def _inheriting(doculect: Doculect, same_code: list[Doculect]) -> Doculect:
    """Fill the gaps from the most typical list of the same language. What the user gave stays."""
    if not same_code:
        return doculect
    lineages, places = (
        Counter(each.glottolog for each in same_code),
        Counter(each.place for each in same_code),
    )
    donor = min(
        same_code,
        key=lambda each: (
            bool(kind_of(each)),
            -lineages[each.glottolog],
            not each.place,
            -places[each.place],
            len(each.id),
        ),
    )
    changes: dict[str, Any] = {}
    for key in CLASSIFICATIONS:
        given, fuller = doculect.lineage(key), donor.lineage(key)
        if len(given) < len(fuller) and list(map(name_key, given)) == list(
            map(name_key, fuller[: len(given)])
        ):
            changes[key] = fuller
    inherited = ["classification"] * bool(changes)
    if "glottolog" in changes:
        changes["has_own_path"] = donor.has_own_path
    if donor.place and not doculect.place:
        changes |= {"place": donor.place, "macroarea": doculect.macroarea or donor.macroarea}
        inherited.append("place")
    return replace(
        doculect, **changes, inherited=tuple(inherited), inherited_from=donor.id if inherited else ""
    )
