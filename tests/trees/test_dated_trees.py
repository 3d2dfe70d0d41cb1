"""The dated expert tree, and the roots of the lexical trees."""

import itertools
import json
import math
from dataclasses import replace

import dendropy
import numpy as np
import pytest
from scipy.cluster.hierarchy import linkage
from scipy.optimize import minimize
from scipy.spatial.distance import squareform
from simulated_world import simulate
from support import STARTER, run, selection_for

import asjp_portal
from asjp_portal.api import Data
from asjp_portal.runtime.errors import UserError
from asjp_portal.trees import dating
from asjp_portal.trees.dated_tree import NOMINAL_YEARS
from asjp_portal.trees.inference import Inferred
from asjp_portal.trees.joining import neighbour_joining
from asjp_portal.trees.rooting import rooted_by_experts


@pytest.fixture(scope="module")
def starter():
    return asjp_portal.load()


def parsed(newick):
    return dendropy.Tree.get(data=newick, schema="newick", preserve_underscores=True, rooting="force-rooted")


def tips(node):
    return frozenset(leaf.taxon.label for leaf in node.leaf_iter())


def ages(newick):
    """Of each clade. It fails unless the tree is exactly ultrametric."""
    tree = parsed(newick)
    tree.calc_node_ages(ultrametricity_precision=1e-9)
    return {tips(node): node.age for node in tree.internal_nodes()}


def age_of(pair, clades):
    return min(age for clade, age in clades.items() if set(pair) <= clade)


def scrambled(seed):
    """Random paths, which the words contradict, with lists of one language, ancient lists and creoles."""
    world, rng = simulate(seed, families=2), np.random.default_rng(seed)
    world.doculects = [
        replace(
            each,
            glottolog=(each.glottolog[0], *(f"G{step}" for step in rng.integers(3, size=rng.integers(4)))),
            iso=f"aa{'abcdefghijkl'[rng.integers(12)]}",
            extinct="long" if rng.random() < 0.15 else "",
            wals=("Oth", "Creoles") if rng.random() < 0.15 else each.wals,
        )
        for each in world.doculects
    ]
    world.words[1] = world.words[0]
    # Two lists that share no item.
    world.words[2], world.words[3] = (
        dict([*world.words[2].items()][:20]),
        dict([*world.words[3].items()][20:]),
    )
    return world.findings().analysis.selection


@pytest.mark.parametrize("seed", range(12))
def test_any_lists_keep_every_expert_group_and_the_ages_of_the_whole(seed):
    selection = scrambled(seed)
    data, ids = Data(selection), [each.id for each in selection.lists]
    whole = ages(data.tree(ids, method="dated").newick)
    some = np.random.default_rng(seed).choice(ids, 9, replace=False).tolist()
    for asked in ids, some:
        newick = data.tree(asked, method="dated").newick
        groups = {
            frozenset(selection.ids(group.members)) & set(asked)
            for top in selection.classification.top_groups
            for group in top.walk()
        }
        clades = ages(newick)
        assert {group for group in groups if len(group) > 1} <= clades.keys()
        for pair in itertools.combinations(some, 2):
            assert age_of(pair, clades) == age_of(pair, whole) >= dating.YOUNGEST_YEARS
        for node in parsed(newick).internal_nodes(exclude_seed_node=True):
            languages = {selection.languages[ids.index(tip)] for tip in tips(node)}
            assert node.edge_length >= 1
            assert not node.label if tips(node) in groups else node.label or len(languages) == 1


@pytest.mark.parametrize("seed", range(5))
def test_ancient_lists_and_creoles_move_no_age(seed):
    selection = scrambled(seed)
    ldnd = Data(selection).matrix([each.id for each in selection.lists]).to_numpy()
    members = np.array(selection.classification.top_groups[0].members)
    ordinary = np.array([index for index in members if dating.sets_the_clock(selection, index)])
    with_all, alone = (
        dating.chronology(selection, own, ldnd[np.ix_(own, own)]) for own in (members, ordinary)
    )
    assert with_all.split_of.keys() == alone.split_of.keys() != set()
    for group, split in alone.split_of.items():
        assert with_all.years[with_all.split_of[group]] == pytest.approx(alone.years[split], abs=5)


@pytest.mark.parametrize("seed", range(8))
def test_the_ages_are_the_least_squares_fit_with_no_child_older(seed):
    rng, count = np.random.default_rng(seed), 9
    nodes, splits = list(range(count)), []
    while len(nodes) > 1:
        first, second = (nodes.pop(rng.integers(len(nodes))) for _ in range(2))
        splits.append(dating.Split(first, second, None, rng.uniform(0.05, 0.7), 0.01, rng.uniform(1, 5)))
        nodes.append(count + len(splits) - 1)
    raw = np.log([dating.years_apart(split.similarity) for split in splits])
    weights = np.array([split.weight for split in splits])
    above, below = np.array(
        [(k, n - count) for k, each in enumerate(splits) for n in each[:2] if n >= count]
    ).T
    ordered = {"type": "ineq", "fun": lambda x: x[above] - x[below]}
    best = minimize(lambda x: weights @ (x - raw) ** 2, raw, constraints=ordered, tol=1e-12).x
    assert dating._fitted_years(splits) == pytest.approx(np.exp(best), abs=count)


@pytest.mark.parametrize("seed", range(5))
def test_open_groups_are_resolved_by_average_linkage(seed):
    distances = np.random.default_rng(seed).random(66)
    _, values = dating._average_linkage(1 - squareform(distances), np.ones(12))
    assert np.sort(1 - values[:, 0]) == pytest.approx(linkage(distances, "average")[:, 2])


