"""Cognate sets and their downloads."""

import zipfile

import dendropy
import numpy as np
import pycldf
from Bio.Nexus import Nexus
from hypothesis import given
from hypothesis import strategies as st
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform
from support import selection_of

from asjp_portal.distances.cognates import average_linkage, cognate_sets
from asjp_portal.distances.item_scores import words_of
from asjp_portal.formats.cognate_nexus import write_cognate_nexus

LISTS = [
    {1: "hant", 2: "fiS", 3: "tu"},
    {1: "hEnd", 2: "fisk"},
    {1: "hand, ruka", 2: "riba"},
    {1: "ruka", 2: "riba"},
    {1: "hant"},
]


def words_and_sets(lists):
    selection = selection_of(lists)
    words = words_of(selection, selection.used)
    return words, cognate_sets(words)


def test_sets_are_numbered_by_size():
    words, sets = words_and_sets(LISTS)
    found = dict(zip(words.table["form"], sets, strict=True))
    assert [found[form] for form in ("hant", "hEnd", "hand", "ruka", "tu")] == [1, 1, 1, 2, 1]
    assert found["fiS"] == found["fisk"] != found["riba"]


@given(
    st.lists(
        st.dictionaries(st.integers(1, 3), st.text("ptkai", min_size=1, max_size=4), min_size=1), min_size=1
    )
)
def test_equal_words_share_a_set_whatever_the_order_of_lists(lists):
    forwards, backwards = (
        set(zip(words.table["item"], words.table["form"], sets, strict=True))
        for words, sets in map(words_and_sets, (lists, lists[::-1]))
    )
    assert forwards == backwards
    assert len(forwards) == len({(item, form) for item, form, _ in forwards})


@given(st.integers(0, 10**6), st.integers(2, 30), st.floats(0.05, 1))
def test_linkage_equals_scipys_on_the_repeated_points(seed, count, threshold):
    rng = np.random.default_rng(seed)
    distances, sizes = squareform(rng.uniform(0.05, 1, count * (count - 1) // 2)), rng.integers(1, 4, count)
    points = np.repeat(np.arange(count), sizes)
    merges = linkage(squareform(distances[np.ix_(points, points)]), "average")
    theirs = fcluster(merges, threshold, "distance")
    ours = average_linkage(distances, sizes, threshold)[points]
    np.testing.assert_array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_nexus_codes_missing_items_as_missing(tmp_path):
    path = tmp_path / "sets.nex"
    write_cognate_nexus(path, *words_and_sets(LISTS), list("ABCDE"))
    expected = ["10101", "1010?", "1101?", "0101?", "10???"]
    matrix = dendropy.StandardCharacterMatrix.get(path=path, schema="nexus")
    assert [row.symbols_as_string() for row in matrix.values()] == expected
    other = Nexus.Nexus(path.read_text())
    assert [str(row) for row in other.matrix.values()] == expected
    assert "CHARSET item_2 = 3-4;" in path.read_text()


def test_cldf_is_valid_and_agrees_with_nexus(starter_site, tmp_path):
    family = starter_site / "families" / "indo-european"
    with zipfile.ZipFile(family / "cognates-cldf.zip") as archive:
        archive.extractall(tmp_path)
    dataset = pycldf.Dataset.from_metadata(tmp_path / "cldf" / "cldf-metadata.json")
    assert dataset.validate()
    ids = [row["ID"] for row in dataset["LanguageTable"]]
    language = {row["ID"]: ids.index(row["Language_ID"]) for row in dataset["FormTable"]}
    holders = {}
    for row in dataset["CognateTable"]:
        holders.setdefault(row["Cognateset_ID"], set()).add(language.pop(row["Form_ID"]))
    assert language == {}
    matrix = dendropy.StandardCharacterMatrix.get(path=family / "cognates.nex", schema="nexus")
    columns = np.array([[*row.symbols_as_string()] for row in matrix.values()]).T
    assert sorted(np.flatnonzero(each == "1").tolist() for each in columns) == sorted(
        map(sorted, holders.values())
    )
