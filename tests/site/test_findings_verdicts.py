"""What a built site claims, held against worlds whose truth is known."""

import re
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from simulated_world import new_word, simulate
from site_checks import page_text
from support import read_csv, run, starter_rows, write_csv

from asjp_portal.findings.checks import check
from asjp_portal.findings.statistics import redraw_weights
from asjp_portal.wordlists.items import FORTY, GLOSSES

BORROWED = "At most 2 items in 40 are borrowed"


def site_of(world, folder, *options):
    items = FORTY if len(world.loss) == len(FORTY) else GLOSSES
    rows = [["id", "latitude", "longitude", "glottolog", "wals", *(GLOSSES[item] for item in items)]]
    for each, words in zip(world.doculects, world.words, strict=True):
        rows.append(
            [each.id, *each.place, " > ".join(each.glottolog), " > ".join(each.wals), *words.values()]
        )
    run("build", write_csv(folder / "lists.csv", rows), *options, "--out", folder / "site")
    return folder / "site"


def outcome(site, question, claim):
    return re.search(rf"(\w+) {claim}\.", page_text(site, f"findings/{question}/"))[1]


@pytest.fixture(scope="module")
def contact_site(tmp_path_factory):
    """Neighbouring families share ten words, and one far family has five words marked as loans."""
    world = simulate(families=11)
    for family in range(10):
        for index in world.of_family(family):
            donor = world.words[world.of_family(family - family % 2)[0]]
            world.words[index] |= {item: donor[item] for item in range(1, 11)}
    for index in world.of_family(10)[:5]:
        world.words[index][1] = "%" + world.words[index][1]
    return site_of(world, tmp_path_factory.mktemp("contact"))


def test_a_verdict_is_yes_no_or_unclear_as_its_interval_lies(tmp_path, contact_site, starter_site):
    sites = {"Yes": site_of(simulate(), tmp_path), "No": contact_site, "Unclear": starter_site}
    for expected, site in sites.items():
        row = read_csv(site / "findings/geography-excess.csv", index_col=0).loc["unrelated"]
        assert (row["items_high"] < 2, row["items_low"] > 2) == (expected == "Yes", expected == "No")
        assert outcome(site, "geography", BORROWED) == expected
    assert "not clearly more or less alike" in page_text(sites["Yes"], "findings/")
    assert "are more alike than those over" in page_text(contact_site, "findings/")


def test_one_family_gives_no_certainty(tmp_path):
    site = site_of(simulate(families=1), tmp_path)
    assert outcome(site, "agreement", "Distances follow WALS") == "Unclear"
    assert "Too uncertain to say" in page_text(site, "findings/agreement/")
    assert "too few independent groups for an interval" in page_text(site, "findings/agreement/")


@given(st.integers(0, 1000), st.sampled_from(["above", "below"]), st.floats(-4, 4), st.integers(1, 4))
def test_a_wider_interval_never_settles_a_claim(seed, side, threshold, columns):
    rng = np.random.default_rng(seed)
    values, noise = rng.normal(size=columns), rng.normal(size=(201, columns))
    noise[0] = 0
    narrow, wide = (check("", values + scale * noise, side, threshold, units=9) for scale in (0.1, 1))
    assert wide.holds in (None, narrow.holds)
    assert narrow.holds in (None, (values.max() > threshold) == (side == "above"))


@pytest.mark.parametrize("families", [10, 32])
def test_intervals_cover_a_mean_as_often_as_the_manual_says(families):
    weights = redraw_weights(families)
    samples = np.random.default_rng(0).normal(size=(2000, families))
    checks = [check("", weights @ each / weights.sum(1), "above", 0, units=families) for each in samples]
    assert np.mean([each.holds is None for each in checks]) == pytest.approx(0.95, abs=0.015)


def test_long_lists_are_judged_against_the_forty(tmp_path):
    """Each hemisphere has too few of the twelve families for a verdict."""
    site = site_of(simulate(items=100), tmp_path)
    longer = read_csv(site / "findings/list-length.csv").query("items > 40")
    low, high = longer["gain_low"].max(), longer["gain_high"].max()
    expected = "Yes" if high < 0.01 else "No" if low > 0.01 else "Unclear"
    assert outcome(site, "list-length", "Longer lists do no better") == expected
    assert "r minus the mean of the random orders is" in page_text(site, "findings/list-length/")
    assert "Their mean S minus that of the rest is" in page_text(site, "findings/stability/")
    assert outcome(site, "stability", "The ranking holds across hemispheres") == "Unclear"


def test_marked_loans_are_counted_for_the_languages_that_have_them(contact_site):
    text = page_text(contact_site, "findings/loans/")
    assert "In all 132 languages searched, the data itself marks 5 of the words as loans" in text
    assert "Of those, 0 had a neighbour's word to be tested against, and the test finds 0" in text


def test_the_downloads_page_counts_the_codes_that_the_table_lacks(tmp_path):
    header, *rows = starter_rows()[:7]
    for row in rows[:2]:
        row[-30:] = [""] * 30
    run("build", write_csv(tmp_path / "lists.csv", [header, *rows]), "--out", tmp_path / "site")
    assert len(read_csv(tmp_path / "site/downloads/iso-ldnd.csv")) == 4
    text = page_text(tmp_path / "site", "downloads/")
    assert "4 of the data's 6 codes, and lacks 2" in text
    assert "complete" not in text


def test_the_method_is_credited(starter_site):
    for page in "cite/", "method/":
        assert re.search("Bakker.*2009", page_text(starter_site, page))
        assert re.search("Brown.*2008", page_text(starter_site, page))


def test_best_is_not_called_best_without_held_out_families(starter_site):
    assert "do not establish that it beats" in page_text(starter_site, "families/indo-european/")
    assert "are the fair test" not in page_text(starter_site, "findings/trees/")


def test_the_best_tree_is_judged_on_families_that_glottolog_holds_out(tmp_path):
    """Only the places tell the genera. All twelve families are N to Z in WALS, and ten in Glottolog."""
    world, rng = simulate(), np.random.default_rng(0)
    for index, each in enumerate(world.doculects):
        family, genus = each.wals
        world.words[index] = {item: new_word(rng) for item in world.words[index]}
        world.doculects[index] = replace(
            each,
            place=(index // 4 % 3 * 20.0, index // 12 * 15.0),
            wals=(f"Wals {family}", genus),
            glottolog=(f"{'Old' if index >= 24 else 'Known'} {family}", genus),
        )
    site = site_of(world, tmp_path, "--classification", "wals")
    scores = read_csv(site / "findings/trees/tree-scores.csv").query(
        "classification == 'wals' and family not in ('Wals Family 0', 'Wals Family 1')"
    )
    means = (scores["different_quartets"] / scores["resolved_quartets"]).groupby(scores["method"]).mean()
    lead = f"over 10 held-out families, the LDND tree differs from WALS in {means['ldnd']:.1%}"
    assert lead in page_text(site, "findings/")
    assert f"“Best” in {means['best']:.1%}" in page_text(site, "findings/trees/")
    assert outcome(site, "trees", "“Best” is closer to WALS than the PMI tree") == "Yes"
    assert "“Best” is the closest" in page_text(site, "families/wals-family-0/")
