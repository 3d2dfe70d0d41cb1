"""--languages: the user's own codes, labels, order and repeats."""

import io
import json
from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from Bio import Phylo
from hypothesis import given
from hypothesis import strategies as st
from support import STARTER, read_csv, run, starter_rows, write_csv

import asjp_portal
from asjp_portal.distances.uncertainty import mean_limits
from asjp_portal.wordlists import iso639

ROWS = [("Han", "zho_Hans"), ("Brit", "en-GB"), ("Venice", "vec"), ("US", "stan1293"), ("Finn", "Finnish")]
ROWS += [("Roman", "la"), ("Brit", "EN")]
IDS = ["MANDARIN", "ENGLISH", "", "ENGLISH", "FINNISH", "LATIN", "ENGLISH"]
LABELS = [label for label, _ in ROWS]


@pytest.fixture(scope="module")
def data():
    return asjp_portal.load()


@pytest.fixture(scope="module")
def v20(v20_zip):
    return asjp_portal.load(v20_zip)


@pytest.fixture
def file(tmp_path):
    return write_csv(tmp_path / "mine.csv", [("label", "code"), *ROWS])


def test_a_matrix_keeps_labels_order_repeats_and_blank_rows(data, file, tmp_path):
    said = run("distances", STARTER, "--languages", file, "--out", tmp_path / "d.csv")
    assert (tmp_path / "d.csv").read_text().splitlines()[0] == ",".join(["id", *LABELS])
    written = read_csv(tmp_path / "d.csv", index_col=0).to_numpy()
    for (row, a), (column, b) in combinations(enumerate(IDS), 2):
        expected = data.distance(a, b) if a and b else np.nan
        assert written[row, column] == pytest.approx(expected, abs=6e-5, nan_ok=True)
    assert written[1, 3] == 0 and np.isnan(written[2]).all()
    matches = read_csv(tmp_path / "d.csv.matches.csv").fillna("")
    assert list(matches) == ["label", "code", "list", "iso", "matched_by", "note"]
    assert matches["list"].tolist() == IDS
    assert matches.to_numpy().tolist() == data.matches(file).to_numpy().tolist()
    assert "Venice (vec): vec is the ISO 639 code of Venetian" in said and "long extinct" in said
    assert "d.csv.matches.csv" in json.loads((tmp_path / "d.csv.manifest.json").read_text())["files"]


@pytest.mark.parametrize(
    "text",
    [
        "en\nde\nfi\n",
        "\ufeffEN\r\n\r\nDE\r\nFI",
        "# mine\nen,\nde,\nfi,\n",
        "en, de, fi\n",
        "Language\nEnglish\ngerman\nFINNISH\n",
        "My sample\n\nCODE;Size;Label\nen;1;a\n;;\nde;2;b\nfi;3;c\n",
        "label\tGlottocode\na\tstan1293\nb\tstan1295\nc\tfinn1318\n",
    ],
)
def test_a_file_is_read_as_users_save_it(data, tmp_path, text):
    (tmp_path / "mine.txt").write_text(text, "utf-8")
    assert data.matches(tmp_path / "mine.txt")["list"].tolist() == ["ENGLISH", "STANDARD_GERMAN", "FINNISH"]


def test_bad_input_is_refused_and_no_input_replaced(file, tmp_path):
    def refused(languages, out="d.csv"):
        return run("distances", STARTER, "--languages", languages, "--out", tmp_path / out, ok=False)

    assert "no such file" in refused("absent.txt")
    assert "head the columns" in refused(write_csv(tmp_path / "bare.csv", ROWS))
    assert "limit is 20,000" in refused(write_csv(tmp_path / "long.csv", [["en"]] * 20_001))
    assert "Did you mean ENGLISH" in refused("Englisch")
    assert "holds no blank row" in refused(file, "d.nex")
    assert "is the input" in refused(file, file.name)
    (tmp_path / "d.csv.matches.csv").write_text("my notes")
    assert "--force" in refused("en de")


def test_other_formats_get_the_labels(tmp_path):
    run("distances", STARTER, "--languages", "pt-BR en en", "--out", tmp_path / "d.phy")
    lines = (tmp_path / "d.phy").read_text().splitlines()
    assert [line.split()[0] for line in lines] == ["3", "pt_BR", "en", "en_2"]


