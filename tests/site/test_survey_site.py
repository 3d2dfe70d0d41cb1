"""A dialect survey's portal, as its author sees it."""

import json
import re
import shlex

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from browser_support import downloaded
from playwright.sync_api import expect
from support import REPOSITORY, read_csv, run
from survey_samples import VILLAGES, survey

from asjp_portal import load
from asjp_portal.sounds.tone import segments_with_tone

GROUP = "families/not-classified/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """Made by the manual's commands, from a sheet that names no family."""
    folder = tmp_path_factory.mktemp("survey")
    survey().drop(columns="cogid").to_excel(folder / "survey.xlsx", index=False)
    guide = (REPOSITORY / "docs/dialect-survey.md").read_text("utf-8")
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        for command in re.findall(r"(?m)^asjp-portal (.*)", guide):
            run(*shlex.split(command))
        exec(re.search(r"(?s)```python\n(.*?)```", guide)[1], {})
    return folder / "report"


@pytest.fixture(scope="module")
def data(site):
    return load(site.parent / "cognates.xlsx", items="all", tone="keep")


def test_the_page_has_the_percentages_and_files_of_the_commands(site, data, visit):
    page, expected = visit(site, GROUP, java_script_enabled=False), data.similarity()
    names = page.locator(".similarity th").all_inner_texts()
    shown = [float(each) for each in page.locator(".similarity td").all_inner_texts()]
    assert np.allclose(shown, expected.loc[names, names].to_numpy()[np.tril_indices(6, -1)], atol=0.501)
    assert np.allclose(
        read_csv(site / GROUP / "similarity.csv", index_col=0), expected.loc[names, names], atol=0.01
    )
    assert (site / GROUP / "network.nex").read_text() == (site.parent / "network.nex").read_text()
    assert load(site / GROUP / "cognates.csv", items="all").similarity().equals(expected)
    assert sorted(page.locator(".network a").all_text_contents()) == VILLAGES
    assert page.locator("svg.tree").count() == 1
    assert data.words["typed"][0] in page.inner_text(".cognates")


def test_the_map_takes_each_colouring_and_saves_it(site, data, visit):
    page = visit(site, GROUP)
    key = page.locator(".dialect-map .legend")
    assert key.inner_text().split() == ["Hill", "3", "Vale", "3"]
    page.get_by_label("Colour by").select_option(label="Distance from Bera")
    page.reload()
    expect(key).to_contain_text("LDND from Bera")
    steps = {each.get_attribute("class"): each.inner_text() for each in key.locator("li").all()}
    for dot in page.locator(".dialects circle[data-place]:not(.origin)").all():
        low, high = map(float, steps[dot.get_attribute("class").split()[0]].split("–"))
        assert (
            low - 0.001
            <= data.distance("Bera", VILLAGES[int(dot.get_attribute("data-place"))])
            <= high + 0.001
        )
    assert "LDND from Bera" in downloaded(page, page.get_by_label("Save map as SVG")).read_text("utf-8")
    page.get_by_label("Colour by").select_option("speech")
    expect(page.locator("[data-shown=speech]")).to_be_visible()
    fills = page.locator(".cells path").evaluate_all(
        "(all) => all.map((each) => getComputedStyle(each).fill)"
    )
    assert len(set(fills)) == len(VILLAGES)


def test_a_concept_s_map_colours_places_by_their_sets(site, data, visit):
    page = visit(site, "concepts/water/")
    sets = data.cognates().query("CONCEPT == 'water'").groupby("DOCULECT")["COGID"].first()
    cells = page.locator(".set-map .cells path").all()
    colours = {VILLAGES[int(each.get_attribute("data-place"))]: each.get_attribute("class") for each in cells}
    pairs = {(number, colours[name]) for name, number in sets.items()}
    assert len(pairs) == sets.nunique() == len({colour for _, colour in pairs})


def test_among_several_families_the_browser_maps_the_sets(starter_site, visit):
    page = visit(starter_site, "concepts/fish/#sets=families/indo-european/")
    expect(page.locator("#sets .legend")).to_contain_text(re.compile("1: [fvp]"))


def shown_correspondences(page):
    page.wait_for_selector("#correspondences table")
    return page.locator("#correspondences tbody tr").evaluate_all(
        """(rows) => rows.map((row) => [
          ...[...row.querySelectorAll("strong")].map((sound) => sound.textContent.replace("–", "")),
          parseInt(row.cells[2].textContent),
          Boolean(row.querySelector(".tag")),
          [...row.querySelectorAll(".example")].map((each) => each.textContent).join("; "),
        ])"""
    )


def test_the_browser_compares_as_python_does(site, starter_site, data, visit):
    for built, loaded, a, b in (site, data, "Anlo", "Bera"), (starter_site, load(), "ENGLISH", "DUTCH"):
        page = visit(built, f"compare/#a={a}&b={b}")
        expected = loaded.correspondences(a, b)[["sound_1", "sound_2", "times", "regular", "words"]]
        assert shown_correspondences(page) == expected.to_numpy().tolist()
        assert page.inner_text("#ldnd") == f"{loaded.distance(a, b):.4f}"


def test_the_browser_reads_a_visitor_s_tones_as_python_does(site, visit):
    words = ["mɑ²¹⁴", "mɑ214", "mɑ˨˩˦", "⁵⁵ma", "bá̃ːlà", "ˈšǎ", "ńꜜdá", "tʰai⁵¹⁻⁵³ iɑŋ⁰"]
    read = visit(site).evaluate(
        """async (words) => {
          const { readCells } = await import(new URL("assets/js/ownwords.js", location));
          const get = async (name) => (await fetch(`data/${name}.json`)).json();
          const cells = readCells(words, "ipa", await get("ipa"), (await get("lists")).settings);
          return cells.map(([word]) => word.segments);
        }""",
        words,
    )
    assert read == [segments_with_tone(word) for word in words]


@pytest.mark.parametrize("path", [GROUP, "concepts/water/", "compare/#a=Anlo&b=Bera", ""])
def test_accessible_on_a_phone(site, visit, path):
    page = visit(site, path, viewport={"width": 375, "height": 700})
    page.wait_for_load_state("networkidle")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []


def test_a_table_s_own_groups_are_not_credited_to_glottolog(tmp_path):
    survey().rename(columns={"group": "subgroup"}).assign(family="Upland").to_csv(
        tmp_path / "mine.csv", index=False
    )
    site = tmp_path / "site"
    run("build", tmp_path / "mine.csv", "--out", site)
    for page in "", "families", "families/upland", "languages/Anlo", "method", "findings", "findings/trees":
        text = re.sub("<[^>]*>", "", (site / page / "index.html").read_text("utf-8"))
        assert not re.search(".{0,60}(Glottolog|thousands of\\s+languages).{0,60}", text)
    assert json.loads((site / "downloads/manifest.json").read_text())["groups_from"] == "mine.csv"
    lists = read_csv(site / "downloads/lists.csv")
    assert lists["glottolog"].isna().all()
    assert lists["own_path"][0] == "Upland > Hill"
