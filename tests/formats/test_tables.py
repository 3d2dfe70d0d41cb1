import csv
import io

import pytest
from own_samples import CODES, EXPECTED, GLOSSES, IPA, ITEMS, by_column, by_row, cells_of, long, write_xlsx
from support import load, run, write_csv

from asjp_portal.formats.sources import read
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists import items
from asjp_portal.wordlists.model import Reading
from asjp_portal.wordlists.stated_roles import StatedRoles

LAYOUTS = pytest.mark.parametrize("layout", [long, by_row, by_column])


def loaded(tmp_path, rows, **reading):
    return read(str(write_csv(tmp_path / "mine.csv", rows)), Reading(**reading))


def text_of(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


SAVED = {
    "plain.csv": lambda rows: text_of(rows).encode(),
    "semicolons.CSV": lambda rows: ("sep=;\n" + text_of(rows, delimiter=";")).encode("utf-8-sig"),
    "tabs.tsv": lambda rows: text_of(rows, delimiter="\t", lineterminator="\r").encode(),
    "unicode.txt": lambda rows: text_of(rows, delimiter="\t").encode("utf-16"),
    "title.csv": lambda rows: text_of([["Field notes, 2024"], [], rows[0], [""] * 3, *rows[1:], []]).encode(),
    "padded.csv": lambda rows: text_of([["", *(f" {c}\xa0" for c in row), ""] for row in rows]).encode(),
    "long title.tsv": lambda rows: text_of([["Survey"], ["by", "A. N."], *rows], delimiter="\t").encode(),
    "quoted.csv": lambda rows: text_of(rows, quoting=csv.QUOTE_ALL).encode(),
    "reversed.csv": lambda rows: text_of([row[::-1] for row in rows]).encode(),
}


@LAYOUTS
@pytest.mark.parametrize("words", [IPA, CODES], ids=["ipa", "asjp"])
def test_every_way_of_saving_gives_the_same_words(tmp_path, layout, words):
    for name, save in SAVED.items():
        (tmp_path / name).write_bytes(save(layout(words)))
        assert cells_of(load(str(tmp_path / name))) == EXPECTED, name
    book = write_xlsx(tmp_path / "book.xlsx", Notes=[["Collected in 2024"]], Words=layout(words))
    assert cells_of(load(str(book))) == EXPECTED


@LAYOUTS
def test_items_by_concepticon_id(tmp_path, layout):
    assert cells_of(loaded(tmp_path, layout(IPA, [items.CONCEPTICON[item] for item in ITEMS]))) == EXPECTED


@LAYOUTS
def test_bare_numbers_are_swadeshs_only_if_the_user_says_so(tmp_path, layout):
    with pytest.raises(UserError, match=r"no gloss confirms.*--roles numbers=swadesh"):
        loaded(tmp_path, layout(IPA, ITEMS))
    assert cells_of(loaded(tmp_path, layout(IPA, ITEMS), roles=StatedRoles(["numbers=swadesh"]))) == EXPECTED


@pytest.mark.parametrize("header", [["Language", "English", "IPA"], ["Doculect", "Word", "IPA"]])
def test_glosses_under_any_heading(tmp_path, header):
    assert cells_of(loaded(tmp_path, [header, *long()[1:]])) == EXPECTED


def test_a_column_of_translations_is_no_list(tmp_path):
    assert cells_of(loaded(tmp_path, by_column(IPA | {"Spanish gloss": ["yo"] * 8}))) == EXPECTED


def test_words_that_look_like_missing_values(tmp_path):
    wordlists = loaded(tmp_path, by_row({"A": ["NaN", "None", "nan", "NA"]}, GLOSSES[:4]), written_in="asjp")
    assert cells_of(wordlists) == {"A": {1: "NaN", 2: "None", 75: "nan"}}


def test_glosses_win_over_another_numbering(tmp_path):
    rows = [[number or "number", *row] for number, row in enumerate(by_column(IPA, [*GLOSSES[:-1], "ant"]))]
    assert cells_of(loaded(tmp_path, rows))["Dutch"] == EXPECTED["Dutch"]
    assert 8 not in cells_of(loaded(tmp_path, rows))["German"]


def test_the_better_gloss_wins_and_the_rest_is_reported(tmp_path):
    wordlists = loaded(
        tmp_path, by_row({"A": ["ðaʊ", "jiː", "pɑθ", "ɹəʊd", "ænt"]}, ["thou", "you", "path", "road", "ant"])
    )
    assert cells_of(wordlists) == {"A": {2: "8au", 85: "po8"}}
    assert [each.item for each in wordlists.notices] == ["you", "road", "ant"]


def test_metadata_beside_the_items_name_and_long(tmp_path):
    header = ["ID", "Name", "ISO 639-3", "Lat", "Long", "Family", "Subgroup", "Speakers", "long", "name", "I"]
    row = [
        "NA",
        "Min Nan",
        "nan",
        "24°30′N",
        "118,25",
        "Sino-Tibetan",
        "Sinitic",
        "1,200,000",
        "tŋ",
        "miã",
        "nan",
    ]
    wordlists = loaded(tmp_path, [header, row])
    [each] = wordlists.lists
    assert (each.id, each.name, each.iso, each.place) == ("NA", "Min Nan", "nan", (24.5, 118.25))
    assert (each.glottolog, each.speakers) == (("Sino-Tibetan", "Sinitic"), 1_200_000)
    assert cells_of(wordlists) == {"NA": {14: "tN", 100: "mia*", 1: "nan"}}


def test_metadata_in_rows_or_on_a_sheet_of_its_own(tmp_path):
    header, *rows = by_column()
    in_rows = loaded(tmp_path, [header, ["iso", "deu", "eng", "nld"], *rows])
    about = [["language", "iso"], ["dutch", "nld"], ["German", "deu"], ["English", "eng"]]
    on_sheet = load(str(write_xlsx(tmp_path / "book.xlsx", About=about, Words=long())))
    for wordlists in in_rows, on_sheet:
        assert [each.iso for each in wordlists.lists] == ["deu", "eng", "nld"]


def test_lingpy_tokens_are_taken_as_segmented(tmp_path):
    path = tmp_path / "lingpy.tsv"
    path.write_text(
        "# Wordlist\n@author: A, B\nID\tDOCULECT\tCONCEPT\tIPA\tTOKENS\tCOGID\n#\n"
        "1\tA\thand\thatsa\th a t s a\t1\n2\tA\thand\ttsaʔ\tts a '/ʔ\t2\n3\tB\teye\tʃa\t\t3\n",
        "utf-8",
    )
    assert cells_of(load(str(path))) == {"A": {48: "hatsa, ca7"}, "B": {40: "Sa"}}


def test_quotes_are_sounds_in_the_editors_table(tmp_path):
    path = tmp_path / "lists.tab"
    path.write_text(
        "names\twls_fam\twls_gen\te\thh\tlat\tlon\tpop\twcode\tiso\tI\tyou\tname\n"
        'A\tUra\tFINNIC\tU,F\tU,G\t59.00\t26.00\t-2\test\tekk\t"a\tk"i, %sa\tXXX\n'
        'B\tUra\tFINNIC\tU,F\tU,G\t\t\t12\t\t\tak"\tsa\tnimi\n',
        "utf-8",
    )
    wordlists = load(str(path))
    assert cells_of(wordlists) == {"A": {1: '"a', 2: 'k"i, %sa'}, "B": {1: 'ak"', 2: "sa", 100: "nimi"}}
    first = wordlists.lists[0]
    assert (first.wals, first.glottolog, first.extinct, first.wals_code) == (
        ("Ura", "FINNIC"),
        ("U", "G"),
        "long",
        "est",
    )


def test_brackets_remarks_and_other_separators_in_a_cell(tmp_path):
    wordlists = loaded(
        tmp_path, by_row({"A": ["/ʃa/", "[ŋa]; ʔi / ku", "ɲa (rare)", "?"]}, ["I", "we", "one", "two"])
    )
    assert cells_of(wordlists) == {"A": {1: "Sa", 3: "Na, 7i, ku", 11: "5a"}}
    assert "'(rare)'" in str(wordlists.notices[0])


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["ja", "ty", "voda", "pit"], "could be IPA, ASJPcode or ordinary spelling"),
        (["ég", "þú", "vatn", "æði"], "ordinary spelling"),
        (["я", "ты", "вода", "пить"], "look like ordinary spelling"),
        (["ʃa", "ŋi", "fiS", "th~u"], "some words look like IPA"),
    ],
)
def test_doubtful_spelling_stops_and_names_the_option(tmp_path, words, cause):
    with pytest.raises(UserError, match=f"{cause}.*--written-in ipa"):
        loaded(tmp_path, by_row({"A": words}, GLOSSES[:4]))


