import pytest
from hypothesis import given
from hypothesis import strategies as st

from asjp_portal.site.urls import Urls
from asjp_portal.wordlists.classification import classify, kind_of
from asjp_portal.wordlists.model import Doculect


def lists_with(key, *lineages):
    return [Doculect(f"L{index}", f"L{index}", **{key: lineage}) for index, lineage in enumerate(lineages)]


@pytest.mark.parametrize(
    "label",
    [
        "Bookkeeping",
        "Pidgin",
        "SpeechRegister",
        "Unclassifiable_kzw",
        "Artificial Language",
        "Mixedlanguage",
        "NA",
        "",
    ],
)
def test_labels_that_make_no_relatives(label):
    lineage = (label,) if label else ()
    classification = classify(lists_with("glottolog", lineage, lineage), "glottolog")
    assert classification.family_of(0) is None
    assert classification.top_groups[0].members == [0, 1]


@pytest.mark.parametrize("spelling", ["Nuclear_Trans_New_Guinea", "NuclearTransNewGuinea"])
def test_one_name_and_address_however_spaces_are_written(spelling):
    lists = lists_with("glottolog", (spelling,))
    classification = classify(lists, "glottolog")
    assert classification.family_of(0).name == "Nuclear Trans New Guinea"
    assert (
        Urls(lists, classification, {}).group(classification.family_of(0))
        == "families/nuclear-trans-new-guinea/"
    )


@pytest.mark.parametrize(
    "name", ["Western Oceanic linkage", "North and Central Vanuatu", "Zulu-based pidgin", "Grand Valley"]
)
def test_spaces_come_back(name):
    assert classify(lists_with("glottolog", (name.replace(" ", ""),)), "glottolog").top_groups[0].name == name


def test_wals_codes_borrow_a_name():
    lists = [
        Doculect(genus, genus, wals=("NC", genus), ethnologue=("Niger-Congo",)) for genus in ("BANTU", "GUR")
    ]
    assert [group.name for group in classify(lists, "wals").ancestry[0]] == ["Niger-Congo (NC)", "Bantu"]


def as_in_asjp(*paths, wals="F"):
    return [
        Doculect(f"{wals}{index}", "", glottolog=tuple(path.split()), wals=(wals, "GENUS"), ethnologue=("E",))
        for index, path in enumerate(paths)
    ]


def paths_of(lists):
    return [" ".join(group.label for group in groups) for groups in classify(lists, "glottolog").ancestry]


@pytest.mark.parametrize(
    ("usual", "stray", "reconciled"),
    [
        ("F Core G", "F G X", "F Core G X"),
        ("F G", "F Core G X", "F G X"),
        ("F New G", "F Old G", "F New G"),
        ("F A B", "F B A", "F A"),
        ("F Samba-Duru", "F SambaDuru X", "F Samba-Duru X"),
        ("F G", "G X", "F G X"),
        ("G", "F G X", "G X"),
        ("F Ngada", "F Ngada Ngad'a", "F Ngada Ngad'a"),
        ("F G", "F G G", "F G G"),
        ("F G", "Pidgin !F !G", "Pidgin"),
        ("F North", "Far North", "Far North"),
    ],
)
def test_a_group_goes_where_most_lists_have_it(usual, stray, reconciled):
    lists = as_in_asjp(stray, usual, usual)
    assert paths_of(lists) == [reconciled, usual, usual]
    assert [move.list_id for move in classify(lists, "glottolog").moves] == (
        ["F0"] if stray != reconciled else []
    )


def test_a_family_and_its_unrelated_namesake_stay_apart():
    assert paths_of(as_in_asjp("F Mor", "F Mor") + as_in_asjp("Mor", wals="M")) == ["F Mor", "F Mor", "Mor"]


def test_a_heading_never_outvotes_a_family():
    assert paths_of(as_in_asjp("Retired F G", "Retired F G", "F")) == ["F G", "F G", "F"]


@given(st.lists(st.lists(st.sampled_from("ABCDE"), unique=True).map(lambda path: " ".join(["F", *path]))))
def test_any_paths_make_one_tree_in_any_order(given_paths):
    paths = paths_of(as_in_asjp(*given_paths))
    places = {tuple(path.split()[: depth + 1]) for path in paths for depth in range(len(path.split()))}
    assert len({place[-1] for place in places}) == len(places)
    assert [path[-1] for path in paths] == [path[-1] for path in given_paths]
    assert paths_of(as_in_asjp(*given_paths[::-1])) == paths[::-1]
    assert paths_of(as_in_asjp(*paths)) == paths


def test_kinds():
    assert kind_of(Doculect("A", "PROTO_SLAVIC")) == "proto-language"
    assert kind_of(Doculect("A", "SLOVIANSKI", wals=("Oth", "ARTIFICIAL"))) == "constructed"
    assert kind_of(Doculect("A", "SRANAN", ethnologue=("Creole",))) == "creole or pidgin"
    assert kind_of(Doculect("A", "PROTOK", glottolog=("Uralic",))) == ""


def test_addresses_are_distinct_safe_and_stable():
    ids = ["ENGLISH", "English", "con", "NUL", "NAMBAKAENGO/MALO", "NAMBAKAENGO_MALO", "BERBER(MZAB)_x"]
    ids += ["index", "index.html", "..", "日本語", "中国語", "X" * 300]

    def folders(ids):
        lists = [Doculect(each, each) for each in ids]
        return [url.split("/", 1)[1][:-1] for url in Urls(lists, classify(lists, "glottolog"), {}).languages]

    found = folders(ids)
    assert len({folder.lower() for folder in found}) == len(ids)
    assert all(folder.replace("-", "").replace("_", "").isalnum() and folder.isascii() for folder in found)
    assert not {"con", "nul"} & {folder.lower() for folder in found}
    assert max(map(len, found)) < 100
    assert (found[0], found[5]) == ("ENGLISH", "NAMBAKAENGO_MALO")
    assert folders(ids[::-1]) == found[::-1]
    assert folders(ids[4:5]) == found[4:5]