@given(st.lists(st.sampled_from(["en", "eng", "de", "fi", "hu", "sw", "vec"]), max_size=8))
def test_a_tree_of_rows_has_the_distances_of_the_tree_of_lists(data, codes):
    rows = {f"r{row}": code for row, code in enumerate(["nl", *codes])}
    lists = {label: each for label, each in data.matches(rows)[["label", "list"]].to_numpy() if each}
    found = data.tree(rows, bootstrap=0)
    ours = Phylo.read(io.StringIO(found.newick), "newick")
    plain = Phylo.read(io.StringIO(data.tree(set(lists.values()), bootstrap=0).newick), "newick")
    assert found.tips == [tip.name for tip in ours.get_terminals()] and found.tips[0] == "r0"
    assert sorted(found.tips + found.left_out) == sorted(rows) and set(found.tips) == set(lists)
    for a, b in combinations(lists, 2):
        assert ours.distance(a, b) == pytest.approx(plain.distance(lists[a], lists[b]), abs=1e-5)


def test_support_stays_with_its_group(tmp_path):
    def support(*choice):
        run("tree", STARTER, *choice, "--out", tmp_path / "t.nwk")
        tree = Phylo.read(tmp_path / "t.nwk", "newick")
        return {
            frozenset(tip.name.removesuffix("_2") for tip in clade.get_terminals()): clade.confidence
            for clade in tree.get_nonterminals()
            if clade.confidence is not None
        }

    ids = "HINDI,DUTCH,FINNISH,POLISH,ENGLISH,ESTONIAN,CZECH,DUTCH"
    assert support("--languages", ids) == support("--only", ids) != {}


def test_nearest_is_in_the_user_s_labels(tmp_path):
    out = tmp_path / "n.csv"
    run("nearest", "--among", STARTER, "--languages", "fi,vec,zh-TW,et,zh", "--count", 1, "--out", out)
    found = read_csv(out).fillna({"neighbour_label": ""})
    assert found["label"].tolist() == ["fi", "vec", "zh-TW", "et", "zh"]
    assert found["neighbour_label"].tolist() == ["et", "", "zh", "fi", "zh-TW"]
    header, english, *_ = starter_rows()
    mine = write_csv(tmp_path / "mine.csv", [header, english])
    run("nearest", mine, "--among", STARTER, "--languages", "fi,en,nl", "--out", out)
    assert read_csv(out)["neighbour_label"].tolist() == ["en", "nl", "fi"]


def test_what_the_options_leave_out_does_not_fall_to_another_list():
    data = asjp_portal.load(without="extinct")
    assert data.matches(["la", "LATIN", "Sanskrit"])["note"].str.contains("leave out").all()
    with pytest.raises(asjp_portal.UserError, match="leave out LATIN"):
        data.matrix(["en", "la"])


def test_the_interval_is_the_bootstrap_s():
    scores = np.random.default_rng(1).random((400, 36))
    low, high = mean_limits(scores).T
    assert 0.9 < np.mean((low < 0.5) & (high > 0.5)) < 0.98
    assert np.mean((high - low) / (2 * 1.96 * scores.std(1) / 6)) == pytest.approx(1, abs=0.05)


# Model-labelled: the ISO code of the list that is right for a code that no list of v20 has.
OTHER_CODE = dict(
    each.split(":")
    for each in (
        *("ara:arb", "aym:ayr", "aze:azj", "bih:bho", "cre:crk", "est:ekk", "fas:pes", "ful:fuc", "grn:gug"),
        *("iku:ike", "ipk:esk", "kau:knc", "kom:kpv", "kon:kng", "kur:kmr", "lav:lvs", "mlg:plt", "mo:ron"),
        *("mon:khk", "msa:zlm", "nep:npi", "nno:nor", "nob:nor", "oji:ojg", "ori:ory", "orm:gaz", "pus:pbu"),
        *("que:quz", "srd:src", "srp:hbs", "swa:swh", "twi:aka", "uzb:uzn", "yid:ydd", "zha:zyb", "zho:cmn"),
        *("zsm:zlm", "ido:", "ina:", "vol:"),
    )
)


