"""The page of each list, and their index."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np

from asjp_portal.runtime import progress
from asjp_portal.settings import CLASSIFICATIONS
from asjp_portal.site import urls
from asjp_portal.site.figures import maps
from asjp_portal.site.rendering import Site
from asjp_portal.wordlists.classification import NO_FAMILY
from asjp_portal.wordlists.public_notices import public_notices

# For each item, its words as (ASJPcode, IPA if given, is a loan, is compared).
SynonymsByItem = dict[int, list[tuple[str, str, bool, bool]]]


def write_languages(site: Site, folder: Path) -> None:
    analysis = site.analysis
    wordlists, items = analysis.selection.wordlists, analysis.selection.items
    notices, same_iso = defaultdict(list), defaultdict(list)
    for notice in public_notices(wordlists):
        notices[notice.list_id].append(notice)
    for index, doculect in enumerate(analysis.selection.lists):
        same_iso[doculect.iso].append(index)

    pages = progress.track(
        enumerate(_words_by_list(site)), "Writing language pages", len(analysis.selection.lists)
    )
    for index, words in pages:
        doculect, neighbours = analysis.selection.lists[index], analysis.neighbours[index]
        site.write_page(
            folder,
            "language.html",
            site.urls.languages[index],
            index=index,
            doculect=doculect,
            family=analysis.selection.classification.family_of(index),
            lineages=[
                (CLASSIFICATIONS[key], classification.ancestry[index])
                for key, classification in analysis.selection.classifications.items()
                if classification.ancestry[index][0].label != NO_FAMILY
            ],
            words=[(wordlists.glosses[item], words.get(item, [])) for item in items],
            further_words=[(wordlists.glosses[item], words[item]) for item in sorted(words.keys() - items)],
            neighbours=neighbours,
            ranks={each.list: rank for rank, each in enumerate(neighbours, 1)},
            map=maps.neighbour_map(analysis.places, [index, *(each.list for each in neighbours)]),
            same_iso=[other for other in same_iso[doculect.iso] if other != index] if doculect.iso else [],
            notices=notices[doculect.id],
        )

    def initial(index: int) -> str:
        letter = urls.slug(site.names[index])[:1].upper()
        return letter if letter.isalpha() else "Other"

    ordered = sorted(
        range(len(site.names)), key=lambda index: (len(initial(index)), urls.slug(site.names[index]))
    )
    letters = [(letter, list(indices)) for letter, indices in groupby(ordered, initial)]
    site.write_page(folder, "languages.html", urls.LANGUAGES, letters=letters)


def _words_by_list(site: Site) -> Iterator[SynonymsByItem]:
    selection = site.analysis.selection
    table = selection.wordlists.words.assign(counted=selection.counted)
    table = table.sort_values("list", kind="stable")
    columns = [table[name].tolist() for name in ("item", "form", "ipa", "loan", "counted")]
    bounds = np.searchsorted(table["list"], np.arange(len(site.names) + 1)).tolist()
    for start, stop in pairwise(bounds):
        words: SynonymsByItem = {}
        for item, *word in zip(*(column[start:stop] for column in columns), strict=True):
            words.setdefault(item, []).append(tuple(word))
        yield words
