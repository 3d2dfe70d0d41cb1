"""What did not load is named, and a retry takes up the work where it stopped."""

from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from browser_support import SWEDISH, downloaded
from playwright.sync_api import expect
from support import read_csv

NOT_LOADED = "Failed to load resource|Failed to fetch"
PAIR = "compare/#a=ENGLISH&b=DUTCH"
OWN_LIST = "place/#" + urlencode({"own": SWEDISH.replace(" ", "|")})

expect.set_options(timeout=30_000)


@pytest.fixture
def without(visit, starter_site):
    """Opens a page while one file cannot be had."""

    def open_page(file, path, fail=lambda route: route.abort()):
        page = visit(starter_site, "cite/", expects=NOT_LOADED)
        page.context.route(f"**/{file}", fail)
        page.goto(page.url.removesuffix("cite/") + path)
        return page

    return open_page


def retry(page, named):
    """A first try fails again."""
    for is_mended in False, True:
        expect(page.get_by_role("alert")).to_contain_text(named)
        expect(page.get_by_role("alert")).to_be_in_viewport()
        assert "Computing…" not in page.inner_text("main")
        if is_mended:
            page.context.unroute_all()
        page.get_by_role("alert").get_by_role("button").click()
        page.wait_for_load_state()


@pytest.mark.parametrize(
    ("file", "path", "named", "result"),
    [
        ("words.json", PAIR, "the words", "#ldnd"),
        ("worker.js", PAIR, "the script that computes", "#ldnd"),
        ("compare.js", PAIR, "this page's scripts", "#ldnd"),
        ("page.js", "languages/", "this page's scripts", "#app tbody tr"),
        ("lists.json", "families/", "the index of lists", "#app tbody tr"),
        ("classifier.json", OWN_LIST, "the classifier's tables", ".verdict"),
        ("countries.json", "countries/#country=NA", "the countries", "#app table"),
        ("tree.json", "tree/", "the world tree", ".explorer text"),
        ("land.json", "concepts/water/", "the map", ".map[viewBox]"),
        ("plotly.min.js", "families/uralic/", "plotly", ".hm image"),
        ("plotly.min.js", "select/#list=DUTCH&list=ENGLISH", "plotly", ".hm image"),
    ],
    ids=lambda text: text[:12],
)
def test_a_page_says_what_failed_and_recovers(without, file, path, named, result):
    page = without(file, path)
    retry(page, named)
    page.wait_for_selector(result)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.parametrize(
    ("file", "path", "control", "named"),
    [
        ("words.json", "languages/ENGLISH/", "All distances, CSV", "the words"),
        ("countries.csv", "countries/#chosen=NA+ZA", "Download CSV", "the table of countries"),
    ],
)
def test_a_download_goes_on_after_a_retry(without, file, path, control, named):
    page = without(file, path, lambda route: route.fulfill(status=503, body="Down for repairs"))
    page.get_by_text(control).click()
    expect(page.get_by_role("alert")).to_contain_text(named)
    page.context.unroute_all()
    assert len(read_csv(downloaded(page, page.get_by_text("Try again")))) >= 4
    expect(page.get_by_text(control)).to_be_enabled()


def test_a_script_that_loads_on_demand_offers_a_reload(without):
    page = without("csv.js", "languages/ENGLISH/")
    page.click("text=All distances, CSV")
    expect(page.get_by_role("alert")).to_contain_text("Reload the page")


def test_the_search_recovers_and_the_notice_is_accessible(without):
    page = without("search.json", "method/")
    page.fill("#search input", "dutch")
    page.wait_for_selector("[role=alert]")
    assert [each["id"] for each in Axe().run(page).response["violations"]] == []
    retry(page, "the names to search")
    page.locator("#search input").press("ArrowDown")
    expect(page.get_by_role("option").first).to_contain_text("Dutch")
