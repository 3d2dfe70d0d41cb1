import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from support import selection_of

from asjp_portal.distances import geographic
from asjp_portal.distances.comparison import compare
from asjp_portal.distances.ldnd import distance_matrices, item_sets, shared_item_counts
from asjp_portal.distances.nearest import nearest

SEGMENTS = ["a", "i", "t", "k", "N", "3", "a*", 'k"', "th~", "ndy$"]
short_words = st.lists(st.sampled_from(SEGMENTS), min_size=1, max_size=9).map("".join)
marked_words = st.tuples(st.sampled_from(["", "", "", "%"]), short_words).map("".join)
cells = st.lists(marked_words, min_size=1, max_size=4).map(", ".join)
word_lists = st.dictionaries(st.integers(1, 6), cells, max_size=6)


def random_lists(seed, count, items, lengths):
    rng = np.random.default_rng(seed)

    def word():
        return "".join(rng.choice(SEGMENTS[:8], rng.choice(lengths)))

    return [
        {item: ", ".join(word() for _ in range(rng.integers(1, 3))) for item in items if rng.random() < 0.9}
        for _ in range(count)
    ]


def assert_equals_reference(lists, pairs=None, **settings):
    selection = selection_of(lists, **settings)
    ldnd, ldn = distance_matrices(selection, np.arange(len(lists)), ("ldnd", "ldn"))
    pairs = pairs or [(a, b) for a in range(len(lists)) for b in range(a)]
    first, second = (np.array(side) for side in zip(*pairs, strict=True))
    shared = shared_item_counts(item_sets(selection), first, second)
    expected = [reference.distances(lists[a], lists[b], **settings) for a, b in pairs]
    found = np.column_stack([ldnd[first, second], ldn[first, second], shared])
    np.testing.assert_allclose(found, expected, rtol=2e-6)
    np.testing.assert_array_equal(ldnd, ldnd.T)
    assert not ldnd.diagonal().any()


def test_example_worked_on_paper():
    # one: 1/3; two: mean of 1/2 and 2/3. Across: wan-to 1, wan-two 1, tu-wen 1.
    lists = [{1: "wan", 2: "tu"}, {1: "wen", 2: "to, two"}]
    ldnd, ldn = distance_matrices(selection_of(lists), np.arange(2), ("ldnd", "ldn"))
    assert ldn[0, 1] == pytest.approx((1 / 3 + 7 / 12) / 2)
    assert ldnd[0, 1] == pytest.approx(ldn[0, 1])


@given(st.lists(word_lists, min_size=1, max_size=5), st.integers(1, 4), st.sampled_from(["drop", "keep"]))
def test_kernel_equals_reference(lists, synonyms, loans):
    assert_equals_reference([{1: "ka", 2: "ti"}, *lists], synonyms=synonyms, loans=loans)


def test_words_at_every_width():
    assert_equals_reference(random_lists(1, 6, range(1, 6), [1, 7, 8, 9, 16, 17, 31, 32, 33, 63, 64]))


def test_more_items_than_one_pass_holds():
    assert_equals_reference(random_lists(2, 3, range(1, 151), [2, 3, 4]))


def test_several_blocks_of_lists():
    pairs = [(a, b) for a in range(0, 200, 7) for b in range(0, 200, 11) if a != b]
    assert_equals_reference(random_lists(3, 200, range(1, 5), [2, 3, 5, 10]), pairs)


def test_a_distance_depends_on_no_other_list_and_no_thread_count(monkeypatch):
    selection = selection_of(random_lists(4, 150, range(1, 30), [2, 3, 5, 10]))
    [whole] = distance_matrices(selection, np.arange(150))
    monkeypatch.setattr("numba.config.NUMBA_NUM_THREADS", 1)
    part = np.random.default_rng(0).permutation(150)[:90]
    np.testing.assert_array_equal(distance_matrices(selection, part)[0], whole[np.ix_(part, part)])


def test_no_shared_item_is_blank_and_ldnd_is_not_clipped():
    lists = [{1: "ka", 2: "ti"}, {3: "ka", 4: "ti"}, {1: "tu", 2: "ko"}]
    [ldnd] = distance_matrices(selection_of(lists), np.arange(3))
    assert np.isnan(ldnd[0, 1])
    assert ldnd[0, 2] == 2


@given(word_lists, word_lists)
def test_shown_arithmetic_gives_the_distance(first, second):
    comparison = compare(selection_of([{7: "ka", 8: "ti"} | first, {7: "ko", 8: "t"} | second]), 0, 1)
    assert np.mean([item.ldn for item in comparison.items]) == pytest.approx(comparison.ldn)
    assert comparison.ldn / comparison.chance == pytest.approx(comparison.ldnd)
    for pair in (pair for item in comparison.items for pair in item.pairs):
        assert "".join(a for a, _ in pair.columns) == pair.first
        assert "".join(b for _, b in pair.columns) == pair.second


def test_great_circles():
    places = np.array([[0, 179.5], [0, -179.5], [90, 0], [-90, 0], [np.nan, np.nan]])
    degree = 111.19508
    expected = [degree, 180 * degree, 90 * degree, 0, np.nan]
    np.testing.assert_allclose(geographic.kilometres(places, [0, 2, 0, 1, 0], [1, 3, 2, 1, 4]), expected)


def test_nearest_skips_blanks_and_the_own_group():
    matrix = np.array([[0, 0.1, np.nan, 0.9, 0.5]], np.float32)
    found = nearest(matrix, np.arange(5), np.array([7]), np.array([7, 7, 1, 2, 3]), 3)
    assert found.tolist() == [[4, 3, -1]]
