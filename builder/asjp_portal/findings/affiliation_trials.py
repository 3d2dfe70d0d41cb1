"""Trying the classifier on languages whose family is known, with more or less of that family hidden."""

from functools import cached_property

import numpy as np
import pandas as pd

from asjp_portal.findings.affiliation import Classifier, in_blocks
from asjp_portal.findings.known_families import KnownFamilies, Mask
from asjp_portal.runtime.arrays import Indices

HIDDEN = ("language", "genus", "family")
# Balanced accuracy is the mean over the families of at least so many languages.
FEWEST_LANGUAGES = 5


class Hiding:
    """A language is known by its place in `known.lists`."""

    def __init__(self, known: KnownFamilies) -> None:
        self.known, self.family = known, known.family_of_language
        self.family_size = np.bincount(self.family)[self.family]

    @cached_property
    def genus(self) -> Indices:
        """WALS's, or else the group just under the family."""
        lists, ancestry = self.known.selection.lists, self.known.classification.ancestry
        keys = [
            lists[index].wals[:2] if len(lists[index].wals) > 1 else tuple(ancestry[index][:2])
            for index in self.known.lists
        ]
        numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
        return np.array([numbers[key] for key in keys], np.intp)

    def visible(self, hidden: str, languages: Indices) -> Mask:
        group = {"language": np.arange(len(self.family)), "genus": self.genus, "family": self.family}[hidden]
        return np.asarray(group[languages, None] != group)

    def eligible(self, hidden: str) -> Indices:
        """The languages that keep a relative, or with the family hidden, that leave a stranger."""
        if hidden == "family":
            return np.flatnonzero(self.family_size < len(self.family))
        if hidden == "language":
            return np.flatnonzero(self.family_size > 1)
        pairs = np.unique(np.stack([self.family, self.genus]), axis=1)
        return np.flatnonzero(np.bincount(pairs[0])[self.family] > 1)

    def spread(self, languages: Indices, count: int, rng: np.random.Generator) -> Indices:
        """At most `count` of them: one of each family, then a second, and so on."""
        shuffled = rng.permutation(languages)
        turn = pd.Series(self.family[shuffled]).groupby(self.family[shuffled]).cumcount().to_numpy()
        return np.sort(shuffled[np.argsort(turn, kind="stable")[:count]])


def trials(classifier: Classifier, hiding: Hiding, hidden: str, languages: Indices) -> pd.DataFrame:
    """A row a language: the likeliest family's probability, and whether it is the right one."""
    known = classifier.known

    def of_block(block: slice) -> pd.DataFrame:
        own = languages[block]
        scores = classifier.scores(known.lists[own], hiding.visible(hidden, own))
        found = classifier.families(scores, known.lists[own])
        columns = {
            "hidden": hidden,
            "list": known.lists[own],
            "family": hiding.family[own],
            "family_size": hiding.family_size[own],
            "likeliest": found.argmax(1),
            "likeliest_size": scores.sizes[known.family_nodes[found.argmax(1)], np.arange(len(own))],
            "probability": found.max(1),
            "right": (found.argmax(1) == hiding.family[own]) & (hidden != "family"),
            "none_wins": found.max(1) <= 1 - found.sum(1),
        }
        return pd.DataFrame(columns)

    return pd.concat(in_blocks(of_block, len(languages)), ignore_index=True)


def balanced(results: pd.DataFrame, column: str = "right") -> float:
    large = results[results["family_size"] >= FEWEST_LANGUAGES]
    return float(large.groupby("family")[column].mean().mean())
