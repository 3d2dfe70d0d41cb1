"""The command `compare`."""

import math
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from builder import progress
from builder.distances.comparison import Comparison, WordPair, compare
from builder.errors import UserError
from builder.summary import say_notices
from builder.wordlists import choice, load
from builder.wordlists.lookup import Lookup
from builder.wordlists.request import Request
from builder.wordlists.selection import select_even_none
from builder.wordlists.settings import Overrides


class _Line(NamedTuple):
    gloss: str
    first: str
    second: str
    edits: str
    ldn: str


def print_comparison(data: Sequence[str], options: Overrides, first: str, second: str) -> None:
    request = Request.of(options)
    whole = load.read(data, request.reading)
    selection = select_even_none(choice.choose(whole, request.choice, request.settings), request.settings)
    wordlists = selection.wordlists
    # Among all lists, or a query whose own list was removed could fall through to a namesake.
    lookup = Lookup(whole.lists)
    position = {each.id: index for index, each in enumerate(wordlists.lists)}
    a, b = (position[lookup.one(query, position)] for query in (first, second))
    ids = wordlists.lists[a].id, wordlists.lists[b].id
    if a == b:
        raise UserError(f"Both names are of the list {ids[0]}. Name two different lists.")
    say_notices([notice for notice in wordlists.notices if notice.list_id in ids])
    for query, index, list_id in zip((first, second), (a, b), ids, strict=True):
        if not selection.attested[index]:
            raise UserError(f"{list_id} has no words for the items that are compared. See --items.")
        if caveat := lookup.caveat(query):
            progress.say(caveat)
        if selection.reasons[index]:
            progress.say(f"{list_id} is in no matrix or tree: {selection.reasons[index]}.")
    for file, spelling in wordlists.spellings.items():
        progress.say(f"{file} is written in {spelling}.")
    comparison = compare(selection, a, b)
    if not comparison.items:
        print(f"{ids[0]} and {ids[1]} have no item in common, so they have no distance.")
        return
    print(_table(comparison, ids), _arithmetic(comparison), sep="\n\n")


def _table(comparison: Comparison, ids: tuple[str, str]) -> str:
    lines = [_Line("Item", *ids, "Edits", "LDN")]
    for item in comparison.items:
        for position, pair in enumerate(item.pairs):
            gloss, ldn = (item.gloss, f"{item.ldn:.4f}") if position == 0 else ("", "")
            lines.append(_Line(gloss, *_aligned(pair), f"{pair.edits}/{pair.longer}", ldn))
    widths = [max(map(_width, column)) for column in zip(*lines, strict=True)]
    return "\n".join("   ".join(map(_padded, line, widths)).rstrip() for line in lines)


def _aligned(pair: WordPair) -> tuple[str, str]:
    widths = [max(map(_width, column)) for column in pair.columns]
    first, second = (
        " ".join(_padded(segment or "-", width) for segment, width in zip(side, widths, strict=True))
        for side in zip(*pair.columns, strict=True)
    )
    return first, second


def _width(text: str) -> int:
    return sum(not unicodedata.combining(character) for character in text)


def _padded(text: str, width: int) -> str:
    return text + " " * (width - _width(text))


def _arithmetic(comparison: Comparison) -> str:
    total, shared = sum(item.ldn for item in comparison.items), len(comparison.items)
    ldn = f"LDN     {comparison.ldn:.4f} = {total:.4f} / {shared} shared items"
    if math.isnan(comparison.ldnd):
        return f"{ldn}\nLDND    none: it needs different items with different words"
    return (
        f"{ldn}\nChance  {comparison.chance:.4f} = the mean LDN of {comparison.pairings:,}"
        " pairings of different items"
        f"\nLDND    {comparison.ldnd:.4f} = {comparison.ldn:.6f} / {comparison.chance:.6f}"
    )
