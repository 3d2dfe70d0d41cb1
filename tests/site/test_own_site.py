"""The user's lists on the site, and the guide that takes them there."""

import gzip
import json
import re
import shlex

import pytest
from browser_support import pointer_at
from own_samples import GLOSSES, IPA
from playwright.sync_api import expect
from support import REPOSITORY, STARTER, read_csv, run, write_csv

from asjp_portal.formats import releases
from asjp_portal.site.pages import families, family_files


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("own")
    rows = [["id", "iso", *GLOSSES, "<b>ant"], ["Mine", "deu", "<ɪç", *IPA["German"][1:], "amaɪzə"]]
    run("build", write_csv(folder / "mine.csv", rows), STARTER, "--min-items", 5, "--out", folder / "site")
    return folder / "site"


def test_the_page_shows_both_spellings_and_what_is_inherited(site, visit):
    text = visit(site, "languages/Mine/").inner_text("main")
    assert "your list" in text.lower()
    assert "cvai [t͡svaɪ]" in text
    assert "classification and place are inherited from STANDARD_GERMAN" in text


def test_the_check_page_has_the_report_as_text(site, visit):
    text = visit(site, "check/").inner_text("main")
    for part in (
        "1 error",
        "ignored '<' (U+003C) in '<ɪç'",
        "not a Swadesh item",
        "mine.csv, line 2, column 3",
        "written in IPA",
    ):
        assert part in text
    assert str(site.parent) not in text
    assert "<b>ant" not in text


def test_family_downloads_equal_the_commands(site, tmp_path):
    family = site / "families/indo-european"
    links = re.findall(
        r'href="[./]*families/indo-european/([\w.]+)" download', (family / "index.html").read_text("utf-8")
    )
    assert {"pairs.csv", "distances.phy", "distances.nex", "distances.meg", "places.geojson"} < set(links)
    same = site.parent / "mine.csv", STARTER, "--min-items", 5, "--family", "Indo-European"
    for name, options in ("pairs.csv", ["--pairs"]), ("distances.phy", []):
        run("distances", *same, *options, "--out", tmp_path / name)
        assert (family / name).read_bytes() == (tmp_path / name).read_bytes()


def test_a_large_family_has_compressed_files_and_the_command_for_pairs(tmp_path, monkeypatch):
    monkeypatch.setattr(family_files, "MAX_LISTS_UNCOMPRESSED", 2)
    monkeypatch.setattr(family_files, "MAX_LISTS_IN_PAIRS", 2)
    run("build", "--only", "eng,deu,nld", "--out", tmp_path / "site")
    family = tmp_path / "site/families/indo-european"
    assert gzip.decompress((family / "distances.phy.gz").read_bytes()).startswith(b"3\nENGLISH ")
    assert "--family Indo-European --pairs" in (family / "index.html").read_text("utf-8")


def test_a_list_s_marker_on_the_circle_lies_on_its_ring_and_names_it(tmp_path, monkeypatch, visit):
    monkeypatch.setattr(families, "MAX_LISTS_IN_FULL_VIEW", 2)
    monkeypatch.setenv("ASJP_PORTAL_CACHE", str(tmp_path / "cache"))
    run("build", "--family", "Indo-European", "--out", tmp_path / "site")
    page = visit(tmp_path / "site", "families/indo-european/")
    page.wait_for_selector(".heatmap .hm image")
    circle = page.locator(".circle:visible").first
    for name in "Dutch", "Hindi":
        page.locator("tr[data-list] a", has_text=name).first.dispatch_event("pointerover")
        assert circle.evaluate("""(circle) => {
          const { cx, cy } = circle.querySelector(".marker");
          const centre = new DOMPoint(cx.baseVal.value, cy.baseVal.value);
          return [...circle.querySelectorAll(".ring path")].some((path) => path.isPointInStroke(centre));
        }""")
    circle.scroll_into_view_if_needed()
    pointer_at(page, circle.locator(".marker"))
    expect(page.locator(".tip")).to_have_text("Hindi")


@pytest.mark.parametrize("only", ["[nld]", "nld"])
def test_settings_in_mkdocs_yml(site, tmp_path, monkeypatch, only):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "codes.txt").write_text("eng\n", "utf-8")
    (tmp_path / "mkdocs.yml").write_text(
        f"site_name: Mine\ntheme:\n  name: null\n  custom_dir: docs\nplugins:\n- asjp-portal:\n"
        f"    data: {json.dumps([str(site.parent / 'mine.csv'), str(STARTER)])}\n"
        f"    only: {only}\n    only_from: codes.txt\n    items: 100\n    min_items: 5\n",
        "utf-8",
    )
    run("build", "--out", "out")
    assert read_csv(tmp_path / "out/downloads/lists.csv")["id"].tolist() == ["Mine", "ENGLISH", "DUTCH"]


def test_the_guide_works_as_written(tmp_path, monkeypatch):
    guide = (REPOSITORY / "docs/your-own-lists.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    # The starter set stands in for the download.
    monkeypatch.setattr(releases, "fetch", lambda name: STARTER)
    (tmp_path / "mine.csv").write_text(re.search(r"(?s)```csv\n(.*?)```", guide)[1], "utf-8")
    commands = re.findall(r"(?m)^asjp-portal (.*)", guide)
    output = "".join(run(*shlex.split(command)) for command in commands)
    assert len(commands) >= 7
    for shown in re.findall(r"(?s)```text\n(.*?)```", guide):
        assert all(line in output for line in shown.splitlines() if line != "...")
    assert read_csv(tmp_path / "nearest.csv").query("rank == 1")["neighbour"].tolist()[0] == "STANDARD_GERMAN"
    assert "inherited" in (tmp_path / "_site/languages/Hanover/index.html").read_text("utf-8")
