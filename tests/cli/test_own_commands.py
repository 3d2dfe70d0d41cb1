import json
import re
from dataclasses import replace

import numpy as np
import pytest
import reference
from hypothesis import given
from hypothesis import strategies as st
from own_samples import CODES, EXPECTED, GLOSSES, IPA, by_row, cells_of, long
from support import STARTER, load, read_csv, run, select, selection_for, selection_of, write_csv

from asjp_portal.distances.ldnd import distance_matrices, ldnd_rectangle
from asjp_portal.runtime import memory
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.combine import concatenate

FEW = ("--min-items", 3)
DATABASE = {
    "A": ["cmn", "", "Sino > Sinitic", "Sino > North", "", "30", "110"],
    "A_2": ["cmn", "", "Sino > Sinitic", "Sino > North", "", "30", "110"],
    "B": ["yue", "cmn", "Sino > Sinitic", "Sino > South", "long", "", ""],
    "PROTO_C": ["", "qzx", "Sino", "", "", "", ""],
    "D": ["epo", "", "Artificial Language", "", "", "", ""],
    "E": ["tpi", "zho", "Other Family > South", "Creole", "", "", ""],
}


@pytest.fixture
def mine(tmp_path):
    return write_csv(tmp_path / "mine.csv", long())


@pytest.fixture
def database(tmp_path):
    header = [
        "id",
        "iso",
        "wals_code",
        "glottolog",
        "ethnologue",
        "extinct",
        "latitude",
        "longitude",
        *GLOSSES,
    ]
    rows = [
        [key, *facts, *CODES["German" if key in ("D", "PROTO_C") else "English"]]
        for key, facts in DATABASE.items()
    ]
    return write_csv(tmp_path / "database.csv", [header, *rows])


def chosen(data, **options):
    return [each.id for each in selection_for(data, {"min_items": 3} | options).wordlists.lists]


@pytest.mark.parametrize(
    ("options", "ids"),
    [
        ({"only": ["cmn"]}, "A A_2"),
        ({"only": ["a_2, epo", "qzx"]}, "A_2 PROTO_C D"),
        ({"family": ["sinitic"]}, "A A_2 B"),
        ({"family": ["North"], "only": ["E"]}, "A A_2 E"),
        ({"family": ["Sino > South"], "extinction_cutoff": 0}, "B"),
        ({"one_per_language": True}, "A B PROTO_C D E"),
        ({"without": ["proto,extinct", "creole", "artificial"]}, "A A_2"),
    ],
)
def test_choosing_lists(database, options, ids):
    assert chosen(str(database), **options) == ids.split()


def test_a_miss_is_never_silent(database, tmp_path):
    (tmp_path / "codes.txt").write_text("# wanted\nepo\nzho\nPROTO_K\n", "utf-8")
    with pytest.raises(
        UserError, match=r"(?s)line 3: zho is a macrolanguage.* cmn, yue.*line 4: .*mean PROTO_C"
    ):
        chosen(str(database), only_from=str(tmp_path / "codes.txt"))
    with pytest.raises(UserError, match="Did you mean Sinitic"):
        chosen(str(database), family=["Sinitik"])
    assert "WALS code" in run("compare", database, "qzx", "A")
    assert "DATA and two lists" in run("compare", database, "A", ok=False)
    assert "Name one of: A, A_2" in run("compare", database, "cmn", "E", ok=False)


def test_combined_sources_mark_rename_and_inherit(database, tmp_path):
    rows = [
        ["id", "iso", "family", *GLOSSES],
        ["A", "cmn", "", *IPA["Dutch"]],
        ["X", "cmn", "Mine", *IPA["German"]],
    ]
    sources = [str(write_csv(tmp_path / "mine.csv", rows)), str(database)]
    wordlists = load(sources)
    first, second, third = wordlists.lists[:3]
    assert (first.id, first.own, third.id, third.own) == ("A_mine", True, "A", False)
    assert (first.glottolog, first.place, first.inherited) == (
        ("Sino", "Sinitic"),
        (30, 110),
        ("classification", "place"),
    )
    assert second.glottolog == ("Mine",)
    assert "the ID A is also in database.csv" in str(wordlists.notices[0])
    assert (cells_of(wordlists)["A_mine"], cells_of(wordlists)["A"]) == (
        EXPECTED["Dutch"],
        EXPECTED["English"],
    )
    assert chosen(sources, only=["E"]) == ["A_mine", "X", "E"]


