import numpy as np
import pytest
import skbio
from hypothesis import given
from hypothesis import strategies as st
from support import load, select

from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.formats.newick import newick
from asjp_portal.trees.joining import neighbour_joining


def random_matrix(seed, size, low):
    upper = np.triu(np.random.default_rng(seed).uniform(low, 1, (size, size)), 1)
    return (upper + upper.T).astype(np.float32)


def as_skbio(tree):
    return skbio.TreeNode.read([newick(tree, [f"t{leaf}" for leaf in tree.leaves])])


def assert_equals_scikit_bio(matrix):
    labels = [f"t{index}" for index in range(len(matrix))]
    theirs = skbio.tree.nj(skbio.DistanceMatrix(matrix.astype(float), labels), neg_as_zero=True)
    ours = as_skbio(neighbour_joining(matrix))
    assert ours.compare_rfd(theirs, rooted=False) == 0
    np.testing.assert_allclose(ours.cophenet(labels).data, theirs.cophenet(labels).data, atol=1e-4)


def test_textbook_example_recovers_its_additive_distances():
    matrix = np.array(
        [[0, 5, 9, 9, 8], [5, 0, 10, 10, 9], [9, 10, 0, 8, 7], [9, 10, 8, 0, 3], [8, 9, 7, 3, 0]], np.float32
    )
    paths = as_skbio(neighbour_joining(matrix)).cophenet([f"t{index}" for index in range(5)])
    np.testing.assert_allclose(paths.data, matrix)


# With a low of 0 the triangle inequality fails often, which the pruning must survive.
@given(st.integers(0, 10**6), st.integers(4, 90), st.sampled_from([0, 0.5, 0.95]))
def test_equals_an_outside_library(seed, size, low):
    assert_equals_scikit_bio(random_matrix(seed, size, low))


def test_equals_an_outside_library_on_real_lists(shared):
    selection = select(load(str(shared / "expected" / "v20-sample.txt")), {})
    assert_equals_scikit_bio(distance_matrices(selection, selection.used)[0])


@given(st.integers(0, 10**6), st.integers(2, 40))
def test_root_is_the_midpoint_and_no_branch_is_negative(seed, size):
    tree = neighbour_joining(random_matrix(seed, size, 0))
    sides = [
        max(tip.depth(include_root=False) for tip in side.tips(include_self=True))
        for side in as_skbio(tree).children
    ]
    assert sides[0] == pytest.approx(sides[1], abs=1e-4)
    assert tree.lengths.min() >= 0
    assert [tip.name for tip in as_skbio(tree).tips()] == [f"t{leaf}" for leaf in tree.leaves]


@pytest.mark.parametrize("size", [1, 2, 3, 6])
def test_identical_lists_and_tiny_families(size):
    tree = as_skbio(neighbour_joining(np.zeros((size, size), np.float32)))
    assert len(list(tree.tips(include_self=True))) == size
    assert all(len(node.children) in (0, min(size, 2)) for node in tree.traverse())


@given(st.integers(0, 10**6), st.integers(1, 40))
def test_working_in_the_matrix_gives_the_same_tree(seed, size):
    matrix = random_matrix(seed, size, 0.5)
    matrix[0, 1:3] = matrix[1:3, 0] = np.nan if seed % 2 else 0.7
    np.testing.assert_equal(neighbour_joining(matrix), neighbour_joining(matrix.copy(), overwrite=True))


def test_the_list_with_blanks_is_left_out():
    matrix = random_matrix(0, 6, 0.5)
    matrix[2, [0, 4]] = matrix[[0, 4], 2] = np.nan
    tree = neighbour_joining(matrix)
    assert sorted(tree.leaves) == [0, 1, 3, 4, 5]
    assert np.isfinite(tree.lengths).all()
