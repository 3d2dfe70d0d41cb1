import json
import re
from itertools import combinations

import commonnexus
import dendropy
import geopandas
import numpy as np
import pycldf
import pytest
import reference
from Bio import Phylo
from own_samples import EXPECTED, GLOSSES, IPA, by_row, cells_of, long, write_xlsx
from pyasjp.models import Doculect
from skbio import DistanceMatrix
from support import STARTER, load, read_csv, run, starter_rows, write_csv

ODD = [
    "Abu' Arapesh",
    "=|Hoan",
    "<b>x",
    "{{x}}",
    "a,b;c",
    "NA",
    "BERBER(MZAB)_x",
    "SAME_START_1",
    "SAME_START_2",
]
TEXT = """\
     1     1  1500     0    92    72
(I4,20X,10A1)
   1                    I
  51                    breast

NAMBAKAENGO/MALO{An.OCEANIC|Austronesian,Temotu@Austronesian,Oceanic,Reefs-SantaCruz}
 3  -10.71  165.80        4280   nmb   nan
1 I\t%ni, nan, k"w~a //
51 breasts\tXXX // not asked
75 water\twa i, , lu // from a song
NA{Oth.GENUS_NA|@}
 1                       -1650         al0
1 I\tN3 //
51 breast\tsu* //
"""


@pytest.fixture(scope="module")
def odd(tmp_path_factory):
    """The exports of lists with awkward names, and their matrix."""
    folder = tmp_path_factory.mktemp("odd")
    header, *rows = starter_rows()
    path = write_csv(
        folder / "odd.csv", [header, *([key, *row[1:]] for key, row in zip(ODD, rows, strict=False))]
    )
    for ending in "csv", "phy", "nex", "meg":
        run("distances", path, "--out", folder / f"d.{ending}", "--extinction-cutoff", 0)
    run("tree", path, "--out", folder / "t.nwk", "--extinction-cutoff", 0)
    return folder, read_csv(folder / "d.csv", index_col="id").to_numpy()


def labels_in(file):
    changed = json.loads(file.with_name(f"{file.name}.manifest.json").read_text("utf-8")).get("labels", {})
    return [changed.get(key, key) for key in ODD]


def test_phylip_is_read_back_with_nothing_cut(odd):
    folder, matrix = odd
    read = DistanceMatrix.read(str(folder / "d.phy"), format="phylip_dm")
    assert list(read.ids) == labels_in(folder / "d.phy")
    assert read.ids[-3:] == ("BERBER_MZAB__x", "SAME_START_1", "SAME_START_2")
    np.testing.assert_array_equal(read.data, matrix)


def test_nexus_is_read_back(odd):
    folder, matrix = odd
    read = commonnexus.Nexus.from_file(folder / "d.nex").DISTANCES.get_matrix()
    assert list(read) == labels_in(folder / "d.nex")
    np.testing.assert_array_equal([[float(cell) for cell in row.values()] for row in read.values()], matrix)
    taxa = dendropy.DataSet.get(
        path=str(folder / "d.nex"), schema="nexus", preserve_underscores=True
    ).taxon_namespaces[0]
    assert taxa.labels() == list(read)


def test_newick_is_read_back(odd):
    path = odd[0] / "t.nwk"
    tree = dendropy.Tree.get(path=str(path), schema="newick", preserve_underscores=True)
    assert sorted(tree.taxon_namespace.labels()) == sorted(labels_in(path))
    assert sorted(leaf.name for leaf in Phylo.read(path, "newick").get_terminals()) == sorted(labels_in(path))


def test_mega_follows_its_manual(odd):
    folder, matrix = odd
    keyword, title, form, *body = filter(None, (folder / "d.meg").read_text("utf-8").splitlines())
    assert (keyword, title) == ("#mega", "!Title LDND of odd.csv;")
    assert form == "!Format DataType=Distance DataFormat=LowerLeft NTaxa=9;"
    assert body[:9] == [f"#{label}" for label in labels_in(folder / "d.meg")]
    assert all(re.fullmatch(r"#[A-Za-z0-9+.-][\w+.*:()|\\/-]{0,39}", line, re.ASCII) for line in body[:9])
    assert [list(map(float, line.split())) for line in body[9:]] == [list(matrix[i, :i]) for i in range(1, 9)]


