import pytest

from builder.pages.urls import Urls
from builder.wordlists.classification import classify, kind_of
from builder.wordlists.model import Doculect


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
def test_one_name_and_address_in_every_release(spelling):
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
