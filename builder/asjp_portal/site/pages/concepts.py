"""The page of each item, with its words around the world, and their index."""

from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

import pandas as pd

from asjp_portal.runtime import progress
from asjp_portal.site import urls
from asjp_portal.site.pages.browser_data import write_json
from asjp_portal.site.rendering import Site
from asjp_portal.sounds.asjpcode import LOAN_MARK

_WIDESPREAD_FORMS = 10


def write_concepts(site: Site, folder: Path) -> None:
    words_of = dict(iter(site.analysis.selection.wordlists.words.groupby("item")))
    rows = [
        _write_concept(site, folder, item, words_of[item])
        for item in progress.track(site.urls.concepts, "Writing concept pages", len(site.urls.concepts))
    ]
    site.write_page(folder, "concepts.html", urls.CONCEPTS, rows=rows)


def _write_concept(site: Site, folder: Path, item: int, words: pd.DataFrame) -> dict[str, Any]:
    family_numbers = site.analysis.selection.family_numbers.tolist()
    cells: dict[int, list[str]] = defaultdict(list)
    families: dict[str, set[int]] = defaultdict(set)
    lists: Counter[str] = Counter()
    for index, form, loan in zip(
        *(words[name].tolist() for name in ("list", site.analysis.selection.compared, "loan")), strict=True
    ):
        cells[index].append(LOAN_MARK * loan + form)
        lists[form] += 1
        if family_numbers[index] >= 0:
            families[form].add(family_numbers[index])
    url = site.urls.concepts[item]
    write_json(folder / url / "words.json", {index: ",".join(forms) for index, forms in cells.items()})
    widespread = sorted(lists, key=lambda form: (-len(families.get(form, ())), -lists[form], form))
    row = {
        "item": item,
        "gloss": site.analysis.selection.wordlists.glosses[item],
        "attested": len(cells),
        "loans": int(words["loan"].sum()),
        "widespread": [(form, len(families[form]), lists[form]) for form in widespread[:_WIDESPREAD_FORMS]],
    }
    site.write_page(folder, "concept.html", url, **row)
    return row
