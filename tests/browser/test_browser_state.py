"""What a visitor typed or chose is not lost."""

from urllib.parse import urlencode

import pytest
from browser_support import SWEDISH, chosen, paste_choice
from playwright.sync_api import expect

from asjp_portal.wordlists.items import FORTY, GLOSSES

WORDS = SWEDISH.split()

expect.set_options(timeout=30_000)


def typed(page):
    page.wait_for_selector(".entry input")
    return page.locator(".entry input").evaluate_all("inputs => inputs.map(input => input.value)")


@pytest.fixture
def swedish(visit, starter_site):
    page = visit(starter_site, "place/")
    page.fill("textarea", "\n".join(WORDS))
    return page


@pytest.mark.parametrize(
    ("path", "ready"),
    [
        ("compare/#a=ENGLISH&b=DUTCH", "#ldnd"),
        ("select/#list=DUTCH&list=ENGLISH", ".chips a"),
        ("place/#" + urlencode({"own": "|".join(WORDS)}), ".neighbours"),
        ("countries/#country=NA&chosen=NA+ZA", "#app table"),
        ("languages/#q=fin", "#app table"),
        ("map/#from=FINNISH", ".neighbours"),
        ("tree/#find=FINNISH", ".explorer a"),
    ],
    ids=lambda text: text[:10],
)
def test_skipping_to_the_content_keeps_the_address(visit, starter_site, path, ready):
    page = visit(starter_site, path)
    page.wait_for_selector(ready)
    page.focus(".skip")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_be_focused()
    page.reload()
    page.wait_for_selector(ready)
    assert path.split("#")[1].split("=")[0] + "=" in page.url


@pytest.mark.parametrize("control", ["Try an example", "Clear"])
def test_a_replaced_list_can_be_brought_back_even_after_a_reload(swedish, control):
    swedish.get_by_role("button", name=control).click()
    expect(swedish.locator(".entry input").first).not_to_have_value(WORDS[0])
    swedish.reload()
    swedish.click("text=Bring back the earlier list")
    assert typed(swedish) == WORDS
    expect(swedish.locator("main")).to_contain_text("40 items read as IPA")


def test_a_line_in_the_paste_box_changes_its_item_alone(swedish):
    swedish.locator(".entry input").first.fill("ja")
    swedish.fill("textarea", "")
    swedish.locator("textarea").press_sequentially("water: aqua")
    water = FORTY.index(75)
    assert typed(swedish) == ["ja", *WORDS[1:water], "aqua", *WORDS[water + 1 :]]


def test_another_whole_list_inherits_no_word(swedish):
    swedish.fill("textarea", "\n".join(f"{GLOSSES[item]}: ʃa" for item in FORTY[:30]))
    assert typed(swedish) == ["ʃa"] * 30 + [""] * 10
    swedish.get_by_role("button", name="Undo").click()
    assert typed(swedish) == WORDS


def test_counted_rows_wait_for_the_visitor_s_word(visit, starter_site):
    page = visit(starter_site, "place/")
    page.fill("textarea", "\n".join(f"{number}. {word}" for number, word in enumerate(WORDS, 1)))
    assert typed(page) == [""] * 40
    page.click("text=They follow the order below")
    assert typed(page) == WORDS


def test_the_list_survives_a_look_at_the_key(swedish):
    form = swedish.url.split("#")[0]
    for come_back in swedish.go_back, lambda: swedish.goto(form):
        swedish.click(".lead a")
        swedish.wait_for_url("**/asjpcode/")
        come_back()
        assert typed(swedish) == WORDS
    swedish.click("summary:has-text('symbols of ASJPcode')")
    expect(swedish.locator(".symbols tr", has_text="dental fricative").last).to_contain_text("8θ")


def test_back_finds_the_index_as_it_was_left(visit, v20_site):
    page = visit(v20_site, "languages/")
    page.click("text=Show more")
    page.locator("#app tbody tr").nth(170).locator("a").first.click()
    page.wait_for_selector(".words")
    page.go_back()
    expect(page.locator("#app tbody tr")).to_have_count(200)
    expect(page.locator("#app tbody tr").nth(170)).to_be_in_viewport()
    page.get_by_label("Area").select_option("Africa")
    expect(page.locator("#app tbody tr")).to_have_count(100)


def test_back_undoes_clearing_a_selection(visit, starter_site):
    page = visit(starter_site, "select/")
    paste_choice(page, "en nl")
    page.get_by_role("button", name="Clear").click()
    expect(page.locator(".chips a")).to_have_count(0)
    page.go_back()
    expect(page.locator(".chips a")).to_have_count(2)
    assert set(chosen(page)) == {"Dutch", "English"}


def test_words_are_shown_in_ipa_or_as_typed(visit, starter_site):
    page = visit(starter_site, "compare/#" + urlencode({"own": "|".join(WORDS), "in": "ipa", "b": "ENGLISH"}))
    expect(page.locator(".pairs tr", has_text="tooth").locator(".sounded")).to_have_text("tand / [tuθ]")
    expect(page.locator("main")).to_contain_text("LDND is the share of sounds that differ")
    page = visit(starter_site, "place/#" + urlencode({"own": 'Ca*k"w~3', "in": "asjpcode"}))
    expect(page.locator(".entry .ipa")).to_have_text("[tʃãkʼʷə]")
