"""A group's lexical similarity and cognate sets: their sections of its page, and their downloads."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np
from markupsafe import Markup, escape

from asjp_portal.distances import correspondences
from asjp_portal.distances.cognacy import Cognates, similarity_of
from asjp_portal.formats.cldf.writer import write_cognate_cldf
from asjp_portal.formats.cognate_nexus import write_cognate_nexus
from asjp_portal.formats.cognate_table import cognate_table, write_cognate_table
from asjp_portal.formats.survey_tables import percentages, write_similarity
from asjp_portal.site import urls
from asjp_portal.site.figures.divisions import COLOURS
from asjp_portal.site.rendering import Job, Section, Site
from asjp_portal.sounds.segments import pack
from asjp_portal.trees.family_trees import MIN_LISTS
from asjp_portal.wordlists.classification import Group

# Above these, the table of words gets pages of its own.
MAX_LISTS_INLINE, MAX_WORDS_INLINE = 60, 4000
LISTS_IN_COGNATE_PAGE = 200
MAX_LISTS_IN_SIMILARITY = 100
# No subgroup's address has an underscore.
COGNATES = "cognate_sets/"
SETS_FILE = "cognate-sets.json"
_FINDING = f"{urls.FINDINGS}trees/"


def jobs(site: Site) -> list[Job]:
    """What the browser needs for the correspondences of a pair, and the map of an item's sets."""
    rules = {
        "given": site.selection.settings.cognates == "given",
        "files": {site.urls.groups[top]: site.urls.groups[top] + SETS_FILE for top in site.cognates},
        "scores": correspondences.class_scores(),
        "gap": correspondences.GAP_SCORE,
        "same": correspondences.SAME_BONUS,
        "fewestRegular": correspondences.FEWEST_REGULAR,
    }
    write_rules = partial(site.write_json, f"{urls.DATA}cognates.json", rules)
    return [write_rules, *(partial(_write_sets, site, top) for top in site.cognates)]


def _write_sets(site: Site, family: Group) -> None:
    """For each list the item, set and word of those in a set with others. A character is a segment."""
    cognates = site.cognates[family]
    table, column = cognates.words.table, correspondences.column_of(cognates)
    kept = cognates.set_sizes > 1
    words, codes = pack(table[column][kept].tolist(), column)
    owners = cognates.lists[table["list"].to_numpy()[kept]].tolist()
    items = cognates.words.items[table["item"].to_numpy()[kept]].tolist()
    lists: dict[int, list[int | str]] = {index: [] for index in cognates.lists.tolist()}
    for index, *entry in zip(owners, items, cognates.sets[kept].tolist(), words, strict=True):
        lists[index] += entry
    used = set("".join(words))
    segments = {
        code: (segment, correspondences.class_of(segment, column))
        for segment, code in codes.items()
        if code in used
    }
    content = {"inIpa": column == "segments", "segments": segments, "lists": lists}
    site.write_json(site.urls.groups[family] + SETS_FILE, content)


def write_similarity_section(
    site: Site, group: Group, order: Sequence[int], colour_of: Mapping[int, int]
) -> Section:
    """`order` is the lists of the group's tree."""
    cognates = site.cognates.get(group.ancestry[0])
    if not cognates or not site.is_in_detail(group) or not 1 < len(order) <= MAX_LISTS_IN_SIMILARITY:
        return Section()
    lists, url = np.array(order), site.urls.groups[group]
    similarity = similarity_of(cognates).among(cognates.rows_of(lists))
    file = url + "similarity.csv"
    write_similarity(site.folder / file, percentages(similarity, site.selection.ids(lists)))
    shared = similarity.shared[np.tri(len(order), k=-1, dtype=bool)]
    counts = zip(similarity.cognate.tolist(), similarity.shared.tolist(), strict=True)
    cells = [_percent_cells(cognate[:row], shared[:row]) for row, (cognate, shared) in enumerate(counts)]
    html = site.render(
        "parts/similarity.html",
        url,
        rows=list(zip(order, cells, strict=True)),
        colour_of=colour_of,
        shared=(int(shared.min()), int(shared.max())),
        unjudged=int((cognates.sets == 0).sum()),
        is_partial=bool(cognates.words.table["cognate_set"].str.contains(" ").any()),
        file=file,
        finding_url=_FINDING,
    )
    return Section(Markup(html), (file,))


