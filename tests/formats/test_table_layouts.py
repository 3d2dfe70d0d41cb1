"""Which cells make a list."""

import csv
import io
import tracemalloc
import zipfile

import pandas as pd
import pytest
import xlsxwriter
from own_samples import EXPECTED, GLOSSES, IPA, by_column, by_row, cells_of, long, write_xlsx
from support import load, write_csv

from asjp_portal.formats.table import sheets
from asjp_portal.runtime import limits
from asjp_portal.runtime.errors import UserError
from asjp_portal.wordlists.stated_roles import StatedRoles

HEADER, *ROWS = by_column()
WORDS = long()[1:]
SPANISH = ["yo", "tú", "agua", "beber", "pecho", "nombre", "dos", "pez"]
GROUPS = {"German": "East", "English": "West", "Dutch": "West"}
SPELT = ["ich", "du", "Wasser", "trinken", "Brust", "Name", "zwei", "Fisch"]
PAIRED = [[gloss, *(cell for word in words for cell in ("szch", word))] for gloss, *words in ROWS]

# Each holds the three lists of own_samples.
LAYOUTS = {
    "translations": by_column({"Spanish": SPANISH} | IPA),
    "translations under any heading": by_column(IPA | {"Elicited with": SPELT}),
    "subcolumns": [
        ["concept", "German", "", "English", "", "Dutch", ""],
        ["", *["spelling", "IPA"] * 3],
        *PAIRED,
    ],
    "names above": [["", "German", "", "English", "", "Dutch", ""], ["gloss", *["orth", "IPA"] * 3], *PAIRED],
    "suffixes": [["concept", *(each for name in IPA for each in (name, f"{name} (IPA)"))], *PAIRED],
    "groups above": [["concept", "East", "West", ""], ["", *IPA], *ROWS],
    "a row of groups first": [["group", *GROUPS.values()], ["language", *IPA], *ROWS],
    "dialects": [["language", "dialect", "concept", "ipa"], *([GROUPS[row[0]], *row] for row in WORDS)],
    "dialects by row": [["language", "variety", *GLOSSES], *([GROUPS[row[0]], *row] for row in by_row()[1:])],
    "villages": [["language", "village", *GLOSSES], *([name, "Here", *row] for name, *row in by_row()[1:])],
    "id and language": [
        ["id", "language", "concept", "ipa"],
        *([name, GROUPS[name], *row] for name, *row in WORDS),
    ],
    "ids of rows": [["id", "language", "concept", "ipa"], *([n, *row] for n, row in enumerate(WORDS))],
    "ids of concepts": [
        ["id", "language", "concept", "ipa"],
        *([GLOSSES.index(row[1]), *row] for row in WORDS),
    ],
    "running numbers": [["No.", *HEADER], *([n, *row] for n, row in enumerate(ROWS, 1))],
    "numbers and English": [["number", "English words", *IPA], *([n, *row] for n, row in enumerate(ROWS, 1))],
    "sources": [[*HEADER, "Source"], *([*row, "Lee 1999"] for row in ROWS)],
    "Spanish": [["lengua", "glosa", "AFI"], *long(IPA, SPANISH)[1:]],
    "Spanish by row": [["Lengua", *SPANISH], *by_row()[1:]],
    "Chinese headings": [["方言点", "词目", "国际音标"], *WORDS],
    "Russian heading": [["Значение", *IPA], *ROWS],
}


def saved_every_way(folder, rows):
    yield write_csv(folder / "plain.csv", rows)
    yield write_xlsx(folder / "book.xlsx", Words=[["Field notes"], [], *rows])
    for name, delimiter, encoding in ("a.txt", "\t", "utf-16"), ("a.csv", ";", "utf-8-sig"):
        text, blank = io.StringIO(), [""] * len(rows[0])
        csv.writer(text, delimiter=delimiter).writerows(
            [["Survey", *blank[1:]], blank, *rows[:3], blank, *rows[3:]]
        )
        (folder / name).write_bytes(text.getvalue().encode(encoding))
        yield folder / name


