"""Distances between countries, against sums that use only CLDR's table and the plainly written method."""

import json

import pandas as pd
import pytest
import reference
from babel.core import get_cldr_version, get_global
from support import STARTER, read_csv, run, write_csv

import asjp_portal

# Model-labelled: the list for each language that CLDR has for these countries, or None.
LISTS = {
    **{"is": "ICELANDIC", "da": "DANISH", "fo": "FAROESE", "en": "ENGLISH", "es": "SPANISH"},
    **{
        "fr": "FRENCH",
        "ht": "HAITIAN_CREOLE",
        "ko": "KOREAN",
        "ar": "STANDARD_ARABIC",
        "ars": "NAJDI_ARABIC",
    },
}


@pytest.fixture(scope="module")
def v20(v20_zip):
    return asjp_portal.load(v20_zip)


@pytest.fixture(scope="module")
def table(v20):
    return v20.countries().set_index(["iso2_1", "iso2_2"])


@pytest.fixture(scope="module")
def ldnd(v20):
    words = v20.words[v20.words["compared"] & v20.words["id"].isin(LISTS.values())]
    cells = {key: each.groupby("item")["form"].agg(", ".join).to_dict() for key, each in words.groupby("id")}
    return lambda a, b: 0 if a == b else reference.distances(cells[LISTS[a]], cells[LISTS[b]])[0]


@pytest.mark.parametrize("pair", [("IS", "FO"), ("HT", "CU"), ("SA", "KP"), ("HT", "HT")])
def test_pairs_equal_the_plain_sums(table, ldnd, pair):
    first, second = (get_global("territory_languages")[code] for code in pair)
    share = "population_percent"
    weights = {(a, b): first[a][share] * second[b][share] for a in first for b in second}
    official = [
        (a, b)
        for a, b in weights
        if first[a]["official_status"] == second[b]["official_status"] == "official"
    ]
    expected = [
        ldnd(*max(weights, key=weights.get)),
        min(ldnd(a, b) for a, b in official),
        sum(weight * ldnd(a, b) for (a, b), weight in weights.items()) / sum(weights.values()),
    ]
    for order in pair, pair[::-1]:
        assert table.loc[order, ["main", "official", "weighted"]].tolist() == pytest.approx(
            expected, abs=1e-6
        )


def test_the_world_is_covered(table):
    own = table[table["iso3_1"] == table["iso3_2"]].droplevel(1)
    assert len(table) == len(own) ** 2 and own[["main", "official", "weighted"]].dropna().shape[0] >= 235
    assert own.loc[["NA", "DE", "CD", "MM", "TL", "YE"], "iso3_1"].tolist() == [
        "NAM",
        "DEU",
        "COD",
        "MMR",
        "TLS",
        "YEM",
    ]


def test_csv_and_stata_agree_and_keep_namibia(tmp_path):
    for name in "c.csv", "c.dta", "again.dta":
        said = run("countries", STARTER, "--out", tmp_path / name)
    assert "second languages" in said
    written, stata = read_csv(tmp_path / "c.csv"), pd.read_stata(tmp_path / "c.dta")
    pd.testing.assert_frame_equal(stata.astype(written.dtypes), written, atol=1.1e-4)
    assert set(written.loc[written["iso2_1"] == "NA", "name_1"]) == {"Namibia"}
    assert (tmp_path / "c.dta").read_bytes() == (tmp_path / "again.dta").read_bytes()
    assert json.loads((tmp_path / "c.csv.manifest.json").read_text())["cldr_version"] == get_cldr_version()


def test_own_shares_are_scaled_and_every_region_stays(tmp_path):
    (tmp_path / "s.csv").write_text(
        "Census\n\nRegion;Language;Share\nQuebec;fr;60%\nQuebec;English;10\nQuebec;eng;10,0\nQuebec;vec;20\n"
        "CA;en;5\n=Venice;vec;1\n"
    )
    said = run("countries", STARTER, "--shares", tmp_path / "s.csv", "--out", tmp_path / "c.csv")
    table = read_csv(tmp_path / "c.csv", index_col=["region_1", "region_2"])
    distance = asjp_portal.load().distance("en", "fr")
    found = table.loc[("Quebec", "CA"), ["main", "weighted", "coverage_1"]].tolist()
    assert found == pytest.approx([distance, 0.75 * distance, 0.8], abs=6e-5)
    assert table[["iso2_1", "official"]].isna().all(axis=None) and len(table) == 9
    assert table.loc["'=Venice", "weighted"].isna().all() and "Venetian" in said


def test_countries_among_own_shares_get_codes_and_official_languages():
    shares = pd.DataFrame({"region": ["Ireland", "nam"], "language": ["ga", "de"], "share": [1, 1]})
    pair = asjp_portal.load().countries(shares).iloc[1]
    assert pair[["iso2_1", "iso2_2", "official"]].tolist() == ["IE", "NA", 0] and pair["main"] > 0.8


@pytest.mark.parametrize(
    ("row", "message"),
    [
        (["A", "en", "many"], "line 2: the share must be a number"),
        (["A", "en", "-1"], "0 or more"),
        (["A", "en", "1,250"], "thousands or decimals"),
        (["A", "en", "0"], "shares of A are 0"),
        (["", "en", "1"], "has no region"),
        (["A", "vec", "1"], "None of the"),
    ],
)
def test_bad_shares_are_refused(tmp_path, row, message):
    shares = write_csv(tmp_path / "s.csv", [["region", "language", "share"], row])
    assert message in run("countries", STARTER, "--shares", shares, "--out", tmp_path / "c.csv", ok=False)
