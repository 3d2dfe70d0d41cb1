"""What a cell holds, what a list is written in, and which item a gloss means: in tables and CLDF alike."""

import json

import pandas as pd
import pytest
from own_samples import IPA, by_column, by_row, cells_of, long, write_cldf
from reading_examples import CELLS, LISTS
from support import load, run, write_csv

import asjp_portal
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists import items
from asjp_portal.wordlists.stated_roles import StatedRoles

TERMS = ["id", "languageReference", "parameterReference", "form"]


def as_cldf(words, glosses):
    return [TERMS, *([number, *row] for number, row in enumerate(long(words, glosses)[1:]))]


@pytest.fixture(params=[long, by_row, by_column, as_cldf])
def saved(request, tmp_path):
    def save(words, glosses):
        rows = request.param(words, glosses)
        return str(
            write_cldf(tmp_path / "set", rows)
            if request.param is as_cldf
            else write_csv(tmp_path / "a.csv", rows)
        )

    return save


def test_cells(saved):
    numbers = list(items.GLOSSES)[: len(CELLS)]
    found = load(saved({"A": list(CELLS)}, [items.GLOSSES[n] for n in numbers]))
    read = cells_of(found)["A"]
    assert {cell: read.get(item, "") for cell, item in zip(CELLS, numbers, strict=True)} == CELLS
    assert not any(each.is_error for each in found.notices)


def test_each_list_has_its_own_notation(saved):
    known = [each for each in LISTS if each[1]]
    words = {f"L{n}": (cells.split(" ") + [""] * 6)[:6] for n, (cells, _, _) in enumerate(known)}
    found = load(saved(words, ["I", "we", "one", "two", "fish", "dog"]))
    for each, cells, (_, notation, expected) in zip(
        found.lists, cells_of(found).values(), known, strict=True
    ):
        assert (each.written_in.lower()[: len(notation)], " ".join(cells.values())) == (notation, expected)
    assert "L1: read j as [dʒ], y as [j]" in "".join(map(str, found.notices))
    assert found.words.loc[found.words["form"] == "kayu", ["typed", "ipa"]].values.tolist() == [
        ["kayu", "kaju"]
    ]


@pytest.mark.parametrize("spelt", ["szem kutya hal", "occhio cane pesce", "глаз кучук балык", "oko pes ryba"])
def test_a_spelt_list_is_not_read_as_the_others_are(saved, spelt):
    path = saved({"Good": ["ʃəm", "kəla", "miŋ"], "Spelt": spelt.split()}, ["eye", "dog", "fish"])
    if path.endswith(".csv"):
        with pytest.raises(UserError, match=r"list Spelt, .*ordinary spelling.*Spelt=skip"):
            load(path)
    else:
        assert cells_of(found := load(path))["Spelt"] == {}
        assert "Spelt: left out" in str(found.notices[0])
    assert list(cells_of(load(path, roles=StatedRoles(["spelt=skip"])))) == ["Good"]


def test_the_user_can_state_one_lists_notation(saved):
    words = {"A": ["yaŋ", "kayu"], "B": ["ja", "ty"], "C": ["ja", "ty"]}
    found = load(saved(words, ["I", "we"]), roles=StatedRoles(["A=ipa, B=asjp", "C=americanist"]))
    assert [" ".join(each.values()) for each in cells_of(found).values()] == ["iaN kaiu", "ja ty", "ja ty"]


@pytest.mark.parametrize(
    ("glosses", "numbers"),
    [
        (["dog", "you", "1", "2", "3"], [21, 2, 11, 12]),
        (["water (fresh)", "you (sing.)", "(he) died", "leech, water", "horn, trumpet"], [75, 2, 61]),
        (["perro", "lengua", "ojo", "nombre", "familia"], [21, 44, 40, 100]),
        (["air", "api", "batu", "nama", "bahasa"], [75, 82, 77, 100]),
        (["вода", "огонь", "имя", "глаз", "язык"], [75, 82, 100, 40, 44]),
        (["水", "火", "狗", "鱼", "猫"], [75, 82, 21, 19]),
        (["to fly", "dog", "sun", "fly", "air"], [64, 21, 72]),
    ],
)
def test_glosses(saved, glosses, numbers):
    found = load(saved({"A": ["ʃa", "ŋa", "ʔa", "ɲa", "ɣa"]}, glosses))
    assert cells_of(found) == {"A": dict(zip(numbers, ["Sa", "Na", "7a", "5a", "xa"], strict=False))}


