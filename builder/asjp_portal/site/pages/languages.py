"""The page of each list, and their index."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from html import escape
from itertools import groupby
from operator import itemgetter

import numpy as np

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.isolates import standings_of
from asjp_portal.site import urls
from asjp_portal.site.figures import maps
from asjp_portal.site.rendering import Job, Site
from asjp_portal.sounds.asjpcode import approximate_ipa
from asjp_portal.wordlists.classification import NO_FAMILY
from asjp_portal.wordlists.public_notices import public_notices
from asjp_portal.wordlists.selection import Selection

# For each item, its words as (ASJPcode, as typed or in approximate IPA, is a loan, is compared).
# The texts are escaped already: jinja2 would take seconds over the world's half a million.
SynonymsByItem = dict[int, list[tuple[str, str, bool, bool]]]
_PAGES_A_JOB = 100
# A list's widely spoken relatives are, of its family's most spoken languages, the first and the nearest few.
_MOST_SPOKEN, _FEWEST_SPEAKERS, _RELATIVES = 40, 1_000_000, 4


def jobs(site: Site) -> list[Job]:
    selection, analysis, findings = site.selection, site.analysis, site.findings
    notices, same_iso = defaultdict(list), defaultdict(list)
    for notice in public_notices(selection.wordlists):
        notices[notice.list_id].append(notice)
    for index, doculect in enumerate(selection.lists):
        same_iso[doculect.iso].append(index)
    words_of = _synonyms(selection)
    glosses = {item: escape(gloss, quote=False) for item, gloss in selection.wordlists.glosses.items()}
    in_ipa = set(selection.wordlists.words["list"][selection.wordlists.words["ipa"] != ""].tolist())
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
            is_in_ipa=index in in_ipa,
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

    def write_all(lists: list[int]) -> None:
        for index in lists:
            write(index)

    # Relatives share a job, since they share the views of their maps.
    ordered = sorted(range(len(selection.lists)), key=lambda index: selection.lists[index].glottolog)
    batches = (ordered[first : first + _PAGES_A_JOB] for first in range(0, len(ordered), _PAGES_A_JOB))
    return [partial(_write_index, site), *(partial(write_all, batch) for batch in batches)]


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
    columns = [table[name].to_numpy() for name in ("item", "form", "ipa", "typed", "loan", "counted")]
    bounds = np.searchsorted(table["list"], np.arange(len(selection.lists) + 1)).tolist()

    def of_list(index: int) -> SynonymsByItem:
        words: SynonymsByItem = {}
        rows = zip(*(each[bounds[index] : bounds[index + 1]].tolist() for each in columns), strict=True)
        for item, form, ipa, typed, loan, counted in rows:
            beside = (typed or ipa) if ipa else approximate_ipa(form)
            beside = "" if beside == form else escape(beside, quote=False)
            words.setdefault(item, []).append((escape(form, quote=False), beside, loan, counted))
        return words

    return of_list
