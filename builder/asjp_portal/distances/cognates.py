"""Automatic cognate sets: each item's words, clustered by their PMI alignment scores."""

import numpy as np
from numpy.typing import NDArray

from asjp_portal.distances.item_scores import Words
from asjp_portal.distances.kernels.pmi_alignment import Sounds, alignment_scores, sounds_of
from asjp_portal.distances.pmi import trained_weights
from asjp_portal.runtime.arrays import Indices
from asjp_portal.runtime.threads import kernel

# The best on average for the three data sets of benchmarks/cognates.py.
THRESHOLD = 0.81
# At most this many words of other items show what a word scores by chance.
_BACKGROUND = 1000


def cognate_sets(words: Words, threshold: float = THRESHOLD) -> Indices:
    """For each word its set, numbered within the item from 1 by falling size."""
    sounds, word = sounds_of(words.table["form"].tolist())
    item = words.table["item"].to_numpy()
    sets = np.zeros(len(word), np.intp)
    # Sorted, so that nothing depends on the order of the lists.
    order = np.argsort(word, kind="stable")
    for each in range(len(words.items)):
        rows, others = order[item[order] == each], word[order[item[order] != each]]
        background = others[:: len(others) // _BACKGROUND + 1]
        _, first, found, sizes = np.unique(
            _clusters(sounds, word[rows], background, threshold),
            return_index=True,
            return_inverse=True,
            return_counts=True,
        )
        sets[rows] = np.argsort(np.lexsort((first, -sizes)))[found] + 1
    return sets


def _clusters(sounds: Sounds, words: Indices, background: Indices, threshold: float) -> Indices:
    """Average linkage on a distance that is 0 for equal words, and 1 for a score as low as by chance."""
    distinct, word, counts = np.unique(words, return_inverse=True, return_counts=True)
    if len(distinct) < 2:
        return word
    both = alignment_scores(sounds, trained_weights(), distinct, np.append(distinct, background))
    scores, by_chance = np.hsplit(both, [len(distinct)])
    own = scores.diagonal().astype(np.float64)
    span = np.maximum(own - (by_chance.mean(axis=1) if len(background) else 0), 1)
    distances = np.maximum(own[:, None] + own - scores - scores, 0) / (span[:, None] + span)
    return average_linkage(distances, counts, threshold)[word]


@kernel
def average_linkage(distance: NDArray[np.float64], sizes: Indices, threshold: float) -> Indices:
    """For each point the first of its cluster, once no two clusters are within `threshold` on average.

    It follows chains of nearest neighbours, and overwrites the square matrix `distance`.
    """
    count, sizes = len(sizes), sizes.copy()
    cluster, chain, length = np.arange(count), np.empty(count, np.intp), 0
    is_open = np.ones(count, np.bool_)
    for start in range(count):
        while is_open[start]:
            if not length:
                chain[0], length = start, 1
            tip = chain[length - 1]
            # The point before wins a tie, or the chain might never end.
            before = nearest = chain[length - 2] if length > 1 else -1
            least = distance[tip, before] if length > 1 else np.inf
            for other in range(start, count):
                if distance[tip, other] < least and is_open[other] and other != tip:
                    nearest, least = other, distance[tip, other]
            if least > threshold:  # and no later merger can come closer
                is_open[tip], length = False, 0
            elif nearest != before:
                chain[length], length = nearest, length + 1
            else:
                kept, gone, length = min(tip, before), max(tip, before), length - 2
                for other in range(start, count):
                    if is_open[other]:
                        total = sizes[kept] * distance[kept, other] + sizes[gone] * distance[gone, other]
                        distance[kept, other] = distance[other, kept] = total / (sizes[kept] + sizes[gone])
                sizes[kept] += sizes[gone]
                is_open[gone], cluster[gone] = False, kept
    for point in range(count):
        cluster[point] = cluster[cluster[point]]
    return cluster
