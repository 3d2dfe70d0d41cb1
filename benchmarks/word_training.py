"""Fitting the part of the classifier that tells relatives' words and sounds from strangers'."""

from collections import defaultdict

import numba
import numpy as np
import scipy.linalg

from asjp_portal.distances.kernels.word_odds import LONGEST, WordWeights
from asjp_portal.findings.affiliation_model import Lexical, SoundProfile
from asjp_portal.findings.affiliation_scores import sound_frequencies
from asjp_portal.sounds.asjpcode import SYMBOLS, VOWELS

STEPS = 6000
RATE = 0.02
# Pairs of relatives in a step. Their words are also each other's strangers.
PAIRS = 48
# The loss takes a relative to stand among so many strangers.
STRANGERS = 400
# How strongly each table is pulled back to the first guess.
DECAY = WordWeights(match=0.02, gap=0.02, match_at=0.3, gap_at=0.1, lengths=0.2)
# Relatives in general keep more words than the most distant ones, on which the classifier is tried.
DISTANT_SHARE = 0.5
PROFILE_AXES = 24
# Added to the variance of each sound's frequency, so that rare sounds do not decide.
PROFILE_NOISE = 0.001


class Adam:
    def __init__(self, values):
        self.values, self.steps = values, 0
        self.means, self.squares = ([np.zeros_like(each) for each in values] for _ in range(2))

    def step(self, gradients, rate):
        self.steps += 1
        for value, gradient, mean, square in zip(
            self.values, gradients, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.002 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.998**self.steps)) + 1e-6
            value -= rate * mean / (1 - 0.9**self.steps) / spread


def train_lexical(vocabulary, lists):
    """`lists` are one for each language."""
    genera = defaultdict(lambda: defaultdict(list))
    for index in lists:
        genera[vocabulary.selection.family_numbers[index]][vocabulary.selection.lists[index].wals].append(
            index
        )
    families = [list(each.values()) for each in genera.values()]
    return Lexical(*_train_words(vocabulary, families), _train_profile(vocabulary, families))


def _train_profile(vocabulary, families):
    """Linear discriminants of the families, in which each genus weighs the same."""
    means, scatter, total = [], 0, 0
    for genera in families:
        values = sound_frequencies(vocabulary.sounds, vocabulary.cells[np.concatenate(genera)])
        shares = np.concatenate([np.full(len(genus), 1 / len(genus) / len(genera)) for genus in genera])
        means.append(shares @ values)
        if len(values) > 1:
            # One genus shows little of how far relatives can differ.
            weight = np.sqrt(len(genera)) if len(genera) > 1 else 0.15
            unbiased = len(genera) / (len(genera) - 1) if len(genera) > 1 else 2
            scatter += weight * unbiased * np.cov(values.T, aweights=shares, ddof=0)
            total += weight
    within = scatter / total + PROFILE_NOISE * np.eye(len(SYMBOLS))
    variances, axes = scipy.linalg.eigh(np.cov(np.transpose(means)), within)
    # Most families' means rest on a language or two, whose own variance is no difference between families.
    spread = np.maximum(variances[-PROFILE_AXES:] - 0.7, 0.05)
    return SoundProfile(np.mean(means, 0), axes[:, -PROFILE_AXES:], spread)


def _train_words(vocabulary, families):
    rng = np.random.default_rng(0)
    sounds, cells = vocabulary.sounds, vocabulary.cells[:, :, 0].T
    first, second, family = _relatives(families, rng)
    start = _first_guess()
    logs, kept = [each.copy() for each in start], np.full(len(cells), -1.0)
    optimiser = Adam([*logs, kept])
    for step in range(STEPS):
        item, drawn = step % len(cells), rng.integers(len(family), size=PAIRS)
        drawn = drawn[(cells[item, first[drawn]] >= 0) & (cells[item, second[drawn]] >= 0)]
        gradients, of_kept = [np.zeros_like(each) for each in logs], np.zeros_like(kept)
        of_kept[item] = _add_gradients(
            sounds.symbols,
            sounds.length,
            cells[item, first[drawn]],
            cells[item, second[drawn]],
            family[drawn],
            1 / (1 + np.exp(-kept[item])),
            WordWeights(*map(np.exp, logs)),
            WordWeights(*gradients),
        )
        gradients = WordWeights(*gradients)
        for symmetric in gradients.match, gradients.match_at, gradients.lengths:
            symmetric += symmetric.T.copy()
        rate = RATE * (1 - step / STEPS)
        optimiser.step([*gradients, of_kept], rate)
        for values, guess, decay in zip(logs, start, DECAY, strict=True):
            values -= rate * decay * (values - guess)
    weights = WordWeights(*(np.exp(each).astype(np.float32) for each in logs))
    return weights, dict(zip(vocabulary.items, DISTANT_SHARE / (1 + np.exp(-kept)), strict=True))


