"""Quartet distances, BIONJ, support and delta scores against brute force."""

from dataclasses import replace
from itertools import combinations

import dendropy
import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import STARTER, load, run, select, selection_of

from asjp_portal.distances.item_scores import pairs_of
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.findings.analysis import Analysis
from asjp_portal.trees import delta
from asjp_portal.trees.inference import Inference
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.quartets import agreement, overlaps
from asjp_portal.trees.support import bootstrap, default_replicates

SEEDS = st.integers(0, 10_000)


def random_matrix(size, seed):
    half = np.tril(np.random.default_rng(seed).uniform(0.5, 1, (size, size)), -1)
    return (half + half.T).astype(np.float32)


def clades(tree):
    found = [frozenset([leaf]) for leaf in tree.leaves.tolist()]
    for first, second in tree.children:
        found.append(found[first] | found[second])
    return found


def split(side, everything):
    return frozenset([side, everything - side])


def splits(tree):
    return {split(side, clades(tree)[-1]) for side in clades(tree)[:-1]}


def pairing(quartet, groups):
    return next((split(group & quartet, quartet) for group in groups if len(group & quartet) == 2), None)


def inference_of(selection, replicates):
    return Inference(selection, selection.used, distance_matrices(selection, selection.used)[0], replicates)


@given(st.lists(st.none() | st.text("abc", max_size=3), min_size=1, max_size=11), SEEDS)
def test_gqd_and_conflicts_equal_brute_force(paths, seed):
    tree = neighbour_joining(random_matrix(len(paths), seed))
    lineages = [None if path is None else [path[: k + 1] for k in range(len(path))] for path in paths]
    shared = overlaps(tree, [lineages[leaf] for leaf in tree.leaves])
    scored = [row for row, path in enumerate(paths) if path is not None]
    groups = [frozenset(row for row in scored if paths[row].startswith(name or "")) for name in shared.groups]
    quartets = [each for each in map(frozenset, combinations(scored, 4)) if pairing(each, groups)]
    different = [each for each in quartets if pairing(each, groups) != pairing(each, clades(tree))]
    assert agreement(tree, shared) == (len(quartets), len(different))
    for node, group in np.ndindex(shared.counts.shape):
        pairings = (
            {pairing(each, [clades(tree)[node]]), pairing(each, [groups[group]])} for each in different
        )
        assert shared.conflicts()[node, group] == any(len(both - {None}) == 2 for both in pairings)


@given(st.integers(4, 25), SEEDS)
def test_bionj_equals_the_textbook(size, seed):
    matrix = random_matrix(size, seed)
    d, v = matrix.astype(float), matrix.astype(float)
    members, everything = {row: frozenset([row]) for row in range(size)}, frozenset(range(size))
    expected = {split(side, everything) for side in members.values()}
    while (left := len(members)) > 3:
        sums = d[:, list(members)].sum(axis=1)
        q = {(i, j): (left - 2) * d[i, j] - sums[i] - sums[j] for i, j in combinations(members, 2)}
        i, j = min(q, key=q.get)
        to_i = (d[i, j] + (sums[i] - sums[j]) / (left - 2)) / 2
        excess = sum(v[j, k] - v[i, k] for k in members if k not in (i, j))
        weight = np.clip(0.5 + excess / (2 * (left - 2) * v[i, j]), 0, 1)
        d[i] = d[:, i] = weight * (d[i] - to_i) + (1 - weight) * (d[j] - d[i, j] + to_i)
        v[i] = v[:, i] = weight * v[i] + (1 - weight) * v[j] - weight * (1 - weight) * v[i, j]
        d[i, i] = v[i, i] = 0
        members[i] |= members.pop(j)
        expected.add(split(members[i], everything))
    assert splits(neighbour_joining(matrix, bionj=True)) == expected


@given(st.integers(4, 9), SEEDS)
def test_support_counts_the_replicates_with_each_branch(size, seed):
    tree = neighbour_joining(random_matrix(size, seed))
    matrices = [random_matrix(size, seed) + random_matrix(size, seed + k) for k in range(1, 11)]
    found = bootstrap(tree, map(pairs_of, matrices), bionj=False)
    replicates = [splits(neighbour_joining(matrix)) for matrix in matrices]
    assert found == [
        10 * sum(split(side, clades(tree)[-1]) in each for each in replicates)
        if 1 < len(side) < size - 1
        else None
        for side in clades(tree)
    ]


