"""--glottolog: dialects, subgroups, the current tree, and the dialect codes of a typology."""

import json
import zipfile

import numpy as np
import pandas as pd
import pytest
from support import STARTER, read_csv, run, serving

import asjp_portal
from asjp_portal.formats import releases
from asjp_portal.formats.cldf.typology import Typology
from asjp_portal.wordlists.model import Doculect, Provenance


@pytest.fixture(scope="module")
def glottolog(shared):
    return shared / "data" / "glottolog-v5.1.zip"


@pytest.fixture(scope="module")
def v20(v20_zip, glottolog):
    return asjp_portal.load(v20_zip, glottolog=glottolog)


def test_a_dialect_gets_its_language_and_says_so(v20):
    matches = v20.matches(["lowe1464", "ltg", "sile1253"])
    assert matches["list"].tolist() == ["NANAI", "LATVIAN", ""]
    assert matches["note"][0] == "Glottolog has Lower Ussuri as a dialect of Nanai."
    assert "need --glottolog" in asjp_portal.load().matches("lowe1464")["note"][0]


def test_a_subgroup_gets_its_most_central_language(v20):
    lists = v20.lists
    slavic = lists[lists["glottolog"].str.contains("> Slavic") & lists["stands_for_iso"] & lists["in_matrix"]]
    central = v20.matrix(slavic["id"][slavic["kind"] == ""]).sum().idxmin()
    assert v20.matches("slav1255").loc[0, ["list", "matched_by"]].tolist() == [central, "subgroup"]


def test_every_group_has_its_proper_name_and_one_place(v20):
    classification = v20.selection.classification
    names = [group.name for top in classification.top_groups for group in top.walk()]
    assert "Kandas-Duke of York" in names and "Kandas-Dukeof York" not in names
    assert classification.moves == []
    lists = v20.lists.set_index("id")
    # The second has no Glottocode, and ASJP gives it the family Mongolic.
    assert set(lists.loc[["MONGOLIAN", "KHAMNIGAN_MONGOL"], "family"]) == {"Mongolic-Khitan"}
    assert lists.loc["BASQUE", "glottolog"] == "Basque"


def test_a_typology_s_dialect_stands_for_its_language(v20):
    languages = pd.DataFrame({"id": ["a", "b"], "iso639P3code": "", "glottocode": ["lowe1464", "sout1528"]})
    parts = Provenance("test", "test"), languages, pd.DataFrame(), np.zeros((2, 1), np.int32)
    lists = [Doculect("", "", glottocode=code) for code in ("nana1257", "croa1245", "stan1293", "")]
    assert Typology(*parts).rows_of(lists).tolist() == [-1, -1, -1, -1]
    assert Typology(*parts, v20.selection.glottolog).rows_of(lists).tolist() == [0, 1, -1, -1]


def test_the_pinned_release_is_downloaded_once_and_credited(glottolog, tmp_path, monkeypatch):
    with zipfile.ZipFile(glottolog) as archive:
        archive.extractall(tmp_path / "server")
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(tmp_path / "cache"))
    command = (
        "distances",
        STARTER,
        "--glottolog",
        "5.1",
        "--languages",
        "en,finn1317",
        "--out",
        tmp_path / "d.csv",
    )
    with serving(tmp_path / "server") as address:
        monkeypatch.setattr(releases, "GLOTTOLOG_URL", f"{address}absent")
        assert "pass its path in place of 5.1" in run(*command, ok=False)
        monkeypatch.setattr(releases, "GLOTTOLOG_URL", f"{address}glottolog-cldf-5.1/cldf")
        run(*command)
    run(*command)
    assert read_csv(tmp_path / "d.csv.matches.csv")["matched_by"].tolist() == ["ISO code", "subgroup"]
    assert (
        json.loads((tmp_path / "d.csv.manifest.json").read_text("utf-8"))["glottolog"]["title"]
        == "Glottolog 5.1"
    )


@pytest.mark.parametrize("source", ["4.8", "wals-v2020.zip"])
def test_anything_else_is_refused(shared, source):
    with pytest.raises(asjp_portal.UserError, match=r"--glottolog takes 5\.1"):
        asjp_portal.load(glottolog=shared / "data" / source)