def test_the_option_settles_the_spelling(tmp_path):
    rows = by_row({"A": ["ja", "ty"]}, GLOSSES[:2])
    assert cells_of(loaded(tmp_path, rows, written_in="ipa")) == {"A": {1: "ya", 2: "ti"}}
    assert cells_of(loaded(tmp_path, rows, written_in="asjp")) == {"A": {1: "ja", 2: "ty"}}
    assert cells_of(loaded(tmp_path, by_row(IPA), written_in="asjp")) == EXPECTED
    assert cells_of(loaded(tmp_path, by_row(CODES), written_in="ipa")) == EXPECTED


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Dutch,fish,vɪs,vis", "4 cells under 3 column names"),
        (",fish,vɪs", "has no language"),
        ("Dutch,fish,#NAME?", "a spreadsheet's error"),
        ('Dutch,fish,"vɪs', "starts with a quote"),
        ("Dutch,fish," + "ʃa" * 33, "the limit is 64"),
    ],
)
def test_bad_rows_name_line_and_cause(tmp_path, line, cause):
    (tmp_path / "mine.csv").write_text(text_of(long()) + line + "\n", "utf-8", newline="")
    with pytest.raises(UserError, match=f"mine.csv, line 25: .*{cause}"):
        load(str(tmp_path / "mine.csv"))