def test_items_beyond_swadesh_are_matched_across_sources(tmp_path):
    first = write_csv(tmp_path / "a.csv", by_row({"A": ["ʃa", "ŋa", "ʔa", "ɲa"]}, ["I", "we", "ant", "bee"]))
    second = write_csv(tmp_path / "b.csv", by_row({"B": ["ʃa", "ŋa", "ɲa", "ʔi"]}, ["I", "we", "Bee", "ant"]))
    assert "LDN     0.1250 = 0.5000 / 4 shared" in run("compare", first, second, "A", "B", "--items", "all")
    (tmp_path / "items.txt").write_text("1\nant\n", "utf-8")
    assert "LDN     0.2500" in run("compare", first, second, "A", "B", "--items", tmp_path / "items.txt")


def test_ipa_segments_are_compared_unconverted(tmp_path):
    path = write_csv(tmp_path / "a.csv", by_row({"A": ["t͡ʃɑː", "ɡɪ"], "B": ["tʃɑ", "gí"]}, ["I", "we"]))
    assert "LDN     0.0000" in run("compare", path, "A", "B")
    assert "LDN     0.5000" in run("compare", path, "A", "B", "--transcription", "ipa")
    as_ipa = selection_for(str(path), {"transcription": "ipa", "min_items": 1})
    assert as_ipa.words[as_ipa.compared][0] == "tʃ ɑː"
    assert select(as_ipa.wordlists, {"min_items": 1}).words["form"][0] == "Co"
    assert "is not in IPA" in run("compare", STARTER, "eng", "nld", "--transcription", "ipa", ok=False)


def test_compare_shows_the_arithmetic_of_the_csv(mine, tmp_path):
    run("distances", mine, "--out", tmp_path / "d.csv", *FEW)
    output = run("compare", mine, "german", "English")
    ldnd, ldn, shared = reference.distances(EXPECTED["German"], EXPECTED["English"])
    assert read_csv(tmp_path / "d.csv", index_col="id").loc["German", "English"] == round(ldnd, 4)
    assert re.search(rf"(?s)LDN +{ldn:.4f} = .* / {shared} shared.*LDND +{ldnd:.4f}", output)
    assert re.search(r"drink +t X i N k 3 n +d r i N k - - +4/7 +0.5714", output)
    assert "Did you mean English?" in run("compare", mine, "German", "Inglish", ok=False)


def test_nearest_leaves_out_special_lists_unless_asked(mine, database, tmp_path):
    out = tmp_path / "near.csv"
    run("nearest", mine, "--among", database, "--out", out, *FEW)
    ldnd, _, shared = reference.distances(EXPECTED["German"], EXPECTED["English"])
    assert out.read_text("utf-8").splitlines()[:2] == [
        "id,rank,neighbour,ldnd,shared_items,like_chance",
        f"German,1,A,{ldnd:.4f},{shared},false",
    ]
    assert set(read_csv(out)["neighbour"]) == {"A", "A_2", "E"}
    run("nearest", mine, "--among", database, "--out", out, "--with-special", *FEW)
    assert out.read_text("utf-8").splitlines()[1] == "German,1,PROTO_C,0.0000,8,false"


def test_nearest_within_one_source_equals_its_matrix(tmp_path):
    run("nearest", STARTER, "--among", STARTER, "--with-special", "--count", 3, "--out", tmp_path / "n.csv")
    run("distances", STARTER, "--out", tmp_path / "d.csv")
    matrix, found = (
        read_csv(tmp_path / "d.csv", index_col="id"),
        read_csv(tmp_path / "n.csv").groupby("id")["ldnd"],
    )
    assert len(matrix) > 64
    for key in matrix:
        assert found.get_group(key).tolist() == sorted(matrix[key].drop(key))[:3]