def loaded(folder, rows, *roles, **reading):
    return load(str(write_csv(folder / "mine.csv", rows)), roles=StatedRoles(roles), **reading)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_three_lists_however_they_are_saved(tmp_path, layout):
    for path in saved_every_way(tmp_path, LAYOUTS[layout]):
        assert cells_of(load(str(path))) == EXPECTED, path.name


def test_groups_are_kept_as_the_datas_own(tmp_path):
    for layout in "groups above", "dialects":
        lists = loaded(tmp_path, LAYOUTS[layout]).lists
        assert {each.id: each.subgroups[0] for each in lists} == GROUPS
        assert not any(each.glottolog for each in lists)


def test_two_full_header_rows_are_asked_about(tmp_path):
    rows = [["concept", "High", "Anglic", "Low"], ["", *IPA], *ROWS]
    with pytest.raises(UserError, match="row 2=id"):
        loaded(tmp_path, rows)
    assert cells_of(loaded(tmp_path, rows, "row 2=id")) == EXPECTED


def test_tables_beside_or_below_each_other_are_refused(tmp_path):
    beside = [
        ["concept", "A", "concept", "B"],
        *([*a[:2], *b[:2]] for a, b in zip(ROWS, ROWS[::-1], strict=True)),
    ]
    below = [HEADER, *ROWS[:4], ["concept", "Low", "Old", "New"], *ROWS[4:]]
    for rows, kind in (beside, "side by side"), (below, "in blocks"):
        with pytest.raises(UserError, match=kind):
            loaded(tmp_path, rows)


def test_each_list_may_have_its_own_column_of_cognate_sets(tmp_path):
    rows = [["concept", "A", "cognate", "B", "cognate"], ["dog", "ʃa", 1, "ŋa", 2], ["eye", "ʔa", 1, "ʔi", 1]]
    assert loaded(tmp_path, rows).words["cognate_set"].tolist() == ["1", "2", "1", "1"]


def test_a_dataframe_with_two_levels_of_headings():
    columns = pd.MultiIndex.from_product([list(IPA), ["spelling", "IPA"]])
    assert cells_of(load(pd.DataFrame([row[1:] for row in PAIRED], GLOSSES, columns))) == EXPECTED


@pytest.mark.parametrize("code", ["no", "id", "lat", "nr", "pos"])
def test_a_list_may_be_called_like_a_heading(tmp_path, code):
    assert cells_of(loaded(tmp_path, [["concept", "de", "en", code], *ROWS]))[code] == EXPECTED["Dutch"]


@pytest.mark.parametrize("corner", ["concept", ""])
def test_words_that_look_like_glosses_make_no_header(tmp_path, corner):
    rows = [[corner, "A", "B", "C"], ["dog", "kəla", "kəra", "ɣəra"], ["fish", "miŋ", "men", "meŋ"]]
    assert cells_of(loaded(tmp_path, rows))["B"] == {21: "k3ra", 19: "men"}


def test_dialects_with_one_name_stay_apart(tmp_path):
    names = {"German": ["A", "North"], "English": ["A", "South"], "Dutch": ["B", "North"]}
    rows = [["language", "dialect", "concept", "ipa"], *([*names[name], *row] for name, *row in WORDS)]
    assert list(cells_of(loaded(tmp_path, rows))) == ["A North", "South", "B North"]


def test_a_column_that_parts_a_list_is_asked_about(tmp_path):
    rows = [["language", "speaker", "concept", "ipa"], *(["Germanic", *row] for row in WORDS)]
    with pytest.raises(UserError, match=r'lists of their own.*"speaker=dialect"'):
        loaded(tmp_path, rows)
    assert cells_of(loaded(tmp_path, rows, "speaker=dialect")) == EXPECTED


def test_roles_name_columns_that_we_cannot_tell(tmp_path):
    rows = [["Where", "What", "Heard"], *WORDS]
    with pytest.raises(UserError, match=r"a row for each word.*--roles"):
        loaded(tmp_path, rows)
    assert cells_of(loaded(tmp_path, rows, "where=language,What=gloss", "column 3=words")) == EXPECTED


