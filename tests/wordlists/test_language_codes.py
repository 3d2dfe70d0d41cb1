"""An ISO 639 code means its own language or nothing, and nothing that was asked for goes missing unnamed."""

import json

import pytest
from browser_support import chosen, paste_choice, suggestions
from support import read_csv, run, starter_rows, write_csv

# ID, ISO code, WALS code, extinct. As in ASJP, short names and WALS codes spell other languages' ISO codes.
LISTS = [
    *(("Korean", "kor", "", ""), ("KO", "xuo", "", ""), ("Irish", "gle", "", ""), ("GA", "gaa", "ga", "")),
    *(("Romanian", "ron", "", ""), ("RON", "rnn", "", ""), ("TUR", "bnr", "", ""), ("MON", "mnw", "mon", "")),
    *(("Khalkha", "khk", "", ""), ("Greek", "ell", "", ""), ("Greenlandic", "kal", "gre", "")),
    *(("Slovak", "slk", "", ""), ("Slovene", "slv", "slo", ""), ("Nobiin", "fia", "nob", "")),
    *(
        ("Berta", "wti", "ber", ""),
        ("Rón", "cla", "qzx", ""),
        ("EWE", "ewe", "", ""),
        ("Local", "qaa", "", ""),
    ),
    *(("Arabic", "arb", "", "long"), ("Korean_2", "kor", "", "")),
]
FOUND = {
    **dict.fromkeys(["ga", "Ga", "gle", "'ga'", "ga."], "Irish"),
    **dict.fromkeys(["ro", "RO", "ron", "Ron", "rum"], "Romanian"),
    **{
        "ko": "Korean",
        "gre": "Greek",
        "GRE": "Greek",
        "slo": "Slovak",
        "sl": "Slovene",
        "gaa": "GA",
    },
    **{"qzx": "Rón", "qaa": "Local", "ee": "EWE", "nobiin": "Nobiin"},
}
# The code's language, and its namesake in the data.
ABSENT = {
    "nob": ("Norwegian Bokmål", "Nobiin"),
    "NOB": ("Norwegian Bokmål", "Nobiin"),
    "tur": ("Turkish", "TUR"),
    "ber": ("Berber languages", "Berta"),
}


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    header, *rows = starter_rows()
    first = header.index("I")
    table = [["id", "iso", "wals_code", "extinct", *header[first:]]]
    table += [[*each, *row[first:]] for each, row in zip(LISTS, rows, strict=False)]
    table[-1][4:] = table[1][4:]  # so that neither Korean list is the better attested
    return write_csv(tmp_path_factory.mktemp("namesakes") / "lists.csv", table)


@pytest.fixture(scope="module")
def site(data):
    run("build", data, "--out", data.parent / "site")
    return data.parent / "site"


@pytest.mark.parametrize(("query", "wanted"), FOUND.items())
def test_commands_find_the_code_s_own_language(data, tmp_path, query, wanted):
    (tmp_path / "codes.txt").write_text(f"{query}\nBerta\n", "utf-8")
    for choice in ["--only", f"{query},Berta"], ["--only-from", tmp_path / "codes.txt"]:
        run("distances", data, *choice, "--one-per-language", "--out", tmp_path / "d.csv")
        assert set(read_csv(tmp_path / "d.csv")["id"]) == {wanted, "Berta"}
    assert run("compare", data, query, "Berta", "--one-per-language").split("Item ")[1].split()[0] == wanted


@pytest.mark.parametrize("query", ABSENT)
def test_commands_refuse_a_code_without_a_list(data, tmp_path, query):
    language, namesake = ABSENT[query]
    for said in (
        run("distances", data, "--only", f"{query},gle,ell", "--out", tmp_path / "d.csv", ok=False),
        run("compare", data, query, "gle", ok=False),
    ):
        assert f"code of {language}, and no list" in said
        assert f"give the ID: {namesake}." in said


def test_an_exact_id_selects_its_list_and_the_other_meaning_is_told(data, tmp_path):
    said = run("distances", data, "--only", "RON,EWE", "--out", tmp_path / "d.csv")
    assert list(read_csv(tmp_path / "d.csv")["id"]) == ["RON", "EWE"]
    assert said.count("also spells") == 1
    assert "code of Romanian: for that, write ron." in said
    assert "code of Turkish" in run("compare", data, "TUR", "EWE")
    assert "members in the data are: khk" in run("compare", data, "mon", "EWE", ok=False)


def test_the_browser_agrees_with_the_commands(site, visit):
    for query, wanted in (FOUND | {"RON": "Romanian", "MON": "Khalkha", "mn": "Khalkha"}).items():
        page = visit(site, "select/")
        assert suggestions(page, query)[0].split("\n")[0].casefold() == wanted.casefold(), query
        paste_choice(page, query)
        assert [name.casefold() for name in chosen(page)] == [wanted.casefold()], query
        page.close()


def test_the_browser_reports_absent_codes_and_namesakes(site, visit):
    page = visit(site, "select/")
    paste_choice(page, "\n".join([*ABSENT, "TUR", "ga el sk"]))
    assert sorted(chosen(page)) == ["Greek", "Irish", "Slovak"]
    lines = page.locator(".report li").all_inner_texts()
    for line, (language, namesake) in zip(lines, [*ABSENT.values(), ABSENT["tur"]], strict=False):
        assert f"code of {language}, and no list" in line
        assert line.casefold().endswith(f"{namesake.casefold()}×")
    assert "ga: took Irish. If you meant it as a name, take" in lines[5]
    page.locator(".report button", has_text="Berta").first.click()
    assert "Berta" in chosen(page)


@pytest.mark.parametrize(
    ("options", "asked", "list_id", "reason"),
    [
        ([], "arb", "Arabic", "long extinct"),
        (["--without", "extinct"], "arb", "Arabic", "--without extinct"),
        (["--one-per-language"], "Korean_2", "Korean_2", "--one-per-language took Korean"),
    ],
)
def test_what_is_left_out_is_named(data, tmp_path, options, asked, list_id, reason):
    said = run("distances", data, "--only", f"{asked},Korean,ell", *options, "--out", tmp_path / "d.csv")
    assert f"{list_id} ({reason})" in said
    manifest = json.loads((tmp_path / "d.csv.manifest.json").read_text("utf-8"))
    assert manifest["asked_for_but_left_out"] == [{"asked": asked, "list": list_id, "reason": reason}]


def test_it_is_named_when_nothing_is_left(data, tmp_path):
    command = "distances", data, "--only", "arb", "--out", tmp_path / "d.csv"
    assert "arb: Arabic (long extinct)" in run(*command, ok=False)
    assert "arb: Arabic (--without extinct)" in run(*command, "--without", "extinct", ok=False)
    assert "leave out Arabic" in run("compare", data, "arb", "ell", "--without", "extinct", ok=False)
