"""Loans from one donor that the user names, found without any labelled examples.

Knowing the donor allows what the search among all neighbours cannot: each recipient's own sound
substitutions are learnt, a word may have changed its meaning, and foreign sound sequences count.
"""

import numpy as np
import pandas as pd

from asjp_portal.distances.comparison import GAP, align
from asjp_portal.distances.kernels.lexicon import Ints
from asjp_portal.findings.resemblance import LogOdds, Vocabulary, score_words, vocabulary
from asjp_portal.runtime.arrays import Floats
from asjp_portal.runtime.errors import UserError
from asjp_portal.runtime.threads import in_threads
from asjp_portal.wordlists.selection import Selection

_ROUNDS = 4
# The share of loans assumed at first, and the share of loans that keep the donor word's meaning.
_LOAN_SHARE, _SAME_MEANING = 0.1, 0.8
# The general sound classes weigh as much as this many observed substitutions of each sound.
_PRIOR_SOUNDS = 10
_CONFIDENT = 0.9


def donor_matches(words: pd.DataFrame, donor: int) -> pd.DataFrame:
    """The other lists' words, each with its likeliest `source` in the donor and the `log_odds` of a loan."""
    forms = words["form"].tolist()
    general, items, lists = vocabulary(forms), words["item"].to_numpy(), words["list"].to_numpy()
    sources = np.flatnonzero(lists == donor).astype(np.int32)

    def match(own: Ints) -> pd.DataFrame:
        best, log_odds = _recipient(general, sources, own, items[own, None] == items[sources])
        source = [forms[word] for word in best]
        return words.iloc[own].assign(source=source, source_item=items[best], log_odds=log_odds)

    recipients = [
        np.flatnonzero(lists == each).astype(np.int32) for each in np.unique(lists) if each != donor
    ]
    return pd.concat(in_threads(match, recipients))


def _recipient(general: Vocabulary, sources: Ints, own: Ints, same: np.ndarray) -> tuple[Ints, Floats]:
    """Expectation-maximisation: the loans found in one round teach the next."""
    synonyms = np.maximum(same.sum(1, keepdims=True), 1)
    prior = np.log(_SAME_MEANING * same / synonyms + (1 - _SAME_MEANING) / len(sources))
    first, second = np.tile(sources, len(own)), np.repeat(own, len(sources))
    adapted, loan = general, np.full(len(own), _LOAN_SHARE)
    for _ in range(_ROUNDS):
        scores = score_words(adapted, first, second).reshape(same.shape) + prior
        best, share = sources[scores.argmax(1)], (loan.sum() + 1) / (len(own) + 2)
        log_odds = scores.max(1) + _foreignness(general, own, loan) + np.log(share / (1 - share))
        loan = (1 + np.tanh(log_odds / 2)) / 2
        sure = loan > _CONFIDENT
        adapted = general._replace(weights=_substitutions(general, best[sure], own[sure], own))
    return best, log_odds


def _sounds(words: Vocabulary, word: int) -> list[int]:
    return list(words.symbols[words.start[word] : words.start[word + 1]].tolist())


def _frequency(words: Vocabulary, own: Ints) -> Floats:
    counts = np.bincount([sound for word in own for sound in _sounds(words, word)], minlength=len(words.gaps))
    return np.asarray((counts + 1) / (counts + 1).sum())


def _substitutions(general: Vocabulary, sources: Ints, loans: Ints, own: Ints) -> LogOdds:
    """[donor's sound, recipient's sound]: log odds against the recipient's usual sounds."""
    frequency = _frequency(general, own)
    counts = np.exp(general.weights) * frequency
    counts *= _PRIOR_SOUNDS / counts.sum(1, keepdims=True)
    for source, loan in zip(sources, loans, strict=True):
        for x, y in align(*(list(map(str, _sounds(general, word))) for word in (source, loan))):
            if GAP not in (x, y):
                counts[int(x), int(y)] += 1
    return np.asarray(np.log(counts / counts.sum(1, keepdims=True) / frequency), np.float32)


def _foreignness(words: Vocabulary, own: Ints, loan: Floats) -> Floats:
    """How much worse a word's pairs of sounds fit the other native words than they fit loans.

    The alignment has credited part of that fit already, so loans' pairs and single sounds count half each.
    """
    edge = len(words.gaps)
    padded = [[edge, *_sounds(words, word), edge] for word in own]
    word = np.repeat(np.arange(len(own)), [len(each) - 1 for each in padded])
    before, after = (
        np.concatenate([each[:-1] for each in padded]),
        np.concatenate([each[1:] for each in padded]),
    )
    pair = before * (edge + 1) + after

    def among_other_words(key: np.ndarray, weight: Floats) -> Floats:
        within = np.unique(word * (edge + 1) ** 2 + key, return_inverse=True)[1]
        return np.asarray(np.bincount(key, weight)[key] - np.bincount(within, weight)[within])

    usual = np.bincount(pair)[pair] / np.bincount(before)[before]
    as_loan, as_native = (
        (among_other_words(pair, weight) + _PRIOR_SOUNDS * usual)
        / (among_other_words(before, weight) + _PRIOR_SOUNDS)
        for weight in (loan[word], 1 - loan[word])
    )
    single = np.bincount(after)[after] / len(after)
    return np.asarray(np.bincount(word, np.log(np.sqrt(single * as_loan) / as_native)))


def donor_loans(selection: Selection, donor_id: str) -> pd.DataFrame:
    """The words that are likelier loans than not, the likeliest first. Loan marks are shown but not used."""
    wordlists = selection.wordlists
    holders = wordlists.words["list"].unique().tolist()
    donor = next((index for index in holders if wordlists.lists[index].id == donor_id), None)
    if donor is None or len(holders) < 2:
        raise UserError(
            f"--donor {donor_id}: this needs a list with exactly that ID, and at least one other list."
        )
    found = donor_matches(wordlists.words, donor)
    found = found[found["log_odds"] > 0].sort_values("log_odds", ascending=False, kind="stable")
    columns = {
        "list": selection.ids(found["list"].to_numpy()),
        "gloss": found["item"].map(wordlists.glosses),
        "word": found["form"].tolist(),
        "marked": found["loan"],
        "donor_gloss": found["source_item"].map(wordlists.glosses),
        "donor_word": found["source"],
        "log_odds": found["log_odds"],
    }
    return pd.DataFrame(columns)
