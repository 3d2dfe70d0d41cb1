"""The files of the downloads page."""

from pathlib import Path

import numpy as np

from asjp_portal.findings.analysis import Analysis
from asjp_portal.formats import csv_tables as tables
from asjp_portal.formats import matrices as binary
from asjp_portal.formats.labels import Labels
from asjp_portal.formats.matrices import write_square_csv
from asjp_portal.formats.newick import newick
from asjp_portal.runtime.files import write_text
from asjp_portal.site import urls
from asjp_portal.wordlists.representatives import by_iso_code


def write_downloads(analysis: Analysis, folder: Path) -> dict[str, str]:
    """Returns the address of each kind of file."""
    selection, matrix = analysis.selection, analysis.ldnd
    used, tree = selection.used, analysis.world_tree
    by_iso = by_iso_code(selection, used.tolist())
    written = {}

    def file(kind: str, name: str) -> Path:
        written[kind] = urls.DOWNLOADS + name
        return folder / written[kind]

    binary.write_condensed(file("world", "world-ldnd.bin.gz"), matrix, used)
    binary.write_ids(file("world_ids", "world-ldnd.ids.txt"), selection.ids(used))
    if len(used) <= urls.MAX_LISTS_IN_PLAIN_CSV:
        write_square_csv(file("world_csv", "world-ldnd.csv"), matrix, used, selection.ids(used))
    if by_iso:
        path = file("iso", urls.matrix_file("iso-ldnd", len(by_iso)))
        write_square_csv(path, matrix, np.array(list(by_iso.values())), list(by_iso))
    write_text(file("tree", "world-tree.nwk"), newick(tree, Labels(selection).of(tree.leaves)))
    tables.write_lists(file("lists", "lists.csv"), selection)
    tables.write_words(file("words", "words.csv"), selection)
    return written
