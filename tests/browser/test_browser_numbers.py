"""The browser's copy of the method against Python's."""

import random
from urllib.parse import urlencode

import numpy as np
import pytest
import reference
from browser_support import downloaded
from support import STARTER, load, read_csv, run, select

from asjp_portal.distances.comparison import compare
from asjp_portal.distances.ldnd import distance_matrices
from asjp_portal.sounds import asjpcode, ipa

WITH_METHOD = """async (input) => {
  const method = await import(new URL("assets/js/method.js", location.href));
  const table = async (name) => (await fetch(`data/${name}.json`)).json();
  BODY
}"""


def in_browser(page, body, given):
    return page.evaluate(WITH_METHOD.replace("BODY", body), given)


@pytest.fixture(scope="module")
def v20(v20_zip):
    return select(load(str(v20_zip)), {})


def test_2000_random_pairs_equal_python(visit, v20_site, v20):
    rng = np.random.default_rng(3)
    words = v20.wordlists.words[v20.wordlists.words["item"].isin(v20.settings.items)]
    kinds = (
        words["rank"] > 1,
        words["loan"],
        words["form"].str.contains("[~$*]"),
        words["form"].str.len() > 18,
    )
    special = [rng.choice(words["list"][kind].unique(), 20) for kind in kinds]
    lists = np.unique(np.concatenate([*special, rng.choice(len(v20.reasons), 600)]))
    pairs = np.array([rng.choice(len(lists), 2, replace=False) for _ in range(2000)])
    expected = distance_matrices(v20, lists)[0][tuple(pairs.T)]
    body = """const { lists } = await table("words");
      return input.map((pair) => pair.map((index) => method.unpack(lists[index])))
        .map(([a, b]) => method.distances(a, [b])[0].ldnd);"""
    np.testing.assert_allclose(in_browser(visit(v20_site), body, lists[pairs].tolist()), expected, rtol=3e-7)


def test_words_too_long_for_one_machine_word(visit, starter_site):
    rng = random.Random(0)
    words = [["".join(rng.choices("atk", k=size)) for size in (31, 32, 33, 64)] for _ in range(2)]
    body = "return method.distances(method.unpack(input[0]), [method.unpack(input[1])])[0].ldnd;"
    found = in_browser(visit(starter_site), body, ["|".join(each) for each in words])
    assert found == pytest.approx(reference.distances(*(dict(enumerate(each)) for each in words))[0])


def test_reading_and_rounding_equal_python(visit, starter_site):
    rng = random.Random(1)
    symbols = [*ipa.ROLES, *"atsnkʃ ʰʷⁿ\u0361\u0303?Ж’" * 12]
    in_ipa = ["".join(rng.choices(symbols, k=rng.randint(1, 8))) for _ in range(2000)]
    in_asjpcode = ["".join(rng.choices('tak*"~$ /é', k=rng.randint(1, 8))) for _ in range(500)]
    numbers = [float(np.float32(rng.random())) for _ in range(500)] + [step / 32 for step in range(40)]
    body = """const tables = await table("ipa");
      const sounds = await import(new URL("assets/js/sounds.js", location.href));
      return [input[0].map((word) => sounds.convertIpa(word, tables)),
        input[1].map((word) => Object.values(sounds.parseAsjpcode(word, tables))),
        input[2].map(method.fourDecimals)];"""
    converted, parsed, rounded = in_browser(visit(starter_site), body, [in_ipa, in_asjpcode, numbers])
    assert converted == [ipa.convert(word)._asdict() for word in in_ipa]
    assert parsed == [list(asjpcode.parse(word)) for word in in_asjpcode]
    assert rounded == [f"{number:.4f}" for number in numbers]


