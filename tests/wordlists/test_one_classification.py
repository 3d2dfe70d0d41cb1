"""Groups have one place each, and `check` reports on all of the user's files. Through the command line."""

import csv
import io
import re
import zipfile
from collections import defaultdict

import pytest
from site_checks import page_text
from support import read_csv, run, starter_rows, write_csv

WORDS = 12


def table(path, columns, *lists):
    """The starter set's words under other IDs and groups."""
    header, *rows = starter_rows()
    return write_csv(
        path,
        [
            ["id", *columns, *header[WORDS:]],
            *([*each, *row[WORDS:]] for each, row in zip(lists, rows, strict=False)),
        ],
    )


def as_in_asjp(path, **paths):
    lists = [(key, each, "T.GENUS", "Top") for key, each in paths.items()]
    return table(path, ["glottolog", "wals", "ethnologue"], *lists)


@pytest.fixture
def editions(tmp_path):
    paths = {"A": "Top,Core,East", "B": "Top,Core,East", "C": "Top,Core,West", "OLD": "Top,East"}
    return as_in_asjp(tmp_path / "editions.csv", **paths)


def chosen(folder, *arguments):
    run("distances", *arguments, "--out", folder / "m.csv")
    return sorted(read_csv(folder / "m.csv").columns[1:])


def test_the_site_has_one_tree_and_says_what_moved(editions, tmp_path):
    run("build", editions, "--out", tmp_path / "site")
    report = "is moved from Top > East to Top > Core > East"
    assert f"OLD: {report}" in run("check", editions)
    assert page_text(tmp_path / "site", "check").count(report) == 1
    assert "Core" in page_text(tmp_path / "site", "languages/OLD")


def test_an_outdated_path_is_no_first_branch_in_the_dates(editions, tmp_path):
    run("findings", editions, "--out", tmp_path / "out")
    # East's three lists against West's one. As a branch of its own, OLD would leave East with two.
    assert read_csv(tmp_path / "out" / "dates.csv")["pairs"].tolist() == [3, 3]


def test_a_list_of_the_users_moves_with_its_group(editions, tmp_path):
    mine = table(tmp_path / "mine.csv", ["family", "subgroup"], ("MINE", "Top", "East > Hills"))
    assert "MINE: is moved from Top > East > Hills to Top > Core > East > Hills" in run(
        "check", mine, editions
    )


@pytest.mark.parametrize("others", [{}, {"wals": "T.GENUS"}, {"wals": "Top > Genus", "ethnologue": "Top"}])
def test_the_users_own_namesakes_are_never_merged(others, editions, tmp_path):
    groups = [("Fam", "A > North")] * 3 + [("Fam", "B > North")] * 2 + [("Far", "North"), ("North", "")]
    lists = [(f"L{index}", *each, *others.values()) for index, each in enumerate(groups)]
    mine = table(tmp_path / "mine.csv", ["family", "subgroup", *others], *lists)
    assert chosen(tmp_path, mine, "--family", "Fam > B > North") == ["L3", "L4"]
    for data in ([mine], [mine, editions], [editions, mine]):
        assert not re.search(r"L\d: is moved", run("check", *data))


@pytest.mark.parametrize("name", ["second.csv", "asjp-v20.csv"])
def test_check_reports_errors_in_any_of_the_users_files(name, tmp_path):
    header, first, second, *_ = starter_rows()
    second[WORDS] = "a?b"
    mine, faulty = write_csv(tmp_path / "mine.csv", [header, first]), tmp_path / name
    write_csv(faulty, [header, second])
    for data in ([mine, faulty], [faulty, mine]):
        report = run("check", *data, ok=False)
        assert f"{name}, " in report
        assert "Errors: 1." in report


def test_check_leaves_out_only_the_problems_of_a_release(v20_zip, tmp_path):
    report = run("check", table(tmp_path / "mine.csv", [], ("MINE",)), v20_zip)
    assert "MINE: has no coordinates" in report
    assert "NGOMBE_CAR" not in report
    assert "LATVIAN" not in report


def plain(name):
    return re.sub(r"[\s_-]", "", name.casefold()).lstrip("!")


@pytest.mark.parametrize("release", ["asjp-v20.zip", "asjp-v21-standin.zip"])
def test_no_group_has_two_parents_unless_glottolog_has_two_of_that_name(release, shared):
    from support import load

    from asjp_portal.wordlists.classification import classify

    with zipfile.ZipFile(shared / "data" / "glottolog-v5.1.zip") as glottolog:
        text = glottolog.read("glottolog-cldf-5.1/cldf/languages.csv").decode()
    languoids = defaultdict(list)
    for row in csv.DictReader(io.StringIO(text)):
        if row["Level"] == "family":
            languoids[plain(row["Name"])].append(row["ID"])
    lists = load(str(shared / "data" / release)).lists
    classification, places = classify(lists, "glottolog"), defaultdict(list)
    for top in classification.top_groups:
        for group in top.walk():
            places[plain(group.label)].append(group)
    assert [name for name, groups in places.items() if len(groups) > max(1, len(languoids[name]))] == []
    for name, member in [
        ("baltoslavic", "LATVIAN"),
        ("mongolic", "KHAMNIGAN_MONGOL"),
        ("italic", "SARDINIAN"),
    ]:
        (group,) = places[name]
        assert member in {lists[index].id for index in group.members}
        assert group.parent.label in ("Classical Indo-European", "Mongolic-Khitan")
