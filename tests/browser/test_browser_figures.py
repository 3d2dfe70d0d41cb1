"""Heatmaps, the world tree, maps and concepts, by mouse, finger and keyboard."""

import re

import pytest
from figure_support import PHONE, drawn_heatmap
from playwright.sync_api import expect
from support import read_csv

expect.set_options(timeout=30_000)

RIGHT_EDGES = "(all) => all.map((each) => each.getBoundingClientRect().right)"


def test_plotly_waits_for_a_chart_to_come_into_view_but_not_for_ever(visit, starter_site):
    page = visit(starter_site, "cite/", viewport={"width": 390, "height": 400})
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    page.goto(page.url.replace("cite/", "families/uralic/"), wait_until="networkidle")
    assert page.evaluate("typeof Plotly") == "undefined"
    page.clock.resume()
    page.wait_for_selector(".hm image", state="attached")


def test_a_double_click_returns_from_a_zoomed_heatmap(visit, v20_site):
    page = visit(v20_site, "families/uralic/", viewport={"width": 1280, "height": 1000})
    box, rows, address = drawn_heatmap(page).bounding_box(), page.locator(".ytick text"), page.url
    whole = rows.count()
    x, y = box["x"] + 300, box["y"] + 300
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 100, y + 100, steps=3)
    page.mouse.up()
    expect(rows).not_to_have_count(whole)
    page.mouse.click(x, y)
    expect(page.locator(".popup a")).to_have_attribute("href", re.compile("compare/#a="))
    page.mouse.dblclick(x, y, delay=80)
    expect(rows).to_have_count(whole)
    assert page.url == address


def test_on_a_phone_a_heatmap_names_every_row_and_zooms(visit, v20_site):
    page = visit(v20_site, "families/uralic/", **PHONE)
    heatmap = drawn_heatmap(page)
    names = page.locator(".ytick text").all_text_contents()
    assert len(set(names)) == len(read_csv(v20_site / "families" / "uralic" / "distances.csv"))
    for _ in range(2):
        page.get_by_label("Zoom in").tap()
    expect(page.locator(".xtick text").first).to_be_attached()
    assert page.locator(".xtick text").count() < len(names) / 3
    heatmap.tap(position={"x": 250, "y": 75})
    expect(page.locator(".popup")).to_contain_text(re.compile(rf"{names[0]}.*LDND 0\.\d{{4}}"))
    page.locator(".popup a").tap()
    page.wait_for_url("**/compare/#a=*")


def test_on_a_phone_the_world_tree_shows_whole_names(visit, v20_site):
    page = visit(v20_site, "tree/#find=MALAGASY_MERINA", **PHONE)
    names = page.locator(".explorer a text")
    expect(names.first).to_be_attached()
    shown = names.all_text_contents()
    assert len(set(shown)) == len(shown) >= 30
    assert sum("…" in name for name in shown) <= 1
    frame = page.locator(".explorer").bounding_box()
    assert max(names.evaluate_all(RIGHT_EDGES)) <= frame["x"] + frame["width"]


def test_on_a_phone_a_family_tree_keeps_its_names_inside(visit, v20_site):
    page = visit(v20_site, "families/uralic/", viewport={"width": 375, "height": 700})
    expect(page.locator(".tree.rows [textLength]").first).to_be_attached()
    assert max(page.locator(".tree.rows a text").evaluate_all(RIGHT_EDGES)) <= 375 - 16


def test_the_keyboard_folds_a_clade_and_opens_a_name(visit, v20_site):
    page = visit(v20_site, "tree/#find=FINNISH")
    status, wedges = page.locator("#app .status"), page.locator(".explorer .folded")
    page.locator(".explorer").press("ArrowDown")
    expect(status).to_have_text("Finnish, Uralic.")
    page.keyboard.press("ArrowLeft")
    expect(wedges).to_have_count(1)
    expect(status).to_contain_text("folded")
    page.keyboard.press("ArrowRight")
    expect(wedges).to_have_count(0)
    page.keyboard.press("ArrowDown")
    name = status.inner_text().removesuffix(", Uralic.")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_contain_text(name)


@pytest.mark.parametrize("width", [390, 1280])
def test_the_highlight_is_a_ring_around_the_dot(visit, starter_site, width):
    page = visit(starter_site, "families/uralic/", viewport={"width": width, "height": 800})
    page.locator(".members a").first.focus()
    ring, dot = page.locator(".map .marker"), page.locator(".map .marked")
    expect(ring).to_have_css("fill", "none")
    assert ring.bounding_box()["width"] > dot.bounding_box()["width"] + 2


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "phone"])
def test_the_map_names_relatives_that_look_like_chance(visit, v20_site, options):
    page = visit(v20_site, "map/#from=HUNGARIAN", **options)
    for name in "Mansi", "Khanty":
        expect(page.locator(".labels")).to_contain_text(name)
        expect(page.locator(".neighbours tr", has_text=name).first).to_contain_text("like chance")


def test_a_concept_narrows_to_a_group_or_a_language(visit, v20_site):
    page = visit(v20_site, "concepts/water/", **PHONE)
    search, rows = page.get_by_label("Narrow to"), page.locator("#app tbody tr")
    search.fill("Narrow Bantu")
    search.press("Enter")
    page.wait_for_url("**group=*narrow-bantu*")
    expect(page.locator("#app .status")).to_contain_text(re.compile(r"of 1,\d{3}\."))
    assert max(rows.locator(".form, .approximate").evaluate_all(RIGHT_EDGES)) <= 390
    search.fill("English")
    search.press("Enter")
    page.wait_for_url("**/#list=ENGLISH")
    page.reload()
    expect(rows.first).to_contain_text("wat3r [watər]")
    assert rows.count() < 10
    page.get_by_role("button", name="All lists").click()
    expect(rows).to_have_count(100)


def test_approximate_ipa(visit, starter_site):
    examples = {"tu8": "tuθ", "th~a*N": "tʰãŋ", 'k"w~E7': "kʼʷɛʔ", "ndy$o Ci": "ndʲo tʃi", "yu": "ju"}
    converted = visit(starter_site).evaluate(
        """async (forms) => {
          const { approximateIpa } = await import("./assets/js/approximate.js");
          const tables = await (await fetch("data/ipa.json")).json();
          return forms.map((form) => approximateIpa(form, tables));
        }""",
        list(examples),
    )
    assert converted == list(examples.values())
