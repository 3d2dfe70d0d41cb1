"""Dates, homelands, subgroups and the choice of a tree, as a visitor meets them."""

import json
import re

import pytest
from figure_support import drawn_heatmap
from playwright.sync_api import expect
from site_checks import page_text
from support import read_csv

FAMILY = "families/indo-european/"


def test_the_chosen_tree_orders_the_heatmap_and_survives_a_reload(visit, starter_site):
    def heatmap_follows(page):
        names = page.locator("svg.tree:visible a text").all_text_contents()
        expect(drawn_heatmap(page).locator(".ytick text")).to_have_text(names)
        return names

    page = visit(starter_site, FAMILY)
    by_ldnd = heatmap_follows(page)
    page.check("[name=tree][value=dated]")
    dated = heatmap_follows(page)
    page.reload()
    assert heatmap_follows(page) == dated != by_ldnd
    assert "years" in page.locator("svg.tree:visible .scale").text_content()
    distances = read_csv(starter_site / FAMILY / "distances.csv", index_col="id")
    shown = page.evaluate("document.querySelector('.heatmap').data[0].z")
    assert shown[dated.index("English")][dated.index("Dutch")] == distances.loc["ENGLISH", "DUTCH"]


def test_the_chosen_tree_goes_along_to_the_facing_page_and_back(visit, v20_site):
    page = visit(v20_site, "families/turkic/#tree=pmi")
    page.locator("a.keeps-tree[href$=pmi]:visible").click()
    page.wait_for_selector("[data-method=pmi] .facing")
    assert re.search(r"Oghuz\s+\d+(\s+(yes|\d+ off)){3}", page.inner_text(".recoveries"))
    page.check("[name=tree][value=best]")
    page.click("a.keeps-tree")
    page.wait_for_selector("[data-method=best] svg.tree")


def test_the_table_of_subgroups_agrees_with_the_facing_trees(visit, starter_site):
    page = visit(starter_site, FAMILY, java_script_enabled=False)
    missed = page.locator(".recoveries td:nth-child(3).missed").count()
    caption = page.locator("[data-method=ldnd] details .caption").text_content()
    assert f"and {missed} subgroup" in caption if missed else "No branch conflicts" in caption


@pytest.mark.parametrize(
    ("family", "expected"),
    [
        ("indo-european", {"Celtic", "Germanic", "Indo-Iranian", "Anatolian"}),
        ("austronesian", {"Malayo-Polynesian", "Atayalic", "Paiwan", "Celebic"}),
        ("uralic", {"Finnic", "Saami", "Samoyedic", "Hungarian"}),
    ],
)
def test_every_main_branch_is_linked(visit, v20_site, family, expected):
    page = visit(v20_site, f"families/{family}/", java_script_enabled=False)
    assert expected <= {text.rpartition(" ")[0] for text in page.locator(".subgroups a").all_text_contents()}


def test_every_row_of_an_overview_leads_elsewhere(visit, v20_site):
    for file in v20_site.glob("families/**/index.html"):
        if found := re.search(r'id="heatmap-data">(.*?)</script>', file.read_text()):
            own = f"{file.parent.relative_to(v20_site)}/"
            assert all(link and link != own for link in json.loads(found[1]).get("links", []))
    page = visit(v20_site, FAMILY)
    label = page.locator(".ytick text", has_text="Celtic")
    label.scroll_into_view_if_needed()
    box = label.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_url("**/select/#*WELSH*")


def test_family_pages_claim_only_what_their_lists_bear(v20_site):
    indo_european = page_text(v20_site, FAMILY)
    assert "Split of these" in indo_european
    assert "Ancient branches are left out: Anatolian" in indo_european
    assert re.search(r"km of [^,]+, Taiwan", page_text(v20_site, "families/austronesian/"))
    assert "older than about" in page_text(v20_site, "families/athabaskan-eyak-tlingit/")
    assert "words' date misses" in page_text(v20_site, "families/quechuan/")
    assert 'class="homeland"' in (v20_site / "families/uralic/index.html").read_text()


@pytest.mark.parametrize(
    ("other", "reason"),
    [("FRENCH_2", "one language"), ("TOK_PISIN", "creole"), ("LATIN", "long extinct")],
)
def test_the_compare_page_refuses_a_date(visit, v20_site, other, reason):
    said = visit(v20_site, f"compare/#a=FRENCH&b={other}").inner_text("#date")
    assert said.startswith("none")
    assert reason in said


def test_the_compare_page_has_the_date_of_the_family_page(visit, v20_site):
    said = visit(v20_site, "compare/#a=CHUVASH&b=TURKISH").inner_text("#date")
    dates = re.match(r"[\d,]+ to [\d,]+", said)[0]
    assert re.search(rf"First split, years ago\s*{dates}", page_text(v20_site, "families/turkic/"))
