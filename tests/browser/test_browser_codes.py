"""The visitor's own codes and countries in the browser, and the snippets that load what it saves."""

import io
import json

import pandas as pd
import pytest
from browser_support import chosen, downloaded, paste_choice, suggestions
from playwright.sync_api import expect
from support import STARTER, read_csv, run

import asjp_portal
from asjp_portal.wordlists import iso639, tags

EU_CODES = "bg hr cs da nl en et fi fr de el hu ga it lv lt mt pl pt ro sk sl es sv"
EU_NAMES = (
    "Bulgarian, Croatian, Czech, Danish, Dutch, English, Estonian, Finnish, French, German, Greek, Hungarian,"
    " Irish, Italian, Latvian, Lithuanian, Maltese, Polish, Portuguese, Romanian, Slovak, Slovene, Spanish,"
    " Swedish"
)


@pytest.fixture(scope="module")
def v20(v20_zip):
    return asjp_portal.load(v20_zip)


def saved(page, button):
    return downloaded(page, page.get_by_role("button", name=button))


def test_the_eu_s_languages_give_the_command_s_table_however_they_are_written(
    visit, v20_site, v20_zip, tmp_path
):
    run("distances", v20_zip, "--languages", EU_CODES, "--out", tmp_path / "d.csv")
    expected = read_csv(tmp_path / "d.csv", index_col="id")
    assert expected.shape == (24, 24) and expected.notna().all(axis=None)
    page = visit(v20_site, "select/")
    for text in EU_NAMES, EU_NAMES.upper().replace(", ", "\n"), EU_CODES.upper(), EU_CODES:
        page.click("text=Clear")
        paste_choice(page, text)
        file = saved(page, "Square CSV")
        table = read_csv(file, index_col="id")
        assert list(table.index) == text.replace(",", "").split()
        assert (table.to_numpy() == expected.to_numpy()).all()
    assert file.read_bytes() == (tmp_path / "d.csv").read_bytes()


def test_the_browser_finds_the_list_that_python_finds(visit, v20_site, v20, shared):
    lists = v20.selection.lists
    texts = [
        *(shared / "expected" / "flores-200-tags.txt").read_text().split(),
        *(code.upper() for code in iso639.languages()),
        *tags.everyday_names(),
        *(
            text
            for each in lists
            for text in (each.id, each.id.title(), each.glottolog_name, each.glottocode)
        ),
        *(
            "zh-yue",
            "fa-AF",
            "pa_Arab_PK",
            "en_US.UTF-8",
            "ca-ES-valencia",
            "'ga'",
            "id:GA",
            "Māori",
            "toString",
        ),
    ]
    body = """async texts => {
      const codes = await (await import(new URL("assets/js/codes.js", location.href))).loadCodes();
      return JSON.stringify(JSON.parse(texts).map((text) => codes.meaning(text)?.list?.index ?? -1));
    }"""
    found = json.loads(visit(v20_site).evaluate(body, json.dumps(texts)))
    assert [
        text for text, index in zip(texts, found, strict=True) if index != v20.codes.meaning(text).list
    ] == []


def test_labelled_rows_give_the_command_s_pairs_and_matches(visit, v20_site, v20):
    rows = {
        "Brit, old": "en",
        "Serb": "sr",
        "Venice": "vec",
        "US": "en-US",
        "Arab": "ar",
        "Esp": "eo",
        "X": "",
    }
    page = visit(v20_site, "select/")
    paste_choice(page, "\n".join(map("\t".join, [("Label", "Code"), *rows.items()])))
    page.reload()
    ours = read_csv(saved(page, "Pair list CSV"))
    expected = read_csv(io.StringIO(v20.pairs(rows).round({"km": 0}).to_csv(index=False)))
    pd.testing.assert_frame_equal(ours, expected, atol=6e-5)
    matches = read_csv(saved(page, "Matches CSV")).fillna("").drop(columns="note")
    assert matches.to_numpy().tolist() == v20.matches(rows).drop(columns="note").to_numpy().tolist()