def test_a_pair_alone_has_the_formulas_age():
    data = asjp_portal.load(only=["FINNISH", "ESTONIAN"])
    [age] = ages(data.tree(method="dated").newick).values()
    similarity = 1 - data.distance("FINNISH", "ESTONIAN")
    assert age == round(1000 * math.log(similarity / 0.92) / (2 * math.log(0.72)))


def test_families_and_isolates_join_at_the_nominal_age(starter):
    found = starter.tree(["ENGLISH", "LATIN", "FINNISH", "BASQUE"], method="dated")
    clades = ages(found.newick)
    assert age_of(("ENGLISH", "FINNISH"), clades) == age_of(("BASQUE", "FINNISH"), clades) == NOMINAL_YEARS
    assert age_of(("ENGLISH", "LATIN"), clades) < NOMINAL_YEARS == found.facts["families_join_at"]
    assert found.facts["not_dated"] == ["LATIN"]
    assert starter.tree("BASQUE", method="dated").tips == ["BASQUE"]


def test_without_a_classification_the_words_resolve_all_and_strangers_get_no_date():
    world = simulate(families=2)
    world.doculects = [replace(each, glottolog=(), wals=()) for each in world.doculects]
    newick = Data(world.findings().analysis.selection).tree(method="dated").newick
    assert age_of(("L0", "L11"), ages(newick)) < age_of(("L0", "L12"), ages(newick)) == NOMINAL_YEARS
    assert newick.count("words_") == 22


def test_the_site_and_the_command_write_one_dated_tree(starter_site, tmp_path):
    run("tree", STARTER, "--family", "Indo-European", "--method", "dated", "--out", tmp_path / "t.nwk")
    on_site = (starter_site / "families/indo-european/tree-dated.nwk").read_text()
    assert ages((tmp_path / "t.nwk").read_text()) == ages(on_site)
    assert json.loads((tmp_path / "t.nwk.manifest.json").read_text())["unit"] == "years"
    with_tree = {path.parent for path in starter_site.glob("families/*/tree.nwk")}
    assert {path.parent for path in starter_site.glob("families/*/tree-dated.nwk")} == with_tree


def branches(newick):
    """Each split of the unrooted tree, with its length and support."""
    tree, found = parsed(newick), {}
    for node in tree.preorder_node_iter(lambda node: node.parent_node):
        split = frozenset([tips(node), tips(tree.seed_node) - tips(node)])
        length, label = found.get(split, (0, None))
        found[split] = length + node.edge_length, label or node.label
    return {split: (pytest.approx(length, abs=1e-5), label) for split, (length, label) in found.items()}


@pytest.mark.parametrize(
    ("outgroup", "side"),
    [
        ("DUTCH", {"DUTCH"}),
        (["fin", "Estonian"], {"FINNISH", "ESTONIAN"}),
        ("finnic", {"FINNISH", "ESTONIAN"}),
    ],
)
def test_an_outgroup_moves_the_root_and_nothing_else(starter, outgroup, side):
    lists = ["ENGLISH", "DUTCH", "SWEDISH", "DANISH", "FRENCH", "SPANISH", "FINNISH", "ESTONIAN"]
    rooted, usual = starter.tree(lists, outgroup=outgroup), starter.tree(lists)
    assert side in map(tips, parsed(rooted.newick).seed_node.child_nodes())
    assert {split: (length.expected, label) for split, (length, label) in branches(usual.newick).items()} == (
        branches(rooted.newick)
    )
    assert (rooted.facts["rooted_by"], set(rooted.facts["outgroup"])) == ("outgroup", side)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"outgroup": ["ENGLISH", "FINNISH"]}, "no branch of this tree parts"),
        ({"outgroup": "BASQUE"}, "not among the lists"),
        ({"outgroup": ["Germanic", "Uralic"]}, "every list"),
        ({"outgroup": "FINNISH", "method": "dated"}, "Leave out"),
        ({"measure": "pmi", "method": "dated"}, "Leave out"),
    ],
)
def test_impossible_roots_are_explained(starter, options, message):
    with pytest.raises(UserError, match=message):
        starter.tree(["ENGLISH", "DUTCH", "FINNISH", "ESTONIAN"], **options)


def test_the_experts_root_is_used_only_where_the_tree_has_their_split():
    selection = selection_for(str(STARTER), {"only": ["ENGLISH", "DUTCH", "FRENCH", "SPANISH"]})

    def root_side(order):
        """The first two are sisters, and the midpoint is on the long branch of the first."""
        rows = np.array([selection.index_of(name) for name in order])
        matrix = np.array([[0, 9, 10, 10], [9, 0, 3, 3], [10, 3, 0, 2], [10, 3, 2, 0]], np.float32)
        tree = neighbour_joining(matrix)
        rooted = rooted_by_experts(Inferred(tree._replace(leaves=rows[tree.leaves]), ()), selection)
        assert not rooted or (rooted.tree.children[-1] >= 4).all()
        return rooted and set(selection.ids(rooted.tree.leaves[:2]))

    assert root_side(["ENGLISH", "DUTCH", "FRENCH", "SPANISH"]) in (
        {"ENGLISH", "DUTCH"},
        {"FRENCH", "SPANISH"},
    )
    assert root_side(["ENGLISH", "FRENCH", "DUTCH", "SPANISH"]) is None
