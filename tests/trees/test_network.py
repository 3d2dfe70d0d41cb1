"""NeighborNet, against planted splits, SciPy's least squares and phangorn."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import nnls
from support import STARTER

import asjp_portal
from asjp_portal.runtime.errors import UserError
from asjp_portal.trees.network import MAX_LISTS, neighbor_net

SEEDS = st.integers(0, 10**6)


def parted(side, count):
    inside = np.isin(np.arange(count), list(side))
    return inside[:, None] != inside


def without_first(side, count):
    return frozenset(set(range(count)) - set(side) if 0 in side else side)


def weights_of(network):
    sides = [network.order[start:stop].tolist() for start, stop in network.splits]
    return {
        without_first(side, len(network.order)): weight
        for side, weight in zip(sides, network.weights, strict=True)
    }


def random_distances(rng, count):
    upper = np.triu(rng.uniform(0.2, 1.05, (count, count)), 1)
    return (upper + upper.T).astype(np.float32)


@given(SEEDS, st.integers(2, 45), st.sampled_from([0.03, 0.2, 1]), st.booleans())
def test_planted_circular_splits_are_recovered_exactly(seed, count, share, tied):
    rng = np.random.default_rng(seed)
    order = rng.permutation(count).tolist()
    planted = {
        without_first(order[start:stop], count): 1 / 64 if tied else rng.uniform(0.005, 0.05)
        for start, stop in combinations(range(count), 2)
        if rng.random() < share
    }
    matrix = sum((weight * parted(side, count) for side, weight in planted.items()), np.zeros((count, count)))
    network = neighbor_net(matrix.astype(np.float32))
    assert weights_of(network) == pytest.approx(planted, abs=2e-6)
    assert network.fit == pytest.approx(100)


@given(SEEDS, st.integers(4, 16), st.booleans())
def test_the_weights_are_the_least_squares_optimum_of_the_order(seed, count, tied):
    matrix = random_distances(np.random.default_rng(seed), count)
    matrix = np.round(matrix * 2) / 2 if tied else matrix
    network, pairs = neighbor_net(matrix), np.triu_indices(count, 1)
    sides = [network.order[start:stop].tolist() for start, stop in combinations(range(count), 2)]
    weights, error = nnls(np.transpose([parted(side, count)[pairs] for side in sides]), matrix[pairs])
    best = {without_first(side, count): w for side, w in zip(sides, weights, strict=True) if w > 1e-6}
    assert weights_of(network) == pytest.approx(best, abs=1e-6)
    assert network.fit == pytest.approx(100 * (1 - error**2 / np.square(matrix[pairs]).sum()))


@given(SEEDS, st.integers(4, 30))
def test_the_order_of_the_rows_does_not_matter(seed, count):
    rng = np.random.default_rng(seed)
    matrix = random_distances(rng, count)
    shuffled = neighbor_net(matrix, rng.permutation(count))
    assert weights_of(shuffled) == pytest.approx(weights_of(neighbor_net(matrix)), abs=1e-7)


@pytest.mark.parametrize("count", [0, 1, 2, 5])
def test_identical_lists_have_no_split(count):
    network = neighbor_net(np.zeros((count, count), np.float32))
    assert (sorted(network.order), len(network.splits), network.fit) == (list(range(count)), 0, 100)


def test_three_lists_that_break_the_triangle_inequality():
    network = neighbor_net(np.array([[0, 1, 5], [1, 0, 1], [5, 1, 0]], np.float32))
    assert weights_of(network) == pytest.approx({frozenset({1, 2}): 2, frozenset({2}): 2})


def test_a_list_with_blanks_is_left_out():
    matrix = random_distances(np.random.default_rng(0), 7)
    matrix[2, [4, 5]] = matrix[[4, 5], 2] = np.nan
    assert sorted(neighbor_net(matrix, np.arange(1, 7)).order) == [1, 3, 4, 5, 6]


def test_too_many_lists_are_refused():
    with pytest.raises(UserError, match=f"the limit is {MAX_LISTS}"):
        neighbor_net(np.zeros((MAX_LISTS + 1, MAX_LISTS + 1), np.float32))


def test_word_lists_fit_as_well_as_in_phangorn(r, tmp_path):
    matrix = asjp_portal.load(STARTER).matrix().to_numpy()[:24, :24]
    np.savetxt(tmp_path / "d.txt", matrix)
    code = """d <- as.dist(read.table("d.txt"))
    fitted <- as.matrix(cophenetic(phangorn::neighborNet(d)))[labels(d), labels(d)]
    cat(100 * sum((as.dist(fitted) - d)^2) / sum(d^2))"""
    assert 100 - neighbor_net(matrix).fit < 1.05 * float(r(code, tmp_path)[0])