@pytest.mark.parametrize("layout", [by_row, by_column, long])
@pytest.mark.parametrize("has_corner", [True, False])
def test_with_all_items_glosses_need_no_matching(tmp_path, layout, has_corner):
    glosses = ["ik", "jij", "nat", "slurpen", "borst", "naam", "twee", "vis"]
    rows = layout(IPA, glosses)
    rows[0][0] = rows[0][0] if has_corner or layout is long else ""
    for path in saved_every_way(tmp_path, rows):
        found = load(str(path), all_items=True)
        assert [found.glosses[item] for item in cells_of(found)["German"]] == glosses
    with pytest.raises(UserError, match="--items all"):
        loaded(tmp_path, rows)


def test_a_row_for_each_cognate_set(tmp_path):
    rows = [
        ["Meaning", "Set", "A", "B"],
        ["dog", "1", "ʃa", ""],
        ["", "2", "", "ŋa"],
        ["fish", "1", "ʔa", "ʔi"],
    ]
    for gloss in "", "dog":
        rows[2][0] = gloss
        found = loaded(tmp_path, rows)
        assert cells_of(found) == {"A": {21: "Sa", 19: "7a"}, "B": {21: "Na", 19: "7i"}}
        assert found.words["cognate_set"].tolist() == ["1", "2", "1", "1"]


def test_metadata_as_people_type_it(tmp_path):
    about = [
        *(["WALS family", "IE", "IE", "IE"], ["WALS genus", "GERMANIC", "GERMANIC", "GERMANIC"]),
        *(["latitude", "N 52.37", "52 30 S", "near Utrecht"], ["longitude", "9.73 E", "W1°30'", "5.1"]),
        *(
            ["speakers", "ca. 5000", "1000-2000", "unknown"],
            ["GLOTTOLOG", "stan1295", "stan1293", "dutc1256"],
        ),
    ]
    found = loaded(tmp_path, [HEADER, *about, *ROWS])
    assert cells_of(found) == EXPECTED
    assert [(each.place, each.speakers) for each in found.lists] == [
        ((52.37, 9.73), 5000),
        ((-52.5, -1.5), None),
        (None, None),
    ]
    first = found.lists[0]
    assert (first.wals, first.glottocode, first.glottolog) == (("IE", "GERMANIC"), "stan1295", ())
    assert [each.list_id for each in found.notices] == ["English", "Dutch"]


def test_a_sheet_for_each_list_or_domain(tmp_path):
    each_list = {
        name: [["concept", "spelling", "IPA"], *zip(GLOSSES, SPELT, row, strict=True)]
        for name, row in IPA.items()
    }
    assert cells_of(load(str(write_xlsx(tmp_path / "a.xlsx", **each_list)))) == EXPECTED
    assert list(cells_of(load(str(tmp_path / "a.xlsx"), roles=StatedRoles(["Dutch=skip"])))) == [
        "German",
        "English",
    ]
    domains = write_xlsx(tmp_path / "b.xlsx", First=[HEADER, *ROWS[:4]], Second=[HEADER, *ROWS[4:]])
    assert cells_of(load(str(domains))) == EXPECTED
    with pytest.raises(UserError, match="already used"):
        load(str(write_xlsx(tmp_path / "c.xlsx", First=by_column(), Second=by_column())))


def book_with(path, rows, change):
    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
        change(sheet)
    return str(path)


def test_a_merged_cell_holds_for_all_that_it_covers(tmp_path):
    def merge_names(sheet):
        for first, last, name in (1, 8, "German"), (9, 16, "English"), (17, 23, "Dutch"):
            sheet.merge_range(first, 0, last, 0, name)

    def merge_across(sheet):
        sheet.merge_range(0, 0, 0, 3, "Water")
        sheet.merge_range(2, 1, 2, 3, "Germanic")

    assert cells_of(load(book_with(tmp_path / "a.xlsx", long(), merge_names))) == EXPECTED
    found = load(book_with(tmp_path / "b.xlsx", [[], HEADER, ["family"], *ROWS], merge_across))
    assert cells_of(found) == EXPECTED and {each.glottolog for each in found.lists} == {("Germanic",)}


