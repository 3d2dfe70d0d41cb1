import pytest
from browser_support import suggestions
from playwright.sync_api import expect
from support import HOSTILE, read_csv

FIRST_HITS = {
    "german": "Standard German",
    "ENG": "English",
    "stan1293": "English",
    "finn": "Finni",
    "MĀORÍ": "Maori",
    "uralic": "Uralic\nFamily",
    "west germanic": "West Germanic\nSubgroup",
    "nan": "ISO code nan",
    "con": "ISO code con",
    "water": "water\nConcept",
    "bantu": "Narrow Bantu\nSubgroup",
    " niger congo ": "Atlantic-Congo\nFamily",
    "romance": "Romance\nSubgroup",
}


def test_ranking(visit, v20_site):
    page = visit(v20_site, "method/")
    for query, first in FIRST_HITS.items():
        assert first in suggestions(page, query)[0], query
    assert any("A51 Bafia Maja" in hit for hit in suggestions(page, "Lefa")[:8])
    assert suggestions(page, "qqqzzz") == []
    assert "No name or code matches" in page.inner_text("#search")


def test_codes(visit, v20_site):
    lists = read_csv(v20_site / "downloads" / "lists.csv")
    page = visit(v20_site)
    hits = suggestions(page, "cmn")
    assert hits[0].startswith("Mandarin\n")
    assert sum("ISO code cmn" in hit for hit in hits) == (lists["iso"] == "cmn").sum() > 100
    for code in "zho", "ara", "fas", "swa", "msa", "est":
        assert any(f"member of the macrolanguage {code}" in hit for hit in suggestions(page, code))
    hits = suggestions(page, "bqb")
    assert "ISO code bqb" in hits[0]
    assert any(hit.startswith("Basque\nWALS code bqb") for hit in hits)


def test_by_keyboard_alone(visit, starter_site):
    page = visit(starter_site, "languages/LATIN/")
    page.keyboard.press("/")
    page.keyboard.type("germ")
    second = page.locator("[role=option]").nth(1).inner_text().split("\n")[0]
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    page.wait_for_url(lambda url: "LATIN" not in url)
    expect(page.locator("main")).to_contain_text(second)


def test_indexes_filter_sort_and_share(visit, v20_site):
    lists = read_csv(v20_site / "downloads" / "lists.csv")
    wanted = lists[(lists["macroarea"] == "Australia") & lists["extinct"].notna() & (lists["items"] >= 30)]
    page = visit(v20_site, "languages/")
    page.get_by_label("Area").select_option("Australia")
    page.get_by_label("Status").select_option("Extinct")
    page.get_by_label("Items, at least").fill("30")
    page.get_by_role("button", name="Items").click()
    shared = visit(v20_site, "languages/#" + page.url.split("#")[1])
    expect(shared.locator("#app .status")).to_contain_text(f"of {len(wanted)}.")
    items = list(map(int, shared.locator("#app td.n").all_inner_texts()))
    assert items == sorted(wanted["items"], reverse=True)[: len(items)]

    page = visit(v20_site, "families/#area=South+America&sort=Family&q=ana")
    expect(page.locator("#app tbody a").first).to_have_text("Aikanã")


def test_a_concept_is_found_only_where_it_can_be_chosen(visit, starter_site):
    page = visit(starter_site, "map/")
    assert suggestions(page, "water", "#app") == []
    suggestions(page, "water")
    page.keyboard.press("Enter")
    page.wait_for_url("**/concepts/water/")


def test_the_index_of_families_finds_subgroups_and_other_names(visit, v20_site):
    page = visit(v20_site, "families/")
    for text, first in {
        " slavic ": "Slavic in Indo-European",
        "Niger-Congo": "Atlantic-Congo the closest here to Niger-Congo in",
    }.items():
        page.locator("#app input").fill(text)
        expect(page.locator("#app td").first).to_contain_text(first)


@pytest.mark.parametrize(("path", "text"), [("languages/", "fin"), ("concepts/water/", "v")])
def test_filters_ignore_spaces_around_the_text(visit, starter_site, path, text):
    page, found = visit(starter_site, path), []
    for typed in text, f" {text} ":
        page.locator("#app input[type=search]").first.fill(typed)
        found.append(page.locator("#app tbody tr").all_inner_texts())
    assert found[0] == found[1] != []


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text_from_search_to_compare(visit, hostile_site, name):
    page = visit(hostile_site)
    assert suggestions(page, name)[0].split("\n")[0] == name
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(name)
    page.locator(".neighbours .n a").first.click()
    expect(page.locator("#app h2 a").first).to_have_text(name)
    assert page.locator("main img, main b").count() == 0
