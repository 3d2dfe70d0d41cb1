"""The classifier, through the API and the command."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from simulated_world import simulate
from site_checks import page_text
from support import STARTER, read_csv, run, starter_rows, write_csv

import asjp_portal
from asjp_portal.distances.kernels.pmi_alignment import sounds_of
from asjp_portal.distances.kernels.word_odds import LONGEST, word_odds
from asjp_portal.findings.affiliation import Classifier
from asjp_portal.findings.affiliation_model import bundled_model
from asjp_portal.findings.affiliation_trials import Hiding, balanced, trials
from asjp_portal.findings.known_families import KnownFamilies, Vocabulary
from asjp_portal.sounds.asjpcode import SYMBOLS

COLUMNS = ["id", "rank", "family", "probability", "subgroup", "subgroup_probability"]
WORDS = st.lists(st.text(SYMBOLS, min_size=1, max_size=LONGEST), min_size=1, max_size=20)


@pytest.fixture(scope="module")
def starter():
    return asjp_portal.load()


@pytest.fixture(scope="module")
def v20(v20_zip):
    return asjp_portal.load(v20_zip)


def plain_odds(a, b):
    match, gap, match_at, gap_at, lengths = bundled_model().lexical.words
    a, b = ([SYMBOLS.index(each) for each in word] for word in (a, b))
    table = np.zeros((len(a) + 1, len(b) + 1))
    table[0, 0] = 1
    for i, j in np.ndindex(table.shape):
        if i and j:
            table[i, j] += table[i - 1, j - 1] * match[a[i - 1], b[j - 1]] * match_at[i, j]
        if i:
            table[i, j] += table[i - 1, j] * gap[a[i - 1]] * gap_at[i, j]
        if j:
            table[i, j] += table[i, j - 1] * gap[b[j - 1]] * gap_at[j, i]
    return table[-1, -1] * lengths[len(a), len(b)]


@given(WORDS)
def test_the_kernel_sums_all_alignments_and_is_symmetric(words):
    sounds, word = sounds_of(words)
    odds = word_odds(sounds, bundled_model().lexical.words, word, word)
    assert np.allclose(odds[0], [plain_odds(words[0], each) for each in words], rtol=1e-4, atol=0)
    assert np.allclose(odds, odds.T, rtol=1e-3, atol=0)


def mine(path, list_id, change=lambda words: words):
    header, *rows = starter_rows()
    words = next(row for row in rows if row[0] == list_id)[12:]
    return write_csv(path, [["id", *header[12:]], ["MINE", *change(words)]])


def test_the_command_writes_families_evidence_and_manifest(tmp_path):
    said = run("classify", mine(tmp_path / "a.csv", "DUTCH"), "--among", STARTER, "--out", tmp_path / "c.csv")
    table, evidence = read_csv(tmp_path / "c.csv"), read_csv(tmp_path / "c.evidence.csv")
    assert table.columns.tolist() == COLUMNS and table["rank"].tolist() == [1, 2, 3, 4, 5]
    assert table["probability"].is_monotonic_decreasing and table["probability"].sum() <= 1.0003
    first = table.iloc[0]
    assert first["family"] == "Indo-European" and "Germanic" in first["subgroup"]
    assert 0.5 < first["subgroup_probability"] <= first["probability"] and "MINE: Indo-European" in said
    assert (evidence["likelihood_ratio"] > 1).all() and evidence["gloss"].nunique() == 8
    manifest = json.loads((tmp_path / "c.csv.manifest.json").read_text())
    assert set(manifest["files"]) == {"c.csv", "c.evidence.csv"}


def test_a_file_of_the_user_s_is_not_replaced_by_the_evidence(tmp_path):
    (tmp_path / "c.evidence.csv").write_text("mine")
    assert "--force" in run("classify", "DUTCH", "--among", STARTER, "--out", tmp_path / "c.csv", ok=False)


def test_shuffled_meanings_get_none(tmp_path):
    shuffled = mine(tmp_path / "a.csv", "DUTCH", lambda words: words[7:] + words[:7])
    assert "MINE: none of these" in run("classify", shuffled, "--among", STARTER, "--out", tmp_path / "c.csv")


def test_an_affix_in_common_is_no_sign_of_a_family(tmp_path):
    header, *rows = starter_rows()

    def affixed(words):
        return [word and word.split(",")[0][:3] + "kanu" for word in words]

    data = [[*row[:12], *affixed(row[12:])] if row[0] == "FINNISH" else row for row in rows]
    among = write_csv(tmp_path / "data.csv", [header, *data])
    shuffled = mine(tmp_path / "a.csv", "FINNISH", lambda words: affixed(words[7:] + words[:7]))
    assert asjp_portal.load([shuffled, among]).classify("MINE")["probability"].max() < 0.5


def test_a_list_of_the_data_is_classified_as_if_its_language_were_absent(starter, tmp_path):
    run("classify", "FINNISH", "--among", STARTER, "--out", tmp_path / "named.csv")
    without = write_csv(tmp_path / "data.csv", [row for row in starter_rows() if row[0] != "FINNISH"])
    run("classify", mine(tmp_path / "a.csv", "FINNISH"), "--among", without, "--out", tmp_path / "own.csv")
    named = read_csv(tmp_path / "named.csv")
    for other in read_csv(tmp_path / "own.csv"), starter.classify("FINNISH"):
        assert other["family"].tolist() == named["family"].tolist()
        assert np.allclose(other["probability"], named["probability"], atol=1e-4)


def test_a_verdict_does_not_depend_on_the_other_lists_asked(starter):
    together = starter.classify().query("id == 'HUNGARIAN'")
    assert np.allclose(together["probability"], starter.classify("HUNGARIAN")["probability"], atol=1e-6)


def test_one_family_is_not_the_answer_to_everything(starter):
    found = starter.classify(["ESTONIAN", "SPANISH"], among=["FINNISH", "HUNGARIAN"]).set_index("id")
    assert found["family"].tolist() == ["Uralic", "Uralic"]
    assert found.loc["ESTONIAN", "probability"] > 0.9 and found.loc["SPANISH", "probability"] < 0.5


def test_what_cannot_be_classified_is_refused_with_the_cause(tmp_path):
    own, out = mine(tmp_path / "a.csv", "DUTCH"), ("--out", tmp_path / "c.csv")
    short = mine(tmp_path / "short.csv", "DUTCH", lambda words: words[:9] + [""] * 31)
    assert "family is known" in run("classify", STARTER, "--among", own, *out, ok=False)
    assert "needs 28 items" in run("classify", short, "--among", STARTER, *out, ok=False)
    assert "has coordinates" in run("classify", own, "--among", STARTER, "--with-coordinates", *out, ok=False)
    assert "has no other language" in run(
        "classify", "DUTCH", "--among", STARTER, "--only", "nld", *out, ok=False
    )


def test_coordinates_count_only_when_asked_for():
    world = simulate()
    world.words[0] = dict(list(world.words[0].items())[:5])

    def probability(**options):
        data = asjp_portal.Data(world.findings().analysis.selection)
        return data.classify("L0", **options).set_index("family").loc["Family 0", "probability"]

    at_home = probability(), probability(with_coordinates=True)
    world.doculects[0] = replace(world.doculects[0], place=(-40, 20))
    assert probability() == at_home[0] and probability(with_coordinates=True) < at_home[1]


def test_known_histories_are_recovered_and_strangers_left_alone():
    summary = simulate().findings().classification.summary.set_index("hidden")
    assert summary.loc[["language", "genus"], "right"].min() > 0.95
    assert summary.loc["family", "sure"] <= 0.05


def test_the_families_that_were_never_fitted(v20):
    known = KnownFamilies(Vocabulary(v20.selection), v20.selection.used)
    classifier, hiding = Classifier(known, bundled_model()), Hiding(known)
    late = np.flatnonzero(np.array([each.label[0] > "M" for each in known.families])[hiding.family])
    found = {}
    for hidden in "genus", "family":
        drawn = hiding.spread(np.intersect1d(hiding.eligible(hidden), late), 384, np.random.default_rng(0))
        found[hidden] = trials(classifier, hiding, hidden, drawn)
    assert balanced(found["genus"]) > 0.75
    assert found["genus"].query("probability >= 0.9")["right"].mean() > 0.95
    assert (found["family"]["probability"] >= 0.9).mean() < 0.07


def test_the_neighbours_of_isolates_are_like_chance(v20):
    others = [each for each in v20.selection.ids(v20.selection.ordinary) if "BASQUE" not in each]
    marked = v20.nearest(["BASQUE", "DUTCH"], among=others).groupby("id")["like_chance"].mean()
    assert marked.to_dict() == {"BASQUE": 1, "DUTCH": 0}


def test_language_pages_tell_relatives_from_chance(v20_site):
    basque, english = (page_text(v20_site, f"languages/{name}/") for name in ("BASQUE", "ENGLISH"))
    assert "Basque has no known relatives." in basque and "no known family" in basque
    assert basque.partition("LDND measures")[0].count("like chance") == 10
    nearest, _, rest = english.partition("Widely spoken relatives")
    assert "Dutch" in nearest and "creole" not in nearest and "English 2" not in nearest
    assert "like chance" not in nearest and "no known relatives" not in nearest
    assert "Spanish" in rest and "English 2" in rest and "creole" in rest


def test_the_findings_page_states_its_table(starter_site):
    genus = read_csv(starter_site / "findings/classification.csv").set_index("hidden").loc["genus"]
    stated = f"for {genus['right']:.0%} of {genus['languages']:.0f} whose close relatives"
    assert stated in page_text(starter_site, "findings/classification/")
