"""The manual's recipes, run as they are printed."""

import re
import shlex

import pytest
from support import REPOSITORY, read_csv, run


@pytest.fixture
def follow(shared, v20_zip, tmp_path, monkeypatch):
    """Saves a section's tables and runs its commands, on the releases at hand. Returns its other code."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("asjp_portal.formats.releases.fetch", lambda _: v20_zip)
    monkeypatch.setattr(
        "asjp_portal.formats.releases.fetch_glottolog", lambda: shared / "data/glottolog-v5.1.zip"
    )

    def section(title):
        page = (REPOSITORY / "docs" / "recipes.md").read_text("utf-8")
        text = page.split(f"## {title}\n")[1].split("\n## ")[0]
        for name, table in re.findall(r"(?s)\n`(\w+\.csv)`[^`]*```csv\n(.*?)```", text):
            (tmp_path / name).write_text(table)
        for command in re.findall(r"```sh\nasjp-portal (.*)\n", text):
            run(*shlex.split(command))
        return re.search(r"(?s)```(?:python|r)\n(.*?)```", text)[1]

    return section


def test_a_gravity_model_s_merge(follow):
    names = {}
    exec(follow("A gravity model's merge"), names)
    trade = names["trade"]
    assert trade["iso3_1"].tolist() == ["DEU", "DEU", "NAM", "ZAF"]
    assert trade["main"][0] == 0 < trade["main"][1] and trade["weighted"][2] == trade["weighted"][3] > 0


def test_choosing_transfer_languages(follow):
    names = {}
    exec(follow("Choosing transfer languages"), names)
    nearest = names["nearest"]
    assert nearest["neighbour_label"].tolist() == read_csv("transfer.csv")["neighbour_label"].tolist()
    assert nearest["neighbour_label"][0] == "is" and set(nearest["neighbour_label"][3:]) == {"es", "pt", "it"}


def test_a_mantel_test_in_r(follow, r, tmp_path):
    from skbio.stats.distance import DistanceMatrix, mantel

    [printed] = r(follow("A Mantel test in R"), tmp_path)
    kept = read_csv("linguistic.csv.matches.csv").dropna(subset="list")["label"]
    both = (read_csv(name, index_col=0).loc[kept, kept] for name in ("linguistic.csv", "genetic.csv"))
    expected = mantel(*(DistanceMatrix(each.to_numpy().copy()) for each in both), permutations=0)[0]
    assert printed.startswith("6 populations") and float(printed.split()[4]) == pytest.approx(
        expected, abs=1e-5
    )
