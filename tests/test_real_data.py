"""The whole of ASJP v20 and v12."""

import gzip
import importlib.util
import json
import re
import zipfile

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform
from site_checks import broken_links, files_of, page_text
from support import read_csv, run, selection_for


@pytest.fixture(scope="module")
def world(v20_zip, tmp_path_factory):
    out = tmp_path_factory.mktemp("world") / "m.npy"
    run("distances", v20_zip, "--out", out)
    ids = out.with_suffix(".ids.txt").read_text().splitlines()
    yield pd.DataFrame(np.load(out), ids, ids, copy=False)
    out.unlink()


def test_published_pairs(world):
    assert len(world) == 8308
    pairs = [
        ("ENGLISH", "DUTCH"),
        ("ENGLISH", "STANDARD_GERMAN"),
        ("FINNISH", "HUNGARIAN"),
        ("ENGLISH", "MANDARIN"),
    ]
    assert [f"{world.loc[pair]:.4f}" for pair in pairs] == ["0.6113", "0.6733", "0.8504", "1.0230"]


def test_a_sample_equals_the_baseline(world, shared, v20_zip, tmp_path):
    """The benchmark compares the whole matrix."""
    specification = importlib.util.spec_from_file_location("baseline", shared / "tools" / "baseline_ldnd.py")
    baseline = importlib.util.module_from_spec(specification)
    specification.loader.exec_module(baseline)
    words = baseline.read_words(v20_zip)
    assert list(words["Language_ID"].unique()) == list(world.index)
    baseline.read_words = lambda _: words[words["Language_ID"].isin(world.index[::11])].copy()
    baseline.main(None, tmp_path / "sample.npz")
    with np.load(tmp_path / "sample.npz") as sample:
        np.testing.assert_allclose(world.loc[sample["ids"], sample["ids"]], sample["ldnd"], atol=1e-5, rtol=0)


def test_the_text_file_gives_the_same_matrix(world, v20_zip, tmp_path):
    with zipfile.ZipFile(v20_zip) as release:
        text = release.extract("lexibank-asjp-v20/raw/lists.txt", tmp_path)
    run("distances", text, "--out", tmp_path / "m.npy")
    order = world.index.get_indexer((tmp_path / "m.ids.txt").read_text().splitlines())
    assert len(order) == len(world)
    assert np.array_equal(np.load(tmp_path / "m.npy"), world.to_numpy()[np.ix_(order, order)])
    (tmp_path / "m.npy").unlink()


@pytest.mark.parametrize("family", ["Germanic", "Romance"])
def test_a_subgroup_is_whole_though_some_lists_keep_an_older_path(v20_zip, family):
    lists = selection_for(str(v20_zip), {}).wordlists.lists
    chosen = selection_for(str(v20_zip), {"family": [family]}).wordlists.lists
    assert chosen == [
        each for each in lists if each.glottolog[:1] == ("Indo-European",) and family in each.glottolog
    ]


def test_downloads_are_complete_and_equal_the_command(world, v20_site):
    downloads = v20_site / "downloads"
    assert (downloads / "world-ldnd.ids.txt").read_text().splitlines() == list(world.index)
    units = np.frombuffer(gzip.decompress((downloads / "world-ldnd.bin.gz").read_bytes()), "<u2")
    assert np.array_equal(units, np.rint(squareform(world.to_numpy()).astype(float) * 10_000))
    lists, words = read_csv(downloads / "lists.csv", index_col="id"), read_csv(downloads / "words.csv")
    assert (len(lists), len(words)) == (10_168, 482_114)
    assert (words["form"] == "nan").any()
    assert lists["latitude"].isna().sum() == 147
    chosen = lists[lists["stands_for_iso"]].reset_index().set_index("iso")["id"]
    assert chosen[["eng", "deu", "cmn"]].tolist() == ["ENGLISH", "STANDARD_GERMAN", "MANDARIN"]
    by_iso = read_csv(downloads / "iso-ldnd.csv.gz", usecols=["id", "nan"], index_col="id")["nan"]
    assert set(by_iso.index) == set(lists.loc[lists["items"] >= 28, "iso"].dropna()) > {"arb", "lat", "san"}
    by_iso = by_iso[chosen[by_iso.index].isin(world.index)]
    np.testing.assert_allclose(by_iso, world.loc[chosen["nan"], chosen[by_iso.index]], atol=5.1e-5)
    assert (downloads / "world-tree.nwk").read_text().count(",") == len(world) - 1


def test_the_site_fits_its_host_and_no_link_is_broken(v20_site):
    sizes = [path.stat().st_size for path in files_of(v20_site).values()]
    assert sum(sizes) < 600e6
    assert max(sizes) < 95e6
    assert len(sizes) < 20_000
    assert len(list(v20_site.glob("languages/*/index.html"))) == 10_168
    assert broken_links(v20_site) == []


def test_language_pages(v20_site):
    english = page_text(v20_site, "languages/ENGLISH")
    for fact in (
        "369,935,930",
        "stan1293",
        "Cecil H. Brown",
        "skin loan",
        "Nearest outside Indo-European",
        "Ethnologue",
    ):
        assert fact in english
    usual, apart = page_text(v20_site, "languages/LATIN").split("ancient languages as close")
    assert "long extinct" in usual
    assert "Interlingua" not in usual
    assert "Interlingua constructed" in apart
    assert "blood: ignored '~'" in page_text(v20_site, "languages/NGOMBE_CAR")
    assert "147 lists without coordinates" in page_text(v20_site, "")


def test_every_tree_recovers_germanic_balto_slavic_and_italic(v20_site):
    """The caption names only the largest conflicts, so this looks for a cross beside each group's name."""
    page = (v20_site / "families/indo-european/expert_tree/index.html").read_text("utf-8")
    drawings = re.findall(r'(?s)<svg class="facing".*?</svg>', page)
    assert len(drawings) == 3
    for drawing in drawings:
        crossed = {"Germanic": [], "Balto-Slavic": [], "Italic": [], "Indo-Aryan": []}
        for x, y, name in re.findall(r'x="(\d+)" y="(\d+)"[^>]*>([^<]+)', drawing):
            if name in crossed:
                crossed[name].append(f"M{int(x) - 8} {int(y) + 1}l6 6" in drawing)
        assert crossed == {
            "Germanic": [False],
            "Balto-Slavic": [False],
            "Italic": [False],
            "Indo-Aryan": [True],
        }


def test_no_family_is_found_to_be_related_to_itself(v20_site):
    links = read_csv(v20_site / "findings" / "relationships.csv")
    assert "Mongolic" not in {*links["family_a"], *links["family_b"]}


def test_the_check_page_says_what_moved(v20_site):
    assert "from Mongolic > Eastern Mongolic to Mongolic-Khitan > Mongolic" in page_text(v20_site, "check")


def test_v12_builds_and_reports_its_stray_symbols(shared, tmp_path):
    summary = run("build", shared / "data" / "asjp-v12-lists.txt", "--out", tmp_path / "site")
    assert "4,336 read" in summary
    assert "at least 40 of 40 items" in summary
    notices = json.loads((tmp_path / "site" / "downloads" / "manifest.json").read_text("utf-8"))["notices"]
    assert any("NARO" in notice and "!/o*a*" in notice for notice in notices)
    assert broken_links(tmp_path / "site") == []