def test_a_branch_that_rests_on_one_item_has_the_support_of_drawing_it():
    common = {item: "pta"[item % 3] + "aiu"[item // 3 % 3] + "kmnsl"[item // 9] for item in range(1, 40)}
    selection = selection_of([common | {40: word} for word in ("wo", "wo", "re", "re")])
    [support] = set(inference_of(selection, 1000).levenshtein_tree().support) - {None}
    assert support == pytest.approx(100 * (1 - (39 / 40) ** 40), abs=4)


def test_identical_lists_support_nothing():
    inference = inference_of(selection_of([{1: "pa", 2: "tik", 3: "mun"}] * 6), 20)
    for inferred in inference.levenshtein_tree(), inference.pmi_tree(), inference.best_tree():
        assert set(inferred.support) == {None, 0}


def test_lists_with_blank_distances_are_in_no_tree():
    lists = [
        {1: "pa", 2: "ti"},
        {1: "pa", 3: "ku"},
        {1: "ba", 2: "di"},
        {1: "fa", 2: "si"},
        {4: "mo", 5: "ne"},
    ]
    inference = inference_of(selection_of(lists), 20)
    for tree, _ in inference.levenshtein_tree(), inference.pmi_tree(), inference.best_tree():
        assert sorted(tree.leaves) == [0, 1, 2, 3]
        assert np.isfinite(tree.lengths).all()


def test_replicates_fall_with_size():
    assert [default_replicates(lists) for lists in (600, 601, 2500, 2501)] == [100, 25, 25, 0]


def plain_deltas(matrix):
    quartets = np.array([*combinations(range(len(matrix)), 4)])
    a, b, c, d = quartets.T
    m = matrix.astype(float)
    low, middle, high = np.sort([m[a, b] + m[c, d], m[a, c] + m[b, d], m[a, d] + m[b, c]], axis=0)
    return [((high - middle) / (high - low))[(quartets == row).any(axis=1)].mean() for row in range(len(m))]


@given(st.integers(4, 10), SEEDS)
def test_delta_equals_brute_force(size, seed):
    matrix = random_matrix(size, seed)
    np.testing.assert_allclose(delta.delta_scores(matrix), plain_deltas(matrix))


def test_sampled_delta_is_within_its_error():
    matrix = random_matrix(50, 0)
    assert delta.is_sampled(50)
    np.testing.assert_allclose(delta.delta_scores(matrix), plain_deltas(matrix), atol=3 * delta.MAX_ERROR)


def largest_family(**changes):
    wordlists = load(None)
    lists = [
        replace(each, **{name: change(each) for name, change in changes.items()}) for each in wordlists.lists
    ]
    return next(iter(Analysis(select(replace(wordlists, lists=lists), {})).family_trees.families.values()))


def test_trees_depend_neither_on_subgroups_nor_on_threads(monkeypatch):
    usual = largest_family()
    monkeypatch.setattr(numba.config, "NUMBA_NUM_THREADS", 1)
    blind = largest_family(
        glottolog=lambda each: each.glottolog[:1], wals=lambda _: (), ethnologue=lambda _: ()
    )
    np.testing.assert_equal(blind.trees, usual.trees)
    assert blind.scores["glottolog"]["best"].resolved == 0 < usual.scores["glottolog"]["best"].resolved


def test_without_places_the_best_tree_is_that_of_the_words():
    placed, unplaced = largest_family().trees, largest_family(place=lambda _: None).trees
    np.testing.assert_equal(unplaced["best"].tree, placed["words"].tree)
    assert placed["best"].tree.lengths.sum() > placed["words"].tree.lengths.sum()


@pytest.mark.parametrize("options", [(), ("--measure", "ldn"), ("--measure", "pmi"), ("--method", "best")])
def test_the_command_adds_support_and_changes_nothing_else(options, tmp_path):
    run("tree", STARTER, *options, "--out", tmp_path / "with.nwk")
    run("tree", STARTER, *options, "--bootstrap", 0, "--out", tmp_path / "without.nwk")
    tree, plain = (
        dendropy.Tree.get(path=tmp_path / name, schema="newick") for name in ("with.nwk", "without.nwk")
    )
    values = [int(node.label) for node in tree.internal_nodes() if node.label]
    assert len(values) >= len(tree.leaf_nodes()) - 3
    assert 0 <= min(values) < max(values) == 100
    assert tree.as_string("newick", suppress_internal_node_labels=True) == plain.as_string("newick")


def test_the_best_tree_takes_no_measure(tmp_path):
    options = "--method", "best", "--measure", "ldn"
    assert "Leave out --measure" in run("tree", STARTER, *options, "--out", tmp_path / "t.nwk", ok=False)
