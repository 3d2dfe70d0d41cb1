"""The measures that can be asked for by name. A new one needs only a row in `MEASURES`."""

from collections.abc import Callable
from typing import NamedTuple

from asjp_portal.distances.cognacy import cognate_distances
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.distances.pmi import pmi_matrix
from asjp_portal.distances.typological import StableFeatures
from asjp_portal.runtime.arrays import Indices, Matrix
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.selection import Selection


class OfWords(NamedTuple):
    # Square, in the order of the lists, with NaN where a pair has no distance.
    matrix: Callable[[Selection, Indices], Matrix]


class OfGrammar(NamedTuple):
    matrix: Callable[[Selection, Indices, StableFeatures], Matrix]


MEASURES: dict[str, OfWords | OfGrammar] = {
    "ldnd": OfWords(lambda selection, lists: distance_matrices(selection, lists, ["ldnd"])[0]),
    "ldn": OfWords(lambda selection, lists: distance_matrices(selection, lists, ["ldn"])[0]),
    "pmi": OfWords(pmi_matrix),
    "cognate": OfWords(cognate_distances),
    "combined": OfGrammar(
        lambda selection, lists, features: features.combined(
            lists, lambda covered: distance_matrices(selection, covered, quiet=True)[0]
        )
    ),
    "typological": OfGrammar(lambda _, lists, features: features.distances(lists).distance),
}


def measure_called(name: str) -> OfWords | OfGrammar:
    if name not in MEASURES:
        raise UserError(f"There is no measure {name}. Choose one of {', '.join(MEASURES)}.")
    return MEASURES[name]
