"""Select, place, the maps and the tree, used as a visitor would."""

import re
from urllib.parse import urlencode

import pytest
from browser_support import SWEDISH, chosen, downloaded, paste_choice, pointer_at
from figure_support import drawn_heatmap
from playwright.sync_api import expect
from support import HOSTILE, STARTER, read_csv, run, starter_rows, write_csv

import asjp_portal
from asjp_portal.wordlists.items import FORTY, GLOSSES

expect.set_options(timeout=30_000)


def test_pasted_choices_are_reported_and_can_be_changed(visit, v20_site):
    page = visit(v20_site, "select/")
    paste_choice(page, "ENG; stan1290\r\n\r\nStandard German\nswa\nnan\nFinnnish\nFinnis")
    assert {"English", "French", "Standard German", "Swahili"} < set(chosen(page))
    assert len(chosen(page)) == 5
    report = page.inner_text(".report")
    for line in (
        "Finnnish: not found",
        "Finnis: not found. Take",
        "2 lists, took English",
        "macrolanguage swa",
    ):
        assert line in report
    page.click("summary:has-text('took English')")
    page.get_by_label("English 2").first.check()
    page.get_by_role("combobox", name="Add a language").fill("ENGLISH")
    page.keyboard.press("Enter")
    expect(page.locator(".chips a")).to_have_count(6)
    page.get_by_label("Labels").select_option("ISO code")

    shared = visit(v20_site, "select/#" + page.url.split("#")[1])
    table = read_csv(downloaded(shared, shared.get_by_text("Square CSV")), index_col="id")
    assert " ".join(table.index) == "eng_ENGLISH_2 fra deu swh nan Finnnish Finnis eng_ENGLISH"
    assert table.loc["eng_ENGLISH", "deu"] == 0.6733
    pairs = read_csv(
        downloaded(shared, shared.get_by_text("Pair list CSV")), index_col=["label_1", "label_2"]
    )
    assert len(pairs) == 28
    assert pairs.loc[("deu", "eng_ENGLISH"), ["ldn", "ldnd"]].tolist() == [0.6134, 0.6733]


def test_too_large_a_selection_is_refused(visit, v20_site):
    page = visit(v20_site, "select/#group=families/austronesian/")
    page.get_by_role("combobox", name="Add a language").fill("Atlantic-Congo")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("the limit here is 2,000")


def test_awkward_names_reach_the_csv_as_the_command_writes_them(visit, hostile_site, tmp_path):
    run("distances", hostile_site.parent / "lists.csv", "--out", tmp_path / "m.csv")
    page = visit(hostile_site, "select/")
    paste_choice(page, "\n".join(HOSTILE))
    assert downloaded(page, page.get_by_text("Square CSV")).read_bytes() == (tmp_path / "m.csv").read_bytes()


def test_an_area_is_chosen_on_the_map(visit, starter_site):
    page = visit(starter_site, "select/")
    page.get_by_label("Drag a box").check()
    box = page.locator(".map").bounding_box()
    page.mouse.move(box["x"] + box["width"] * 0.68, box["y"] + 5)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 3, box["y"] + box["height"] - 5, steps=3)
    page.mouse.up()
    lists = read_csv(starter_site / "downloads" / "lists.csv")
    assert set(chosen(page)) == set(lists.loc[lists["macroarea"].fillna("").str.endswith("America"), "name"])


def test_every_list_on_one_spot_can_be_picked(visit, v20_site):
    page = visit(v20_site, "map/#from=A51_BAFIA_MAJA")
    pointer_at(page, page.locator(".layers .chosen"))
    page.mouse.down()
    page.mouse.up()
    assert {"A51 Bafia Maja", "A51 Bafia Tumi Tingon", "A51 Bafia Zakaan"} <= set(
        page.locator(".popup a").all_inner_texts()
    )
    expect(page.locator("figcaption")).to_contain_text("without coordinates")


def test_the_map_keeps_its_view_and_austronesian_in_one_piece(visit, v20_site):
    page = visit(v20_site, "map/#group=families/austronesian/")
    expect(page.locator(".legend")).to_contain_text("Malayo-Polynesian")
    assert page.locator(".layers .c0").bounding_box()["width"] < page.locator(".map").bounding_box()["width"]
    page.get_by_label("Zoom in").click()
    page.wait_for_url("**view=*")
    width = float(page.locator(".map").get_attribute("viewBox").split()[2])
    shared = visit(v20_site, "map/#" + page.url.split("#")[1])
    shared.wait_for_selector(".map[viewBox]")
    assert float(shared.locator(".map").get_attribute("viewBox").split()[2]) == pytest.approx(width, abs=0.01)


