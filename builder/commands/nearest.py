"""The command `nearest`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from builder import progress
from builder.commands.output import check_target, finish
from builder.distances.ldnd import Indices, item_sets, ldnd_rectangle, shared_item_counts
from builder.distances.nearest import nearest
from builder.errors import UserError
from builder.exports.tables import Cell, write_table
from builder.wordlists import load
from builder.wordlists.classification import kind_of
from builder.wordlists.combine import concatenate
from builder.wordlists.request import Request
from builder.wordlists.selection import Selection, select_even_none
from builder.wordlists.settings import Overrides

HEADER = ("id", "rank", "neighbour", "ldnd", "shared_items")


def write_nearest(
    own: Sequence[str],
    among: Sequence[str],
    options: Overrides,
    out: Path,
    started: float,
    *,
    count: int,
    with_special: bool,
) -> None:
    check_target(out, [*own, *among], options, (".csv", ".csv.gz"))
    request = Request.of(options)
    mine = load.read(own, request.reading)
    mine = replace(mine, lists=[replace(each, own=True) for each in mine.lists])
    others = request.wordlists(among)
    others = replace(others, lists=[replace(each, own=False) if each.own else each for each in others.lists])
    selection = select_even_none(concatenate([mine, others]), request.settings)
    lists, least = selection.wordlists.lists, selection.settings.min_items
    # An extinct language of the user's gets its neighbours too.
    rows = np.flatnonzero(selection.attested[: len(mine.lists)] >= least)
    skipped = {lists[i].id: int(selection.attested[i]) for i in sorted({*range(len(mine.lists))} - {*rows})}
    columns = np.array(
        [
            index
            for index in selection.used[selection.used >= len(mine.lists)]
            if with_special or kind_of(lists[index]) not in ("constructed", "proto-language")
        ],
        np.intp,
    )
    for indices, source in (rows, mine), (columns, others):
        if not len(indices):
            raise UserError(
                f"{source.provenance.title}: no list can be used; each needs {least} items. See --min-items."
            )
    write_table(out, HEADER, _neighbours(selection, rows, columns, min(count, len(columns))))
    if skipped:
        named = ", ".join(f"{list_id} ({items})" for list_id, items in skipped.items())
        progress.say(f"No neighbours for lists with fewer than {least} items (see --min-items): {named}")
    finish(selection, out, started, measure="ldnd", without_neighbours=list(skipped))


def _neighbours(selection: Selection, rows: Indices, columns: Indices, count: int) -> Iterator[list[Cell]]:
    lists, attested = selection.wordlists.lists, item_sets(selection)
    # A list that is in both sets, from the same line of the same file, is not its own neighbour.
    numbers: dict[tuple[str, str], int] = {}
    identity = np.array([numbers.setdefault((each.id, each.origin), len(numbers)) for each in lists])
    first = 0
    for band in ldnd_rectangle(selection, rows, columns):
        own = rows[first : first + len(band)]
        first += len(band)
        found = nearest(band, np.arange(len(columns)), identity[own], identity[columns], count)
        row, rank = np.nonzero(found >= 0)
        column = found[row, rank]
        shared = shared_item_counts(attested, own[row], columns[column])
        for a, place, b, ldnd, items in zip(
            own[row], rank, columns[column], band[row, column], shared, strict=True
        ):
            yield [lists[a].id, int(place) + 1, lists[b].id, f"{ldnd:.4f}", int(items)]
