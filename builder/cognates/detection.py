"""Automatic cognate sets: each item's words, clustered by their PMI alignment scores."""

import numpy as np
from scipy.cluster.hierarchy import fcluster, linkage

from builder.distances.item_scores import Words
from builder.distances.ldnd import Indices
from builder.distances.pmi import trained_weights
from builder.distances.pmi_alignment import Sounds, alignment_scores, sounds_of

# The best on average for the three data sets of benchmarks/cognates.py.
THRESHOLD = 1.25


def cognate_sets(words: Words, threshold: float = THRESHOLD) -> Indices:
    """For each word its set, numbered within the item from 1 by falling size."""
    sounds, word = sounds_of(words.table["form"].tolist())
    item = words.table["item"].to_numpy()
    sets = np.zeros(len(word), np.intp)
    for each in range(len(words.items)):
        # Sorted, so that ties fall the same way whatever the order of the lists.
        rows = np.flatnonzero(item == each)
        rows = rows[np.argsort(word[rows], kind="stable")]
        _, first, found, sizes = np.unique(
            _clusters(sounds, word[rows], threshold), return_index=True, return_inverse=True, return_counts=True
        )
        sets[rows] = np.argsort(np.lexsort((first, -sizes)))[found] + 1
    return sets


def _clusters(sounds: Sounds, words: Indices, threshold: float) -> Indices:
    """Average linkage on 1 - 2 s(a, b) / (s(a, a) + s(b, b)), which is 0 for equal words."""
    if len(words) < 2:
        return np.zeros(len(words), np.intp)
    scores = alignment_scores(sounds, trained_weights(), words, words)
    own = scores.diagonal().astype(np.float32)
    above = ~np.tri(len(words), dtype=bool)
    distances = np.maximum(1 - scores[above] / ((own[:, None] + own)[above] / 2), 0)
    return np.asarray(fcluster(linkage(distances, "average"), threshold, "distance"), np.intp)