def test_hidden_rows_and_columns_and_formulas_without_a_value_are_reported(tmp_path):
    def change(sheet):
        sheet.set_column(2, 2, options={"hidden": True})
        sheet.set_row(1, options={"hidden": True})
        sheet.write_formula(3, 3, "=B4", None, "")

    found = load(book_with(tmp_path / "a.xlsx", by_column(), change))
    assert {name: 1 in cells for name, cells in cells_of(found).items()} == {"German": False, "Dutch": False}
    assert [str(each).partition("), ")[2] for each in found.notices] == [
        "row 2: passed over: it is hidden",
        "column 3: passed over: it is hidden",
        "row 4, column 4: passed over: its formula has no saved value",
    ]


def test_hidden_and_merged_cells_of_an_ods_file(tmp_path):
    def row(cells, attribute=""):
        texts = (
            f'<table:table-cell office:value-type="string"><text:p>{c}</text:p></table:table-cell>'
            for c in cells
        )
        return f"<table:table-row{attribute}>{''.join(texts)}</table:table-row>"

    family = row(["family", "Germanic"]).replace(
        "><text:p>Ger", ' table:number-columns-spanned="3"><text:p>Ger'
    )
    rows = (
        row(HEADER)
        + family
        + row(["dog", "ʃa", "ʃa", "ʃa"], ' table:visibility="collapse"')
        + "".join(map(row, ROWS))
    )
    spaces = " ".join(
        f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in ("office", "table", "text")
    )
    with zipfile.ZipFile(tmp_path / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Words">{rows}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    found = load(str(tmp_path / "a.ods"))
    assert cells_of(found) == EXPECTED and {each.glottolog for each in found.lists} == {("Germanic",)}


@pytest.mark.parametrize("far", [(1_048_575, 0), (1_048_575, 16_383)])
def test_a_stray_space_far_away_costs_nothing(tmp_path, far):
    rows = [[], ["", *HEADER], *(["", *row] for row in ROWS), ["", "ant", "ʃa"]]
    path = book_with(tmp_path / "a.xlsx", rows, lambda sheet: sheet.write(*far, " "))
    tracemalloc.start()
    found = load(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert cells_of(found) == EXPECTED and peak < 20e6
    assert found.lists[0].origin.endswith("row 2, column 3") and found.notices[0].place.endswith("row 11")


def test_lingpys_blocks_are_skipped(tmp_path):
    block = '<scorer id="b">\n' + "S0.C\t5.00\t-1.00\n" * 70 + "</scorer>\n"
    (tmp_path / "a.qlc").write_text(block + "".join("\t".join(row) + "\n" for row in long()) + block, "utf-8")
    assert cells_of(load(str(tmp_path / "a.qlc"))) == EXPECTED


def blocks(header):
    return "".join(
        f"{name}\n{header}" + "".join(map("{}\t{}\n".format, GLOSSES, row)) + "\n"
        for name, row in IPA.items()
    )


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.txt", blocks(""), "several lists in blocks"),
        ("a.tsv", blocks("concept\tIPA\n"), "several lists in blocks"),
        ("a.tsv", blocks("concept\tSaid\n"), "several lists in blocks"),
        ("a.lift", '<?xml version="1.0"?>\n<lift version="0.13">\n</lift>', "a LIFT dictionary"),
        ("a.txt", "\\_sh v3.0  400  MDF 4.0\n\n\\lx ʃa\n\\ge dog\n", "a Toolbox dictionary"),
        ("a.db", "\\lx ʃa\n\\ge dog {sic}\n", "a Toolbox dictionary"),
        ("a.docx", "PK", "a document"),
    ],
)
def test_other_kinds_of_file_are_named(tmp_path, name, text, kind):
    (tmp_path / name).write_text(text, "utf-8")
    with pytest.raises(UserError, match=f"seems to be {kind}"):
        load(str(tmp_path / name))


@pytest.mark.parametrize("layout", [by_row, by_column, long])
def test_too_many_lists_are_refused_before_their_cells_are_read(tmp_path, monkeypatch, layout):
    seen = []
    monkeypatch.setitem(limits.LIMITS, "lists", 100)
    monkeypatch.setattr(sheets, "tidy", lambda text: seen.append(text) or text)
    with pytest.raises(UserError, match="101 lists; the limit is 100"):
        loaded(tmp_path, layout({f"L{n}": IPA["German"] for n in range(101)}))
    assert len(seen) < 50
