"""The fast statistics against their plain definitions."""

from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from simulated_world import simulate, structure_dataset
from support import selection_of

from asjp_portal.distances.item_scores import ItemDistances, words_of
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.distances.typological import combined, equalising_scale, feature_distances
from asjp_portal.findings.levels import Levels
from asjp_portal.findings.resemblance import score_words, vocabulary
from asjp_portal.findings.stability import stability_index
from asjp_portal.findings.statistics import q_values
from asjp_portal.formats.cldf.typology import load_typology
from asjp_portal.runtime.errors import UserError
from asjp_portal.trees.dating import years_apart
from asjp_portal.wordlists.model import Doculect

WORDS = st.text("ptkmnsaiu", min_size=1, max_size=12)


@given(st.lists(st.floats(1e-9, 1), min_size=1, max_size=30))
def test_q_values_equal_scipys(p):
    assert q_values(np.array(p)) == pytest.approx(stats.false_discovery_control(p))


@given(
    st.lists(
        st.dictionaries(
            st.integers(1, 3), st.lists(WORDS, min_size=1, max_size=2).map(", ".join), min_size=1
        ),
        min_size=2,
        max_size=5,
    )
)
def test_item_distances_average_to_ldn(lists):
    selection, rows = selection_of(lists), np.arange(len(lists))
    distances = ItemDistances(words_of(selection, rows))
    below = np.tril_indices(len(lists), -1)
    by_item = pd.DataFrame([distances.matrix(at)[below] for at in range(len(distances.items))])
    expected = distance_matrices(selection, rows, ["ldn"])[0][below]
    assert by_item.mean().to_numpy() == pytest.approx(expected, abs=1e-6, nan_ok=True)


@given(WORDS, WORDS)
def test_resemblance_is_symmetric(a, b):
    scores = score_words(vocabulary([a, b]), np.int32([0, 1]), np.int32([1, 0]))
    assert scores[0] == pytest.approx(scores[1], abs=1e-4)


def test_long_and_close_matches_score_higher():
    words = vocabulary(["kamisa", "kamisa", "kamiSa", "kamila", "mi", "mi", "pultero"])
    same, similar, other, short, none = score_words(
        words, np.int32([0, 0, 0, 4, 0]), np.int32([1, 2, 3, 5, 6])
    )
    assert same > similar > other > short > 0 > none


def test_stability_weighs_genera_by_the_root_of_their_pairs():
    values, genera = np.array(list("aaabbcdab")), list("xxxyyzzvw")
    levels = Levels.from_labels(["F"] * 5 + ["G"] * 2 + ["", ""], genera)
    within = (3**0.5 * 1 + 1 + 0) / (3**0.5 + 2)
    assert stability_index(levels, np.float32(values[:, None] != values))[0] == pytest.approx(within)
    values[5] = "a"
    across = 3 / 10
    assert stability_index(levels, np.float32(values[:, None] != values))[0] == pytest.approx(
        (within - across) / (1 - across)
    )


def test_r_and_gamma_equal_their_definitions():
    world = simulate(families=3).shuffled(0)
    world.doculects[0] = replace(world.doculects[0], wals=())
    findings = world.findings()
    ldnd, paths = findings.analysis.ldnd.astype(float), [each.wals for each in world.doculects]
    rows = range(1, len(paths))
    depth = {(a, b): sum(map(str.__eq__, paths[a], paths[b])) for a, b in permutations(rows, 2)}
    pairs = list(combinations(rows, 2))
    signs = [
        np.sign(round(ldnd[a, c], 3) - round(ldnd[a, b], 3))
        for a, b, c in permutations(rows, 3)
        if depth[a, b] > depth[a, c]
    ]
    scores = findings.agreement.world.set_index(["classification", "statistic"])["ldnd"]["WALS"]
    assert scores["r"] == pytest.approx(
        stats.pearsonr([ldnd[p] for p in pairs], [-depth[p] for p in pairs])[0]
    )
    assert scores["gamma"] == pytest.approx(np.sum(signs) / np.abs(signs).sum())


def test_dates_follow_the_formula():
    assert years_apart(0.92 * 0.72**4) == pytest.approx(2000)
    assert years_apart(0.99) == 0
    assert np.isnan([years_apart(0), years_apart(-0.1), years_apart(np.nan)]).all()


def test_typological_distance_is_the_share_that_differs_and_blank_when_few_are_shared():
    distance, shared = feature_distances(np.int32([[0] * 12, [1] * 3 + [0] * 9, [0] * 9 + [-1] * 3]))
    assert (distance[0, 1], shared[0, 1]) == (0.25, 12)
    assert np.isnan(distance[2, :2]).all()


def test_both_parts_of_the_combined_distance_get_the_same_spread():
    ldnd, typological = np.random.default_rng(0).random((2, 9, 9), np.float32)
    scale, below = equalising_scale(ldnd / 5, typological), np.tril_indices(9, -1)
    assert (scale * typological)[below].std() == pytest.approx((ldnd / 5)[below].std())
    assert combined(ldnd, typological, scale) == pytest.approx(0.75 * ldnd + 0.25 * scale * typological)


@pytest.mark.parametrize(("name", "first"), [("wals", 0), ("other", 2)])
def test_lists_join_by_wals_code_then_iso_then_glottocode(tmp_path, name, first):
    languages = [("aaa", "", "", "", ""), ("bbb", "nan", "", "", ""), ("NA", "nan", "minn1241", "", "")]
    values = [("aaa", "1", "x"), ("bbb", "1", "x"), ("bbb", "2", "?"), ("NA", "1", "x"), ("NA", "2", "y")]
    typology = load_typology(str(structure_dataset(tmp_path / name, values, languages)))
    lists = [
        Doculect("A", "A", wals_code="aaa", iso="nan"),
        Doculect("B", "B", iso="nan"),
        Doculect("C", "C", iso="zzz", glottocode="minn1241"),
        Doculect("D", "D"),
    ]
    assert typology.rows_of(lists).tolist() == [first, 2, 2, -1]


def test_several_values_of_a_feature_are_one_value(tmp_path):
    rows = [("a", "1", "x"), ("a", "1", "y"), ("b", "1", "y"), ("b", "1", "x"), ("c", "1", "x")]
    a, b, c = load_typology(str(structure_dataset(tmp_path, rows))).values[:, 0]
    assert a == b != c


@pytest.mark.parametrize(
    ("values", "message"), [([("a", "1", "?")], "holds no values"), ([("b", "1", "x")], "refers to 'b'")]
)
def test_bad_typology_is_explained(tmp_path, values, message):
    with pytest.raises(UserError, match=message):
        load_typology(str(structure_dataset(tmp_path, values, [("a", "", "", "", "")])))