def test_pairs_are_complete_and_right(tmp_path, monkeypatch):
    monkeypatch.setattr("asjp_portal.formats.pairs._TILE_ROWS", 20)
    monkeypatch.setattr("asjp_portal.formats.pairs._TILE_COLUMNS", 7)
    run("distances", STARTER, "--pairs", "--out", tmp_path / "p.csv.gz")
    run("distances", STARTER, "--out", tmp_path / "d.csv")
    pairs, matrix = read_csv(tmp_path / "p.csv.gz"), read_csv(tmp_path / "d.csv", index_col="id")
    assert sorted(map(tuple, pairs[["id_1", "id_2", "ldnd"]].values)) == sorted(
        (a, b, matrix.loc[a, b]) for a, b in combinations(matrix.index, 2)
    )
    cells = cells_of(load(None))
    ldnd, ldn, shared = reference.distances(cells["ENGLISH"], cells["DUTCH"])
    expected = [
        "ENGLISH",
        "eng",
        "stan1293",
        "DUTCH",
        "nld",
        "dutc1256",
        round(ldn, 4),
        round(ldnd, 4),
        shared,
        421,
    ]
    assert pairs.iloc[0].tolist() == expected


def test_a_blank_distance_is_empty_or_refused(tmp_path):
    path = write_csv(
        tmp_path / "a.csv", [["id", *GLOSSES[:4]], ["A", "ʃa", "ŋa", "", ""], ["B", "", "", "ʔa", "ɲa"]]
    )
    run("distances", path, "--min-items", 1, "--pairs", "--out", tmp_path / "p.csv")
    assert (tmp_path / "p.csv").read_text("utf-8").splitlines()[1] == "A,,,B,,,,,0,"
    assert "A and B have no distance" in run(
        "distances", path, "--min-items", 1, "--out", tmp_path / "d.phy", ok=False
    )