def missed_and_wrong(v20, tags):
    matches = v20.matches(tags)
    asked = pd.Series([iso639.languages()[tag.split("_")[0]].code for tag in tags])
    missed = matches["list"] == ""
    assert (matches["note"][missed | (matches["iso"] != asked)] != "").all()
    wrong = ~missed & (matches["iso"] != asked.replace(OTHER_CODE))
    return matches["code"][missed].tolist(), matches["code"][wrong].tolist()


def test_flores_tags_get_their_language_or_are_named(v20, shared):
    tags = (shared / "expected" / "flores-200-tags.txt").read_text().split()
    assert missed_and_wrong(v20, tags) == (["acq_Arab", "hne_Deva", "ltg_Latn", "szl_Latn", "vec_Latn"], [])


def test_so_does_every_two_letter_code(v20):
    codes = sorted(code for code in iso639.languages() if len(code) == 2)
    assert missed_and_wrong(v20, codes) == (["ie", "wa"], [])


MEANT = {
    **{"Chinese": "MANDARIN", "farsi": "PERSIAN", "SLOVENE": "SLOVENIAN", "Serbian": "SERBOCROATIAN"},
    **{"Punjabi": "PUNJABI_MAJHI", "Filipino": "TAGALOG", "nob": "NORWEGIAN_BOKMAAL", "jv": "YOGYAKARTA"},
    **{"Malagasy": "MALAGASY_PLATEAU_MERINA_ANTANANARIVO", "oc": "LANGUEDOCIEN", "ar": "STANDARD_ARABIC"},
    **{"zh-yue": "CANTONESE", "fa-AF": "EASTERN_FARSI", "en_US.UTF-8": "ENGLISH", "Aka-Bo": "AKA_BO"},
    **{"GA": "IRISH", "id:GA": "GA", "ENGLISH_2": "ENGLISH_2", "Malang": "MALANG", "IGBO": "IGBO_ONITSHA"},
    **{"KAMBA": "KAMBA_3", "Ndebele": "", "Tonga": "", "constructor": "", "zzzz1234": ""},
}


def test_names_and_tags_mean_the_standard_variety(v20):
    assert v20.matches({text: text for text in MEANT})["list"].tolist() == list(MEANT.values())


def test_the_lists_of_the_bundled_tables_exist_and_stand_for_their_language(v20):
    standing = v20.lists[v20.lists["stands_for_iso"]].set_index("iso")["id"]
    standards = read_csv(STARTER.with_name("standard-varieties.csv"))
    assert standing[standards["iso"]].tolist() == standards["list"].tolist()
    assert v20.matches({code: code for code in standing.index})["list"].tolist() == standing.tolist()
    assert read_csv(STARTER.with_name("stand-ins.csv"))["list"].dropna().isin(v20.lists["id"]).all()


def test_in_python_an_id_stays_an_id_unless_codes_are_in_capitals(v20):
    assert v20.matches(["GA", "de"])["list"][0] == "GA"
    assert v20.matches(["GA", "FR"])["list"][0] == "IRISH"


def test_a_short_list_is_used_unless_the_least_is_set(v20):
    assert v20.matches("sd").loc[0, ["list", "note"]].tolist() == ["SINDHI_2", "SINDHI_2 has only 25 items."]
    header, *rows = starter_rows()
    table = pd.DataFrame(rows[:2], columns=header)
    table.iloc[0, -15:] = ""
    assert asjp_portal.load(table).matches("en")["list"][0] == "ENGLISH"
    assert "needs 28" in asjp_portal.load(table, min_items=28).matches("en")["note"][0]


def test_pairs_have_range_interval_and_family(v20):
    pairs = v20.pairs(["en", "de", "vec", "fi", "eo"]).set_index(["label_1", "label_2"])
    pair = pairs.loc["en", "de"]
    every = v20.matrix(["ENGLISH", "ENGLISH_2", "STANDARD_GERMAN", "STANDARD_GERMAN_2"]).to_numpy()[:2, 2:]
    assert [pair["ldnd_min"], pair["ldnd_max"]] == pytest.approx([every.min(), every.max()])
    assert [pair["ldnd_min"], pair["ldnd_max"]] == pytest.approx([0.67, 0.77], abs=0.005)
    assert pair["ldnd_low"] < pair["ldnd"] < pair["ldnd_high"]
    assert pairs.loc["en", "same_family"].tolist() == [True, pd.NA, False, pd.NA]