def test_the_report_stays_true_after_a_change_and_a_reload(visit, v20_site):
    page = visit(v20_site, "select/")
    paste_choice(page, "jv, sr, Finnis, de, Uralic, vec")
    page.click("summary:has-text('took Yogyakarta')")
    page.get_by_role("radio", name="Malang").check()
    page.locator(".report .miss button").first.click()
    page.get_by_label("Remove Standard German").click()
    page.get_by_label("Remove the row vec").click()
    page.get_by_label("Remove Hungarian", exact=True).click()
    for _ in "as changed", "reloaded":
        expect(page.locator("main")).to_contain_text("Found 4 of 4.")
        report = page.inner_text(".report")
        assert "took Malang. Your choice." in report and "a standard of Serbo-Croatian" in report
        assert f"with {len(chosen(page)) - 2} of its" in report and "German" not in report
        page.reload()


def test_a_paste_past_the_limit_says_that_it_took_nothing(visit, v20_site):
    page = visit(v20_site, "select/")
    page.fill("textarea", "Austronesian\nAtlantic-Congo")
    page.click("text=Add these")
    expect(page.locator("main")).to_contain_text("Nothing was added.")
    assert chosen(page) == [] and page.locator(".report").count() == 0


def test_the_pickers_lead_with_the_same_list(visit, v20_site):
    page = visit(v20_site, "method/")
    for text, name in {
        "Farsi": "Persian",
        "zho_Hans": "Mandarin",
        "sr": "Serbocroatian",
        "jv": "Yogya",
    }.items():
        assert suggestions(page, text)[0].startswith(name)


def test_a_country_s_page_and_the_table_of_chosen_ones(visit, v20_site):
    whole = read_csv(v20_site / "downloads" / "countries.csv")
    page = visit(v20_site, "countries/")
    page.get_by_role("combobox", name="Country").select_option("Namibia")
    nearest = whole[(whole["iso2_1"] == "NA") & (whole["iso2_2"] != "NA")].nsmallest(1, "weighted").iloc[0]
    first = page.get_by_label("Nearest countries").locator("tbody tr").first
    expect(first).to_contain_text(f"{nearest['name_2']}{nearest['weighted']:.4f}")
    expect(page.get_by_label("Languages", exact=True)).to_contain_text("Afrikaans")
    page.fill("textarea", "na DEU\nSouth Africa; Atlantis")
    page.click("text=Add these")
    expect(page.locator("main")).to_contain_text("Not in the table: Atlantis.")
    page.reload()
    codes = ["NA", "DE", "ZA"]
    expected = whole[whole["iso2_1"].isin(codes) & whole["iso2_2"].isin(codes)].reset_index(drop=True)
    assert len(expected) == 9 and read_csv(saved(page, "Download CSV")).equals(expected)


def test_countries_are_pasted_as_economists_tables_name_them(visit, starter_site):
    page = visit(starter_site, "countries/")
    page.fill(
        "textarea",
        'UK, Turkey\n"Korea, Dem. People\'s Rep."\nGambia, The\nSaint Vincent and the Grenadines\nCongo\n'
        "Virgin Islands, British",
    )
    page.click("text=Add these")
    expect(page.locator("main")).to_contain_text("Not in the table: Congo.")
    assert page.url.endswith("chosen=GB+TR+KP+GM+VC+VG")


@pytest.mark.parametrize("address", ["downloads/", "countries/"])
def test_every_snippet_runs_on_the_files_as_they_are_saved(
    visit, starter_site, r, address, tmp_path, monkeypatch, capsys
):
    page, names = visit(starter_site, address), []
    for link in page.locator("main a[download]").all():
        with page.expect_download() as download:
            link.click()
        names.append(download.value.suggested_filename)
        download.value.save_as(tmp_path / names[-1])
    snippets = "".join(page.locator("pre").all_inner_texts())
    assert [name for name in names if f'"{name}"' not in snippets] == []
    monkeypatch.chdir(tmp_path)
    in_python = []
    for code in page.locator(".language-python").all_inner_texts():
        exec(code, {})
        in_python.append(capsys.readouterr().out)
    in_r = ["\n".join(r(code, tmp_path)) for code in page.locator(".language-r").all_inner_texts()]

    data = asjp_portal.load(STARTER)
    expected = data.countries().query("iso2_1 == 'NA' and iso2_2 == 'ZA'")["weighted"].tolist()
    if address == "downloads/":
        assert all("DUTCH" in each.pop() for each in (in_python, in_r))
        expected = [*[data.distance("en", "nl")] * 3, *expected, float(in_python[-1])]
    for printed in in_python, in_r:
        assert [float(each.split()[-1]) for each in printed] == pytest.approx(expected, abs=6e-5)