@pytest.mark.parametrize(
    "layout",
    [
        lambda pairs: "\n".join(word for _, word in pairs) + "\n",
        lambda pairs: "\t".join(word for _, word in pairs),
        lambda pairs: (
            "Item\tWord\r\n\r\n" + "\r\n".join(f"{gloss.upper()}\t{word}" for gloss, word in pairs[::-1])
        ),
        lambda pairs: "\n".join(f"{n}. {gloss}: {word}" for n, (gloss, word) in enumerate(pairs, 1)),
        lambda pairs: "\n".join("\t".join(row) for row in zip(*pairs, strict=True)),
    ],
)
def test_a_pasted_list_is_read_in_any_layout(visit, starter_site, layout):
    page = visit(starter_site, "place/")
    page.fill(
        "textarea", layout([(GLOSSES[item], word) for item, word in zip(FORTY, SWEDISH.split(), strict=True)])
    )
    assert [box.input_value() for box in page.locator(".entry input").all()] == SWEDISH.split()


def test_a_list_in_ipa_is_placed_and_never_sent(visit, v20_site):
    page = visit(v20_site, "place/")
    sent = []
    page.on(
        "request", lambda request: sent.append((request.method, "?" in request.url or "tv" in request.url))
    )
    page.fill("textarea", SWEDISH.replace(" ", "\n").replace("namn", "namnЖ"))
    assert page.locator(".entry .segments").first.inner_text() == "yog"
    expect(page.locator(".entry .problem")).to_have_text("ignored Ж")
    page.click("text=Find the nearest lists")
    expect(page.locator(".neighbours tbody tr").first).to_contain_text("Swedish")
    assert "40 items read as IPA" in page.inner_text("main")
    assert set(sent) <= {("GET", False)}
    value = page.locator(".neighbours .n a").first.inner_text()
    page.locator(".neighbours .n a").first.click()
    expect(page.locator("#ldnd")).to_have_text(value)


def test_a_list_in_asjpcode_gets_the_distances_of_the_build(visit, starter_site):
    english = next(row for row in starter_rows() if row[0] == "ENGLISH")
    page = visit(starter_site, "place/#" + urlencode({"own": "|".join(english[12:])}))
    expected = read_csv(starter_site / "downloads" / "world-ldnd.csv", index_col="id").loc["ENGLISH", "DUTCH"]
    expect(page.locator(".neighbours tr", has_text="Dutch")).to_contain_text(f"{expected:.4f}")
    assert "Esperanto" not in page.inner_text(".neighbours")


def percent(share):
    return "over 99%" if share > 0.99 else "under 1%" if share < 0.01 else f"{share:.0%}"


@pytest.mark.parametrize("name", ["starter_site", "v20_site"])
def test_the_browser_classifies_as_python_does(visit, v20_site, v20_zip, name, request, tmp_path):
    """On whole lists, and on ones with ever more words of the wrong meaning, which get middling odds."""
    header, *rows = starter_rows()
    lists = {}
    for count, row in enumerate(rows[::9]):
        words, wrong = row[12:], 4 * count
        lists[f"MINE{count}"] = ["", *words[:wrong][::-1][1:], *words[max(wrong, 1) :]]
    own = write_csv(
        tmp_path / "own.csv", [["id", *header[12:]], *([key, *each] for key, each in lists.items())]
    )
    found = asjp_portal.load([own, v20_zip if name == "v20_site" else STARTER]).affiliations()
    page = visit(request.getfixturevalue(name), "place/")
    for verdict, (key, words) in zip(found.verdicts, lists.items(), strict=True):
        forms = found.known.vocabulary.forms_of(verdict.list)
        result = page.evaluate(
            """async (forms) => {
              const { classify } = await import("../assets/js/affiliation.js");
              return classify(forms, await (await fetch("../data/classifier.json")).json());
            }""",
            forms,
        )
        expected = [each.probability for each in verdict.families]
        assert [each["probability"] for each in result["families"]] == pytest.approx(expected, abs=1e-5)
        if verdict.subgroup:
            assert result["subgroup"]["probability"] == pytest.approx(verdict.subgroup.probability, abs=1e-5)
        page.goto(page.url.split("#")[0] + "#" + urlencode({"own": "|".join(words), "in": "asjpcode"}))
        for choice in filter(None, (verdict.families[0], verdict.subgroup)):
            expect(page.locator("table.verdict")).to_contain_text(
                choice.group.name + percent(choice.probability)
            )
        expect(page.locator("table.verdict")).to_contain_text("No known family" + percent(verdict.none))
        if verdict.family:
            for row in found.evidence[found.evidence["id"] == key].itertuples():
                expect(page.locator(".telling")).to_contain_text(f"{row.word} {row.gloss}")
                expect(page.locator(".telling")).to_contain_text(row.similar_word)


