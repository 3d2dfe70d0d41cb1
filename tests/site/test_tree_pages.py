"""Scored trees and cognate tables as a visitor sees them, and the scores on ASJP v20."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from support import HOSTILE, read_csv, run, starter_rows, write_csv

FAMILY = "families/indo-european/"


@pytest.mark.parametrize("method", ["ldnd", "pmi", "best"])
def test_the_switch_shows_the_tree_that_is_downloaded_without_javascript(visit, starter_site, method):
    page = visit(starter_site, FAMILY, java_script_enabled=False)
    page.check(f"[name=tree][value={method}]")
    assert page.locator("svg.tree:visible").count() == 1
    newick = (starter_site / FAMILY / ("tree.nwk" if method == "ldnd" else f"tree-{method}.nwk")).read_text()
    drawn = page.locator("svg.tree:visible .support text").all_text_contents()
    assert sorted(drawn) == sorted(re.findall(r"\)(\d+)", newick)) != []
    caption = page.locator("figure:has(svg.tree):visible figcaption").inner_text()
    assert ("geography" in caption) == (method == "best")

    scores = read_csv(starter_site / "findings/trees/tree-scores.csv")
    [score] = scores.query(
        "family == 'Indo-European' and classification == 'glottolog' and method == @method"
    ).itertuples()
    assert f"{score.different_quartets / score.resolved_quartets:.3f}" in page.inner_text(".tree-scores")
    page.click(f"[data-method={method}] summary")
    assert page.locator(".facing:visible .tips text").count() == score.lists
    assert page.locator(".facing:visible .conflicts").count() == (score.different_quartets > 0)


def test_the_cognate_table_marks_sets_by_number(visit, starter_site):
    page = visit(starter_site, FAMILY)
    column = page.locator(".cognates thead th").all_inner_texts().index("fish")

    def fish(name):
        row = page.locator(".cognates tr", has=page.get_by_role("link", name=name, exact=True))
        return row.locator("th, td").nth(column).locator("sub").text_content()

    assert fish("English") == fish("Dutch") != fish("Russian")


@pytest.mark.parametrize("path", [FAMILY, "findings/trees/"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_accessible_on_a_phone(visit, starter_site, path, scheme):
    page = visit(starter_site, path, viewport={"width": 375, "height": 700}, color_scheme=scheme)
    page.wait_for_selector(".hm image")
    page.evaluate("document.querySelectorAll('details').forEach((each) => { each.open = true; })")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    violations = Axe().run(page).response["violations"]
    assert [each["id"] for each in violations if each["impact"] in ("serious", "critical")] == []


def test_scores_on_v20(v20_site):
    scores = read_csv(v20_site / "findings/trees/tree-scores.csv")
    table = scores.query("in_scoring_set and classification == 'glottolog'").pivot(
        index="family", columns="method", values="gqd"
    )
    means, held_out = table.mean(), table[table.index >= "N"].mean()
    assert len(table) == 75
    assert means["ldnd"] == pytest.approx(0.162, abs=0.002)
    assert means["pmi"] <= 0.145
    assert means["best"] <= 0.125
    assert held_out["best"] < held_out["pmi"]


def test_the_parts_of_a_large_cognate_table_hold_every_list(v20_site):
    family = v20_site / "families/atlantic-congo"
    rows = sum(
        page.read_text().count('<th scope="row">') for page in family.glob("cognate_sets/**/index.html")
    )
    assert rows == (family / "tree-best.nwk").read_text().count(",") + 1 > 1000


def test_awkward_families(tmp_path):
    """Of one to five lists, with hostile names, no places, and one list that shares no item."""
    header, *rows = starter_rows()
    first_item, column = header.index("I"), header.index
    families = [
        "One",
        *["Two"] * 2,
        *["Three"] * 3,
        *["Four"] * 4,
        *["Gap"] * 3,
        *["Five,A", "Five,B"] * 2,
        "Five",
    ]
    rows = rows[: len(families)]
    for number, (row, family) in enumerate(zip(rows, families, strict=True)):
        row[column("glottolog")], row[column("name")] = family, HOSTILE[number % len(HOSTILE)]
        row[column("latitude")] = row[column("longitude")] = ""
        if family == "Gap":
            half = slice(first_item, first_item + 20) if number == 10 else slice(first_item + 20, None)
            row[half] = [""] * len(row[half])
    site = tmp_path / "site"
    run("build", write_csv(tmp_path / "odd.csv", [header, *rows]), "--min-items", 5, "--out", site)
    assert sorted(path.parent.name for path in site.glob("families/*/tree-best.nwk")) == [
        "five",
        "four",
        "three",
    ]
    for page in "families/five", "families/four", "families/three", "findings/trees":
        html = (site / page / "index.html").read_text()
        assert "<b>x" not in html
        assert not re.search(r">\s*nan\b", html)
    assert 'class="facing"' in (site / "families/five/index.html").read_text()
    assert "have no score" in (site / "families/four/index.html").read_text()
