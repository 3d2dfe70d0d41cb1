"""A family's words as table rows, marked with their cognate sets."""

from collections import Counter

from markupsafe import Markup, escape

from asjp_portal.site.figures.divisions import COLOURS
from asjp_portal.trees.family_trees import Family


def cognate_rows(family: Family) -> list[tuple[int, Markup]]:
    """Each list with its cells, in the best tree's order. A template would be too slow."""
    table, sets = family.words.table, family.cognates.tolist()
    items = table["item"].tolist()
    sizes = Counter(zip(items, sets, strict=True))
    cells = [[""] * len(family.words.items) for _ in family.lists]
    for row, item, form, number in zip(
        table["list"].tolist(), items, table["form"].tolist(), sets, strict=True
    ):
        word = str(escape(form))
        if sizes[item, number] > 1:
            colour = f" class=c{number - 1}" if number <= COLOURS else ""
            word = f"<b{colour}>{word}<sub>{number}</sub></b>"
        cells[row][item] += f" {word}" if cells[row][item] else word
    rows = dict(zip(family.lists.tolist(), cells, strict=True))
    order = family.trees["best"].tree.leaves.tolist()
    return [(index, Markup("".join(f"<td>{cell or '–'}" for cell in rows[index]))) for index in order]
