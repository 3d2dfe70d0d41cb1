"""The page of each item, with its words around the world, and their index."""

from collections import Counter, defaultdict
from functools import partial
from typing import Any

import pandas as pd

from asjp_portal.site import urls
from asjp_portal.site.pages.concept_sets import sets_by_item
from asjp_portal.site.rendering import Job, Site
from asjp_portal.sounds.asjpcode import LOAN_MARK

_WIDESPREAD_FORMS = 10


def jobs(site: Site) -> list[Job]:
    words_of = dict(iter(site.selection.wordlists.words.groupby("item")))
    stability = site.findings.item_stability
    sets = sets_by_item(site)
    rows = [_summary(site, item, words_of[item]) for item in site.urls.concepts]

    def write(row: dict[str, Any]) -> None:
        item, url = row["item"], site.urls.concepts[row["item"]]
        site.write_json(f"{url}words.json", _cells(site, words_of[item]))
        shown = {"sets": sets.get(item), "has_sets": bool(site.cognates) and item in site.selection.items}
        site.write_page(
            "concept.html", url, stability=stability.get(item), ranked=len(stability), **shown, **row
        )

    index = partial(site.write_page, "concepts.html", urls.CONCEPTS, rows=rows)
    return [index, *(partial(write, row) for row in rows)]


def _cells(site: Site, words: pd.DataFrame) -> dict[int, str]:
    cells: dict[int, list[str]] = defaultdict(list)
    columns = (words[name].tolist() for name in ("list", site.selection.compared, "loan"))
    for index, form, loan in zip(*columns, strict=True):
        cells[index].append(LOAN_MARK + form if loan else form)
    return {index: ",".join(forms) for index, forms in cells.items()}


def _summary(site: Site, item: int, words: pd.DataFrame) -> dict[str, Any]:
    forms, owners = words[site.selection.compared].tolist(), words["list"].to_numpy()
    lists = Counter(forms)
    in_family = set(zip(forms, site.selection.family_numbers[owners].tolist(), strict=True))
    families = Counter(form for form, family in in_family if family >= 0)
    widespread = sorted(lists, key=lambda form: (-families[form], -lists[form], form))
    return {
        "item": item,
        "gloss": site.selection.wordlists.glosses[item],
        "attested": len(set(owners.tolist())),
        "loans": int(words["loan"].sum()),
        "widespread": [(form, families[form], lists[form]) for form in widespread[:_WIDESPREAD_FORMS]],
    }
