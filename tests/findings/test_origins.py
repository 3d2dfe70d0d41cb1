"""What is said of a group's date and homeland."""

from dataclasses import replace

import numpy as np
import pytest
from simulated_world import simulate

from asjp_portal.findings import homelands
from asjp_portal.findings.towns import town_near
from asjp_portal.site.figures import basemap, maps
from benchmarks.dates import simulated_homelands


def first_row(world):
    return world.findings().dates.table.iloc[0]


def changed(world, lists, **values):
    for index in lists:
        world.doculects[index] = replace(world.doculects[index], **values)
    return world


def test_deeper_splits_are_older_and_lie_within_their_ranges():
    table = simulate(families=1).findings().dates.table
    assert (table["years"][0] > table["years"][1:]).all()
    assert ((table["years_low"] < table["years"]) & (table["years"] < table["years_high"])).all()
    assert table["spans_first_split"][0]


def test_strangers_get_only_a_lower_bound():
    for seed in range(4):
        world = changed(simulate(seed, 4), range(12), glottolog=("One", "A"))
        row = first_row(changed(world, range(24, 36), glottolog=("One", "B")))
        assert np.isnan([row["years"], row["years_low"], row["years_high"]]).all()
        assert 4000 < row["older_than"] < 7500


@pytest.mark.parametrize("change", [{"iso": "fra"}, {"wals": ("Oth", "Creoles")}])
def test_lists_of_one_language_and_creoles_have_no_date(change):
    table = changed(simulate(families=1), range(4), **change).findings().dates.table
    assert table["subgroup"].tolist() == ["", "Genus 0 1", "Genus 0 2"]


def test_lists_of_one_branch_do_not_date_their_family():
    row = first_row(changed(simulate(families=1), range(4, 12), extinct="long"))
    assert row[["lists", "all_within", "spans_first_split"]].tolist() == [4, "Genus 0 0", False]
    assert row["ancient_left_out"] == "Genus 0 1; Genus 0 2"


def test_a_survey_that_names_only_its_family_does_not_date_it():
    assert not first_row(changed(simulate(families=1), range(12), glottolog=("Tai-Kadai",)))[
        "spans_first_split"
    ]


def test_a_homeland_follows_the_branches_and_not_the_number_of_languages():
    lineages = [("F", "a"), ("F", "b"), ("F", "c"), *(("F", "Wide", str(number)) for number in range(50))]
    places = np.array([(23, 121), (24, 121), (23.5, 120.5), *((-15, 160 + step) for step in range(50))])
    places[5] = np.nan
    found = homelands.homelands(lineages, places)
    assert found["F"].row < 3 <= found["Wide"].row
    assert found["Wide"].radius_km > homelands.LEAST_RADIUS_KM
    assert homelands.homelands(lineages[:3], np.array([(1.0, 1), (1, 1), (2, 2)])) == {}


def test_regions_hold_the_true_place_of_simulated_families():
    found = simulated_homelands(300, seed=2)
    assert (found["error"] <= found["radius"]).mean() == pytest.approx(homelands.COVERAGE, abs=0.07)


def test_a_point_is_named_after_a_town_nearby_if_there_is_one():
    assert town_near(48.7, 2.0) == "Paris, France"
    assert town_near(-16.5, -179.9).endswith("Fiji")
    assert town_near(-50.0, -130.0) == ""


@pytest.mark.parametrize("latitude", [0, 60, 85])
def test_a_region_is_drawn_at_its_radius_across_the_date_line_and_the_pole(latitude):
    window = basemap.Window(0, 90, 10, 10, 3600, 1800)
    path = maps.region_on(window, latitude, -179, 1000).path
    x, y = np.array([point.split() for point in path.strip("Mz").split("L")], float).T
    north, east, centre = np.radians(90 - y / 10), np.radians(x / 10 - 181), np.radians(latitude)
    km = 6371 * np.arccos(np.sin(north) * np.sin(centre) + np.cos(north) * np.cos(centre) * np.cos(east))
    assert km[abs(east) < 3.14] == pytest.approx(1000, abs=10)
