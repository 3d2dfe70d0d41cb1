"""Pages draw their figures in Chromium."""

import pytest
from figure_support import drawn_heatmap
from support import HOSTILE


@pytest.mark.parametrize("path", ["", "languages/ENGLISH/", "languages/LATIN/"])
def test_maps_are_drawn(visit, v20_site, path):
    page = visit(v20_site, path)
    assert page.locator(".map .land").first.bounding_box()["width"] > 300
    assert page.locator(".map [data-list], .map .dots path").count() >= 9


@pytest.mark.parametrize("family", ["austronesian", "atlantic-congo", "uralic", "yukaghir", "haida"])
def test_family_figures_are_drawn(visit, v20_site, family):
    page = visit(v20_site, f"families/{family}/")
    drawn_heatmap(page)
    assert page.locator(".tree .branches").first.bounding_box()["width"] > 100
    assert page.locator(".map > circle").count() >= 2


def test_an_overview_drills_down(visit, v20_site):
    page = visit(v20_site, "families/atlantic-congo/")
    drawn_heatmap(page)
    label = page.locator(".heatmap .ytick", has_text="Kainji")
    label.scroll_into_view_if_needed()
    box = label.bounding_box()
    page.mouse.move(box["x"] + box["width"] + 100, box["y"] + box["height"] / 2)
    page.wait_for_selector(".popup.tip")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**/families/atlantic-congo/kainji/")
    assert page.locator("h1").inner_text() == "Kainji"


def test_names_stay_text(visit, hostile_site):
    page = visit(hostile_site, "families/i-family/")
    drawn_heatmap(page)
    assert page.locator("h1").inner_text() == "<i Family"
    assert sorted(page.locator(".tree a text").all_text_contents()[: len(HOSTILE)]) == sorted(HOSTILE)
    assert {name for name in HOSTILE if len(name) < 15} < set(
        page.locator(".heatmap .ytick").all_text_contents()
    )
    page.locator(".members a", has_text="<b>x").click()
    assert page.locator("h1").inner_text() == "<b>x"
    assert page.locator("main img, main b").count() == 0


def test_the_colour_scheme_can_be_switched(visit, starter_site):
    page = visit(starter_site, color_scheme="dark")
    background = "getComputedStyle(document.body).backgroundColor"
    dark = page.evaluate(background)
    page.click(".scheme")
    page.reload()
    assert page.evaluate(background) > dark


def test_a_page_opened_from_disk_says_what_it_needs(browser, starter_site):
    with browser.new_page() as page:
        page.goto((starter_site / "compare" / "index.html").as_uri())
        assert "need a web server" in page.inner_text("body")