def _first_guess():
    vowel = np.array([symbol in VOWELS for symbol in SYMBOLS])
    match = np.where(vowel[:, None] == vowel, np.where(vowel, -0.3, -0.7), -3.0)
    np.fill_diagonal(match, np.where(vowel, 0.5, 1.8))
    return WordWeights(match, np.full(len(SYMBOLS), -1.5), *np.zeros((3, LONGEST + 1, LONGEST + 1)))


def _relatives(families, rng, count=60_000):
    """Pairs of lists, within a genus or across two, and their family."""
    sources = []
    for family, genera in enumerate(families):
        if len(genera) > 1:
            sources.append((genera, np.sqrt(len(genera)), family))
        sources += [([[each] for each in genus], np.log2(len(genus)), family) for genus in genera]
    weights = np.array([weight for _, weight, _ in sources])
    pairs = []
    for source in rng.choice(len(sources), count, p=weights / weights.sum()):
        parts, _, family = sources[source]
        a, b = (parts[each] for each in rng.choice(len(parts), 2, replace=False))
        pairs.append((a[rng.integers(len(a))], b[rng.integers(len(b))], family))
    return np.array(pairs).T


@numba.njit(cache=True)
def _add_gradients(symbols, lengths, first, second, family, kept, weights, gradients):
    """Of the logistic loss, by the logarithms of the weights. Returns that by the logit of `kept`."""
    match, gap, match_at, gap_at, by_length = weights
    of_match, of_gap, of_match_at, of_gap_at, of_length = gradients
    table, back = np.zeros((2, LONGEST + 1, LONGEST + 1))
    of_kept = 0.0
    for p in range(len(first)):
        for q in range(len(second)):
            if p != q and family[p] == family[q]:
                continue
            a, b, m, n = symbols[first[p]], symbols[second[q]], lengths[first[p]], lengths[second[q]]
            for i in range(m + 1):
                for j in range(n + 1):
                    total = 0.0 if i or j else 1.0
                    if i and j:
                        total += table[i - 1, j - 1] * match[a[i - 1], b[j - 1]] * match_at[i, j]
                    if i:
                        total += table[i - 1, j] * gap[a[i - 1]] * gap_at[i, j]
                    if j:
                        total += table[i, j - 1] * gap[b[j - 1]] * gap_at[j, i]
                    table[i, j], back[i, j] = total, 0.0
            odds = table[m, n] * by_length[m, n]
            ratio = 1 - kept + kept * odds
            slope = 1 / (ratio + STRANGERS)
            slope = slope - 1 / ratio if p == q else slope * STRANGERS / (len(first) - 1)
            of_kept += slope * (odds - 1) * kept * (1 - kept)
            of_length[m, n] += slope * kept * odds
            back[m, n] = slope * kept * by_length[m, n]
            for i in range(m, -1, -1):
                for j in range(n, -1, -1):
                    if i and j:
                        flow = back[i, j] * match[a[i - 1], b[j - 1]] * match_at[i, j]
                        back[i - 1, j - 1] += flow
                        of_match[a[i - 1], b[j - 1]] += flow * table[i - 1, j - 1]
                        of_match_at[i, j] += flow * table[i - 1, j - 1]
                    if i:
                        flow = back[i, j] * gap[a[i - 1]] * gap_at[i, j]
                        back[i - 1, j] += flow
                        of_gap[a[i - 1]] += flow * table[i - 1, j]
                        of_gap_at[i, j] += flow * table[i - 1, j]
                    if j:
                        flow = back[i, j] * gap[b[j - 1]] * gap_at[j, i]
                        back[i, j - 1] += flow
                        of_gap[b[j - 1]] += flow * table[i, j - 1]
                        of_gap_at[j, i] += flow * table[i, j - 1]
    return of_kept
