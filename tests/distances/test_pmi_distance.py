"""The PMI kernel, distance and training against their definitions."""

from itertools import product
from math import inf, log, nan, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reference import SYMBOLS
from support import STARTER, load, read_csv, run, select, selection_of, starter_rows, write_csv

from asjp_portal.distances.item_scores import item_ldn, square, weighted_means, words_of
from asjp_portal.distances.kernels.pmi_alignment import MAX_WEIGHT, alignment_scores, sounds_of
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.distances.pmi import WEIGHTS_FILE, item_evidence, pmi_matrix, trained_weights
from asjp_portal.distances.pmi_training import train

WORDS = st.text("ptka", min_size=1, max_size=6) | st.text(SYMBOLS, min_size=1, max_size=32)
CELLS = st.lists(st.text("ptkmai", min_size=1, max_size=5), min_size=1, max_size=2).map(", ".join)
LISTS = st.lists(st.dictionaries(st.integers(1, 6), CELLS, min_size=1), min_size=2, max_size=5)


def plain_score(a, b, weights):
    """Tries gaps of every length, so it shares no recurrence with the kernel."""
    best = {(0, 0): 0}
    for i, j in [*product(range(len(a) + 1), range(len(b) + 1))][1:]:
        match = (
            best[i - 1, j - 1] + int(weights[SYMBOLS.index(a[i - 1]), SYMBOLS.index(b[j - 1])])
            if i and j
            else -inf
        )
        gaps = [best[i - k, j] - 249 - 171 * (k - 1) for k in range(1, i + 1)]
        gaps += [best[i, j - k] - 249 - 171 * (k - 1) for k in range(1, j + 1)]
        best[i, j] = max(match, *gaps)
    return best[len(a), len(b)]


def plain_distance(first, second, items):
    scores = {
        (i, j): max(plain_score(a, b, trained_weights()) for a, b in product(x.split(", "), y.split(", ")))
        for (i, x), (j, y) in product(first.items(), second.items())
    }
    others = [score for (i, j), score in scores.items() if i != j]
    ranks = [1 + sum(other >= score for other in others) for (i, j), score in scores.items() if i == j]
    if not ranks:
        return nan
    similarity = (np.mean([-log(rank / (len(others) + 1)) for rank in ranks]) - 1) * sqrt(len(ranks))
    highest = (log(items * (items - 1) + 1) - 1) * sqrt(items)
    return (highest - similarity) / (highest + sqrt(items)) if items > 1 else nan


@given(st.lists(WORDS, min_size=1, max_size=4), st.lists(WORDS, min_size=1, max_size=20), st.integers(0, 99))
def test_kernel_equals_a_plain_aligner(rows, columns, seed):
    weights = np.random.default_rng(seed).integers(-MAX_WEIGHT, MAX_WEIGHT + 1, (41, 41)).astype(np.int16)
    sounds, word = sounds_of(rows + columns)
    found = alignment_scores(sounds, weights, word[: len(rows)], word[len(rows) :])
    assert found.tolist() == [[plain_score(a, b, weights) for b in columns] for a in rows]


@pytest.mark.parametrize("weight", [MAX_WEIGHT, -MAX_WEIGHT])
def test_longest_words_do_not_overflow(weight):
    weights = np.full((41, 41), weight, np.int16)
    sounds, word = sounds_of(["a" * 64])
    assert alignment_scores(sounds, weights, word, word)[0, 0] == plain_score("a" * 32, "a" * 32, weights)


def test_modifiers_are_dropped():
    assert len(set(sounds_of(['kh~a* t"', "khat"])[1])) == 1


@given(LISTS)
def test_distance_follows_its_definition(lists):
    selection = selection_of(lists)
    expected = [plain_distance(a, b, len(selection.items)) for i, a in enumerate(lists) for b in lists[:i]]
    found = pmi_matrix(selection, selection.used)[np.tril_indices(len(lists), -1)]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_a_distance_does_not_depend_on_the_other_lists():
    selection = select(load(None), {})
    rows = np.array([70, 3, 25, 47])
    whole = pmi_matrix(selection, selection.used)
    np.testing.assert_array_equal(pmi_matrix(selection, selection.used[rows]), whole[np.ix_(rows, rows)])


def test_item_ldn_averages_to_ldn():
    selection = select(load(None), {})
    scores = item_ldn(words_of(selection, selection.used))
    [ldn] = distance_matrices(selection, selection.used, ["ldn"])
    np.testing.assert_allclose(square(weighted_means(scores, np.ones(len(scores)))[0]), ldn, atol=1e-6)


def test_training_learns_a_planted_correspondence():
    random = np.random.default_rng(0)
    lists = []
    for _ in range(20):
        words = {
            item: "".join(random.choice([*"ptkmnslr"]) + random.choice([*"aiu"]) for _ in "123")
            for item in range(1, 41)
        }
        lists += [words, {item: word.replace("p", "f") for item, word in words.items()}]
    weights = train(selection_of(lists)).weights
    p, f, t = map(SYMBOLS.index, "pft")
    assert weights[p, f] > 200 > 0 > weights[t, f]
    assert (weights == weights.T).all()


def test_training_needs_related_lists(tmp_path):
    data = write_csv(tmp_path / "one.csv", starter_rows()[:2])
    assert "nothing to learn" in run("train-pmi", data, "--out", tmp_path / "weights.csv", ok=False)


def test_the_command_gives_the_bundled_weights(v20_zip, tmp_path):
    run("train-pmi", v20_zip, "--out", tmp_path / "weights.csv")
    assert (tmp_path / "weights.csv").read_text() == WEIGHTS_FILE.read_text()


def test_command_agrees_with_the_family_download(starter_site, tmp_path):
    run("distances", STARTER, "--measure", "pmi", "--out", tmp_path / "pmi.csv")
    family = read_csv(starter_site / "families/indo-european/distances-pmi.csv", index_col=0)
    assert read_csv(tmp_path / "pmi.csv", index_col=0).loc[family.index, family.columns].equals(family)
    assert family.loc["ENGLISH", "DUTCH"] < family.loc["ENGLISH", "RUSSIAN"]


def test_ranks_beyond_sixteen_bits():
    selection = selection_of([dict.fromkeys(range(1, 301), "pa")] * 2)
    assert (item_evidence(words_of(selection, selection.used)) == 0).all()


@pytest.mark.parametrize("items", [12, 140])
def test_tiles_and_both_ways_of_ranking_follow_the_definition(items):
    random = np.random.default_rng(items)

    def synonyms():
        return ", ".join("".join(random.choice([*"ptai"], 3)) for _ in range(random.integers(1, 3)))

    lists = [{item: synonyms() for item in range(1, items + 1) if random.random() < 0.8} for _ in range(66)]
    selection = selection_of(lists)
    found = pmi_matrix(selection, selection.used)
    for a, b in (65, 0), (65, 64):
        assert found[a, b] == pytest.approx(
            plain_distance(lists[a], lists[b], len(selection.items)), abs=1e-5
        )
