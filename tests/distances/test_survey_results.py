"""Lexical similarity, the table of cognates, sound correspondences, tone and the network."""

import json
import zipfile
from collections import defaultdict
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from support import STARTER, read_csv, run
from survey_samples import CONSONANTS, VILLAGES, VOWELS, survey

from asjp_portal import UserError, load
from asjp_portal.sounds.tone import segments_with_tone


def counted(words):
    """From (list, item, set) to each pair's cognate and shared items."""
    sets = defaultdict(lambda: defaultdict(set))
    for name, item, label in words:
        sets[name][item].add(label)
    counts = {}
    for a, b in combinations(sets, 2):
        shared = sets[a].keys() & sets[b].keys()
        counts[frozenset((a, b))] = sum(bool(sets[a][each] & sets[b][each]) for each in shared), len(shared)
    return counts


def counts_of(data):
    rows = data.similarity(pairs=True).itertuples()
    return {frozenset((row.id_1, row.id_2)): (row.cognate_items, row.shared_items) for row in rows}


@pytest.mark.parametrize("seed", range(3))
def test_given_cognates_are_counted_and_unjudged_words_are_not(seed):
    table = survey(seed)
    table.loc[::11, "cogid"] = 0
    data = load(table, items=100)
    assert counts_of(data) == counted(table.query("cogid > 0")[["language", "concept", "cogid"]].values)
    assert np.allclose(data.matrix(measure="cognate"), 1 - data.similarity() / 100)


@pytest.mark.parametrize("name", ["liusinitic", "iecor", "dravlex", "walworthpolynesian"])
def test_percentages_of_real_data(shared, name):
    path = shared / "data/lexibank" / f"{name}.zip"
    given, detected = (load(path, items="all", cognates=each).similarity() for each in (None, "detect"))
    below = np.tril_indices(len(given), -1)
    assert np.corrcoef(given.to_numpy()[below], detected.to_numpy()[below])[0, 1] >= 0.9


@pytest.mark.parametrize("name", ["liusinitic", "dravlex"])
def test_given_percentages_equal_a_count_in_the_files(shared, name):
    path = shared / "data/lexibank" / f"{name}.zip"
    with zipfile.ZipFile(path) as archive:
        forms, sets = (
            pd.read_csv(
                archive.open(next(each for each in archive.namelist() if each.endswith(file))), dtype=str
            )
            for file in ("/forms.csv", "/cognates.csv")
        )
    forms["set"] = forms["ID"].map(sets.groupby("Form_ID")["Cognateset_ID"].agg(tuple))
    expected = counted(forms.dropna(subset="set")[["Language_ID", "Parameter_ID", "set"]].values)
    assert counts_of(load(path, items="all", synonyms=99, loans="keep")) == expected


def test_detected_percentages_do_not_depend_on_which_lists_are_asked_for():
    data = load()
    three = ["HINDI", "ENGLISH", "DUTCH"]
    pd.testing.assert_frame_equal(data.similarity(three), data.similarity().loc[three, three])
    assert "LATIN" not in data.similarity()
    pd.testing.assert_frame_equal(
        data.similarity([*three, "LATIN"]).loc[three, three], data.similarity(three)
    )
    named = data.similarity({"mine": "eng", "none": "xxx", "other": "nld"})
    assert named.loc["mine", "other"] == data.similarity().loc["ENGLISH", "DUTCH"]
    assert named["none"].isna().all()


