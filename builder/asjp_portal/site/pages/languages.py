"""The page of each list, and their index."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import groupby
from operator import itemgetter

import numpy as np

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.isolates import standings_of
from asjp_portal.site import urls
from asjp_portal.site.figures import maps
from asjp_portal.site.rendering import Job, Site
from asjp_portal.wordlists.classification import NO_FAMILY
from asjp_portal.wordlists.public_notices import public_notices
from asjp_portal.wordlists.selection import Selection

# For each item, its words as (ASJPcode, IPA if given, is a loan, is compared).
SynonymsByItem = dict[int, list[tuple[str, str, bool, bool]]]
# A list's widely spoken relatives are, of its family's most spoken languages, the first and the nearest few.
_MOST_SPOKEN, _FEWEST_SPEAKERS, _RELATIVES = 40, 1_000_000, 4


def jobs(site: Site) -> list[Job]:
    selection, analysis, findings = site.selection, site.analysis, site.findings
    notices, same_iso = defaultdict(list), defaultdict(list)
    for notice in public_notices(selection.wordlists):
        notices[notice.list_id].append(notice)
    for index, doculect in enumerate(selection.lists):
        same_iso[doculect.iso].append(index)
    words_of, glosses = _synonyms(selection), selection.wordlists.glosses
    loans = findings.loans.by_list if findings.loans else {}
    standings, widely_spoken = standings_of(selection), _widely_spoken(analysis)

    def write(index: int) -> None:
        doculect, nearest, words = selection.lists[index], analysis.nearest_languages[index], words_of(index)
        shown = {each.list for each in nearest}
        site.write_page(
            "language.html",
            site.urls.languages[index],
            index=index,
            doculect=doculect,
            family=selection.classification.family_of(index),
            lineages=[
                (classification.name, classification.ancestry[index])
                for classification in selection.classifications.values()
                if classification.ancestry[index][0].label != NO_FAMILY
            ],
            words=[(glosses[item], words.get(item, [])) for item in selection.items],
            further_words=[(glosses[item], words[item]) for item in sorted(words.keys() - selection.items)],
            neighbours=analysis.neighbours[index],
            nearest_languages=nearest,
            further_neighbours=[each for each in analysis.neighbours[index] if each.list not in shown],
            widely_spoken=widely_spoken(index),
            verdict=findings.verdicts.get(index),
            standing=standings[index],
            special_neighbours=analysis.special_neighbours[index],
            outside_family=analysis.nearest_outside_family[index],
            by_grammar=findings.combined_neighbours.get(index),
            typology=findings.structures and findings.structures.provenance,
            loans=loans.get(index),
            delta=analysis.delta[index],
            ranks={each.list: rank for rank, each in enumerate(nearest, 1)},
            map=maps.neighbour_map(analysis.places, [index, *(each.list for each in nearest)]),
            same_iso=[other for other in same_iso[doculect.iso] if other != index] if doculect.iso else [],
            notices=notices[doculect.id],
        )

    return [partial(_write_index, site), *(partial(write, index) for index in range(len(selection.lists)))]


def _widely_spoken(analysis: Analysis) -> Callable[[int], list[tuple[int, float]]]:
    """For a list, those relatives with their LDND, the nearest first."""
    selection, by_family = analysis.selection, defaultdict(list)
    speakers = {index: selection.lists[index].speakers or 0 for index in analysis.natural_languages.tolist()}
    for index in sorted(speakers, key=lambda index: -speakers[index]):
        if speakers[index] >= _FEWEST_SPEAKERS and selection.family_numbers[index] >= 0:
            by_family[selection.family_numbers[index]].append(index)

    def of_list(index: int) -> list[tuple[int, float]]:
        others = by_family[selection.family_numbers[index]][:_MOST_SPOKEN]
        relatives = [
            (other, ldnd)
            for other, ldnd in zip(others, analysis.ldnd[index, others].tolist(), strict=True)
            if ldnd >= 0 and selection.languages[other] != selection.languages[index]
        ]
        ranked = sorted(relatives, key=itemgetter(1))
        return ranked[:_RELATIVES] + [each for each in ranked[_RELATIVES:] if each in relatives[:_RELATIVES]]

    return of_list


def _write_index(site: Site) -> None:
    def initial(index: int) -> str:
        letter = urls.slug(site.names[index])[:1].upper()
        return letter if letter.isalpha() else "Other"

    ordered = sorted(
        range(len(site.names)), key=lambda index: (len(initial(index)), urls.slug(site.names[index]))
    )
    letters = [(letter, list(indices)) for letter, indices in groupby(ordered, initial)]
    site.write_page("languages.html", urls.LANGUAGES, letters=letters)


def _synonyms(selection: Selection) -> Callable[[int], SynonymsByItem]:
    table = selection.wordlists.words.assign(counted=selection.counted).sort_values("list", kind="stable")
    columns = [table[name].tolist() for name in ("item", "form", "ipa", "loan", "counted")]
    bounds = np.searchsorted(table["list"], np.arange(len(selection.lists) + 1)).tolist()

    def of_list(index: int) -> SynonymsByItem:
        words: SynonymsByItem = {}
        for item, *word in zip(*(each[bounds[index] : bounds[index + 1]] for each in columns), strict=True):
            words.setdefault(item, []).append(tuple(word))
        return words

    return of_list