def _percent_cells(cognate: list[int], shared: list[int]) -> Markup:
    """A template would be too slow. A half is rounded up, as by hand."""
    percents = [
        (200 * part + whole) // (2 * whole) if whole else -1
        for part, whole in zip(cognate, shared, strict=True)
    ]
    return Markup("".join(f"<td style=--p:{each}>{each}" if each >= 0 else "<td>–" for each in percents))


def write_cognate_section(site: Site, group: Group, order: Sequence[int]) -> Section:
    cognates = site.cognates.get(group)
    if not cognates:
        return Section()
    url, family = site.urls.groups[group], site.analysis.family_trees.families.get(group)
    rows = _cognate_rows(cognates, family.trees["best"].tree.leaves.tolist() if family else order)
    pages = {
        url + COGNATES + f"{number}/" * (number > 1): rows[first : first + LISTS_IN_COGNATE_PAGE]
        for number, first in enumerate(range(0, len(rows), LISTS_IN_COGNATE_PAGE), 1)
    }
    inline = len(rows) <= MAX_LISTS_INLINE and len(cognates.sets) <= MAX_WORDS_INLINE
    shared: dict[str, Any] = {"group": group, "cognates": cognates, "pages": pages, "finding_url": _FINDING}
    if not inline:
        for address, part in pages.items():
            site.write_page("trees/cognate_page.html", address, rows=part, **shared)
    files = _write_files(site, group, cognates)
    html = site.render("trees/cognate_section.html", url, rows=rows, inline=inline, files=files, **shared)
    return Section(Markup(html), tuple(files.values()))


def _write_files(site: Site, group: Group, cognates: Cognates) -> dict[str, str]:
    selection, url, files = site.selection, site.urls.groups[group], {}
    judged = cognates.judged()
    if len(cognates.lists) >= MIN_LISTS and len(judged.sets):
        packed = ".gz" if len(cognates.lists) > urls.MAX_LISTS_IN_PLAIN_CSV else ""
        files = {"cldf": f"{url}cognates-cldf.zip", "nexus": f"{url}cognates.nex{packed}"}
        write_cognate_cldf(site.folder / files["cldf"], selection, *judged)
        is_given, labels = selection.settings.cognates == "given", site.labels.of(judged.lists)
        write_cognate_nexus(
            site.folder / files["nexus"], judged.words, judged.sets, labels, is_given=is_given
        )
    # With its list's facts on every word, it would add too much to a large site.
    if site.is_small:
        table = cognate_table(selection, np.array(group.members), [cognates])
        files |= {"sheet": f"{url}cognates.csv", "edictor": f"{url}cognates.tsv"}
        for kind in "sheet", "edictor":
            write_cognate_table(site.folder / files[kind], table)
    return files


def _cognate_rows(cognates: Cognates, order: Sequence[int]) -> list[tuple[int, Markup]]:
    """Each list with its cells. A template would be too slow."""
    table = cognates.words.table
    cells = [[""] * len(cognates.words.items) for _ in cognates.lists]
    columns = (table[name].tolist() for name in ("list", "item", "typed"))
    for row, item, typed, number, size in zip(
        *columns, cognates.sets.tolist(), cognates.set_sizes.tolist(), strict=True
    ):
        word = str(escape(typed))
        if size > 1:
            colour = f" class=c{number - 1}" if number <= COLOURS else ""
            word = f"<b{colour}>{word}<sub>{number}</sub></b>"
        elif not number:
            word += "<sub>?</sub>"
        cells[row][item] += f" {word}" if cells[row][item] else word
    rows = dict(zip(cognates.lists.tolist(), cells, strict=True))
    return [(index, Markup("".join(f"<td>{cell or '–'}" for cell in rows[index]))) for index in order]