def test_geojson_is_longitude_first(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    run("convert", tmp_path / "a.txt", "--out", tmp_path / "a.geojson")
    placed, unplaced = geopandas.read_file(tmp_path / "a.geojson").itertuples()
    assert (placed.id, placed.geometry.x, placed.geometry.y) == ("NAMBAKAENGO/MALO", 165.8, -10.71)
    assert (unplaced.id, unplaced.geometry) == ("NA", None)


def everything(path):
    wordlists = load(str(path), with_background=True)
    words = sorted(map(tuple, wordlists.words[["list", "item", "rank", "form", "loan"]].values))
    return wordlists.lists, words, wordlists.comments, wordlists.stated_settings


@pytest.mark.parametrize("real", [False, True])
def test_text_to_cldf_to_text_loses_nothing(request, tmp_path, real):
    source = request.getfixturevalue("shared") / "expected/v12-sample.txt" if real else tmp_path / "a.txt"
    if not real:
        source.write_text(TEXT, "utf-8")
    run("convert", source, "--out", tmp_path / "cldf")
    assert pycldf.Dataset.from_metadata(tmp_path / "cldf/cldf-metadata.json").validate()
    run("convert", tmp_path / "cldf", "--out", tmp_path / "back.txt")
    assert everything(tmp_path / "back.txt") == everything(source)


def test_no_name_in_text_starts_with_a_digit(tmp_path):
    source = write_csv(tmp_path / "a.csv", by_row(dict.fromkeys(["1a", "L1a", "B2"], IPA["German"])))
    assert "1a is called L1a_2" in run("convert", source, "--out", tmp_path / "b.txt")
    assert re.findall(r"(?m)^(.*)\{", (tmp_path / "b.txt").read_text("utf-8")) == ["L1a_2", "L1a", "B2"]


def test_text_with_a_name_that_starts_with_a_digit_is_still_read(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT.replace("\nNA{", "\n1_a{"), "utf-8")
    run("distances", tmp_path / "a.txt", "--out", tmp_path / "d.csv")
    assert list(read_csv(tmp_path / "d.csv")["id"]) == ["NAMBAKAENGO/MALO", "1_a"]


@pytest.mark.parametrize(("lists", "synonyms"), [(8000, 2), (8001, 2), (2, 3)])
def test_convert_states_the_limits_of_the_official_program(tmp_path, lists, synonyms):
    (tmp_path / "a.txt").write_text("".join(f"A{n}{{F.G|@}}\n 1\n1 I\tna //\n" for n in range(lists)))
    said = run("convert", tmp_path / "a.txt", "--synonyms", synonyms, "--out", tmp_path / "b.txt")
    assert ("at most 8,000 lists" in said) == (lists > 8000)
    assert ("at most 2 synonyms" in said) == (synonyms > 2)


def test_pyasjp_reads_our_text(tmp_path):
    (tmp_path / "a.txt").write_text(TEXT, "utf-8")
    run("convert", tmp_path / "a.txt", "--out", tmp_path / "b.txt")
    _, first, second = re.split(r"\n(?=\S+\{)", (tmp_path / "b.txt").read_text("utf-8"))
    first, second = Doculect.from_txt(first), Doculect.from_txt(second)
    assert (first.id, first.latitude, first.longitude, first.code_iso) == (
        "NAMBAKAENGO/MALO",
        -10.71,
        165.8,
        "nan",
    )
    assert (first.get(1).format_words(), first.get(75).comment) == ('%ni, nan, k"w~a', "from a song")
    assert (second.year_of_extinction, second.code_iso, second.wals_family) == (1650, "al0", "Oth")


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.zip", "out.txt"])
def test_ipa_lists_survive_every_format(tmp_path, name):
    run("convert", write_csv(tmp_path / "mine.csv", long()), "--out", tmp_path / name)
    back = load(str(tmp_path / name))
    assert cells_of(back) == EXPECTED
    assert (back.words["ipa"] != "").all() == (name != "out.txt")


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_sheets_keep_metadata_and_awkward_names(odd, tmp_path, name):
    run("convert", odd[0] / "odd.csv", "--out", tmp_path / name)
    assert everything(tmp_path / name) == everything(odd[0] / "odd.csv")
    assert "exists" in run("convert", "--blank", "--out", tmp_path / name, ok=False)


def test_the_blank_sheet_can_be_filled_in(tmp_path):
    run("convert", "--blank", "--out", tmp_path / "blank.csv")
    english = load(None).lists[0]
    words = cells_of(load(None))[english.id]
    labels = read_csv(tmp_path / "blank.csv")["concept"]
    values = ["Mine", "eng", "stan1293", 53, -1, "", "", *words.values()]
    filled = load(str(write_csv(tmp_path / "filled.csv", zip(["concept", *labels], values, strict=True))))
    assert cells_of(filled) == {"Mine": words}
    assert (filled.lists[0].iso, filled.lists[0].place) == ("eng", (53, -1))


def test_a_blank_sheet_of_all_items_has_the_hundred(tmp_path):
    assert "100 items" in run("convert", "--blank", "--items", "all", "--out", tmp_path / "blank.csv")


def test_an_id_that_starts_with_a_hash_survives_a_sheet(tmp_path):
    book = write_xlsx(tmp_path / "a.xlsx", Words=by_row({"#Hoan": IPA["German"]}))
    run("convert", book, "--out", tmp_path / "b.csv")
    assert cells_of(load(str(tmp_path / "b.csv"))) == {"#Hoan": EXPECTED["German"]}


def test_a_sheet_keeps_a_list_s_name_apart_from_its_word_for_name(tmp_path):
    source = write_csv(tmp_path / "a.csv", by_row({"Éwé": ["tS~a", "N3", "Nko"]}, ["I", "we", "name"]))
    run("convert", source, "--out", tmp_path / "b.csv")
    assert everything(tmp_path / "b.csv") == everything(source)


def test_a_language_extinct_before_our_era_stays_extinct_in_text(tmp_path):
    source = write_csv(tmp_path / "a.csv", [["id", "extinct", *GLOSSES], ["A", -500, *IPA["German"]]])
    run("convert", source, "--out", tmp_path / "b.txt")
    [each] = load(str(tmp_path / "b.txt")).lists
    assert (each.extinct, each.speakers) == ("long", None)