def test_a_list_without_relatives_gets_no_family_and_marked_neighbours(visit, starter_site):
    words = next(row for row in starter_rows() if row[0] == "ENGLISH")[12:]
    page = visit(starter_site, "place/#" + urlencode({"own": "|".join(words[7:] + words[:7])}))
    expect(page.locator("main h2").first).to_have_text("No known family")
    expect(page.locator(".neighbours .chance")).to_have_count(15)


def test_the_map_names_and_lists_the_nearest(visit, v20_site):
    page = visit(v20_site, "map/#from=HUNGARIAN")
    expect(page.locator(".neighbours tbody tr").first).to_contain_text("Hungarian 2")
    expect(page.locator(".labels")).to_contain_text("Csango")
    layers = page.locator(".layers path").evaluate_all("paths => paths.map(path => path.classList[0])")
    assert layers.index("chosen") < layers.index("d0")


def test_an_ambiguous_or_short_list_is_not_guessed_at(visit, starter_site):
    page = visit(starter_site, "place/#" + urlencode({"own": "|".join(["jak"] * 40)}))
    expect(page.locator("main")).to_contain_text("could be IPA or ASJPcode")
    page.fill("textarea", "a\nb\nc")
    expect(page.locator("main")).to_contain_text("Found 3 entries for 40 items")


def test_the_tree_finds_folds_and_shares(visit, v20_site):
    page = visit(v20_site, "tree/")
    expect(page.locator(".explorer")).to_contain_text("Austronesian")
    page.get_by_role("combobox", name="Find a language").fill("finnish")
    page.keyboard.press("Enter")
    expect(page.locator(".explorer")).to_contain_text("Karelian")
    page.locator(".joint").last.click()
    page.wait_for_url(re.compile(r"folded=\d"))
    names = page.locator(".explorer text").all_text_contents()
    assert any(re.fullmatch(r".+, \d+ lists", name) for name in names)
    shared = visit(v20_site, "tree/#" + page.url.split("#")[1])
    expect(shared.locator(".explorer .folded")).to_have_count(1)
    expect(visit(v20_site, "tree/#find=LATIN").locator("main")).to_contain_text(
        "not in the tree: long extinct"
    )


def test_a_family_marks_a_list_in_all_figures_and_links_to_compare(visit, v20_site):
    page = visit(v20_site, "families/uralic/")
    drawn_heatmap(page)
    page.locator(".tree a:visible", has_text="Csango").first.locator("text").hover()
    expect(page.locator(".map .marker")).to_have_count(1)
    row, label = (
        page.locator(".band").bounding_box(),
        page.locator(".ytick", has_text="Csango").bounding_box(),
    )
    assert row["y"] < label["y"] + label["height"] / 2 < row["y"] + row["height"]
    page.locator(".heatmap").scroll_into_view_if_needed()
    cell = page.locator(".ytick", has_text="Csango").bounding_box()
    page.mouse.move(cell["x"] + cell["width"] + 300, cell["y"] + cell["height"] / 2)
    expect(page.locator(".map .marker")).to_have_count(2)
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**/compare/#a=CSANGO&b=*")


def test_a_concept_page_filters_its_words(visit, v20_site):
    words = read_csv(v20_site / "downloads" / "words.csv").query("gloss == 'water'")
    page = visit(v20_site, "concepts/water/")
    expect(page.locator("#app .status")).to_contain_text(f"of {words['id'].nunique():,}.")
    form = page.locator(".subgroups .form").first.inner_text()
    page.locator(".subgroups a").first.click()
    expect(page.locator("#app .status")).to_contain_text(
        f"of {words[words['form'] == form]['id'].nunique()}."
    )