def test_a_narrower_gloss_fills_the_gap_of_each_list_that_has_one(saved):
    words = {"A": ["ʃa", "ŋa", "ʔa"], "B": ["ʃa", "", "ɲa"]}
    assert cells_of(load(saved(words, ["dog", "we", "we (incl)"]))) == {
        "A": {21: "Sa", 3: "Na"},
        "B": {21: "Sa", 3: "5a"},
    }


def test_numbers_count_only_where_glosses_confirm_them(tmp_path):
    def items_of(numbers, glosses):
        rows = [
            ["number", "concept", "A"],
            *([n, gloss, "ʃa"] for n, gloss in zip(numbers, glosses, strict=True)),
        ]
        return list(cells_of(load(str(write_csv(tmp_path / "a.csv", rows))))["A"])

    assert items_of([1, 2, 3, 4, 5], ["yo", "tú", "nosotros", "uno", "dos"]) == [1, 2, 3, 11, 12]
    assert items_of([1, 2, 3, 4], ["I", "you", "he", "they"]) == [1, 2]
    assert items_of([1, 21, 19, 75, 86], ["I", "dog", "fish", "water", "high ground"]) == [1, 21, 19, 75, 86]
    with pytest.raises(UserError, match=r"is a Swadesh item. See --items all"):
        items_of([1, 2, 3], ["ik", "jij", "wij"])


def test_near_concepticon_ids_count_and_homonyms_do_not(tmp_path):
    concepts = {"skin (human)": 2613, "hear/listen": 3862, "hand/arm": 2121, "sun/day": 2140, "fly": 1504}
    rows = [
        ["language", "concept", "concepticon_id", "ipa"],
        *(["A", *each, "ʃa"] for each in concepts.items()),
    ]
    assert list(cells_of(load(str(write_csv(tmp_path / "a.csv", rows))))["A"]) == [28, 58, 48, 72]


def test_loan_marks(tmp_path):
    marks = dict.fromkeys(["1.0", "WAHR", "Dutch", "sí", "x", "1. clearly borrowed", "0,75"], True)
    marks |= dict.fromkeys(
        ["", "0.0", "FALSCH", "no", "-", "NA", "5. no evidence for borrowing", "0.25"], False
    )
    rows = [["A", gloss, "ʃa", mark] for gloss, mark in zip(items.GLOSSES.values(), marks, strict=False)]
    found = load(str(write_csv(tmp_path / "a.csv", [["language", "concept", "ipa", "loan"], *rows])))
    assert dict(zip(marks, found.words["loan"], strict=True)) == marks


def test_check_says_first_which_items_are_missing(tmp_path):
    glosses = [
        {"mountain": "moutain", "knee": "knee joint"}.get(items.GLOSSES[n], items.GLOSSES[n])
        for n in items.FORTY
    ]
    glosses += [f"other {n}th" for n in range(300)]
    output = run("check", write_csv(tmp_path / "a.csv", by_column({"A": ["ʃa"] * 340}, glosses)))
    first = output.partition(": warnings\n")[2].splitlines()[0]
    assert first.endswith("2 of the 40 items: knee (closest: 'knee joint'), mountain (closest: 'moutain')")
    assert "302 concepts" in output and len(output.splitlines()) < 40


def test_the_reading_is_shown_and_returned(tmp_path):
    rows = by_column(IPA | {"Notes": ["seen"] * 8})
    output = run("check", write_csv(tmp_path / "a.csv", rows), "--min-items", 3)
    assert "column 5 'Notes': passed over" in output and "I: ɪç → iS" in output
    roles, samples = asjp_portal.load(
        pd.DataFrame(rows[1:], columns=rows[0]), min_items=3, roles={"Dutch": "skip"}
    ).reading
    labelled = roles[roles["label"] != ""]
    assert dict(labelled[["label", "role"]].values) == {
        **{"concept": "glosses", "German": "words", "English": "words"},
        **{"Dutch": "passed over", "Notes": "passed over"},
    }
    assert samples.loc[0, ["id", "gloss", "typed", "form"]].tolist() == ["German", "I", "ɪç", "iS"]


@pytest.mark.parametrize(
    ("roles", "cause"),
    [("Duch=skip", "is called 'duch'"), ("Dutch=drop", "no role 'drop'"), ("Dutch", "LABEL=ROLE")],
)
def test_a_mistyped_role_is_an_error(tmp_path, roles, cause):
    assert cause in run("check", write_csv(tmp_path / "a.csv", by_column()), "--roles", roles, ok=False)


