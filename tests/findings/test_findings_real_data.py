"""The published and independently measured figures, on ASJP v20, WALS and IPA word lists."""

import pandas as pd
import pytest
from support import selection_for

from asjp_portal.findings.analysis import Analysis
from asjp_portal.findings.dates import RANGE_FACTOR, known_ages
from asjp_portal.findings.results import Findings
from asjp_portal.findings.statistics import pearson, spearman
from asjp_portal.formats.cldf.typology import load_typology
from benchmarks.dates import age_scores, factor_holding, homeland_scores, older_than_parent
from benchmarks.findings import sabor_f1


@pytest.fixture(scope="module")
def v20(shared, v20_zip):
    return Findings(
        Analysis(selection_for(str(v20_zip), {})), load_typology(str(shared / "data" / "wals-v2020.zip"))
    )


def test_item_stability_follows_the_published_ranking(v20, shared):
    published = pd.read_csv(shared / "expected" / "item-stability-holman-2008.tsv", sep="\t")
    both = published.merge(v20.stability.items, left_on="NUMBER", right_on="item")
    assert len(both) == 100
    assert spearman(both["STABILITY_SCORE"], both["stability"]) >= 0.70


def test_feature_stability_follows_the_published_values(v20, shared):
    published = pd.read_csv(shared / "expected" / "wals-feature-stability.tsv", sep="\t")
    ours = v20.measures.features.set_index("feature")["stability"]
    assert pearson(published["stability"], ours[[f"{each}A" for each in published["feature_ID"]]]) >= 0.90


def test_agreement_and_geography_match_the_independent_figures(v20):
    world, levels = v20.agreement.world, v20.agreement.levels
    assert world.set_index(["classification", "statistic"])["ldnd"]["WALS", "r"] == pytest.approx(
        0.56, abs=0.01
    )
    assert levels[levels["classification"] == "WALS"]["ldnd"].tolist() == pytest.approx(
        [0.856, 0.942, 0.995], abs=0.005
    )
    similarity = v20.geography.bands.set_index(["level", "from_km"])["similarity"]
    assert similarity["same genus"][[0, 3000]].tolist() == pytest.approx([24.8, 10.4], abs=1)
    assert similarity["unrelated"][[0, 3000]].tolist() == pytest.approx([1.4, 0.4], abs=0.1)


def test_dates_are_those_of_holmans_program(shared, v20_zip):
    expected = pd.read_csv(shared / "expected" / "family-dates.csv", index_col=0)
    options = {"classification": "ethnologue", "loans": "keep", "family": tuple(expected.index)}
    table = Findings(Analysis(selection_for(str(v20_zip), options))).dates.table
    ours = table[table["subgroup"] == ""].set_index("family").loc[expected.index]
    assert ours["pairs"].tolist() == expected["pairs"].tolist()
    assert ours["years_bp"].tolist() == pytest.approx(expected["years_bp"].tolist(), abs=1)


def test_ages_and_homelands_are_near_the_known_ones(v20, shared):
    assert older_than_parent(v20.dates) == 0
    ages = age_scores(v20.dates, pd.read_csv(shared / "expected" / "known-ages.csv"))
    assert not ages["within_chance"].any()
    assert ages["error"].mean() <= 0.30
    assert 0.70 <= ages["held"].mean() <= 0.95
    assert factor_holding(ages["ratio"]) == pytest.approx(RANGE_FACTOR, abs=0.03)
    homes = homeland_scores(v20.dates, pd.read_csv(shared / "expected" / "known-homelands.csv"))
    assert homes["error_km"].mean() <= 750
    assert homes["held"].mean() >= 0.70
    assert homes.set_index("group")["held"]["Austronesian"]


def test_every_bundled_age_is_of_a_group(v20):
    tops = v20.analysis.selection.classification.top_groups
    assert known_ages().keys() <= {group.name for top in tops for group in top.walk()}


def test_garawa_and_limilngan_are_set_apart(v20):
    links = v20.relationships.links.set_index(["family_a", "family_b"])
    assert links["kind"]["Garrwan", "Limilngan-Wulna"] == "copied"


def test_spanish_loans_are_found_in_sabor(shared):
    assert sabor_f1(shared / "data" / "lexibank" / "sabor.zip")["known donor"].mean() >= 0.81


@pytest.mark.parametrize("compared", ["asjp", "ipa"])
def test_ipa_and_asjpcode_give_like_but_not_equal_distances(shared, compared):
    selection = selection_for(str(shared / "data" / "lexibank" / "dravlex.zip"), {"transcription": compared})
    findings = Findings(Analysis(selection))
    [row] = findings.transcription.summary.to_dict("records")
    assert 0.9 < row["r"] < 1
    assert row["mean_ipa"] > row["mean_asjpcode"]
    assert 0 < row["shared_branches"] <= row["branches"] == row["languages"] - 3
    assert "dates" in findings.tables
