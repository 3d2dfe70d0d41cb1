"""The browser reads cells, lists and glosses as the build does."""

import random

import pytest
from reading_examples import CELLS, GLOSSES, LISTS

from asjp_portal.formats import typed_cells
from asjp_portal.sounds import asjpcode
from asjp_portal.wordlists import glosses
from asjp_portal.wordlists.items import FORTY
from asjp_portal.wordlists.items import GLOSSES as GLOSS_OF

WITH_MODULES = """async (input) => {
  const load = (name) => import(new URL(`assets/js/${name}.js`, location.href));
  const [own, cells, glosses, pasted, sounds] = await Promise.all(
    ["ownwords", "cells", "glosses", "pastedlist", "approximate"].map(load),
  );
  const tables = await (await fetch("data/ipa.json")).json();
  const word = ({ segments, loan }) => (loan ? "%" : "") + segments.join("");
  const written = (words) => words.map(word).join(", ");
  const read = (list, notation) => own.readCells(list, notation, tables, {}).map(written);
  return BODY;
}"""


def in_browser(page, body, given):
    return page.evaluate(WITH_MODULES.replace("BODY", body), given)


def test_cells_and_lists(visit, starter_site):
    page = visit(starter_site)
    assert in_browser(page, 'input.flatMap((cell) => read([cell], "ipa"))', list(CELLS)) == list(
        CELLS.values()
    )
    body = """input.map((list) => {
      const notation = own.guessTranscription(list, tables);
      return notation ? [notation.replace("code", ""), read(list, notation).join(" ")] : ["", ""];
    })"""
    assert in_browser(page, body, [cells.split(" ") for cells, *_ in LISTS]) == [rest for _, *rest in LISTS]

    rng = random.Random(1)
    pieces = [*"()[]/,;%*'?~  ", "ʃa", "to", " or ", "xxx", "sg.", "\n", " < "]
    cells = ["".join(rng.choices(pieces, k=rng.randint(1, 8))).strip() for _ in range(3000)]
    found = in_browser(
        page, "input.map((cell) => cells.wordsOfList([cell], tables)[0].map(Object.values))", cells
    )
    for cell, words in zip(cells, found, strict=True):
        text = typed_cells.sounded(cell) if typed_cells.are_spelt_and_sounded([cell]) else cell
        assert words == list(map(list, typed_cells.words_in(text).words)), cell


def test_approximate_ipa(visit, starter_site):
    rng = random.Random(1)
    words = ["".join(rng.choices(asjpcode.SYMBOLS + '~~~$**"" (', k=rng.randint(1, 8))) for _ in range(300)]
    expected = list(map(asjpcode.approximate_ipa, words))
    body = "input.map((word) => sounds.approximateIpa(word, tables))"
    assert in_browser(visit(starter_site), body, words) == expected
    assert asjpcode.approximate_ipa('th~u8 k"a*') == "tʰuθ kʼã"


def test_glosses(visit, starter_site):
    rng = random.Random(1)
    given = [(gloss, language) for language, examples in GLOSSES.items() for gloss in examples]
    pieces = [
        *"(),/ ",
        " ",
        "to ",
        "you",
        "we",
        "hand",
        "arm",
        "fly",
        "pl",
        "sg",
        "v",
        "of",
        "not",
        "1",
        "big",
    ]
    given += [("".join(rng.choices(pieces, k=rng.randint(1, 6))), "English") for _ in range(3000)]
    body = "input.map(([gloss, language]) => glosses.matchGloss(gloss, language, tables.glosses) ?? null)"
    for each, found in zip(given, in_browser(visit(starter_site), body, given), strict=True):
        assert (found and tuple(found)) == glosses.match_gloss(*each), each


def test_a_pasted_list_finds_its_items_by_gloss_and_never_by_a_running_number(visit, starter_site):
    items = [(1, "I"), (2, "you"), (3, "we"), (11, "one"), (21, "dog"), (75, "water")]
    texts = [
        "1. saya: a\n2. kamu: b\n3. kami: c\n4. satu: d\n5. anjing: e\n6. air: f",
        "I (1s),a\nyou (sing.),b\nyou (pl.),x\nwe incl,c\n1,d\nthe dog,e\nwater (fresh),f",
        "1\ta\n2\tb\n3\tc\n4\td\n5\te\n6\tf",
    ]
    body = "input[0].map((text) => pasted.cellsFromPaste(text, input[1], tables))"
    indonesian, english, numbered = in_browser(visit(starter_site), body, [texts, items])
    assert indonesian["cells"] == english["cells"] == list("abcdef")
    assert "may not be Swadesh's" in numbered["problem"]


@pytest.mark.parametrize("line", ["{}. {}", "{}) {}", "{} {}", "{}\t{}", "{}.\t{}", "{},{}", "{}: {}"])
def test_numbered_rows_are_placed_only_by_swadesh_s_numbers(visit, starter_site, line):
    words = [f"ta{'k' * (place % 5)}, mu{'n' * (place // 5)}" for place in range(40)]
    texts = ["\n".join(["No. Word", *map(line.format, numbers, words)]) for numbers in (range(1, 41), FORTY)]
    body = "input[0].map((text) => pasted.cellsFromPaste(text, input[1], tables))"
    page = visit(starter_site)
    counted, swadesh = in_browser(page, body, [texts, [(item, GLOSS_OF[item]) for item in FORTY]])
    assert "cells" not in counted and counted["inOrder"] == swadesh["cells"] == words
    among_100, _ = in_browser(page, body, [texts, [(item, GLOSS_OF[item]) for item in range(1, 101)]])
    assert "cells" not in among_100 and not among_100["inOrder"]
