"""R and MrBayes themselves read our files."""

import json
import re

import numpy as np
import pytest
from support import STARTER, read_csv, run, starter_rows, write_csv

LABELS = {
    "San Juan": "San_Juan_4",
    "San_Juan": "San_Juan",
    "san_juan": "san_juan_3",
    "SAN_JUAN_2": "SAN_JUAN_2",
    "K'iche'": "K_iche_",
    "Mbyá": "Mbya",
    "Русский": "Russkiy",
    "Kom-2": "Kom_2",
    "St.Lucia": "St.Lucia",
    "!Xóõ": "_Xoo",
    "a,b;(c):[d] #e": "a_b__c___d___e",
    "12": "L12",
    "NA": "LNA",
    "LONG_" * 25: ("LONG_" * 25)[:99],
    "OLD_NORSE": "OLD_NORSE",
}
CHANGED = {key: label for key, label in LABELS.items() if key != label}
TIPS = 'writeLines(ape::read.tree("{}")$tip.label)'


def manifest(path):
    return json.loads(path.read_text("utf-8"))


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    """The first is in a family of its own, apart from those with whose labels its own would clash."""
    header, *rows = starter_rows()[: len(LABELS) + 1]
    for place, (row, key) in enumerate(zip(rows, LABELS, strict=True)):
        row[0], row[1], row[9] = key, key, f"Large > Part{place % 2}" if place else "Small"
    return write_csv(tmp_path_factory.mktemp("labels") / "lists.csv", [header, *rows])


@pytest.fixture(scope="module")
def site(lists):
    run("build", lists, "--extinction-cutoff", 0, "--out", lists.parent / "site")
    return lists.parent / "site"


def test_ape_reads_a_tree_whose_manifest_has_the_changes(r, lists, tmp_path):
    said = run("tree", lists, "--extinction-cutoff", 0, "--out", tmp_path / "t.nwk")
    assert f"Changed {len(CHANGED)} IDs" in said
    assert manifest(tmp_path / "t.nwk.manifest.json")["labels"] == CHANGED
    assert sorted(r(TIPS.format("t.nwk"), tmp_path)) == sorted(LABELS.values())


@pytest.mark.parametrize(("name", "form"), [("d.phy", "phylip"), ("d.nex", "nexus")])
def test_phangorn_reads_a_matrix(r, lists, tmp_path, name, form):
    for out in name, "d.csv":
        run("distances", lists, "--extinction-cutoff", 0, "--out", tmp_path / out)
    code = f'write.csv(as.matrix(phangorn::readDist("{name}", "{form}")), "back.csv")'
    r(code, tmp_path)
    back = read_csv(tmp_path / "back.csv", index_col=0)
    assert list(back.index) == list(LABELS.values())
    np.testing.assert_array_equal(back, read_csv(tmp_path / "d.csv", index_col="id"))
    assert manifest(tmp_path / f"{name}.manifest.json")["labels"] == CHANGED


def test_a_list_has_one_label_in_all_files_of_a_site(r, site):
    facts = manifest(site / "downloads/manifest.json")
    assert facts["labels"] == CHANGED
    trees = sorted(site.glob("families/**/*.nwk"))
    assert {"tree.nwk", "tree-pmi.nwk", "tree-best.nwk", "tree-dated.nwk"} == {tree.name for tree in trees}
    for tree in trees:
        ids = read_csv(tree.with_name("distances.csv"), dtype=str)["id"]
        assert sorted(r(TIPS.format(tree.name), tree.parent)) == sorted(LABELS[key] for key in ids)
    family, ids = site / "families/large", list(LABELS)[1:]
    for name in "distances.phy", "distances.nex", "cognates.nex":
        rows = re.findall(r"(?m)^(\S+) +[01?]", (family / name).read_text("utf-8"))
        assert rows == [LABELS[key] for key in ids]
    in_mega = re.findall(r"\n#(.*)", (family / "distances.meg").read_text("utf-8"))
    assert in_mega == [(LABELS | facts["mega_labels"])[key] for key in ids]
    assert list(facts["mega_labels"].values()) == ["x_Xoo", "LONG_" * 8]


