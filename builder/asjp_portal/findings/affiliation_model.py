"""What the classifier has learnt. `python -m benchmarks.classifier_training` writes the bundled file."""

import json
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from asjp_portal.distances.kernels.word_odds import WordWeights
from asjp_portal.runtime import resources
from asjp_portal.runtime.arrays import Floats

MODEL_FILE = resources.DATA / "classifier.json"
# What a list to classify is taken to be, before its words are seen: a language with close relatives in the
# data, one with only distant ones, one with none, or words with the wrong meanings.
PRIOR = {"language": 0.24, "genus": 0.46, "family": 0.17, "shuffled": 0.13}


class Network(NamedTuple):
    """Weighs the features of each option: a linear part, and one layer of tanh."""

    direct: Floats
    hidden: Floats
    bias: Floats
    output: Floats

    def log_odds(self, features: Floats) -> Floats:
        """Against "none of the options". The features are the last axis."""
        return np.asarray(features @ self.direct + np.tanh(features @ self.hidden + self.bias) @ self.output)


def probabilities(log_odds: Floats) -> Floats:
    """Of the options, which are the last axis. What they leave over is the probability of none."""
    highest = log_odds.max(-1, keepdims=True, initial=0)
    odds = np.exp(log_odds - highest)
    return np.asarray(odds / (odds.sum(-1, keepdims=True) + np.exp(-highest)))


class SoundProfile(NamedTuple):
    """Turns the frequencies of a list's sounds into the coordinates in which families differ most."""

    centre: Floats
    axes: Floats
    # Along each axis: the variance of families, that within a family being 1.
    spread: Floats


class Lexical(NamedTuple):
    """The part that scores words."""

    words: WordWeights
    # By Swadesh number: how often distant relatives are taken to have kept the same word.
    retention: dict[int, float]
    profile: SoundProfile

    def retention_of(self, item: int) -> float:
        return self.retention.get(item, min(self.retention.values()))


class Model(NamedTuple):
    lexical: Lexical
    family: Network
    # Takes the place of `family` where coordinates are asked for and known.
    placed_family: Network
    subgroup: Network


@cache
def bundled_model() -> Model:
    stored = json.loads(MODEL_FILE.read_bytes())

    def arrays(part: str, kind: type = np.float64) -> dict[str, Any]:
        return {name: np.array(values, kind) for name, values in stored[part].items()}

    lexical = Lexical(
        WordWeights(**arrays("words", np.float32)),
        {int(item): share for item, share in stored["retention"].items()},
        SoundProfile(**arrays("profile")),
    )
    return Model(lexical, *(Network(**arrays(name)) for name in Model._fields[1:]))
