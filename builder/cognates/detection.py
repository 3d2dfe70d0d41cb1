"""Automatic cognate sets: each item's words, clustered by their PMI alignment scores."""

import numpy as np

from builder.cognates.linkage import average_linkage
from builder.distances.item_scores import Words
from builder.distances.ldnd import Indices
from builder.distances.pmi import trained_weights
from builder.distances.pmi_alignment import Sounds, alignment_scores, sounds_of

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
