import shutil

import pytest
from own_samples import cells_of, write_cldf
from support import STARTER, load, read_csv, run

from asjp_portal.formats.sources import read
from asjp_portal.runtime.errors import UserError
from asjp_portal.settings import Settings
from asjp_portal.wordlists.choice import choose
from asjp_portal.wordlists.model import Reading

FORMS = [
    ["id", "languageReference", "parameterReference", "form", "segments"],
    ["1", "7", "a", "chien", "ʃ j ɛ̃"],
    ["2", "7", "b", "eau", ""],
    ["3", "7", "c", "mouche", "m u ʃ"],
    ["4", "9", "a", "nan", "n a n"],
]
LANGUAGES = [["id", "name", "iso639P3code"], ["7", "French: Paris", "fra"], ["9", "NA", "nan"]]
PARAMETERS = [
    ["id", "name", "concepticonReference"],
    *[["a", "perro", "2009"], ["b", "agua", "948"], ["c", "fly", "1504"]],
]


@pytest.fixture
def dataset(tmp_path):
    return write_cldf(tmp_path / "set", FORMS, LANGUAGES, PARAMETERS)


def test_numeric_ids_concepticon_and_empty_segments(dataset):
    archive = shutil.make_archive(str(dataset), "zip", dataset)
    for source in dataset, dataset / "cldf-metadata.json", archive:
        wordlists = load(str(source))
        assert cells_of(wordlists) == {"French_Paris": {21: "SyE*"}, "NA": {21: "nan"}}
        assert [each.iso for each in wordlists.lists] == ["fra", "nan"]
        assert "left out 1 of its forms" in str(wordlists.notices[0])
        assert "fly: not a Swadesh item" in str(wordlists.notices[1])


def test_form_is_ipa_only_when_the_user_says_so(dataset):
    assert cells_of(read(str(dataset), Reading(written_in="ipa")))["French_Paris"] == {21: "SyE*", 75: "eau"}


def test_a_form_table_alone_in_ordinary_spelling_is_refused(tmp_path):
    folder = write_cldf(tmp_path / "set", [FORMS[0][:4], ["1", "fra", "dog", "chien"]])
    with pytest.raises(UserError, match="--written-in"):
        load(str(folder))
    assert cells_of(read(str(folder), Reading(written_in="asjp"))) == {"fra": {21: "chien"}}


def test_no_table_of_a_data_set_is_overwritten(dataset):
    for source in dataset, dataset / "cldf-metadata.json":
        assert "is the input" in run(
            "nearest", STARTER, "--among", source, "--out", dataset / "FormTable.csv", ok=False
        )


@pytest.fixture(scope="module")
def v20(v20_zip):
    return load(str(v20_zip))


def test_the_editors_table_equals_the_release(shared, v20):
    table = load(str(shared / "data/asjp-v20-uralic-turkic.tab"))
    assert cells_of(table) == cells_of(choose(v20, Settings.of({"only": [each.id for each in table.lists]})))


@pytest.mark.parametrize(
    ("file", "least"),
    [
        *[("lexibank/iecor.zip", 130), ("lexibank/walworthpolynesian.zip", 30), ("lexibank/dravlex.zip", 19)],
        ("asjp-v20-uralic-turkic.tab", 128),
    ],
)
def test_real_lists_build_and_find_their_family(shared, v20_zip, v20, tmp_path, file, least):
    path, families = shared / "data" / file, {each.id: each.glottolog[:1] for each in v20.lists}
    run("build", path, "--out", tmp_path / "site")
    own = {each.id: each.glottolog[:1] for each in load(str(path)).lists}
    assert len(read_csv(tmp_path / "site/downloads/lists.csv")) == len(own)
    run("nearest", path, "--among", v20_zip, "--count", 1, "--out", tmp_path / "near.csv")
    first = read_csv(tmp_path / "near.csv")
    assert len(first) >= least
    assert sum(own[a] == families[b] for a, b in first[["id", "neighbour"]].values) >= 0.97 * len(first)