@pytest.mark.parametrize("measure", ["ldnd", "ldn"])
def test_a_selection_equals_the_command_to_the_byte(visit, starter_site, tmp_path, measure):
    run("distances", STARTER, "--out", tmp_path / "m.csv", "--measure", measure)
    ids = list(read_csv(tmp_path / "m.csv")["id"])[::-1]
    page = visit(starter_site, "select/#" + urlencode({"list": ids, "measure": measure}, doseq=True))
    assert downloaded(page, page.get_by_text("Square CSV")).read_bytes() == (tmp_path / "m.csv").read_bytes()


def test_a_pair_list_equals_the_command_to_the_byte(visit, v20_site, v20_zip, tmp_path):
    run("distances", v20_zip, "--family", "Uralic", "--pairs", "--out", tmp_path / "p.csv")
    page = visit(v20_site, "select/#group=families/uralic/")
    assert (
        downloaded(page, page.get_by_text("Pair list CSV")).read_bytes() == (tmp_path / "p.csv").read_bytes()
    )


def test_a_portal_that_compares_ipa_does_so_in_the_browser_too(visit, shared, tmp_path):
    run(
        "build",
        shared / "data" / "lexibank" / "dravlex.zip",
        "--transcription",
        "ipa",
        "--out",
        tmp_path / "site",
    )
    expected = read_csv(tmp_path / "site" / "downloads" / "world-ldnd.csv", index_col="id")
    page = visit(tmp_path / "site", "select/#" + urlencode({"list": list(expected.index)}, doseq=True))
    assert read_csv(downloaded(page, page.get_by_text("Square CSV")), index_col="id").equals(expected)
    page = visit(tmp_path / "site", "place/")
    page.click("text=Try an example")
    assert page.locator(".neighbours .n a").nth(1).inner_text() == f"{expected.iloc[0, 1:].min():.4f}"


def test_a_selected_family_equals_its_own_download(visit, v20_site):
    page = visit(v20_site, "families/mande/")
    page.click("text=Choose among these lists")
    ours = downloaded(page, page.get_by_text("Square CSV")).read_bytes()
    assert ours == (v20_site / "families" / "mande" / "distances.csv").read_bytes()


def test_compare_shows_pythons_arithmetic(visit, v20_site, v20):
    ids = [each.id for each in v20.wordlists.lists]
    expected = compare(v20, ids.index("ENGLISH"), ids.index("LATIN"))
    page = visit(v20_site, "compare/#a=ENGLISH&b=LATIN")
    page.wait_for_selector("#ldnd")
    shown = page.locator(".arithmetic dd").all_inner_texts()
    assert shown == [f"{value:.4f}" for value in (expected.ldn, expected.chance, expected.ldnd)]
    columns = [
        (a or "–") + (b or "–") for item in expected.items for pair in item.pairs for a, b in pair.columns
    ]
    assert page.locator(".aligned > span").all_text_contents() == columns
    low, high = map(float, page.locator(".facts.large dd").nth(1).inner_text().split("–"))
    error = np.std([item.ldn for item in expected.items]) / len(expected.items) ** 0.5 / expected.chance
    assert (low, high) == pytest.approx(
        (expected.ldnd - 1.96 * error, expected.ldnd + 1.96 * error), abs=0.02
    )
    for fact in (
        "Latin is in no matrix or tree",
        "Classical Indo-European",
        "of pairs in the same family",
        " km",
    ):
        assert fact in page.inner_text("main")


def test_a_language_offers_all_its_distances(visit, v20_site):
    page = visit(v20_site, "languages/ENGLISH/")
    nearest = page.locator(".neighbours tr[data-list] .n").all_inner_texts()[1:4]
    table = read_csv(downloaded(page, page.get_by_text("All distances, CSV")), index_col="id")
    assert len(table) == 10_167
    assert table.loc["DUTCH", ["ldnd", "shared_items", "iso"]].tolist() == [0.6113, 37, "nld"]
    first = table.loc[page.locator(".neighbours tr[data-list] a").first.get_attribute("href").split("/")[-2]]
    assert nearest == [f"{first['ldnd']:.4f}", str(first["shared_items"]), f"{first['km']:,.0f}"]