def described(folder, column, **changes):
    file = folder / "cldf-metadata.json"
    metadata = json.loads(file.read_text("utf-8"))
    next(each for each in metadata["tables"][0]["tableSchema"]["columns"] if each["name"] == column).update(
        changes
    )
    file.write_text(json.dumps(metadata), "utf-8")
    return str(folder)


def test_valid_cldf_of_less_common_kinds(tmp_path):
    forms = [TERMS, [1, "A", "hand;dog", "ʃa"], [2, "A", "", "ŋa"]]
    found = load(described(write_cldf(tmp_path / "meanings", forms), "parameterReference", separator=";"))
    assert cells_of(found) == {"A": {48: "Sa", 21: "Sa"}}
    assert "row 3: left out 1 of the forms" in str(found.notices[0])

    folder = write_cldf(tmp_path / "ids", [TERMS, [1, "A", 2009, "ʃa"], [2, "A", 78, "ŋa"]])
    described(folder, "parameterReference", valueUrl="http://concepticon.clld.org/parameters/{Parameter_ID}")
    (folder / "cldf-metadata.json").rename(folder / "wordlist.json")
    (folder / "other.json").write_text("{}")
    assert cells_of(load(str(folder))) == {"A": {21: "Sa", 5: "Na"}}

    forms = [[*TERMS, "item_IPA"], [1, "A", "eye", "ʃəm", "ʃəm"], [2, "B", "eye", "szem", "sem"]]
    found = load(described(write_cldf(tmp_path / "spelt", forms), "item_IPA", propertyUrl=None))
    assert found.words[["typed", "form"]].values.tolist() == [["ʃəm", "S3m"], ["szem", "sem"]]


def kept(wordlists):
    words = wordlists.words.astype(object).assign(item=wordlists.words["item"].map(wordlists.glosses))
    return wordlists.lists, sorted(words.values.tolist())


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.zip"])
def test_typed_words_tones_sets_and_subgroups_survive_convert(tmp_path, name):
    rows = [
        ["doculect", "family", "subgroup", "concept", "form", "tokens", "cogids"],
        ["A", "Sinitic", "North", "dog", "kou214", "k ou ²¹⁴", "1"],
        ["A", "Sinitic", "North", "sun", "yɛ51 yan", "y ɛ ⁵¹ + y a n", "2 3"],
        ["B", "Sinitic", "South", "dog", "kɐu35", "k ɐu ³⁵", "1"],
    ]
    given = load(path := str(write_csv(tmp_path / "a.csv", rows)))
    assert given.words.loc[1, ["typed", "ipa", "cognate_set"]].tolist() == [
        "yɛ51 yan",
        "y ɛ ⁵¹ + y a n",
        "2 3",
    ]
    assert (given.lists[0].subgroups, given.lists[0].has_own_path) == (("North",), True)
    run("convert", path, "--out", tmp_path / name)
    assert kept(load(str(tmp_path / name))) == kept(given)


def test_a_converted_sheet_keeps_words_that_look_like_something_else(tmp_path):
    text = "A{||}\n 1\n1 I\txxx //\n2 you\tka or ti //\n3 we\tfiS //\n"
    (tmp_path / "a.txt").write_text(text, "utf-8")
    run("convert", tmp_path / "a.txt", "--out", tmp_path / "a.csv")
    assert cells_of(load(str(tmp_path / "a.csv"))) == {"A": {1: "xxx", 2: "ka or ti", 3: "fiS"}}


def test_the_cognate_sets_of_two_sources_stay_apart(tmp_path):
    header = ["language", "concept", "ipa", "cogid"]
    paths = [str(write_csv(tmp_path / f"{name}.csv", [header, [name, "dog", "ʃa", 1]])) for name in "AB"]
    assert load(paths).words["cognate_set"].nunique() == 2


@pytest.mark.parametrize("name", ["out.csv", "out.zip"])
def test_a_dialect_survey_passes_and_keeps_what_it_has(shared, tmp_path, name):
    path = str(shared / "data/lexibank/liusinitic.zip")
    assert "Errors: 0." in run("check", path)
    given = load(path, all_items=True)
    beijing = given.lists[0]
    assert (beijing.glottolog, beijing.subgroups) == (("Sino-Tibetan",), ("Sinitic", "Mandarin"))
    assert (given.words["cognate_set"] != "").all() and given.words["ipa"].str.contains(
        "[¹²³⁴⁵]"
    ).mean() > 0.99
    run("convert", path, "--out", tmp_path / name)
    back = load(str(tmp_path / name), all_items=True)
    assert kept(back)[1] == kept(given)[1]
    assert [each.subgroups for each in back.lists] == [each.subgroups for each in given.lists]