some_list = st.dictionaries(st.integers(1, 5), st.text("ptka", min_size=1, max_size=10), min_size=1)


@given(st.lists(some_list, min_size=1, max_size=3), st.lists(some_list, min_size=1, max_size=3))
def test_rectangle_equals_the_square(own, others):
    selection, everyone = selection_of(own + others), np.arange(len(own + others))
    [band] = ldnd_rectangle(selection, everyone[: len(own)], everyone[len(own) :])
    np.testing.assert_array_equal(band, distance_matrices(selection, everyone)[0][: len(own), len(own) :])


def test_check_finds_everything_in_one_pass(tmp_path):
    glosses = [*GLOSSES, "sun", "star", "ant"]
    good = [*CODES["German"], "zon3", "StErn", "amaiz3"]
    rows = [
        ["id", "latitude", "longitude", *glosses],
        ["A", "51", "10", *good],
        ["COPY", "151", "10", *good],
        ["A", "", "", "~E", "dRu", "vasa, vasa", *[""] * 8],
    ]
    path = write_csv(tmp_path / "bad.csv", rows)
    output = run("check", path, "--min-items", 5, "--written-in", "asjp", ok=False)
    for problem in (
        "line 3: the latitude '151' is not a number from -90 to 90",
        "line 4: the ID A is already used",
        "line 4, column 4: A, I: ignored '~' in '~E'",
        "line 4, column 5: A, you: ignored 'R' in 'dRu'",
        "'vasa' is given twice",
        "COPY: has the same words as A",
        "has 3 of 40 items, and needs 5",
        "ant: not a Swadesh item",
        "Remedy: Put * and",
        "Errors: 4.",
    ):
        assert problem in output


def test_check_passes_with_warnings_and_states_the_spelling(mine):
    output = run("check", mine, *FEW)
    assert "mine.csv is written in IPA" in output
    assert "Errors: 0." in output


def test_unknown_ipa_symbols_are_reported(tmp_path):
    path = write_csv(tmp_path / "a.csv", [*long(), ["Dutch", "fish", "v'ɪs"]])
    assert 'line 25: Dutch, fish: ignored "\'" (U+0027)' in run(
        "tree", path, "--out", tmp_path / "t.nwk", *FEW
    )


def test_a_matrix_too_large_for_memory_is_refused_before_computing(tmp_path, monkeypatch):
    monkeypatch.setattr(memory, "available_bytes", lambda: 1000)
    output = run("distances", STARTER, "--out", tmp_path / "d.csv", ok=False)
    assert "GB of memory" in output
    assert "Comparing" not in output


def test_the_manifest_records_the_choice(tmp_path):
    run("distances", STARTER, "--only", "eng,nld", "--out", tmp_path / "d.csv")
    assert json.loads((tmp_path / "d.csv.manifest.json").read_text("utf-8"))["chosen_by"] == {
        "only": ["eng,nld"]
    }


def test_findings_never_replace_their_input(tmp_path):
    source = tmp_path / "donor-loans.csv"
    source.write_bytes(STARTER.read_bytes())
    assert "is the input" in run("findings", source, "--donor", "DUTCH", "--out", tmp_path, ok=False)
    assert list(tmp_path.iterdir()) == [source]
    assert source.read_bytes() == STARTER.read_bytes()


def test_a_comment_follows_its_item_when_sources_are_joined(tmp_path):
    first, second = (
        load(
            str(write_csv(tmp_path / "a.csv", by_row({key: ["ʃa", "ŋa", "ʔa"]}, ["I", "we", gloss]))),
            all_items=True,
        )
        for key, gloss in (("A", "ant"), ("B", "bee"))
    )
    joined = concatenate([first, replace(second, comments={("B", 101): "wild"})])
    assert [joined.glosses[item] for _, item in joined.comments] == ["bee"]