@pytest.mark.parametrize("ending", ["csv", "tsv", "xlsx"])
def test_a_corrected_table_is_read_back_with_its_tones_places_and_groups(tmp_path, ending):
    source, out = tmp_path / "survey.csv", tmp_path / f"sets.{ending}"
    table = survey().drop(columns="cogid")
    table.loc[0, "ipa"] = "ʃápǎ"
    table.to_csv(source, index=False)
    run("cognates", source, "--items", 100, "--out", out)
    before, after = (load(each, items=100, tone="keep") for each in (source, out))
    assert (before.selection.settings.cognates, after.selection.settings.cognates) == ("detect", "given")
    assert counts_of(after) == counts_of(before)
    pd.testing.assert_frame_equal(after.matrix(), before.matrix())
    pd.testing.assert_frame_equal(after.lists, before.lists)

    corrected = after.cognates()
    corrected.loc[corrected["DOCULECT"] == "Anlo", "COGID"] = "99999"
    assert load(corrected, items=100).similarity()["Anlo"].tolist() == [100, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_asjpcode_and_partial_sets_survive_the_table(shared, tmp_path, ending):
    for number, source in enumerate([None, shared / "data/lexibank/liusinitic.zip"]):
        before, out = load(source), tmp_path / f"{number}.{ending}"
        run("cognates", source or STARTER, "--out", out)
        pd.testing.assert_frame_equal(load(out).matrix(), before.matrix())
        for family in before.lists["family"].value_counts().index[:2]:
            assert counts_of(load(out, family=family)) == counts_of(load(source, family=family))


@pytest.mark.parametrize("cognates", ["given", "detect"])
@pytest.mark.parametrize(
    "change", [("p", "f"), ("k", "tʃ"), ("s", "h"), ("b", "p"), ("e", "i"), ("w", ""), ("⁵⁵", "³⁵")]
)
def test_a_planted_change_comes_first(change, cognates):
    seed = (CONSONANTS + VOWELS + ["⁵⁵"]).index(change[0])
    table = load(survey(seed, change), items=100, tone="keep", cognates=cognates).correspondences(
        "Anlo", "Bera"
    )
    assert tuple(table.iloc[0][["sound_1", "sound_2", "regular"]]) == (*change, True)
    assert table.query("sound_1 != sound_2")["regular"].sum() == 1


@pytest.mark.parametrize(
    ("word", "segments"),
    [
        ("mɑ²¹⁴", "m ɑ ²¹⁴"),
        ("mɑ214", "m ɑ ²¹⁴"),
        ("mɑ˨˩˦", "m ɑ ²¹⁴"),
        ("tʰ ai ⁵¹⁻⁵³ + j ɑ ŋ ⁰", "tʰ a i ⁵¹⁻⁵³ j ɑ ŋ ⁰"),
        ("⁵⁵ma", "⁵⁵ m a"),
        ("bá̃ːlà", "b a\u0303ː ◌\u0301 l a ◌\u0300"),
        ("ˈša", "ʃ a"),
    ],
)
def test_tones_are_segments(word, segments):
    assert segments_with_tone(word) == segments.split()


def test_with_all_items_two_concepts_for_one_swadesh_item_are_two_items():
    table = survey()
    table["concept"] = table["concept"].replace({"we": "we (incl.)", "this": "we (excl.)"})
    assert counts_of(load(table, items="all")) == counted(table[["language", "concept", "cogid"]].values)


def test_tone_counts_only_when_kept():
    words = {
        "language": ["A", "B"] * 2,
        "concept": ["I", "I", "you", "you"],
        "ipa": ["mɑ⁵⁵", "mɑ²¹⁴", "ŋi³", "ŋi³"],
    }
    table = pd.DataFrame(words)
    assert load(table, min_items=2, transcription="ipa").distance("A", "B", measure="ldn") == 0
    assert load(table, min_items=2, tone="keep").distance("A", "B", measure="ldn") == pytest.approx(1 / 6)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: load(survey(), tone="keep", transcription="asjp"), "ASJPcode has no tones"),
        (lambda: load(tone="keep"), "Leave out --tone keep"),
        (lambda: load(cognates="given"), "has no cognate sets"),
        (lambda: load().correspondences("ENGLISH", "FINNISH"), "not of one family"),
        (lambda: load().network({str(label): "eng" for label in range(501)}), "the limit is 500"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(UserError, match=message):
        call()


def test_the_commands_write_what_the_api_gives(tmp_path):
    source = tmp_path / "survey.csv"
    survey().to_csv(source, index=False)
    data = load(source)
    run("similarity", source, "--out", tmp_path / "s.csv")
    assert np.allclose(read_csv(tmp_path / "s.csv", index_col=0), data.similarity(), atol=0.0051)
    assert json.loads((tmp_path / "s.csv.manifest.json").read_text())["settings"]["cognates"] == "given"
    printed = run("compare", source, "Anlo", "Bera", "--out", tmp_path / "c.csv")
    assert printed.partition("Sound correspondences")[2].splitlines()[2].split()[:2] == ["p", "f"]
    assert (
        read_csv(tmp_path / "c.csv")["words"].tolist()
        == data.correspondences("Anlo", "Bera")["words"].tolist()
    )
    run("network", source, "--measure", "cognate", "--out", tmp_path / "n.nex")
    assert (tmp_path / "n.nex").read_text() == data.network(measure="cognate").nexus


def test_a_network_has_the_users_labels_and_its_splits_give_the_distances():
    data = load(survey())
    names = {"none": "xxx"} | {f"my {each}": each for each in VILLAGES[:4]}
    found, matrix = data.network(names), data.matrix(names)
    assert found.left_out == ["none"]
    for a, b in combinations(found.order, 2):
        apart = sum(weight for side, weight in found.splits.values if (a in side) != (b in side))
        assert apart == pytest.approx(matrix.loc[a, b], abs=1e-5)