@pytest.mark.parametrize("what", limits.LIMITS)
def test_limits_refuse_with_the_reason(tmp_path, monkeypatch, what):
    monkeypatch.setitem(limits.LIMITS, what, 2)
    rows = by_row(IPA, [*GLOSSES[:-1], "ant"])
    path = (
        write_csv(tmp_path / "a.csv", rows)
        if what == "bytes"
        else write_xlsx(tmp_path / "a.xlsx", Words=rows)
    )
    assert f"{what}; the limit is 2" in run("check", path, "--items", "all", ok=False)


def test_valid_utf8_is_never_taken_for_another_encoding(tmp_path):
    (tmp_path / "mine.csv").write_bytes("language,I,we,one\nL0,nkθ,oθp,θoθa\n".encode())
    wordlists = read(str(tmp_path / "mine.csv"), Reading(written_in="ipa"))
    assert cells_of(wordlists) == {"L0": {1: "nk8", 3: "o8p", 11: "8o8a"}}


def test_a_row_taken_for_a_comment_is_reported(tmp_path):
    rows = by_row({"#Hoan": IPA["German"], "Dutch": IPA["Dutch"]})
    [notice] = loaded(tmp_path, [["# Field notes", "2024"], *rows]).notices
    assert str(notice).endswith("line 3: passed over: it starts with #")


@LAYOUTS
def test_glosses_that_are_also_headings_are_concepts_among_the_items(tmp_path, layout):
    glosses = ["I", "branch", "family", "language", "no", "fish"]
    words = {"German": ["ɪç", "ast", "famiːliə", "ʃpʁaːxə", "naɪn", "fɪʃ"], "Dutch": IPA["Dutch"][:6]}
    wordlists = loaded(tmp_path, layout(words, glosses), all_items=True)
    assert [(each.name, each.glottolog) for each in wordlists.lists] == [("German", ()), ("Dutch", ())]
    assert {wordlists.glosses[item] for item in cells_of(wordlists)["German"]} == set(glosses)


def test_metadata_among_the_items_stays_metadata(tmp_path):
    rows = [["I", "language", "family", "fish"], ["ɪç", "german", "Indo-European", "fɪʃ"]]
    [each] = loaded(tmp_path, rows).lists
    assert (each.id, each.glottolog) == ("german", ("Indo-European",))


def test_each_sheet_of_a_workbook_reads_a_slash_in_its_own_way(tmp_path):
    plain = by_row({"A": ["ʃa/ŋa", "ʔa"]}, ["I", "we"])
    segmented = [["language", "concept", "tokens"], ["B", "I", "sh/ʃ a"]]
    for sheets in {"A": plain, "B": segmented}, {"B": segmented, "A": plain}:
        book = write_xlsx(tmp_path / "book.xlsx", **sheets)
        assert cells_of(load(str(book))) == {"A": {1: "Sa, Na", 3: "7a"}, "B": {1: "Sa"}}


@pytest.mark.parametrize("options", [(), ("--written-in", "ipa")])
def test_ipa_that_was_saved_without_unicode_is_refused(tmp_path, options):
    file = write_csv(tmp_path / "lists.csv", long())
    file.write_bytes(file.read_bytes().decode().encode("cp1252", "replace"))
    output = run("distances", file, "--min-items", 3, *options, "--out", tmp_path / "m.csv", ok=False)
    assert "CSV UTF-8" in output
