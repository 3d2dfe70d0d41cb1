"""The files of the downloads page."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from asjp_portal.formats import csv_tables, matrices
from asjp_portal.formats.country_tables import write_countries
from asjp_portal.formats.newick import newick
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.site.rendering import Job, Site
from asjp_portal.wordlists.representatives import by_iso_code


def world_files(site: Site) -> dict[str, str]:
    """The address of each kind of file."""
    used = site.selection.used
    codes = len(by_iso_code(site.selection))
    has_countries = bool(site.countries.regions)
    names = {
        "world": "world-ldnd.bin.gz",
        "world_ids": "world-ldnd.ids.txt",
        "world_csv": len(used) <= urls.MAX_LISTS_IN_PLAIN_CSV and "world-ldnd.csv",
        "iso": codes > 0 and urls.matrix_file("iso-ldnd", codes),
        "countries": has_countries and "countries.csv",
        "countries_stata": has_countries and "countries.dta",
        "tree": "world-tree.nwk",
        "lists": "lists.csv",
        "words": "words.csv",
    }
    return {kind: f"{urls.DOWNLOADS}{name}" for kind, name in names.items() if name}


def jobs(site: Site) -> list[Job]:
    selection, ldnd, tree = site.selection, site.analysis.ldnd, site.analysis.world_tree
    used, by_iso = selection.used, by_iso_code(selection)
    writers: dict[str, Callable[[Path], object]] = {
        "world": lambda path: matrices.write_condensed(path, ldnd, used),
        "world_ids": lambda path: matrices.write_ids(path, selection.ids(used)),
        "world_csv": lambda path: matrices.write_square_csv(path, ldnd, used, selection.ids(used)),
        "iso": lambda path: matrices.write_square_csv(path, ldnd, np.array([*by_iso.values()]), [*by_iso]),
        "countries": lambda path: write_countries(path, site.countries.table()),
        "countries_stata": lambda path: write_countries(path, site.countries.table()),
        "tree": lambda path: write_text(path, newick(tree, site.labels.of(tree.leaves))),
        "lists": lambda path: csv_tables.write_lists(path, selection),
        "words": lambda path: csv_tables.write_words(path, selection),
    }

    def write(kind: str, url: str) -> list[str]:
        writers[kind](site.folder / url)
        return [url]

    return [partial(write, kind, url) for kind, url in world_files(site).items()]