def test_the_link_says_which_phylip(site):
    assert ">relaxed PHYLIP</a>" in (site / "families/large/index.html").read_text("utf-8")


def test_mrbayes_runs_on_the_cognate_sets_partitioned_by_item(mrbayes, site):
    file = site / "families/large/cognates.nex"
    items = re.findall(r"CHARSET (\w+)", file.read_text("utf-8"))
    printed = mrbayes(
        file,
        f"partition items = {len(items)}: {', '.join(items)};\nset partition=items;\n"
        "mcmc ngen=10 nruns=1 nchains=1;",
    )
    assert re.findall(r"Taxon +\d+ -> (\S+)", printed) == list(LABELS.values())[1:]
    assert len(items) == printed.count("Defining charset") == 40
    assert "Analysis completed" in printed


def test_every_tip_of_the_world_tree_is_an_id_of_the_matrix(r, v20_site):
    downloads = v20_site / "downloads"
    tips = r(TIPS.format("world-tree.nwk"), downloads)
    assert len(tips) == 8308
    assert sorted(tips) == sorted((downloads / "world-ldnd.ids.txt").read_text("utf-8").splitlines())


def test_a_dated_tree_of_several_families_runs_in_a_pgls(r, lists, tmp_path):
    run("tree", lists, "--extinction-cutoff", 0, "--method", "dated", "--out", tmp_path / "t.nwk")
    code = """
        tree <- ape::read.tree("t.nwk")
        set.seed(1)
        data <- data.frame(language = tree$tip.label, x = rnorm(length(tree$tip.label)))
        data$y <- 2 * data$x + ape::rTraitCont(tree, sigma = 0.001)
        fit <- nlme::gls(y ~ x, data, correlation = ape::corBrownian(1, tree, form = ~language))
        writeLines(c(format(ape::is.ultrametric(tree) && ape::is.rooted(tree)), round(coef(fit)[["x"]], 1)))
        writeLines(tree$tip.label)
    """
    is_dated, slope, *tips = r(code, tmp_path)
    assert (is_dated, slope, sorted(tips)) == ("TRUE", "2", sorted(LABELS.values()))


def test_a_dated_tree_with_the_user_s_labels_and_repeats_runs_in_a_pgls(r, tmp_path):
    codes = {
        "Oxford": "en",
        "Leeds": "en",
        "York": "eng",
        "Oulu": "fi",
        "Eger": "hu",
        "Lyon": "fr",
        "Bonn": "de",
    }
    mine = write_csv(tmp_path / "mine.csv", [("label", "code"), *codes.items()])
    run("tree", STARTER, "--languages", mine, "--method", "dated", "--out", tmp_path / "t.nwk")
    code = """
        tree <- ape::read.tree("t.nwk")
        data <- transform(read.csv("mine.csv"), x = c(1, 4, 2, 8, 5, 7, 3), y = c(2, 8, 4, 16.1, 10, 14, 6))
        fit <- nlme::gls(y ~ x, data, correlation = ape::corBrownian(1, tree, form = ~label))
        writeLines(c(format(ape::is.ultrametric(tree)), round(coef(fit)[["x"]], 1)))
    """
    assert r(code, tmp_path) == ["TRUE", "2"]
    run("tree", STARTER, "--languages", mine, "--outgroup", "Oulu", "--out", tmp_path / "rooted.nwk")
    code = """
        tree <- ape::read.tree("rooted.nwk")
        writeLines(na.omit(tree$tip.label[tree$edge[tree$edge[, 1] == 8, 2]]))
    """
    assert r(code, tmp_path) == ["Oulu"]


def test_every_dated_tree_of_v20_is_ultrametric_with_no_empty_branch(r, v20_site):
    code = """
        trees <- lapply(Sys.glob("families/*/tree-dated.nwk"), ape::read.tree)
        trees <- Filter(function(tree) length(tree$tip.label) > 1, trees)
        sound <- sapply(trees, function(tree) ape::is.ultrametric(tree) && all(tree$edge.length > 0))
        writeLines(format(c(length(trees), sum(sound))))
    """
    trees, sound = map(int, r(code, v20_site))
    assert trees == sound > 200
